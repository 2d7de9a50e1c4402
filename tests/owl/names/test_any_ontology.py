"""Conventions can be worked out, and followed, whatever an ontology states."""

from hypothesis import given
from hypothesis import strategies as st

from axiomlens.language.relations import relation
from axiomlens.operations.entity_annotations import EntityRecord
from axiomlens.owl import model as m
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.names.summary import summary
from axiomlens.owl.ontology import Ontology
from tests.owl.names.samples import K

NAMES = "label name definition description comment synonym code xref source created creator status inScheme "
NAMES += "deprecated replacedBy hasAlternativeId inSubset P1"
iris = st.sampled_from([K + name for name in ("A", "B1", "C22", "ObsoleteClass")])
nodes = iris | st.sampled_from([m.AnonymousIndividual("x"), m.AnonymousIndividual("y")])
texts = st.sampled_from(["", " ", "true", "A", "B1", "obsolete a", "2020-01-01", "One two three four five."])
properties = st.sampled_from([m.AnnotationProperty(K + name) for name in NAMES.split()])
classes = iris.map(m.Class)
statements = (
    st.builds(m.AnnotationAssertion, properties, nodes, nodes | st.builds(m.Literal, texts))
    | st.builds(m.SubAnnotationPropertyOf, properties, properties)
    | st.builds(m.SubClassOf, classes, classes)
    | st.builds(m.Declaration, classes)
)


@given(st.lists(statements, min_size=8, max_size=40), classes)
def test_what_is_written_is_read_back(stated, parent):
    ontology, new = Ontology.of(stated), m.Class(K + "N7")
    rules = conventions(ontology)
    assert {"labels", "definitions", "retirement"} <= summary(ontology).keys()
    EntityRecord(ontology, parent.iri)
    written = [
        m.Declaration(new),
        rules.label(new.iri, "net", parent),
        *rules.stamps(new, parent, "kim", "net"),
    ]
    after = ontology.changed(
        add=[*written, *rules.definition(new.iri, "A mesh that holds fish.", like=parent)]
    )
    assert after.vocabulary.resolve("net", strict=True) == new
    assert after.vocabulary.definition(new.iri) == "A mesh that holds fish."
    assert new.iri not in after.vocabulary.obsolete
    assert new.iri in after.changed(*conventions(after).retire(new, parent)).vocabulary.obsolete


@given(
    st.lists(st.sampled_from("has is of to by a and not may part made runs - , P1 É".split())).map(" ".join)
)
def test_any_property_name_gives_a_verb(name):
    assert relation(name).agreeing(plural=True).strip()
