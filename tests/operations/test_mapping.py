import csv
import zipfile

import pytest
import yaml

from axiomlens.errors import AxiomlensError
from axiomlens.operations.mapping import find_concepts
from axiomlens.operations.mentions import annotate_text
from tests.served import COAST, served

BODY = """format-version: 1.2
ontology: b
""" + "".join(
    f"\n[Term]\nid: B:{number}\nname: {name}\n{more}\n"
    for number, (name, more) in enumerate(
        [
            ("body part", ""),
            ("kidney", 'is_a: B:0\nxref: FMA:7203\ndef: "The organ that filters blood into urine." []'),
            ("dorsal root ganglion", "is_a: B:0"),
            ("heart valve", "is_a: B:0"),
            ("mitral valve", "is_a: B:3"),
            ("aortic valve", "is_a: B:3"),
            ("embryo", "is_a: B:0"),
            ("obsolete ren", "is_obsolete: true\nreplaced_by: B:1"),
        ]
    )
)


@pytest.fixture
def body(tmp_path):
    (path := tmp_path / "body.obo").write_text(BODY)
    return path


def firsts(result):
    return [match.concepts[0].label if match.concepts else None for match in result.matches]


def rows_of(path, delimiter=","):
    lines = [line for line in path.read_text("utf-8-sig").splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter=delimiter))


def test_matches_follow_the_input_through_a_client(body):
    texts = ["Kidneys", "", "FMA:7203", "B:7", "what makes urine", "valve of the heart", "Kidneys"]
    with served(body.parent) as session:
        matches = session.call("find_concepts", ontology=body, texts=texts, k=2)["matches"]
    assert [match["text"] for match in matches] == texts
    assert [match["concepts"] and match["concepts"][0]["id"] for match in matches] == [
        "B:1", [], "B:1", "B:1", "B:1", "B:3", "B:1",
    ]  # fmt: skip
    assert matches[2]["confident"] and matches[2]["concepts"][0]["matched"] == "FMA:7203"
    assert matches[0]["concepts"][0]["definition"] == "The organ that filters blood into urine."


def test_a_stand_in_for_no_value_means_only_a_concept_of_that_name(tmp_path):
    (path := tmp_path / "atoms.obo").write_text(
        "format-version: 1.2\nontology: a\n"
        '\n[Term]\nid: A:1\nname: nitrogen atom\nsynonym: "N" EXACT []\n'
        '\n[Term]\nid: A:2\nname: sodium atom\nsynonym: "Na" EXACT []\n'
        "\n[Term]\nid: A:3\nname: application\n"
        "\n[Term]\nid: A:4\nname: unknown\n"
    )
    texts = ["N/A", "NA", " Not applicable", "missing: control sample", "Na", "Unknown"]
    assert firsts(find_concepts(path, texts)) == [None, None, None, None, "sodium atom", "unknown"]


def test_a_comparison_with_the_norm_does_not_mean_the_norm(tmp_path):
    names = [
        f"{degree} {quality}"
        for quality in ("thickness", "pressure", "elasticity")
        for degree in ("normal", "increased", "decreased")
    ]
    (path := tmp_path / "qualities.obo").write_text(
        "format-version: 1.2\nontology: q\n"
        + "".join(f"\n[Term]\nid: Q:{number}\nname: {name}\n" for number, name in enumerate(names))
        + '\n[Term]\nid: Q:20\nname: large\n\n[Term]\nid: Q:21\nname: giant\nsynonym: "larger than usual" EXACT []\n'
    )
    meant = {
        "less elastic than normal": "decreased elasticity",
        "Greater-than-normal thickness": "increased thickness",
        "below normal pressure": "decreased pressure",
        "larger than normal": "large",
        "larger than usual": "giant",
        "normal pressure": "normal pressure",
    }
    assert firsts(find_concepts(path, list(meant))) == list(meant.values())


def test_a_symbol_in_another_case_or_with_another_operator_is_not_confident(tmp_path):
    names = {"megasiemens": "MS", "second": "s", "mole per kilogram": "mol/kg", "nucleic acid": "DNA"}
    (path := tmp_path / "units.obo").write_text(
        "format-version: 1.2\nontology: u\n"
        + "".join(
            f'\n[Term]\nid: U:{number}\nname: {name}\nsynonym: "{symbol}" EXACT []\n'
            for number, (name, symbol) in enumerate(names.items())
        )
    )
    matches = find_concepts(path, ["mS", "A⋅s", "/s", "kg/mol", "MS", "s", "mol / kg", "dna"]).matches
    assert [match.text for match in matches if match.confident] == ["MS", "s", "mol / kg", "dna"]


def test_a_name_before_another_noun_is_not_confident(body):
    texts = ["dorsal root ganglion valve", "embryo kidney", "mitral valve ganglion"]
    assert not any(match.confident for match in find_concepts(body, texts).matches)


def test_another_vocabularys_iri_for_a_concept_is_no_rival(tmp_path):
    (path := tmp_path / "people.ttl").write_text(
        """@prefix : <http://example.org/own#> . @prefix other: <http://example.org/other#> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :Person a owl:Class ; rdfs:label "Person" ; owl:equivalentClass other:Person .
        :Place a owl:Class ; rdfs:label "Place" . other:Place a owl:Class . other:Person a owl:Class .
        :knows a owl:ObjectProperty ; rdfs:label "knows" ; owl:sameAs other:knows ."""
    )
    person, by_iri, place, knows = find_concepts(path, ["Person", "other:Person", "Place", "knows"]).matches
    assert knows.confident and knows.concepts[0].iri == "http://example.org/own#knows"
    assert person.confident and person.concepts[0].iri == "http://example.org/own#Person"
    assert by_iri.concepts[0].iri == "http://example.org/own#Person"
    assert not place.confident  # Nothing says that these two are the same.


def test_several_ontologies_and_under(body):
    assert firsts(find_concepts([body, COAST], ["lagoons", "kidney"])) == ["lagoon", "kidney"]
    narrowed = find_concepts([COAST, body], ["kidney valve"], under=["heart valve"]).matches[0]
    assert {concept.id for concept in narrowed.concepts} == {"B:3", "B:4", "B:5"}
    with pytest.raises(AxiomlensError, match="Nothing is called 'spleen'"):
        find_concepts(body, ["x"], under=["spleen"])


@pytest.mark.parametrize(
    "content",
    [
        b'id,site\n1,kidney\n2,"valve, mitral"\n',
        b"\xef\xbb\xbfSamples 2020;\r\n;\r\nid;Site \r\n1;kidney\r\n\r\n2;valve, mitral\r\n",
        "id\tsite\n1\tkidney\n2\tvalve, mitral\n".encode("utf-16"),
        b"site\nkidney\nvalve, mitral\n",
        b"site\nkidney, left\nvalve, mitral\n",
    ],
)
def test_a_table_is_read_however_it_was_saved(body, content):
    (table := body.with_name("in.csv")).write_bytes(content)
    result = find_concepts(body, table=table, column="site")
    assert firsts(result) == ["kidney", "mitral valve"] and result.matches[1].text == "valve, mitral"


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        ("id,site\n1,kidney\n", "organ", "no column 'organ'. Name one of its headers: 'id', 'site'"),
        ("id,site\n1,kidney\n", None, "`column` is not given"),
        ("site,site\na,b\n", "site", "2 of its columns"),
        ("", "site", "it is empty"),
        ("site\n" + "word " * 500, "site", "past the limit of 2,000 characters"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(body, content, column, message):
    (table := body.with_name("in.csv")).write_text(content)
    with pytest.raises(AxiomlensError, match=message):
        find_concepts(body, table=table, column=column)


def test_the_output_keeps_the_table_and_holds_no_formula(body):
    (table := body.with_name("in.csv")).write_text("score,site\n=1+1,kidney\n-2,\n")
    output = body.with_name("out.csv")
    find_concepts(body, table=table, column="site", output=output)
    first, blank = rows_of(output)
    assert (first["score"], first["concept_id_2"], first["confident_2"]) == ("'=1+1", "B:1", "true")
    assert (blank["score"], blank["concept_id_2"], blank["confident_2"]) == ("-2", "", "false")
    with pytest.raises(AxiomlensError, match="exists"):
        find_concepts(body, table=table, column="site", output=table)


@pytest.mark.parametrize(
    ("content", "column", "texts"),
    [
        ("kidney\nvalve, mitral\nembryo\n", None, ["kidney", "valve, mitral", "embryo"]),
        ("# Exported today\n# of reads,site\n# 5,kidney\n6,embryo\n", "site", ["kidney", "embryo"]),
        ('id\tsite\n1\t"left" kidney\n2\t"valve\n3\tembryo\n', "site", ['"left" kidney', '"valve', "embryo"]),
    ],
)
def test_no_phrase_of_a_table_is_lost(body, content, column, texts):
    (table := body.with_name("in.txt")).write_text(content)
    assert [match.text for match in find_concepts(body, table=table, column=column).matches] == texts


def test_sssom_declares_every_prefix_that_it_uses(body):
    output = body.with_name("out.sssom.tsv")
    texts = ["kidney", "atolls", "kidney", "mouth of a river", "wet ground"]
    result = find_concepts([body, COAST], texts, output=output)
    header = yaml.safe_load("\n".join(line[1:] for line in output.read_text().splitlines() if line[0] == "#"))
    rows = rows_of(output, "\t")

    def expanded(curie):
        prefix, _, local = curie.partition(":")
        return header["curie_map"][prefix] + local

    assert {"mapping_set_id", "license"} <= header.keys()
    assert [expanded(row["object_id"]) for row in rows] == [
        result.matches[n].concepts[0].iri for n in (0, 1, 3, 4)
    ]
    predicates = [row["predicate_id"] for row in rows]
    assert predicates == ["skos:exactMatch", "skos:exactMatch", "skos:closeMatch", "skos:mappingRelation"]
    assert len({expanded(row["subject_id"]) for row in rows}) == 4


TEXT = (
    "In 🐭 embryos, we cut the dorsal root ganglia (DRG) and both kidneys. Each DRG was stained.\r\n"
    "The valves of the heart were normal; the mitral and aortic valves closed well."
)


def test_mentions_have_offsets_in_characters(body):
    with served(body.parent) as session:
        mentions = session.call("annotate_text", ontology=body, text=TEXT)["mentions"]
    assert all(TEXT[each["start"] : each["end"]] == each["text"] for each in mentions)
    assert [(each["text"], each["id"]) for each in mentions] == [
        ("embryos", "B:6"),
        ("dorsal root ganglia", "B:2"),
        ("DRG", "B:2"),
        ("kidneys", "B:1"),
        ("DRG", "B:2"),
        ("valves of the heart", "B:3"),
        ("mitral and aortic valves", "B:4"),
        ("aortic valves", "B:5"),
    ]


@pytest.mark.parametrize("text", [" ", "the of and", "She took heart. Valve prices fell.", "((("])
def test_a_text_without_mentions(body, text):
    assert annotate_text(body, text).mentions == []


def test_a_corpus_is_annotated_by_document_with_offsets_in_its_files(body):
    with zipfile.ZipFile(corpus := body.with_name("notes.zip"), "w") as archive:
        archive.writestr("a.txt", TEXT)
        archive.writestr("copy.txt", TEXT)
        archive.writestr("b.html", "<p>The <b>mitral valve</b> was thick, and it leaked.</p>")
        archive.writestr("c.png", b"\0\0\0\0")
    result = annotate_text(body, corpus=corpus, under=["mitral valve"], output=body.with_name("out.tsv"))
    assert [each.document for each in result.mentions] == ["a.txt", "copy.txt", "b.html"]
    row = rows_of(body.with_name("out.tsv"), "\t")[0]
    assert TEXT[int(row["start"]) : int(row["end"])] == row["text"] == "mitral and aortic valves"
    assert any("c.png" in note for note in result.notes)


def test_every_document_that_is_not_annotated_is_counted(body):
    (corpus := body.with_name("papers")).mkdir()
    for number in range(12):
        (corpus / f"{number}.pdf").write_bytes(b"%PDF-1.4\n" * (number % 2))
    for name in ("a.html", "b.html"):
        (corpus / name).write_text("<p>The mitral valve was thick, and it leaked.</p>")
    notes = " ".join(annotate_text(body, corpus=corpus).notes)
    assert "and 2 more: the PDF is damaged" in notes and "1 document(s) repeat another" in notes


def test_the_spacy_component_adds_spans(body):
    import spacy

    import axiomlens.operations.spacy_component  # noqa: F401 (an installed package has an entry point for it)

    nlp = spacy.blank("en")
    nlp.add_pipe("axiomlens", config={"ontology": str(body)})
    document = nlp("Both kidneys were small.")
    spans = document.spans["axiomlens"]
    assert [(span.text, span.label_, span.kb_id_) for span in spans] == [("kidneys", "kidney", "B:1")]


def test_initials_find_a_name_without_being_sure_of_it(body):
    match = find_concepts(body, ["DRG"]).matches[0]
    assert (match.concepts[0].label, match.confident) == ("dorsal root ganglion", False)


def test_a_word_that_most_names_share_is_no_mention_of_one_of_them(tmp_path):
    names = [
        "epithelial cell",
        "goblet epithelial cell",
        "ciliated epithelial cell",
        "mast cell",
        "hair cell",
    ]
    (path := tmp_path / "cells.obo").write_text(
        "".join(
            f"[Term]\nid: C:{at}\nname: {name}\n" + ("is_a: C:0\n\n" if at in (1, 2) else "\n")
            for at, name in enumerate(names)
        )
    )
    found = annotate_text(path, "The cells grew, but the mast cells died.").mentions
    assert [each.text for each in found] == ["mast cells"]


def test_a_lone_modifier_is_no_mention(tmp_path):
    names = ["muscle cell", "smooth muscle cell", "cardiac muscle cell", *(f"tissue {n}" for n in range(30))]
    (path := tmp_path / "cells.obo").write_text(
        "".join(
            f"[Term]\nid: C:{at}\nname: {name}\n" + ("is_a: C:0\n\n" if at in (1, 2) else "\n")
            for at, name in enumerate(names)
        )
    )
    found = annotate_text(path, "Muscle cells were cut from the muscle. The muscle had wasted. " * 5).mentions
    assert {each.text for each in found} == {"Muscle cells"}


def test_phrases_past_the_limits_are_refused(body):
    with pytest.raises(AxiomlensError, match=r"100,?000"):
        find_concepts(body, ["kidney"] * 100_001)
    with pytest.raises(AxiomlensError, match="2,000"):
        find_concepts(body, ["kidney " * 300])
