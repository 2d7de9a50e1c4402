import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.loading import load, read_document
from axiomlens.owl.model.canonical import axiom_id
from axiomlens.owl.model.iris import OBO
from axiomlens.owl.ontology import Ontology

TERMS = """format-version: 1.4
ontology: x

[Term]
id: X:1
name: Crohn's disease
synonym: "regional enteritis" EXACT []
synonym: "gut trouble" RELATED []
alt_id: X:7

[Term]
id: X:2
name: colitis
synonym: "gut trouble" RELATED []

[Term]
id: X:3
name: obsolete ileitis
is_obsolete: true
replaced_by: X:4

[Term]
id: X:4
name: colitis
is_obsolete: true
replaced_by: X:1

[Term]
id: X:5
name: CD4-positive cell

[Term]
id: X:6
name: CD4- cell
"""


@pytest.fixture(scope="module")
def vocabulary():
    return Ontology.of(read_document(TERMS.encode()).statements).vocabulary


@pytest.mark.parametrize(
    "name",
    ["Crohn's disease", " crohn’s  DISEASE", "'Crohn\\'s disease'", "regional enteritis", "X:1", "x:1", "X_1",
     "obo:X_1", OBO + "X_1", f"<{OBO}X_1>"],
)  # fmt: skip
def test_every_way_to_name_a_concept(vocabulary, name):
    assert vocabulary.resolve(name) == m.Class(OBO + "X_1")


def test_an_ambiguous_name_lists_the_choices(vocabulary):
    with pytest.raises(AxiomlensError, match=r"ambiguous.*Crohn's disease \(X:1\), colitis \(X:2\)"):
        vocabulary.resolve("gut trouble")


def test_an_unknown_name_lists_the_nearest(vocabulary):
    with pytest.raises(AxiomlensError, match=r"Nearest: colitis \(X:2\)"):
        vocabulary.resolve("collitis")


def test_a_live_concept_beats_its_obsolete_namesake(vocabulary):
    assert vocabulary.resolve("colitis").iri == OBO + "X_2"


@pytest.mark.parametrize("name", ["ileitis", "X:7"])
def test_an_obsolete_name_leads_to_the_live_replacement(vocabulary, name):
    assert vocabulary.replacements(vocabulary.resolve(name).iri) == [OBO + "X_1"]


def test_a_sign_is_part_of_a_name(vocabulary):
    assert vocabulary.find("cd4 cell") == []


def test_one_iri_as_two_kinds_of_entity():
    eagle = "http://x.org/Eagle"
    punned = Ontology.of([m.ClassAssertion(m.Class(eagle), m.NamedIndividual(eagle))]).vocabulary
    assert punned.resolve("eagle") == m.Class(eagle)
    assert punned.resolve("NamedIndividual(eagle)") == m.NamedIndividual(eagle)


def test_traversals_end_on_a_deep_loop():
    ring = [m.Class(f"http://x.org/c{place}") for place in range(5000)]
    hierarchy = Ontology.of(map(m.SubClassOf, ring, ring[1:] + ring[:1])).hierarchy
    assert hierarchy.ancestors(ring[0]) == ring[1:] == hierarchy.descendants(ring[0])[::-1]


def test_ids_are_the_same_in_every_syntax(data):
    names = ("go-nucleus.ofn", "go-nucleus.owl", "go-nucleus.owl.ttl")
    first, *others = (
        {axiom_id(a) for a in load(data / "small/go-nucleus" / name).logical_axioms} for name in names
    )
    assert len(first) > 300
    assert others == [first, first]


def test_a_term_in_use_stays_live_when_another_lists_its_id_as_an_alternative():
    slip = TERMS + "\n[Term]\nid: X:7\nname: gastritis\nis_a: X:2\n"
    assert OBO + "X_7" not in Ontology.of(read_document(slip.encode()).statements).vocabulary.obsolete


@pytest.mark.parametrize(
    "link", ["AnnotationAssertion(:supersededBy", "ObjectPropertyAssertion(:isReplacedBy"]
)
def test_a_replacement_by_the_ontologys_own_property(link):
    text = f'Prefix(:=<a:>) Ontology(AnnotationAssertion(owl:deprecated :Old "true") {link} :Old :New))'
    assert Ontology.of(read_document(text.encode()).statements).vocabulary.replacements("a:Old") == ["a:New"]


def test_a_described_class_without_a_label_is_a_rival_for_its_name():
    def found(axiom):
        text = f'Ontology(AnnotationAssertion(rdfs:label <a:x> "Point") SubClassOf(<a:x> <a:y>) {axiom})'
        return {e.iri for e in Ontology.of(read_document(text.encode()).statements).vocabulary.find("Point")}

    assert found("SubClassOf(<b:/Point> <a:y>)") == {"a:x", "b:/Point"}
    assert found("SubClassOf(<a:x> <b:/Point>)") == {"a:x"}


@pytest.mark.parametrize("prop", ["synonym", "alternativeLabel", "Acronym"])
def test_a_synonym_by_the_ontologys_own_property(prop):
    text = f'Ontology(Declaration(Class(<a:x>)) AnnotationAssertion(<a:/{prop}> <a:x> "AHU"))'
    assert Ontology.of(read_document(text.encode()).statements).vocabulary.find("ahu") == [m.Class("a:x")]
