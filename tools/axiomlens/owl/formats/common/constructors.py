"""The constructors of OWL 2 and what each takes. Functional syntax and OWL/XML are two spellings of them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, get_args

from axiomlens.owl import model as m
from axiomlens.owl.document import Header
from axiomlens.owl.model.canonical import file_order


class Sort(NamedTuple):
    """What may stand in one place. `named` is what a bare IRI means there."""

    description: str
    types: frozenset[type]
    named: type | None = None


class Body(m.Node, frozen=True):
    atoms: frozenset[m.Atom]


class Head(m.Node, frozen=True):
    atoms: frozenset[m.Atom]


class Import(m.Node, frozen=True):
    iri: str


class Located(NamedTuple):
    """A statement, an import or an ontology annotation, with its place in the file."""

    node: Any
    start: int
    end: int


def header_parts(header: Header) -> list[m.Node]:
    return [*map(Import, header.imports), *sorted(header.annotations, key=file_order)]


def header_of(iri: str | None, version_iri: str | None, parts: Sequence[Located]) -> Header:
    imports = dict.fromkeys(part.node.iri for part in parts if isinstance(part.node, Import))
    annotations = frozenset(part.node for part in parts if isinstance(part.node, m.Annotation))
    return Header(iri, version_iri, tuple(imports), annotations)


def _sort(description: str, union: Any, named: type | None = None) -> Sort:
    return Sort(description, frozenset(get_args(union) or [union]), named)


ENTITY_TYPES: dict[str, type[m.Entity]] = {kind.__name__: kind for kind in m.Entity.__subclasses__()}

AXIOM = _sort("an axiom", m.Axiom)
ENTITY = Sort("an entity, such as Class(...)", frozenset(ENTITY_TYPES.values()))
IRI = _sort("an IRI", str, str)
NUMBER = _sort("a whole number", int)
CLASS = _sort("a class", m.Class, m.Class)
EXPRESSION = _sort("a class expression", m.ClassExpression, m.Class)
DATATYPE = _sort("a datatype", m.Datatype, m.Datatype)
RANGE = _sort("a data range", m.DataRange, m.Datatype)
NAMED_PROPERTY = _sort("a named object property", m.ObjectProperty, m.ObjectProperty)
PROPERTY = _sort("an object property", m.ObjectPropertyExpression, m.ObjectProperty)
CHAIN = _sort("an object property", m.ObjectPropertyExpression | m.ObjectPropertyChain, m.ObjectProperty)
DATA_PROPERTY = _sort("a data property", m.DataProperty, m.DataProperty)
KEY = _sort("an object or data property", m.ObjectPropertyExpression | m.DataProperty)
ANNOTATION = _sort("an annotation", m.Annotation)
ANNOTATION_PROPERTY = _sort("an annotation property", m.AnnotationProperty, m.AnnotationProperty)
SUBJECT = _sort("an IRI or an anonymous individual", str | m.AnonymousIndividual, str)
VALUE = _sort("a literal, an IRI or an anonymous individual", str | m.AnonymousIndividual | m.Literal, str)
INDIVIDUAL = _sort("an individual", m.Individual, m.NamedIndividual)
LITERAL = _sort("a literal", m.Literal)
FACET = _sort("a facet and its value", m.FacetRestriction)
ATOM = _sort("a rule atom", m.Atom)
INDIVIDUAL_ARGUMENT = _sort("an individual or a variable", m.Individual | m.Variable, m.NamedIndividual)
DATA_ARGUMENT = _sort("a literal or a variable", m.Literal | m.Variable)


class Constructor(NamedTuple):
    """Takes one argument for each of `sorts`, or as few as `least`, and then any number of `rest`."""

    type: type
    sorts: tuple[Sort, ...]
    rest: Sort | None
    least: int
    build: Callable[..., Any]

    def sort_at(self, position: int) -> Sort | None:
        return self.sorts[position] if position < len(self.sorts) else self.rest


def _fixed(kind: type, *sorts: Sort) -> Constructor:
    return Constructor(kind, sorts, None, len(sorts), kind)


def _open(kind: type, *sorts: Sort, least: int = 1, into: type = frozenset) -> Constructor:
    """The last sort repeats, and its arguments go `into` one field."""
    fixed = len(sorts) - 1
    return Constructor(
        kind, sorts[:-1], sorts[-1], fixed + least, lambda *parts: kind(*parts[:fixed], into(parts[fixed:]))
    )


def _cardinality(kind: type, prop: Sort, filler: Sort, anything: m.Entity) -> Constructor:
    return Constructor(kind, (NUMBER, prop, filler), None, 2, lambda n, p, f=anything: kind(n, p, f))


def _key(cls: m.ClassExpression, *properties: Any) -> m.HasKey:
    data = frozenset(prop for prop in properties if isinstance(prop, m.DataProperty))
    return m.HasKey(cls, frozenset(properties) - data, data)


_CONSTRUCTORS: Sequence[Constructor] = (
    *(_fixed(kind, IRI) for kind in ENTITY_TYPES.values()),
    _fixed(m.Variable, IRI),
    _fixed(m.Declaration, ENTITY),
    _fixed(m.ObjectInverseOf, NAMED_PROPERTY),
    _open(m.ObjectPropertyChain, PROPERTY, into=tuple),
    _open(m.DataIntersectionOf, RANGE),
    _open(m.DataUnionOf, RANGE),
    _fixed(m.DataComplementOf, RANGE),
    _open(m.DataOneOf, LITERAL),
    _open(m.DatatypeRestriction, DATATYPE, FACET),
    _fixed(m.FacetRestriction, IRI, LITERAL),
    _open(m.ObjectIntersectionOf, EXPRESSION),
    _open(m.ObjectUnionOf, EXPRESSION),
    _fixed(m.ObjectComplementOf, EXPRESSION),
    _open(m.ObjectOneOf, INDIVIDUAL),
    _fixed(m.ObjectSomeValuesFrom, PROPERTY, EXPRESSION),
    _fixed(m.ObjectAllValuesFrom, PROPERTY, EXPRESSION),
    _fixed(m.ObjectHasValue, PROPERTY, INDIVIDUAL),
    _fixed(m.ObjectHasSelf, PROPERTY),
    _cardinality(m.ObjectMinCardinality, PROPERTY, EXPRESSION, m.THING),
    _cardinality(m.ObjectMaxCardinality, PROPERTY, EXPRESSION, m.THING),
    _cardinality(m.ObjectExactCardinality, PROPERTY, EXPRESSION, m.THING),
    _fixed(m.DataSomeValuesFrom, DATA_PROPERTY, RANGE),
    _fixed(m.DataAllValuesFrom, DATA_PROPERTY, RANGE),
    _fixed(m.DataHasValue, DATA_PROPERTY, LITERAL),
    _cardinality(m.DataMinCardinality, DATA_PROPERTY, RANGE, m.RDFS_LITERAL),
    _cardinality(m.DataMaxCardinality, DATA_PROPERTY, RANGE, m.RDFS_LITERAL),
    _cardinality(m.DataExactCardinality, DATA_PROPERTY, RANGE, m.RDFS_LITERAL),
    _fixed(m.SubClassOf, EXPRESSION, EXPRESSION),
    _open(m.EquivalentClasses, EXPRESSION, least=2),
    _open(m.DisjointClasses, EXPRESSION, least=2),
    _open(m.DisjointUnion, CLASS, EXPRESSION, least=2),
    _fixed(m.SubObjectPropertyOf, CHAIN, PROPERTY),
    _open(m.EquivalentObjectProperties, PROPERTY, least=2),
    _open(m.DisjointObjectProperties, PROPERTY, least=2),
    _fixed(m.InverseObjectProperties, PROPERTY, PROPERTY)._replace(
        build=lambda *pair: m.InverseObjectProperties(frozenset(pair))
    ),
    _fixed(m.ObjectPropertyDomain, PROPERTY, EXPRESSION),
    _fixed(m.ObjectPropertyRange, PROPERTY, EXPRESSION),
    _fixed(m.FunctionalObjectProperty, PROPERTY),
    _fixed(m.InverseFunctionalObjectProperty, PROPERTY),
    _fixed(m.ReflexiveObjectProperty, PROPERTY),
    _fixed(m.IrreflexiveObjectProperty, PROPERTY),
    _fixed(m.SymmetricObjectProperty, PROPERTY),
    _fixed(m.AsymmetricObjectProperty, PROPERTY),
    _fixed(m.TransitiveObjectProperty, PROPERTY),
    _fixed(m.SubDataPropertyOf, DATA_PROPERTY, DATA_PROPERTY),
    _open(m.EquivalentDataProperties, DATA_PROPERTY, least=2),
    _open(m.DisjointDataProperties, DATA_PROPERTY, least=2),
    _fixed(m.DataPropertyDomain, DATA_PROPERTY, EXPRESSION),
    _fixed(m.DataPropertyRange, DATA_PROPERTY, RANGE),
    _fixed(m.FunctionalDataProperty, DATA_PROPERTY),
    _fixed(m.DatatypeDefinition, DATATYPE, RANGE),
    Constructor(m.HasKey, (EXPRESSION,), KEY, 1, _key),
    _open(m.SameIndividual, INDIVIDUAL, least=2),
    _open(m.DifferentIndividuals, INDIVIDUAL, least=2),
    _fixed(m.ClassAssertion, EXPRESSION, INDIVIDUAL),
    _fixed(m.ObjectPropertyAssertion, PROPERTY, INDIVIDUAL, INDIVIDUAL),
    _fixed(m.NegativeObjectPropertyAssertion, PROPERTY, INDIVIDUAL, INDIVIDUAL),
    _fixed(m.DataPropertyAssertion, DATA_PROPERTY, INDIVIDUAL, LITERAL),
    _fixed(m.NegativeDataPropertyAssertion, DATA_PROPERTY, INDIVIDUAL, LITERAL),
    _fixed(m.Annotation, ANNOTATION_PROPERTY, VALUE),
    _fixed(m.AnnotationAssertion, ANNOTATION_PROPERTY, SUBJECT, VALUE),
    _fixed(m.SubAnnotationPropertyOf, ANNOTATION_PROPERTY, ANNOTATION_PROPERTY),
    _fixed(m.AnnotationPropertyDomain, ANNOTATION_PROPERTY, IRI),
    _fixed(m.AnnotationPropertyRange, ANNOTATION_PROPERTY, IRI),
    _fixed(m.DLSafeRule, _sort("Body(...)", Body), _sort("Head(...)", Head))._replace(
        build=lambda body, head: m.DLSafeRule(body.atoms, head.atoms)
    ),
    _open(Body, ATOM, least=0),
    _open(Head, ATOM, least=0),
    _fixed(m.ClassAtom, EXPRESSION, INDIVIDUAL_ARGUMENT),
    _fixed(m.DataRangeAtom, RANGE, DATA_ARGUMENT),
    _fixed(m.ObjectPropertyAtom, PROPERTY, INDIVIDUAL_ARGUMENT, INDIVIDUAL_ARGUMENT),
    _fixed(m.DataPropertyAtom, DATA_PROPERTY, INDIVIDUAL_ARGUMENT, DATA_ARGUMENT),
    _open(m.BuiltInAtom, IRI, DATA_ARGUMENT, least=0, into=tuple),
    _fixed(m.SameIndividualAtom, INDIVIDUAL_ARGUMENT, INDIVIDUAL_ARGUMENT),
    _fixed(m.DifferentIndividualsAtom, INDIVIDUAL_ARGUMENT, INDIVIDUAL_ARGUMENT),
)

CONSTRUCTORS = {constructor.type.__name__: constructor for constructor in _CONSTRUCTORS}

ANNOTATABLE = AXIOM.types | ANNOTATION.types
OVER_ONE_PROPERTY = (m.DataSomeValuesFrom, m.DataAllValuesFrom)
SEVERAL_PROPERTIES = "OWL 2 defines no data range over several properties"
REPEATED = "a repeated operand was counted once, as the OWL API does. Some reasoners count it twice"

PAIRWISE = frozenset(
    {
        m.DisjointClasses,
        m.DisjointUnion,
        m.DisjointObjectProperties,
        m.DisjointDataProperties,
        m.DifferentIndividuals,
    }
)


class Unsupported(Exception):
    """Well-formed content that the model has no place for. Readers list its statement as unread."""

    def __init__(self, reason: str = "", matters: bool = True) -> None:
        super().__init__(reason)
        self.matters = matters


def too_few_operands(kind: type) -> Unsupported:
    """Tools write these. Taking a lone operand twice would turn `DifferentIndividuals(a)` into a contradiction."""
    says_nothing = kind in AXIOM.types and kind is not m.DisjointUnion
    return Unsupported(f"{kind.__name__} has too few operands", matters=not says_nothing)


def repeats_operand(kind: type, operands: Sequence[m.Node]) -> bool:
    """Whether a disjointness names an operand twice beside others. Readers keep it, and list it too."""
    return kind in PAIRWISE and 1 < len(set(operands)) < len(operands)


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 100 else None


def annotate(node: Any, annotations: Sequence[m.Annotation]) -> Any:
    """An axiom or an annotation, with the annotations that were written inside it."""
    if isinstance(node, m.Annotation):
        return m.Annotation(node.property, node.value, frozenset(annotations))
    return m.Annotated(node, frozenset(annotations))
