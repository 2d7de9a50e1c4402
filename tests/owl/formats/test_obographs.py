"""OBO Graphs JSON says what the same ontology says in functional syntax."""

import json
import random

import pytest

from axiomlens.errors import ParseError
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.loading import read_document
from axiomlens.owl.model.iris import OBO

MARSH = {
    "definition": {"val": "Wet land.", "xrefs": ["PMID:1"]},
    "synonyms": [{"pred": "hasExactSynonym", "val": "fen", "synonymType": OBO + "t#old"}],
    "xrefs": [{"val": "A:1"}],
    "subsets": [OBO + "t#slim"],
    "comments": ["Soggy."],
    "basicPropertyValues": [{"pred": OBO + "IAO_0100001", "val": OBO + "T_1"}],
    "deprecated": True,
}
GRAPH = {
    "id": OBO + "t.owl",
    "meta": {"version": OBO + "t/1/t.owl"},
    "nodes": [
        {"id": OBO + "T_2", "lbl": "marsh", "type": "CLASS", "meta": MARSH},
        {"id": "R:1", "type": "PROPERTY"},
        {"id": "I:1", "type": "INDIVIDUAL"},
    ],
    "edges": [
        {"sub": "T:2", "pred": "is_a", "obj": "T:1", "meta": {"xrefs": [{"val": "A:2"}]}},
        {"sub": "T:2", "pred": "R:1", "obj": "T:3"},
        {"sub": "R:1", "pred": "subPropertyOf", "obj": "R:2"},
        {"sub": "R:1", "pred": "inverseOf", "obj": "R:3"},
        {"sub": "I:1", "pred": "type", "obj": "T:2"},
        {"sub": "I:1", "pred": "R:1", "obj": "I:2"},
    ],
    "equivalentNodesSets": [{"nodeIds": ["T:1", "T:4"]}],
    "logicalDefinitionAxioms": [
        {
            "definedClassId": "T:5",
            "genusIds": ["T:1"],
            "restrictions": [{"propertyId": "R:1", "fillerId": "T:3"}],
        },
        {"definedClassId": "T:6", "genusIds": ["T:1"], "restrictions": [None]},
    ],
    "domainRangeAxioms": [{"predicateId": "R:1", "domainClassIds": ["T:1"], "rangeClassIds": ["T:3"]}],
    "propertyChainAxioms": [{"predicateId": "R:1", "chainPredicateIds": ["R:1", "R:2"]}],
}
EXPECTED = f"""Declaration(Class(T:2))
Declaration(ObjectProperty(R:1))
Declaration(NamedIndividual(I:1))
AnnotationAssertion(rdfs:label T:2 "marsh")
AnnotationAssertion(Annotation(oboInOwl:hasDbXref "PMID:1") IAO:0000115 T:2 "Wet land.")
AnnotationAssertion(Annotation(oboInOwl:hasSynonymType <{OBO}t#old>) oboInOwl:hasExactSynonym T:2 "fen")
AnnotationAssertion(oboInOwl:hasDbXref T:2 "A:1")
AnnotationAssertion(oboInOwl:inSubset T:2 <{OBO}t#slim>)
AnnotationAssertion(rdfs:comment T:2 "Soggy.")
AnnotationAssertion(IAO:0100001 T:2 T:1)
AnnotationAssertion(owl:deprecated T:2 "true"^^xsd:boolean)
SubClassOf(Annotation(oboInOwl:hasDbXref "A:2") T:2 T:1)
SubClassOf(T:2 ObjectSomeValuesFrom(R:1 T:3))
SubObjectPropertyOf(R:1 R:2)
InverseObjectProperties(R:1 R:3)
ClassAssertion(T:2 I:1)
ObjectPropertyAssertion(R:1 I:1 I:2)
EquivalentClasses(T:1 T:4)
EquivalentClasses(T:5 ObjectIntersectionOf(T:1 ObjectSomeValuesFrom(R:1 T:3)))
ObjectPropertyDomain(R:1 T:1)
ObjectPropertyRange(R:1 T:3)
SubObjectPropertyOf(ObjectPropertyChain(R:1 R:2) R:1)"""
DATA = json.dumps({"graphs": [GRAPH]}, indent=1).encode()


def test_every_field_is_read():
    document = read_document(DATA)
    assert syntaxes.recognise(DATA) is Syntax.OBOGRAPHS
    assert (document.iri, document.version_iri) == (OBO + "t.owl", OBO + "t/1/t.owl")
    assert set(document.statements) == {parse_statement(line, {}) for line in EXPECTED.splitlines()}
    assert [("T:6" in part.text, part.matters) for part in document.unread] == [(True, True)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (DATA[:-20], "cut off"),
        (DATA.replace(b'"obj"', b'"object"'), r"`obj`.*edges\[0\]"),
        (b'{"graphs": [' + b'{"meta": {"definition": ' * 5000 + b"{}" + b"}}" * 5000 + b"]}", "nested"),
    ],
    ids=["cut", "field", "deep"],
)
def test_damage_is_named(data, cause):
    with pytest.raises(ParseError, match=cause):
        read_document(data)


def test_no_value_crashes_the_reader():
    chance, lines, outcomes = random.Random(0), DATA.splitlines(), set()
    for _ in range(500):
        changed, number = list(lines), chance.randrange(len(lines))
        value = chance.choice(
            [b"null", b'""', b"1", b"[]", b"{}", b'"R:1"', b'"is_a"', b'"I:1"', b'"\\ud800"']
        )
        changed[number] = (
            b"".join(lines[number].rpartition(b": ")[:2]) + value + b"," * lines[number].endswith(b",")
        )
        try:
            outcomes.add(bool(read_document(b"\n".join(changed)).statements))
        except ParseError:
            outcomes.add(False)
    assert outcomes == {True, False}
