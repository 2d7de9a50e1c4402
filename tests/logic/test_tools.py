"""`explain` and `extract_module` through a real MCP client."""

import json
import shutil

import pytest

import axiomlens
from axiomlens.logic.modules import module
from axiomlens.owl.loading import load
from axiomlens.owl.model.canonical import functional
from axiomlens_evals.client import ToolFailed
from tests.logic.support import EX, axioms, chain
from tests.served import COAST, served


@pytest.fixture
def client(tmp_path):
    shutil.copy(COAST, tmp_path)
    with served(tmp_path) as session:
        yield session


def write(folder, statements, header=""):
    text = "\n".join([f"Ontology(<{EX}>", header, *map(functional, statements), ")"])
    (folder / "o.ofn").write_text(text)
    return str(folder / "o.ofn")


def owl(views):
    return [view["owl"] for view in views]


def test_a_yes_comes_with_sentences_from_the_subclass_upward(client):
    found = client.call("explain", ontology="coast.omn", statement="'fringing reef' SubClassOf landform")
    assert found["entailed"] is True
    (justification,) = found["justifications"]
    assert [text.split(" SubClassOf")[0].split(" Equiv")[0] for text in owl(justification)] == [
        "'fringing reef'", "'coral reef'", "reef", "'coastal landform'",
    ]  # fmt: skip
    assert "fringing reef" in justification[0]["sentence"]


def test_a_no_says_what_follows_instead(client):
    found = client.call("explain", ontology="coast.omn", statement="reef SubClassOf atoll")
    assert (found["entailed"], found["justifications"]) == (False, [])
    assert "atoll SubClassOf reef" in found["notes"][0]


def test_inconsistency_is_explained_and_flagged_under_any_other_question(client, tmp_path):
    clash = axioms("ClassAssertion(:A :a)\nSubClassOf(:A :B)\nDisjointClasses(:A :B)")
    path = write(tmp_path, [*reversed(clash), *chain(2)])
    found = client.call("explain", ontology=path, statement="inconsistent", syntax="functional")
    assert (found["entailed"], owl(found["justifications"][0])) == (True, list(map(functional, clash)))
    for statement in (
        "C2 SubClassOf C0",
        "C0 SubClassOf C1",
        "C0 SubClassOf C2",
        f"HasKey(<{EX}A> () (<{EX}d>))",
    ):
        found = client.call("explain", ontology=path, statement=statement)
        assert (found["entailed"], found["answer"].partition(",")[0]) == (
            True,
            "The ontology is inconsistent",
        )
    assert client.call("explain", ontology="coast.omn", statement="inconsistent")["entailed"] is False


def test_an_unsatisfiable_subject_is_flagged(client, tmp_path):
    path = write(tmp_path, axioms("SubClassOf(:A :B)\nDisjointClasses(:A :B)\nSubClassOf(:C :D)"))
    assert (
        "unsatisfiable" in client.call("explain", ontology=path, statement="A SubClassOf Nothing")["answer"]
    )
    assert (
        "A is unsatisfiable" in client.call("explain", ontology=path, statement="A SubClassOf C")["notes"][0]
    )


def test_a_no_with_a_missing_import_is_about_what_was_loaded(client, tmp_path):
    path = write(tmp_path, chain(1), "Import(<urn:example:absent>)")
    found = client.call("explain", ontology=path, statement="C1 SubClassOf C0")
    assert "that was loaded" in found["answer"]
    assert "urn:example:absent" in " ".join(found["notes"])


def test_there_is_no_no_while_content_is_unread(client, tmp_path):
    (tmp_path / "o.ttl").write_text(f"""
        @prefix : <{EX}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        :B a owl:Class . :A a owl:Class ; owl:equivalentClass [ a owl:Restriction ; owl:someValuesFrom :B ] .
    """)
    found = client.call("explain", ontology="o.ttl", statement="A SubClassOf B")
    assert found["entailed"] is None
    assert "could not be read" in found["reason"]


def test_an_axiom_that_the_reasoner_lacks_never_gives_consistent(client, tmp_path):
    keyed = axioms("""
        HasKey(owl:Thing (:r) ())
        ObjectPropertyAssertion(:r :a :c)
        ObjectPropertyAssertion(:r :b :c)
        DifferentIndividuals(:a :b)
    """)
    found = client.call("explain", ontology=write(tmp_path, keyed), statement="inconsistent")
    assert found["entailed"] or (found["entailed"] is None and "HasKey" in found["reason"])


def test_a_very_long_justification_is_paged_for_a_model_and_whole_in_python(client, tmp_path):
    question = {"ontology": write(tmp_path, chain(2000)), "statement": "C0 SubClassOf C2000"}
    first = client.call("explain", **question)
    second = client.call("explain", **question, offset=first["next_offset"])
    assert len(json.dumps(first)) < 16_000
    seen = owl(first["justifications"][0] + second["justifications"][0])
    assert seen == [f"C{n} SubClassOf C{n + 1}" for n in range(len(seen))]
    assert list(map(len, axiomlens.explain(**question).justifications)) == [2000]


@pytest.mark.parametrize("suffix", ["owl", "ttl", "owx", "ofn", "omn", "obo"])
def test_a_module_is_written_with_its_labels(client, tmp_path, suffix):
    found = client.call("extract_module", ontology="coast.omn", concepts=["atoll"], output=f"part.{suffix}")
    coast, written = load(COAST), load(tmp_path / f"part.{suffix}")
    atoll = coast.vocabulary.resolve("atoll")
    assert set(written.logical_axioms) == set(module(coast, [atoll]))
    assert found["total"] == len(written.logical_axioms)
    assert written.vocabulary.labels[atoll.iri] == "atoll"
    assert found["axioms"][0]["owl"].startswith("atoll")


def test_what_obo_tags_cannot_express_is_named(client, tmp_path):
    path = write(
        tmp_path, axioms("SubClassOf(:A :B)\nSubClassOf(:A ObjectUnionOf(:C ObjectSomeValuesFrom(:r :D)))")
    )
    (note,) = client.call("extract_module", ontology=path, concepts="A", output="part.obo")["notes"]
    assert "1 axiom(s): A SubClassOf C or" in note


def test_output_never_replaces_a_file_unasked_nor_the_ontology_at_all(client, tmp_path):
    (tmp_path / "mine.ttl").write_text("mine")
    request = {"ontology": "coast.omn", "concepts": ["atoll"]}
    with pytest.raises(ToolFailed, match="overwrite"):
        client.call("extract_module", **request, output="mine.ttl")
    with pytest.raises(ToolFailed, match="is the ontology"):
        client.call("extract_module", **request, output="coast.omn", overwrite=True)
    assert (tmp_path / "mine.ttl").read_text() == "mine"
    client.call("extract_module", **request, output="mine.ttl", overwrite=True)
    assert load(tmp_path / "mine.ttl").logical_axioms


def test_a_text_gives_the_seeds(client):
    found = client.call("extract_module", ontology="coast.omn", text="Salt marshes grow behind dunes.")
    assert {"salt marsh", "dune"} <= {seed["label"] for seed in found["seeds"]}
    assert "atoll" not in json.dumps(found)


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("extract_module", {}, "Give `concepts`"),
        ("extract_module", {"concepts": ["atol"]}, "Nearest"),
        ("extract_module", {"text": "quarterly dividend tax filing"}, "matches the text well"),
        ("explain", {"statement": "Declaration(Class(:Reef))"}, "no logical content"),
    ],
)
def test_bad_requests_say_what_to_do(client, tool, arguments, message):
    with pytest.raises(ToolFailed, match=message):
        client.call(tool, ontology="coast.omn", **arguments)


def test_a_thesaurus_is_refused(client, tmp_path):
    (tmp_path / "t.ttl").write_text(f"""
        @prefix : <{EX}> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        :a a skos:Concept ; skos:broader :b . :b a skos:Concept .
    """)
    for tool, arguments in (
        ("explain", {"statement": "a SubClassOf b"}),
        ("extract_module", {"concepts": ["a"]}),
    ):
        with pytest.raises(ToolFailed, match="thesaurus"):
            client.call(tool, ontology="t.ttl", **arguments)


def test_a_module_can_hold_one_individual_and_what_it_needs(client, tmp_path):
    needed = axioms("""
        ClassAssertion(:Kiln :old)
        ObjectPropertyAssertion(:standsIn :old :yard)
        ClassAssertion(:Yard :yard)
        SubClassOf(:Kiln ObjectHasValue(:burns :wood))
        ClassAssertion(:Fuel :wood)
        SubClassOf(:Yard :Place)
    """)
    others = axioms(
        "ClassAssertion(:Cat :tom)\nObjectPropertyAssertion(:sleepsOn :tom :old)\nSubClassOf(:Cat :Pet)"
    )
    ask = {"ontology": write(tmp_path, needed + others), "concepts": ["old"], "syntax": "functional"}
    for kind in ("bottom", "star"):
        assert 'individuals="needed"' in client.call("extract_module", kind=kind, **ask)["notes"][-1]
    found = client.call("extract_module", individuals="needed", **ask)
    assert sorted(owl(found["axioms"])) == sorted(map(functional, needed))
