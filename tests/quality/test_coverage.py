import shutil

import pytest

import axiomlens
from axiomlens.corpus.domain import domain_of
from axiomlens.errors import AxiomlensError
from axiomlens.owl.loading import load
from axiomlens.quality import nearest
from axiomlens.quality.coverage import coverage
from axiomlens_evals.client import ToolFailed
from axiomlens_evals.coverage.lsa import dominant_words, with_hypernyms
from tests.papers import PAPERS, write_papers
from tests.served import COAST, served

WEATHER = """ontology: w
[Term]\nid: W:1\nname: thing in the sky
[Term]\nid: W:2\nname: precipitation\nis_a: W:1
[Term]\nid: W:3\nname: Rain\nis_a: W:2
[Term]\nid: W:4\nname: drizzle\nis_a: W:3
[Term]\nid: W:5\nname: sea fret\nis_a: W:4
[Term]\nid: W:6\nname: hail\nis_a: W:2\nsynonym: "ice pellet" EXACT []
[Term]\nid: W:7\nname: ether\nis_obsolete: true
"""


@pytest.fixture
def weather(tmp_path):
    (tmp_path / "weather.obo").write_text(WEATHER)
    (tmp_path / "terms.txt").write_text("Raining\nrains\nice pellets\nether\nhailstorm\n")
    return tmp_path / "weather.obo", tmp_path / "terms.txt"


def test_the_three_measures_keep_synonyms_beside_them(weather):
    result = axiomlens.domain_coverage(weather[0], terms=weather[1])
    assert dict(result.counts) == {"domain": 4, "ontology": 6, "shared": 1, "sub_ontology": 4}
    assert (result.domain_coverage, result.ontology_relevance, result.sub_ontology_relevance) == (
        0.25,
        0.1667,
        0.25,
    )
    assert dict(result.by_synonym) == {
        "terms": 1,
        "domain_coverage": 0.5,
        "examples": {"ice pellets": "hail"},
    }
    assert [each.term for each in result.missing] == ["ether", "hailstorm"]
    assert result.missing[1].nearest.label == "hail"


def test_a_name_in_other_words_is_not_missing_and_an_abbreviation_alone_is_no_match(tmp_path):
    (tmp_path / "body.obo").write_text(
        'ontology: b\n[Term]\nid: B:1\nname: posterior macula\nsynonym: "PM" EXACT []\n'
        "[Term]\nid: B:2\nname: cat\n[Term]\nid: B:3\nname: DNA\n[Term]\nid: B:4\nname: lobe of the lung\n"
        """[Term]\nid: B:5\nname: Ammon's horn\nsynonym: "hippocampus" RELATED []\n"""
        '[Term]\nid: B:6\nname: inner nuclear layer of retina\nsynonym: "INL" EXACT []\n'
    )
    (tmp_path / "terms.txt").write_text(
        "plasma membrane (PM)\nchloramphenicol acetyltransferase (CAT)\ndeoxyribonucleic acid (DNA)\n"
        "lung lobes\nhorn, Ammon\nhippocampus\ninner nuclear layer (INL)\n"
    )
    result = axiomlens.domain_coverage(tmp_path / "body.obo", terms=tmp_path / "terms.txt")
    assert result.counts.shared == 1
    assert list(result.by_synonym.examples) == ["lung lobes", "horn, Ammon", "inner nuclear layer"]
    assert [each.term for each in result.missing] == [
        "plasma membrane",
        "chloramphenicol acetyltransferase",
        "hippocampus",
    ]
    assert (result.missing[2].nearest.label, result.missing[2].nearest.synonym) == ("Ammon's horn", "related")


def test_a_large_ontology_embeds_only_labels_that_the_ranker_finds(weather, monkeypatch):
    ontology, texts = load(weather[0]), ["heavy rains", "frets of the sea"]
    exact = nearest.nearest_concepts(ontology, texts)
    monkeypatch.setattr(nearest, "LARGE", 0)
    monkeypatch.delattr(nearest, "labelled")
    assert nearest.nearest_concepts(ontology, texts) == [
        (cls, pytest.approx(cosine)) for cls, cosine in exact
    ]


def test_obsolete_classes_count_only_when_asked(weather):
    counts = axiomlens.domain_coverage(weather[0], terms=weather[1], include_obsolete=True).counts
    assert (counts.ontology, counts.shared) == (7, 2)


@pytest.mark.parametrize("name", ["part.owl", "part.obo"])
def test_the_sub_ontology_loads_and_replaces_nothing_unasked(weather, tmp_path, name):
    axiomlens.domain_coverage(weather[0], terms=weather[1], output=tmp_path / name)
    part = load(tmp_path / name)
    labels = {part.vocabulary.label(cls.iri) for cls in part.classes}
    assert (labels, len(part.logical_axioms)) == ({"thing in the sky", "precipitation", "Rain", "drizzle"}, 3)
    with pytest.raises(AxiomlensError, match="exists"):
        axiomlens.domain_coverage(weather[0], terms=weather[1], output=tmp_path / name)


def test_the_measures_need_no_encoder(weather, tmp_path, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_ENCODER", str(tmp_path))
    result = axiomlens.domain_coverage(weather[0], terms=weather[1])
    assert (result.domain_coverage, result.missing[0].nearest) == (0.25, None)
    assert "No nearest concepts" in result.notes[0]


def test_a_corpus_through_mcp(tmp_path):
    shutil.copy(COAST, tmp_path)
    write_papers(tmp_path / "papers")
    with served(tmp_path) as server:
        first = server.call("domain_coverage", ontology="coast.omn", corpus="papers", k=2)
        rest = server.call("domain_coverage", ontology="coast.omn", corpus="papers", offset=2)
        with pytest.raises(ToolFailed, match="either `corpus`"):
            server.call("domain_coverage", ontology="coast.omn")
    missing = {each["term"]: each for each in first["missing"] + rest["missing"]}
    assert (len(first["missing"]), first["next_offset"], first["total"]) == (2, 2, len(missing))
    assert not missing.keys() & {"coral reef", "salt marsh"}
    assert missing["storm surge"]["documents"] == 3
    assert "storm surge" in missing["storm surge"]["example"].lower()


@pytest.mark.parametrize(
    ("file", "sizes", "shares"),
    [
        ("sweet/sweet.owl.gz", (4533, 3241), (0.34, 0.48, 0.11)),
        ("envo/envo-2021-05-14.obo.gz", (6566, 2585), (0.11, 0.28, 0.05)),
    ],
)
def test_table_2_of_the_paper(data, file, sizes, shares):
    found = coverage(load(data / file), domain_of(terms=data / "oceanography/concepts.json.gz"), True)
    assert (found.counts.ontology, found.counts.sub_ontology) == pytest.approx(sizes, rel=0.01)
    ours = (found.ontology_relevance, found.sub_ontology_relevance, found.domain_coverage)
    assert ours == pytest.approx(shares, abs=0.01)


def test_the_baseline_adds_two_levels_of_hypernyms(tmp_path):
    levels = ["lagoon", "lake", "body_of_water", "thing"]
    lines = [
        f"{n:08} 17 n 01 {name} 0 001 @ {min(n + 1, 3):08} n 0000 | gloss" for n, name in enumerate(levels)
    ]
    (tmp_path / "data.noun").write_text("\n".join(["  1 licence", *lines]))
    words = dominant_words(PAPERS.values(), 100)
    assert "lagoon" in words
    assert with_hypernyms(words, tmp_path) - words == {"lake", "body of water"}


def test_the_ontology_with_the_key_terms_beats_one_with_more_everyday_words(tmp_path):
    (tmp_path / "papers").mkdir()
    for n in range(4):
        (tmp_path / "papers" / f"{n}.txt").write_text(
            "Contents\nHeat pump . . . . . . 3\nA heat pump moves heat into a building. "
            "The heat pump has a compressor. "
            "In each heat pump the refrigerant boils in the evaporator. A heat pump needs little electricity. "
            "The compressor warms the refrigerant. The temperature of the air and of the water affects the pressure."
        )
    for name, labels in {
        "broad": "heat air water temperature pressure electricity",
        "narrow": "heat-pump compressor",
    }.items():
        stanzas = (f"[Term]\nid: {name}:{n}\nname: {label}\n" for n, label in enumerate(labels.split()))
        (tmp_path / f"{name}.obo").write_text(f"ontology: {name}\n" + "".join(stanzas))
    narrow, broad = axiomlens.find_ontologies(corpus=tmp_path / "papers", folder=tmp_path).ontologies
    assert narrow.path.endswith("narrow.obo") and narrow.domain_coverage < broad.domain_coverage
    first = axiomlens.domain_coverage(broad.path, corpus=tmp_path / "papers").missing[0]
    assert (first.term, first.example) == ("heat pump", "A heat pump moves heat into a building.")


def test_a_term_that_the_ontology_has_in_other_words_is_not_missing(tmp_path):
    names = ["genetic disease", "potential energy", "cytotrophoblast"]
    stanzas = (f"[Term]\nid: B:{n}\nname: {name}\n" for n, name in enumerate(names))
    (path := tmp_path / "b.obo").write_text("ontology: b\n" + "".join(stanzas))
    (tmp_path / "terms.txt").write_text(
        "genetic disorder\nrare genetic disease\nenergy potential\ncytoplasm\n"
    )
    result = axiomlens.domain_coverage(path, terms=tmp_path / "terms.txt")
    assert result.reworded == {"genetic disorder": "genetic disease"}
    assert {each.term: each.nearest and each.nearest.label for each in result.missing} == {
        "rare genetic disease": "genetic disease",
        "energy potential": "potential energy",
        "cytoplasm": None,
    }


def test_technical_terms_come_before_everyday_words_and_places(tmp_path):
    (tmp_path / "papers").mkdir()
    for n in range(4):
        (tmp_path / "papers" / f"{n}.txt").write_text(
            f"Study {n}. The water of the Gulf of Mexico is warm, and the water is deep. In the Gulf of Mexico the "
            "water has a thermocline. Warm water lies above the thermocline, and cold water feeds the kelp forest. "
            "A kelp forest grows in clear water."
        )
    (tmp_path / "sea.obo").write_text("ontology: s\n[Term]\nid: S:1\nname: coral reef\n")
    missing = [
        each.term for each in axiomlens.domain_coverage(tmp_path / "sea.obo", tmp_path / "papers").missing
    ]
    order = missing.index
    assert max(order("kelp forest"), order("thermocline")) < min(order("water"), order("Gulf of Mexico"))
