"""The constructors of OWL 2 and what each takes. Functional syntax and OWL/XML are two spellings of them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, get_args

from msgspec import Struct

from axiomlens.owl import model as m
from axiomlens.owl.document import Header
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.model.canonical import file_order
from axiomlens.owl.model.structure import field_types


class Sort(NamedTuple):
    """The types that one argument of a constructor may have. `named` is the type of a bare IRI there."""

    description: str
    types: frozenset[type]
    named: type | None = None


class Body(m.Node, frozen=True):
    """The conditions of a rule, which files write as an argument of their own."""

    atoms: frozenset[m.Atom]


class Head(m.Node, frozen=True):
    """The conclusions of a rule."""

    atoms: frozenset[m.Atom]


class Import(m.Node, frozen=True):
    iri: str


class Located(Struct, frozen=True, gc=False):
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
    sort = Sort(description, frozenset(get_args(union) or [union]), named)
    return _SORTS.setdefault(sort.types, sort)


ENTITY_TYPES: dict[str, type[m.Entity]] = {kind.__name__: kind for kind in m.ENTITY_KINDS}

_SORTS = {
    frozenset[type]([m.Entity]): Sort("an entity, such as Class(...)", frozenset(ENTITY_TYPES.values()))
}
AXIOM = _sort("an axiom", m.Axiom)
IRI = _sort("an IRI", str, str)
NUMBER = _sort("a whole number", int)
EXPRESSION = _sort("a class expression", m.ClassExpression, m.Class)
PROPERTY = _sort("an object property", m.ObjectPropertyExpression, m.ObjectProperty)
DATA_PROPERTY = _sort("a data property", m.DataProperty, m.DataProperty)
ANNOTATION = _sort("an annotation", m.Annotation)
LITERAL = _sort("a literal", m.Literal)
FACET = _sort("a facet and its value", m.FacetRestriction)
_KEY = _sort("an object or data property", m.ObjectPropertyExpression | m.DataProperty)
_RULE_PARTS = _sort("Body(...)", Body), _sort("Head(...)", Head)
_sort("a class", m.Class, m.Class)
_sort("a datatype", m.Datatype, m.Datatype)
_sort("a data range", m.DataRange, m.Datatype)
_sort("a named object property", m.ObjectProperty, m.ObjectProperty)
_sort("an object property", m.ObjectPropertyExpression | m.ObjectPropertyChain, m.ObjectProperty)
_sort("an annotation property", m.AnnotationProperty, m.AnnotationProperty)
_sort("an IRI or an anonymous individual", str | m.AnonymousIndividual, str)
_sort("a literal, an IRI or an anonymous individual", m.AnnotationValue, str)
_sort("an individual", m.Individual, m.NamedIndividual)
_sort("a rule atom", m.Atom)
_sort("an individual or a variable", m.Individual | m.Variable, m.NamedIndividual)
_sort("a literal or a variable", m.Literal | m.Variable)


class Constructor(NamedTuple):
    """How to build one type: from an argument for each of `sorts`, then any number of `rest`, at least `least`."""

    type: type
    sorts: tuple[Sort, ...]
    rest: Sort | None
    least: int
    build: Callable[..., Any]

    def sort_at(self, position: int) -> Sort | None:
        return self.sorts[position] if position < len(self.sorts) else self.rest


def _constructor(kind: type) -> Constructor:
    """A constructor with an argument for each field of a type. A last field that is a collection takes the rest."""
    # Its own annotations are not arguments.
    fields = field_types(kind)[: 2 if kind is m.Annotation else None]
    sorts, collection = tuple(_SORTS[field.options] for field in fields), fields[-1].collection
    if kind is m.HasKey:
        return Constructor(kind, (EXPRESSION,), _KEY, 1, m.has_key)
    if kind is m.DLSafeRule:
        return Constructor(kind, _RULE_PARTS, None, 2, lambda body, head: kind(body.atoms, head.atoms))
    if kind is m.InverseObjectProperties:
        return Constructor(kind, sorts * 2, None, 2, lambda *pair: kind(frozenset(pair)))
    if sorts[0] is NUMBER:  # A cardinality needs no filler.
        anything = m.THING if sorts[2] is EXPRESSION else m.RDFS_LITERAL
        return Constructor(
            kind, sorts, None, 2, lambda count, prop, filler=anything: kind(count, prop, filler)
        )
    if collection is None:
        return Constructor(kind, sorts, None, len(sorts), kind)
    fixed = len(sorts) - 1
    least = fixed + (2 if kind in AXIOM.types else 0 if kind in (Body, Head, m.BuiltInAtom) else 1)
    return Constructor(
        kind, sorts[:-1], sorts[-1], least, lambda *parts: kind(*parts[:fixed], collection(parts[fixed:]))
    )


_LEAVES = {str, int, m.Literal, m.AnonymousIndividual}  # These are single tokens, and have no constructor.
_BUILT = {kind for sort in _SORTS.values() for kind in sort.types} - _LEAVES
CONSTRUCTORS = {kind.__name__: _constructor(kind) for kind in sorted(_BUILT, key=lambda kind: kind.__name__)}

ANNOTATABLE = AXIOM.types | ANNOTATION.types
OVER_ONE_PROPERTY = (m.DataSomeValuesFrom, m.DataAllValuesFrom)
SEVERAL_PROPERTIES = "OWL 2 defines no data range over several properties"
REPEATED = "a repeated operand was counted once, as the OWL API does. Some reasoners count it twice"

PAIRWISE = {*get_args(m.Disjointness), m.DisjointUnion, m.DifferentIndividuals}


def too_few_operands(kind: type) -> Unreadable:
    """The reason to skip a construct with too few operands. Doubling a lone one could make a contradiction."""
    says_nothing = kind in AXIOM.types and kind is not m.DisjointUnion
    return Unreadable(f"{kind.__name__} has too few operands", matters=not says_nothing)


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
