import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.language import encoders
from axiomlens.language.encoders.onnx import OnnxEncoder
from axiomlens.operations import workspace
from axiomlens.operations.expand import expand_atomic_neighbours
from axiomlens.operations.search import search_axioms
from axiomlens.runtime.jobs import answer_within
from axiomlens.search import building, embedding, vectors
from axiomlens_evals.client import ToolFailed, connect, launch
from tests.served import COAST, served

METHODS = ("best", "embedding", "atomic", "keyword")
each_method = pytest.mark.parametrize("method", METHODS)


def write(path, *statements):
    prefixes = {
        "": "http://example.org/",
        "skos": "http://www.w3.org/2004/02/skos/core#",
        "obo": "http://purl.obolibrary.org/obo/",
    }
    head = "".join(f"Prefix({name}:=<{iri}>)\n" for name, iri in prefixes.items())
    path.write_text(
        head + f"Ontology(<http://example.org/{path.stem}>\n" + "\n".join(statements) + ")", "utf-8"
    )
    return path


def owl(result):
    return [axiom.owl for axiom in result.axioms]


@pytest.fixture
def encoded(monkeypatch):
    """Every text that the encoder gets."""
    texts, encode = [], OnnxEncoder.encode
    monkeypatch.setattr(OnnxEncoder, "encode", lambda self, given: texts.extend(given) or encode(self, given))
    return texts


@each_method
def test_a_description_finds_its_axiom(method):
    result = search_axioms(COAST, "a reef built by stony corals", k=4, method=method)
    assert result.axioms[0].sentence == "A coral reef is defined as a reef that is built by a stony coral."
    scores = [axiom.score for axiom in result.axioms]
    assert len(set(owl(result))) == 4
    assert scores == sorted(scores, reverse=True) and 0 < scores[-1] <= scores[0] <= 1
    assert not any("Nothing matches" in note for note in result.notes) and all(
        axiom.why for axiom in result.axioms
    )


@each_method
def test_an_unrelated_text_is_said_to_match_nothing(method):
    result = search_axioms(COAST, "The central bank raised interest rates on Tuesday", method=method)
    assert not result.good_match
    assert result.notes[0].startswith("Nothing matches well")


@pytest.mark.parametrize("method", ["best", "embedding", "keyword"])
def test_offset_continues_the_list(method):
    whole = owl(search_axioms(COAST, "sand", k=4, method=method))
    assert owl(search_axioms(COAST, "sand", k=2, offset=2, method=method)) == whole[2:]


@each_method
def test_every_concept_of_a_page_is_represented(method):
    beaches = " ".join(f"On day {day} we walked along a beach that is made of sediment." for day in range(40))
    page = f"{beaches} Later we saw an estuary of brackish water. The trip ended at an oyster reef."
    found = " ".join(owl(search_axioms(COAST, page, method=method)))
    assert all(name in found for name in ("beach", "estuary", "oyster reef"))


@each_method
def test_a_long_axiom_is_found_by_any_of_its_parts(tmp_path, method):
    parts = [":a_volcano", *(f":machine_part_number_{number}" for number in range(150)), ":zebra_finch"]
    others = [f"SubClassOf(:{name} :thing)" for name in ("hill", "horse", "parrot", "lava", "engine")]
    path = write(tmp_path / "long.ofn", f"SubClassOf(:oddity ObjectUnionOf({' '.join(parts)}))", *others)
    for text in ("volcano", "zebra finch"):
        found = search_axioms(path, text, k=2, method=method).axioms
        assert sum("oddity" in axiom.owl for axiom in found) == 1


@pytest.mark.parametrize("method", ["best", "keyword"])
@pytest.mark.parametrize(
    "text", ["Herz", "心臓", "CŒUR", "cardium", "pumps blood", "X:0001", "<http://example.org/X_0001>"]
)
def test_every_name_and_the_definition_are_searchable(tmp_path, method, text):
    labels = ('"Herz"@de', '"heart"@en', '"心臓"@ja', '"cœur"@fr')
    path = write(
        tmp_path / "body.ofn",
        *(f"AnnotationAssertion(rdfs:label :X_0001 {label})" for label in labels),
        'AnnotationAssertion(skos:altLabel :X_0001 "cardium")',
        'AnnotationAssertion(skos:definition :X_0001 "A muscle that pumps blood.")',
        "SubClassOf(:liver :gland) SubClassOf(:X_0001 :organ) SubClassOf(:femur :bone)",
    )
    path.write_text("Prefix(X:=<http://example.org/X_>)\n" + path.read_text("utf-8"), "utf-8")
    assert search_axioms(path, text, method=method).axioms[0].sentence == "Every heart is an organ."


def test_keywords_tell_letters_and_constructs_apart(tmp_path):
    path = write(
        tmp_path / "liver.ofn",
        *(
            f'AnnotationAssertion(rdfs:label :H{kind} "hepatitis {kind}") SubClassOf(:H{kind} :ill)'
            for kind in "BAC"
        ),
        "DisjointClasses(:HA :HB) TransitiveObjectProperty(:partOf) SubClassOf(:ill :state)",
    )

    def first(text):
        return search_axioms(path, text, method="keyword").axioms[0]

    assert first("hepatitis A").owl == "'hepatitis A' SubClassOf ill"
    assert "DisjointWith" in first("which kinds of hepatitis are disjoint?").owl
    assert first("transitive").why == "has transitive in its sentence"


@each_method
@pytest.mark.parametrize("text", ["dropsy", "What kind of thing is dropsy?", "obo:X_1", "obsolete dropsy"])
def test_an_obsolete_concept_leads_to_its_replacement(tmp_path, method, text):
    path = write(
        tmp_path / "old.ofn",
        'AnnotationAssertion(rdfs:label obo:X_1 "dropsy") AnnotationAssertion(rdfs:label obo:X_3 "edema")',
        *(f'AnnotationAssertion(owl:deprecated obo:X_{number} "true"^^xsd:boolean)' for number in (1, 2)),
        'AnnotationAssertion(obo:IAO_0100001 obo:X_1 obo:X_2) AnnotationAssertion(obo:IAO_0100001 obo:X_2 "obo:X_3")',
        "SubClassOf(obo:X_1 :sign) SubClassOf(:cough :sign) SubClassOf(obo:X_3 :swelling)",
    )
    result = search_axioms(path, text, method=method)
    assert owl(result)[0] == "edema SubClassOf swelling"
    assert not any("dropsy" in each for each in owl(result))
    assert [concept.label for concept in result.obsolete[0].replaced_by] == ["edema"]
    assert "'dropsy' is obsolete. It is replaced by 'edema'." in result.notes


@each_method
def test_ontologies_with_no_axioms_and_texts_with_no_words(tmp_path, method):
    empty = search_axioms(write(tmp_path / "empty.ofn", "Declaration(Class(:reef))"), "reef", method=method)
    assert not empty.axioms and "no logical axiom" in empty.notes[0]
    assert not search_axioms(COAST, "?! the", method=method).good_match
    with pytest.raises(AxiomlensError, match="The text is empty"):
        search_axioms(COAST, " \n", method=method)


@each_method
def test_a_change_to_an_import_is_searched_at_once(tmp_path, method):
    write(tmp_path / "part.ofn", "SubClassOf(:whale :fish)")
    root = write(tmp_path / "root.ofn", "Import(<http://example.org/part>)", "SubClassOf(:oak :tree)")
    assert owl(search_axioms(root, "whale", method=method))[0] == "whale SubClassOf fish"
    write(tmp_path / "part.ofn", "SubClassOf(:whale :mammal)")
    found = owl(search_axioms(root, "whale", method=method))
    assert found[0] == "whale SubClassOf mammal" and "whale SubClassOf fish" not in found


def test_an_edit_embeds_only_what_changed(tmp_path, encoded):
    path = tmp_path / "coast.omn"
    shutil.copy(COAST, path)
    search_axioms(path, "tide", method="embedding")
    path.write_text(path.read_text("utf-8") + "\nClass: Skerry\n    SubClassOf: Reef\n", "utf-8")
    encoded.clear()
    search_axioms(path, "tide", method="embedding")
    assert sorted(encoded) == ["Every skerry is a reef.", "tide"]


@pytest.mark.parametrize("method", ["best", "embedding"])
def test_another_encoder_never_meets_the_old_vectors(tmp_path, monkeypatch, encoded, method):
    path = write(tmp_path / "small.ofn", "SubClassOf(:whale :mammal) SubClassOf(:oak :tree)")
    model = shutil.copytree(
        encoders.models.locate(encoders.DEFAULT_ENCODER), tmp_path / "model", ignore=lambda *_: ["model.onnx"]
    )
    monkeypatch.setenv("AXIOMLENS_ENCODER", str(model))
    search_axioms(path, "animal", method=method)
    (model / "sentence_bert_config.json").write_text('{"max_seq_length": 100}')
    encoded.clear()
    assert "whale" in owl(search_axioms(path, "animal", method=method))[0]
    assert any("whale" in text for text in encoded)


def test_only_the_papers_methods_wait_for_vectors(tmp_path, monkeypatch):
    path = write(tmp_path / "slow.ofn", "SubClassOf(:narwhal :cetacean) SubClassOf(:baobab :tree)")
    may_go, encode = threading.Event(), OnnxEncoder.encode
    monkeypatch.setattr(OnnxEncoder, "encode", lambda self, texts: may_go.wait() and encode(self, texts))
    monkeypatch.setattr(building, "_SOON", 0)
    monkeypatch.setattr(building, "_LEAST_WAIT", 0.05)
    with served(tmp_path) as session:
        try:
            early = [session.once("search_axioms", ontology=path, text="narwhal", method=m) for m in METHODS]
        finally:
            may_go.set()
        late = session.call("search_axioms", ontology=path, text="a whale with a tusk", method="embedding")
    assert [answer["status"] for answer in early] == ["done", "working", "working", "done"]
    assert all(answer["axioms"][0]["owl"] == "narwhal SubClassOf cetacean" for answer in (*early, late))


def test_no_call_waits_for_a_build_that_is_far_from_its_end(tmp_path, monkeypatch):
    path = write(tmp_path / "far.ofn", *(f"SubClassOf(:glycan_{n} :sugar)" for n in range(200)))
    may_hurry, encode = threading.Event(), OnnxEncoder.encode

    def slowly(self, texts):
        may_hurry.wait(1)
        return encode(self, texts)

    monkeypatch.setattr(OnnxEncoder, "encode", slowly)
    monkeypatch.setattr(vectors, "_CHUNK", 1)
    monkeypatch.setattr(building, "_SOON", 100)  # Longer than a call.
    with served(tmp_path, call_seconds=300) as session:
        try:
            early = session.once("search_axioms", ontology=path, text="glycan 7", method="embedding")
        finally:
            may_hurry.set()
    assert early["axioms"][0]["owl"] == "glycan_7 SubClassOf sugar"
    assert early["progress"].endswith("min left") and "work with these" in early["notes"][0]


def test_a_failed_build_is_reported_and_tried_again(tmp_path, monkeypatch):
    path = write(tmp_path / "retry.ofn", "SubClassOf(:whale :mammal)")
    with served(tmp_path) as session:
        monkeypatch.setenv("AXIOMLENS_ENCODER", str(tmp_path))
        with pytest.raises(ToolFailed, match="holds no encoder"):
            session.call("search_axioms", ontology=path, text="whale", method="embedding")
        assert session.call("search_axioms", ontology=path, text="whale", method="keyword")["axioms"]
        by_words = session.call("search_axioms", ontology=path, text="whales")
        monkeypatch.delenv("AXIOMLENS_ENCODER")
        assert session.call("search_axioms", ontology=path, text="whale", method="embedding")["axioms"]
    assert by_words["good_match"] and by_words["notes"][0].startswith("Matched by words alone")


def test_a_failure_between_two_calls_is_not_lost(tmp_path, monkeypatch):
    path = write(tmp_path / "late.ofn", "SubClassOf(:quokka :marsupial)")
    may_fail, encode = threading.Event(), OnnxEncoder.encode

    def fail(encoder, texts):
        if not any("quokka" in text for text in texts):  # An earlier test's build may still be running.
            return encode(encoder, texts)
        may_fail.wait(30)
        may_fail.clear()
        raise AxiomlensError("The download timed out.")

    monkeypatch.setattr(OnnxEncoder, "encode", fail)
    job = building.build_of(workspace.get(path), embedding.prepare).job
    may_fail.set()
    job.wait()
    with answer_within(1), pytest.raises(AxiomlensError, match="timed out"):
        search_axioms(path, "quokka", method="embedding")


def test_two_servers_on_one_empty_cache_agree(tmp_path):
    started = launch(COAST.parent, env={"AXIOMLENS_CACHE": str(tmp_path)})
    with connect(started) as one, connect(started) as other, ThreadPoolExecutor() as threads:
        answers = threads.map(
            lambda s: s.call("search_axioms", ontology=COAST, text="oyster bed"), (one, other)
        )
        first, second = answers
    assert first == second and "oyster reef" in first["axioms"][0]["owl"]


def test_a_process_ends_cleanly_in_the_middle_of_a_build(tmp_path):
    path = write(tmp_path / "many.ofn", *(f"SubClassOf(:kind_number_{n} :thing)" for n in range(5000)))
    script = f"""
import time
from axiomlens.operations import workspace
from axiomlens.search import building, embedding
job = building.build_of(workspace.get({str(path)!r}), embedding.prepare).job
while not job.progress.stage.startswith("embedding"):
    time.sleep(0.01)
time.sleep(0.1)
print(job.future.done())
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "False\n", "")


def test_concepts_come_with_ids_and_definitions_and_a_doubt_is_said(tmp_path):
    sure = search_axioms(COAST, "atolls")
    assert (
        sure.good_match
        and sure.concepts[0].label == "atoll"
        and "ring" in sure.concepts[0].definition.lower()
    )
    path = write(
        tmp_path / "banks.ofn",
        *(
            f'AnnotationAssertion(rdfs:label obo:X_{n} "bank") SubClassOf(obo:X_{n} :{up})'
            for n, up in enumerate("ab")
        ),
    )
    unsure = search_axioms(path, "bank")
    assert {concept.id for concept in unsure.concepts[:2]} == {"X:0", "X:1"}
    assert not unsure.good_match and unsure.notes[0].startswith("No concept is a sure match")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Pa", "pascal"),
        ("pA", "picoampere"),
        ("PA", "petaampere"),
        ("%", "percent"),
        ("Q4021", "stone"),
        ("what is Q4021?", "stone"),
        ("UCUM:[stone_av]", "stone"),
        ("WD:Q216795", "stone"),
        ("approved by", "approved by"),
        ("approved by a unit", "approved by"),
    ],
)
def test_any_entity_is_found_by_any_name_or_id(tmp_path, text, label):
    in_owl = "http://www.geneontology.org/formats/oboInOwl#"
    symbols = {"picoampere": "pA", "pascal": "Pa", "petaampere": "PA", "percent": "%"}
    path = write(
        tmp_path / "units.ofn",
        *(
            f'SubClassOf(:{unit} :unit) AnnotationAssertion(skos:altLabel :{unit} "{s}")'
            for unit, s in symbols.items()
        ),
        'Declaration(Class(:Q4021)) AnnotationAssertion(rdfs:label :Q4021 "stone")',
        *(
            f'AnnotationAssertion(<{in_owl}hasDbXref> :Q4021 "{xref}")'
            for xref in ("UCUM:[stone_av]", "WD:Q216795")
        ),
        "Declaration(AnnotationProperty(:approvedBy))",
    )
    result = search_axioms(path, text)
    assert result.concepts[0].label == label and (":" not in text or len(result.concepts) == 1)
    assert not any("may not cover" in note for note in result.notes)


@pytest.mark.parametrize("construct", ["Transitive", "Symmetric"])
def test_a_question_on_a_characteristic_gets_that_axiom_first(tmp_path, construct):
    path = write(
        tmp_path / "kin.ofn",
        "InverseObjectProperties(:kind_of :has_kind) ObjectPropertyDomain(:kind_of :Taxon)",
        f"{construct}ObjectProperty(:kind_of) {construct}ObjectProperty(:{construct.lower()}_link)",
    )
    found = search_axioms(path, f"is kind of {construct.lower()}?", syntax="functional")
    assert owl(found)[0] == f"{construct}ObjectProperty(<http://example.org/kind_of>)"


CHAIN = (
    "SubClassOf(:puppy :dog) SubClassOf(:dog :mammal) SubClassOf(:mammal :animal) SubClassOf(:animal :being)"
)


def test_expansion_names_the_axiom_and_edge_that_led_to_each(tmp_path):
    path = write(tmp_path / "chain.ofn", CHAIN, "SubClassOf(:oak :tree)")
    source = search_axioms(path, "dog mammal", method="keyword").axioms[0]
    found = expand_atomic_neighbours(path, [source.id]).axioms
    assert {(each.owl, each.source, each.edge, each.via.label) for each in found} == {
        ("mammal SubClassOf animal", source.id, "depends_on", "mammal"),
        ("puppy SubClassOf dog", source.id, "needed_by", "dog"),
    }
    assert owl(expand_atomic_neighbours(path, source.owl, text="a young pup"))[0] == "puppy SubClassOf dog"
    assert (
        owl(expand_atomic_neighbours(path, source.owl, text="wild animals"))[0] == "mammal SubClassOf animal"
    )
    assert owl(expand_atomic_neighbours(path, source.id, depth=2))[2:] == ["animal SubClassOf being"]
    assert "no neighbours" in expand_atomic_neighbours(path, "oak SubClassOf tree").notes[0]
    with pytest.raises(AxiomlensError, match="not a logical axiom"):
        expand_atomic_neighbours(path, "Declaration(Class(:oak))")


def test_a_hub_does_not_flood_an_expansion(tmp_path):
    path = write(tmp_path / "hub.ofn", CHAIN, *(f"SubClassOf(:breed_{n} :dog)" for n in range(400)))
    result = expand_atomic_neighbours(path, "dog SubClassOf mammal")
    assert owl(result)[0] == "mammal SubClassOf animal"
    assert (len(result.axioms), result.next_offset) == (20, 20)
    assert "very many neighbours" in result.notes[0]


def test_algorithm_1_grows_the_top_half_and_always_ends(tmp_path):
    loose = "SubClassOf(:kitten :cat) SubClassOf(:puppet :toy)"
    path = write(tmp_path / "loose.ofn", CHAIN, loose)
    assert "dog SubClassOf mammal" in owl(search_axioms(path, "puppy", k=2, method="atomic"))
    # The graph reaches nothing from here, where the paper's loop would not end.
    assert len(search_axioms(path, "puppet toy", k=2, method="atomic").axioms) == 2
    assert len(search_axioms(path, "puppy", k=50, method="atomic").axioms) == 6
