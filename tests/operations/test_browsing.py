"""find_ontologies, open_ontology, describe_concept and verbalize."""

import gc
import threading
import weakref

import pytest

import axiomlens
from axiomlens.operations import workspace
from axiomlens.operations.inputs import parse_axiom
from axiomlens.operations.views import Views
from axiomlens.runtime import memory
from axiomlens.runtime.lazy import gc_paused
from tests.served import served

ILLNESSES = """ontology: x
import: http://x.org/absent.owl

[Term]
id: X:1
name: influenza
def: "A viral infection of the airways that causes fever and cough." []
synonym: "flu" EXACT []
xref: MESH:D007251
is_a: X:2

[Term]
id: X:2
name: infectious disease

[Term]
id: X:3
name: grippe
is_obsolete: true
replaced_by: X:1
"""


@pytest.fixture
def illnesses(tmp_path):
    (tmp_path / "illnesses.obo").write_text(ILLNESSES)
    return tmp_path / "illnesses.obo"


def labels(concepts):
    return {concept.label for concept in concepts}


def test_only_ontologies_are_listed(coast):
    (coast.parent / "NO_EXTENSION").write_text(ILLNESSES)
    (coast.parent / "notes.txt").write_text("title: a note")
    (coast.parent / "pom.xml").write_text('<project xmlns="urn:maven"/>')
    found = axiomlens.find_ontologies(folder=coast.parent).ontologies
    assert [each.format for each in found] == ["OBO", "Manchester"]


@pytest.mark.parametrize(
    ("text", "best"),
    [("patients with fever caught the flu", "illnesses.obo"), ("waves wear away cliffs", "coast.omn")],
)
def test_ontologies_are_ranked_for_a_text(coast, illnesses, text, best):
    (coast.parent / "cut.owl").write_text("Ontology(SubClassOf(")
    with served(coast.parent) as session:
        first, second, broken = session.call("find_ontologies", text=text)["ontologies"]
    assert first["path"].endswith(best) and first["axioms"]
    assert first["score"] > second["score"]
    assert "cut.owl" in broken["note"]


def test_ontologies_are_ranked_for_a_corpus(coast, illnesses):
    (coast.parent / "papers").mkdir()
    for place in ("north", "south", "east"):
        text = f"The salt marsh in the {place} lies behind a coral reef. Each salt marsh and coral reef is at risk."
        (coast.parent / "papers" / f"{place}.txt").write_text(text)
    first, second = axiomlens.find_ontologies(corpus=coast.parent / "papers", folder=coast.parent).ontologies
    assert (first.path, second.score) == (str(coast), 0)
    assert any("salt marsh" in axiom.sentence for axiom in first.axioms)


def test_a_text_that_fits_none_says_so(coast):
    assert "None of these" in axiomlens.find_ontologies("quarterly tax returns", folder=coast.parent).notes[0]


def test_a_release_file_is_marked(data):
    found = {
        each.path.rpartition("/")[2]: each
        for each in axiomlens.find_ontologies(folder=data / "odk").ontologies
    }
    assert found["geocore.owl"].generated_from == found["geocore-edit.owl"].path
    assert found["geocore-edit.owl"].generated_from is None


def test_open_counts_and_says_what_is_missing(illnesses):
    opened = axiomlens.open_ontology(illnesses)
    assert (opened.status, opened.format, opened.axiom_types) == ("done", "OBO", {"SubClassOf": 1})
    assert (opened.counts["classes"], opened.counts["obsolete_classes"]) == (3, 1)
    assert opened.top_classes[0].label == "infectious disease"
    assert opened.missing_imports == ["http://x.org/absent.owl"]


def test_describe_a_class(illnesses):
    flu = axiomlens.describe_concept(illnesses, "flu")
    assert (flu.id, flu.names, labels(flu.parents)) == ("X:1", ["influenza", "flu"], {"infectious disease"})
    assert flu.definition.startswith("A viral infection")
    assert flu.xrefs == ["MESH:D007251"] and flu.xrefs in flu.annotations.values()
    assert any("absent.owl" in note for note in flu.notes)


def test_describe_an_obsolete_class(illnesses):
    grippe = axiomlens.describe_concept(illnesses, "grippe")
    assert grippe.obsolete and labels(grippe.replaced_by) == {"influenza"}


def test_describe_infers(coast):
    atoll = axiomlens.describe_concept(coast, "atoll")
    assert (labels(atoll.parents), labels(atoll.inferred_parents)) == ({"reef"}, {"coral reef"})
    query = axiomlens.describe_concept(coast, "habitat and 'part of' some sea")
    assert labels(query.subclasses) == {"kelp forest"}
    assert "habitat" in labels(query.superclasses)


def test_the_children_of_thing_are_the_roots(illnesses):
    assert labels(axiomlens.describe_concept(illnesses, "Thing").children) == {"infectious disease"}


def test_describe_a_property(coast):
    shaped = axiomlens.describe_concept(coast, "shapedBy")
    assert (shaped.kind, labels(shaped.children)) == ("object property", {"formed by"})
    assert "Every salt marsh is shaped by a tide." in [axiom.sentence for axiom in shaped.uses]


def test_an_axiom_is_the_same_however_it_is_given(coast):
    [first] = axiomlens.verbalize(
        coast, ["atoll SubClassOf surrounds some lagoon"], syntax="functional"
    ).axioms
    assert first.owl.startswith("SubClassOf(<https://example.org/coast#Atoll> ObjectSomeValuesFrom(")
    coast.write_text(coast.read_text() + "\nClass: Cay\n    SubClassOf: Reef\n")
    by_id, by_owl = axiomlens.verbalize(coast, [first.id, first.owl]).axioms
    assert by_id == by_owl
    assert (by_id.id, by_id.owl) == (first.id, "atoll SubClassOf surrounds some lagoon")


@pytest.mark.parametrize(
    "name",
    ["geofault/GeoFaultOntology.owl", "small/wine/wine.rdf", "small/primer/primer.functionalsyntax.txt"],
)
def test_what_a_result_shows_can_be_given_back(data, name):
    ontology = workspace.get(data / name)
    for axiom in ontology.logical_axioms:
        assert parse_axiom(ontology, Views(ontology).owl(axiom)) == axiom


def test_the_workspace_lets_old_ontologies_go(coast, illnesses, monkeypatch):
    first = workspace.get(coast)
    assert workspace.get(coast) is first
    monkeypatch.setattr(workspace, "MAX_STATEMENTS", 10)
    workspace.get(illnesses)
    assert workspace.get(coast) is not first


def test_a_replaced_snapshot_is_freed_without_pythons_own_collections(coast, monkeypatch):
    monkeypatch.setattr(memory, "DELAY_SECONDS", 0.5)
    monkeypatch.setattr(memory, "_collect", gc.collect)
    monkeypatch.setattr(memory, "_pending", threading.Lock())
    axiomlens.describe_concept(coast, "atoll")
    freed = threading.Event()
    weakref.finalize(workspace.get(coast), freed.set)
    with gc_paused():
        coast.write_text(coast.read_text() + "\nClass: Cay\n")
        workspace.get(coast)
        assert freed.wait(60)
