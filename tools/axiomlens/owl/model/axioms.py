"""The OWL 2 structural specification as immutable records.

Types carry the W3C names, and fields come in functional-syntax order. Unordered operands are frozensets, so
`==` is structural equivalence; their iteration order differs between runs, so sort before showing them
(`canonical.ordered`). An n-ary construct whose operands coincide keeps one member, and is written with it
twice: `DisjointClasses(A A)` says that A is empty.

An axiom holds its logical content alone. `Annotated` pairs it with annotations.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from msgspec import Struct

from axiomlens.owl.model.iris import OWL, RDF, RDFS, XSD

XSD_STRING = XSD + "string"
LANG_STRING = RDF + "langString"
PLAIN_LITERAL = RDF + "PlainLiteral"


class Node(Struct, frozen=True, gc=False, cache_hash=True):
    """Any part of an ontology. Nodes form trees, so the garbage collector need not track them."""


class Entity(Node, frozen=True):
    iri: str


class Class(Entity, frozen=True):
    pass


class Datatype(Entity, frozen=True):
    pass


class ObjectProperty(Entity, frozen=True):
    pass


class DataProperty(Entity, frozen=True):
    pass


class AnnotationProperty(Entity, frozen=True):
    pass


class NamedIndividual(Entity, frozen=True):
    pass


PROPERTY_KINDS: tuple[type[Entity], ...] = (ObjectProperty, DataProperty, AnnotationProperty)
ENTITY_KINDS: tuple[type[Entity], ...] = (Class, Datatype, *PROPERTY_KINDS, NamedIndividual)


class AnonymousIndividual(Node, frozen=True):
    """A blank node. `id` is its label without `_:`."""

    id: str


class Literal(Node, frozen=True):
    """A data value as written. Build one from a file's text with `literal`, which gives each value one form."""

    lexical: str
    datatype: str = XSD_STRING
    language: str = ""


AnnotationValue: TypeAlias = str | AnonymousIndividual | Literal  # A `str` is an IRI.


def literal(lexical: str, datatype: str | None = None, language: str | None = None) -> Literal:
    """The one form of a literal that several spellings share (`"a"`, `"a@"^^rdf:PlainLiteral`, ...)."""
    if datatype == PLAIN_LITERAL and not language and "@" in lexical:
        lexical, _, language = lexical.rpartition("@")
    if language:
        return Literal(lexical, LANG_STRING, language.lower())
    if not datatype or datatype in (PLAIN_LITERAL, LANG_STRING):
        return Literal(lexical)
    return Literal(lexical, datatype)


class ObjectInverseOf(Node, frozen=True):
    property: ObjectProperty


class ObjectPropertyChain(Node, frozen=True):
    properties: tuple[ObjectPropertyExpression, ...]


Individual: TypeAlias = NamedIndividual | AnonymousIndividual


ObjectPropertyExpression: TypeAlias = ObjectProperty | ObjectInverseOf


def inverse(prop: ObjectPropertyExpression) -> ObjectPropertyExpression:
    return prop.property if isinstance(prop, ObjectInverseOf) else ObjectInverseOf(prop)


class FacetRestriction(Node, frozen=True):
    facet: str
    value: Literal


# Data ranges


class DataIntersectionOf(Node, frozen=True):
    operands: frozenset[DataRange]


class DataUnionOf(Node, frozen=True):
    operands: frozenset[DataRange]


class DataComplementOf(Node, frozen=True):
    operand: DataRange


class DataOneOf(Node, frozen=True):
    operands: frozenset[Literal]


class DatatypeRestriction(Node, frozen=True):
    datatype: Datatype
    restrictions: frozenset[FacetRestriction]


DataRange: TypeAlias = (
    Datatype | DataIntersectionOf | DataUnionOf | DataComplementOf | DataOneOf | DatatypeRestriction
)


# Class expressions. An unqualified cardinality has the filler THING or RDFS_LITERAL.


class ObjectIntersectionOf(Node, frozen=True):
    operands: frozenset[ClassExpression]


class ObjectUnionOf(Node, frozen=True):
    operands: frozenset[ClassExpression]


class ObjectComplementOf(Node, frozen=True):
    operand: ClassExpression


class ObjectOneOf(Node, frozen=True):
    operands: frozenset[Individual]


class ObjectSomeValuesFrom(Node, frozen=True):
    property: ObjectPropertyExpression
    filler: ClassExpression


class ObjectAllValuesFrom(Node, frozen=True):
    property: ObjectPropertyExpression
    filler: ClassExpression


class ObjectHasValue(Node, frozen=True):
    property: ObjectPropertyExpression
    value: Individual


class ObjectHasSelf(Node, frozen=True):
    property: ObjectPropertyExpression


class ObjectMinCardinality(Node, frozen=True):
    cardinality: int
    property: ObjectPropertyExpression
    filler: ClassExpression


class ObjectMaxCardinality(Node, frozen=True):
    cardinality: int
    property: ObjectPropertyExpression
    filler: ClassExpression


class ObjectExactCardinality(Node, frozen=True):
    cardinality: int
    property: ObjectPropertyExpression
    filler: ClassExpression


class DataSomeValuesFrom(Node, frozen=True):
    property: DataProperty
    filler: DataRange


class DataAllValuesFrom(Node, frozen=True):
    property: DataProperty
    filler: DataRange


class DataHasValue(Node, frozen=True):
    property: DataProperty
    value: Literal


class DataMinCardinality(Node, frozen=True):
    cardinality: int
    property: DataProperty
    filler: DataRange


class DataMaxCardinality(Node, frozen=True):
    cardinality: int
    property: DataProperty
    filler: DataRange


class DataExactCardinality(Node, frozen=True):
    cardinality: int
    property: DataProperty
    filler: DataRange


ObjectCardinality: TypeAlias = ObjectMinCardinality | ObjectMaxCardinality | ObjectExactCardinality
DataCardinality: TypeAlias = DataMinCardinality | DataMaxCardinality | DataExactCardinality
ClassExpression: TypeAlias = (
    Class
    | ObjectIntersectionOf
    | ObjectUnionOf
    | ObjectComplementOf
    | ObjectOneOf
    | ObjectSomeValuesFrom
    | ObjectAllValuesFrom
    | ObjectHasValue
    | ObjectHasSelf
    | ObjectCardinality
    | DataSomeValuesFrom
    | DataAllValuesFrom
    | DataHasValue
    | DataCardinality
)


# Class axioms


class SubClassOf(Node, frozen=True):
    sub: ClassExpression
    sup: ClassExpression


class EquivalentClasses(Node, frozen=True):
    operands: frozenset[ClassExpression]


class DisjointClasses(Node, frozen=True):
    operands: frozenset[ClassExpression]


class DisjointUnion(Node, frozen=True):
    cls: Class
    operands: frozenset[ClassExpression]


ClassAxiom: TypeAlias = SubClassOf | EquivalentClasses | DisjointClasses | DisjointUnion


# Object property axioms


class SubObjectPropertyOf(Node, frozen=True):
    sub: ObjectPropertyExpression | ObjectPropertyChain
    sup: ObjectPropertyExpression


class EquivalentObjectProperties(Node, frozen=True):
    operands: frozenset[ObjectPropertyExpression]


class DisjointObjectProperties(Node, frozen=True):
    operands: frozenset[ObjectPropertyExpression]


class InverseObjectProperties(Node, frozen=True):
    """Two properties, or one that is its own inverse."""

    operands: frozenset[ObjectPropertyExpression]


class ObjectPropertyDomain(Node, frozen=True):
    property: ObjectPropertyExpression
    domain: ClassExpression


class ObjectPropertyRange(Node, frozen=True):
    property: ObjectPropertyExpression
    range: ClassExpression


class FunctionalObjectProperty(Node, frozen=True):
    property: ObjectPropertyExpression


class InverseFunctionalObjectProperty(Node, frozen=True):
    property: ObjectPropertyExpression


class ReflexiveObjectProperty(Node, frozen=True):
    property: ObjectPropertyExpression


class IrreflexiveObjectProperty(Node, frozen=True):
    property: ObjectPropertyExpression


class SymmetricObjectProperty(Node, frozen=True):
    property: ObjectPropertyExpression


class AsymmetricObjectProperty(Node, frozen=True):
    property: ObjectPropertyExpression


class TransitiveObjectProperty(Node, frozen=True):
    property: ObjectPropertyExpression


CHARACTERISTICS: dict[str, type] = {
    "Functional": FunctionalObjectProperty,
    "InverseFunctional": InverseFunctionalObjectProperty,
    "Reflexive": ReflexiveObjectProperty,
    "Irreflexive": IrreflexiveObjectProperty,
    "Symmetric": SymmetricObjectProperty,
    "Asymmetric": AsymmetricObjectProperty,
    "Transitive": TransitiveObjectProperty,
}


ObjectPropertyAxiom: TypeAlias = (
    SubObjectPropertyOf
    | EquivalentObjectProperties
    | DisjointObjectProperties
    | InverseObjectProperties
    | ObjectPropertyDomain
    | ObjectPropertyRange
    | FunctionalObjectProperty
    | InverseFunctionalObjectProperty
    | ReflexiveObjectProperty
    | IrreflexiveObjectProperty
    | SymmetricObjectProperty
    | AsymmetricObjectProperty
    | TransitiveObjectProperty
)


# Data property axioms


class SubDataPropertyOf(Node, frozen=True):
    sub: DataProperty
    sup: DataProperty


class EquivalentDataProperties(Node, frozen=True):
    operands: frozenset[DataProperty]


class DisjointDataProperties(Node, frozen=True):
    operands: frozenset[DataProperty]


class DataPropertyDomain(Node, frozen=True):
    property: DataProperty
    domain: ClassExpression


class DataPropertyRange(Node, frozen=True):
    property: DataProperty
    range: DataRange


class FunctionalDataProperty(Node, frozen=True):
    property: DataProperty


DataPropertyAxiom: TypeAlias = (
    SubDataPropertyOf
    | EquivalentDataProperties
    | DisjointDataProperties
    | DataPropertyDomain
    | DataPropertyRange
    | FunctionalDataProperty
)


# Assertions


class SameIndividual(Node, frozen=True):
    operands: frozenset[Individual]


class DifferentIndividuals(Node, frozen=True):
    operands: frozenset[Individual]


class ClassAssertion(Node, frozen=True):
    cls: ClassExpression
    individual: Individual


class ObjectPropertyAssertion(Node, frozen=True):
    property: ObjectPropertyExpression
    source: Individual
    target: Individual


class NegativeObjectPropertyAssertion(Node, frozen=True):
    property: ObjectPropertyExpression
    source: Individual
    target: Individual


class DataPropertyAssertion(Node, frozen=True):
    property: DataProperty
    source: Individual
    target: Literal


class NegativeDataPropertyAssertion(Node, frozen=True):
    property: DataProperty
    source: Individual
    target: Literal


NegativeAssertion: TypeAlias = NegativeObjectPropertyAssertion | NegativeDataPropertyAssertion
PropertyAssertion: TypeAlias = ObjectPropertyAssertion | DataPropertyAssertion | NegativeAssertion
Assertion: TypeAlias = SameIndividual | DifferentIndividuals | ClassAssertion | PropertyAssertion
# SWRL rules: outside OWL 2, but present in real files such as the Relations Ontology


class Variable(Node, frozen=True):
    iri: str


class ClassAtom(Node, frozen=True):
    cls: ClassExpression
    argument: Individual | Variable


class DataRangeAtom(Node, frozen=True):
    range: DataRange
    argument: Literal | Variable


class ObjectPropertyAtom(Node, frozen=True):
    property: ObjectPropertyExpression
    source: Individual | Variable
    target: Individual | Variable


class DataPropertyAtom(Node, frozen=True):
    property: DataProperty
    source: Individual | Variable
    target: Literal | Variable


class BuiltInAtom(Node, frozen=True):
    builtin: str
    arguments: tuple[Literal | Variable, ...]


class SameIndividualAtom(Node, frozen=True):
    source: Individual | Variable
    target: Individual | Variable


class DifferentIndividualsAtom(Node, frozen=True):
    source: Individual | Variable
    target: Individual | Variable


Atom: TypeAlias = (
    ClassAtom
    | DataRangeAtom
    | ObjectPropertyAtom
    | DataPropertyAtom
    | BuiltInAtom
    | SameIndividualAtom
    | DifferentIndividualsAtom
)


class DLSafeRule(Node, frozen=True):
    body: frozenset[Atom]
    head: frozenset[Atom]


# Other logical axioms


class DatatypeDefinition(Node, frozen=True):
    datatype: Datatype
    range: DataRange


class HasKey(Node, frozen=True):
    cls: ClassExpression
    object_properties: frozenset[ObjectPropertyExpression]
    data_properties: frozenset[DataProperty]


def has_key(cls: ClassExpression, *properties: Any) -> HasKey:
    data = frozenset(prop for prop in properties if isinstance(prop, DataProperty))
    return HasKey(cls, frozenset(properties) - data, data)


LogicalAxiom: TypeAlias = (
    ClassAxiom
    | ObjectPropertyAxiom
    | DataPropertyAxiom
    | Assertion
    | DatatypeDefinition
    | HasKey
    | DLSafeRule
)


# Declarations and annotations. A bare `str` is an IRI.


class Declaration(Node, frozen=True):
    entity: Entity


class AnnotationAssertion(Node, frozen=True):
    property: AnnotationProperty
    subject: str | AnonymousIndividual
    value: AnnotationValue


class SubAnnotationPropertyOf(Node, frozen=True):
    sub: AnnotationProperty
    sup: AnnotationProperty


class AnnotationPropertyDomain(Node, frozen=True):
    property: AnnotationProperty
    domain: str


class AnnotationPropertyRange(Node, frozen=True):
    property: AnnotationProperty
    range: str


NonLogicalAxiom: TypeAlias = (
    Declaration
    | AnnotationAssertion
    | SubAnnotationPropertyOf
    | AnnotationPropertyDomain
    | AnnotationPropertyRange
)


Axiom: TypeAlias = LogicalAxiom | NonLogicalAxiom
Inclusion: TypeAlias = SubClassOf | SubObjectPropertyOf | SubDataPropertyOf | SubAnnotationPropertyOf
Equivalence: TypeAlias = EquivalentClasses | EquivalentObjectProperties | EquivalentDataProperties
Disjointness: TypeAlias = DisjointClasses | DisjointObjectProperties | DisjointDataProperties


class Annotation(Node, frozen=True):
    property: AnnotationProperty
    value: AnnotationValue
    annotations: frozenset[Annotation] = frozenset()


class Annotated(Node, frozen=True):
    """An axiom with at least one annotation. Build it with `annotated`."""

    axiom: Axiom
    annotations: frozenset[Annotation]


Statement: TypeAlias = Axiom | Annotated


def annotated(axiom: Axiom, annotations: frozenset[Annotation]) -> Statement:
    return Annotated(axiom, annotations) if annotations else axiom


def bare(statement: Statement) -> Axiom:
    """The axiom without its annotations."""
    return statement.axiom if isinstance(statement, Annotated) else statement


def annotation_assertions(statements: Iterable[Statement]) -> Iterator[AnnotationAssertion]:
    """The annotation assertions among the statements, without their own annotations."""
    return (axiom for axiom in map(bare, statements) if type(axiom) is AnnotationAssertion)


def annotations_of(statement: Statement) -> frozenset[Annotation]:
    return statement.annotations if isinstance(statement, Annotated) else frozenset()


THING = Class(OWL + "Thing")
NOTHING = Class(OWL + "Nothing")
TOP_OBJECT_PROPERTY = ObjectProperty(OWL + "topObjectProperty")
BOTTOM_OBJECT_PROPERTY = ObjectProperty(OWL + "bottomObjectProperty")
TOP_DATA_PROPERTY = DataProperty(OWL + "topDataProperty")
BOTTOM_DATA_PROPERTY = DataProperty(OWL + "bottomDataProperty")
RDFS_LITERAL = Datatype(RDFS + "Literal")
TRUE, FALSE = Literal("true", XSD + "boolean"), Literal("false", XSD + "boolean")
INCONSISTENCY = SubClassOf(THING, NOTHING)
TOPS = THING, TOP_OBJECT_PROPERTY, TOP_DATA_PROPERTY
BOTTOMS = NOTHING, BOTTOM_OBJECT_PROPERTY, BOTTOM_DATA_PROPERTY
