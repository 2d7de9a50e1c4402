"""The canonical text of a node, which is OWL functional syntax, and the axiom ids made from it."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import Any, TypeVar

from msgspec.structs import astuple

from axiomlens.owl import model as m

N = TypeVar("N", bound=m.Node)

_CARDINALITY = m.ObjectCardinality | m.DataCardinality
_AT_LEAST_TWO = (
    m.ObjectIntersectionOf | m.ObjectUnionOf | m.DataIntersectionOf | m.DataUnionOf
    | m.Equivalence | m.Disjointness | m.DisjointUnion | m.InverseObjectProperties
    | m.SameIndividual | m.DifferentIndividuals
)  # fmt: skip
# As the OWL API sorts them, but for declarations and annotations, which Protégé writes first.
_FILE_ORDER = """
    Class ObjectProperty ObjectInverseOf ObjectPropertyChain DataProperty NamedIndividual AnnotationProperty
    AnonymousIndividual ObjectIntersectionOf ObjectUnionOf ObjectComplementOf ObjectOneOf ObjectSomeValuesFrom
    ObjectAllValuesFrom ObjectHasValue ObjectMinCardinality ObjectExactCardinality ObjectMaxCardinality ObjectHasSelf
    DataSomeValuesFrom DataAllValuesFrom DataHasValue DataMinCardinality DataExactCardinality DataMaxCardinality
    Datatype DataComplementOf DataOneOf DataIntersectionOf DataUnionOf DatatypeRestriction Literal Import Annotation
    Declaration AnnotationAssertion EquivalentClasses SubClassOf DisjointClasses DisjointUnion ClassAssertion
    SameIndividual DifferentIndividuals ObjectPropertyAssertion NegativeObjectPropertyAssertion DataPropertyAssertion
    NegativeDataPropertyAssertion EquivalentObjectProperties SubObjectPropertyOf InverseObjectProperties
    FunctionalObjectProperty InverseFunctionalObjectProperty SymmetricObjectProperty AsymmetricObjectProperty
    TransitiveObjectProperty ReflexiveObjectProperty IrreflexiveObjectProperty ObjectPropertyDomain
    ObjectPropertyRange DisjointObjectProperties EquivalentDataProperties SubDataPropertyOf FunctionalDataProperty
    DataPropertyDomain DataPropertyRange
"""
_RANKS = {name: rank for rank, name in enumerate(_FILE_ORDER.split())}


def full_iri(iri: str) -> str:
    return f"<{iri}>"


def quoted(text: str) -> str:
    """A string as functional and Manchester syntax quote it."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def quoted_on_one_line(text: str) -> str:
    """A string with its line ends escaped too, as N-Triples quotes it."""
    return quoted(text).replace("\n", "\\n").replace("\r", "\\r")


def functional(node: m.Node, iri: Callable[[str], str] = full_iri) -> str:
    """`node` in functional syntax, with `iri` deciding how each IRI is written.

    >>> functional(m.SubClassOf(m.Class("a:x"), m.Class("a:y")))
    'SubClassOf(<a:x> <a:y>)'
    """
    if isinstance(node, m.Entity):
        return iri(node.iri)
    match node:
        case m.Literal(lexical, datatype, language):
            suffix = f"@{language}" if language else "" if datatype == m.XSD_STRING else "^^" + iri(datatype)
            return quoted(lexical) + suffix
        case m.Annotated(axiom, annotations):
            return _call(axiom, _each(annotations, iri) + _arguments(axiom, iri))
        case m.AnonymousIndividual(label):
            return "_:" + label
        case m.FacetRestriction():
            return " ".join(_arguments(node, iri))
    return _call(node, _arguments(node, iri))


def ordered(nodes: Iterable[N]) -> list[N]:
    """The nodes in an order that is the same on every run: entities first, then expressions."""
    return sorted(nodes, key=functional)


def type_rank(node: m.Node) -> int:
    return _RANKS.get(type(node).__name__, len(_RANKS))


def file_order(part: Any) -> tuple[Any, ...]:
    """The sort key that gives Protégé's order of statements and operands, so that its next save moves nothing."""
    if isinstance(part, m.Annotated):
        return *file_order(part.axiom), file_order(part.annotations)
    if isinstance(part, m.Literal):
        return type_rank(part), part.lexical, part.language, part.datatype
    if isinstance(part, m.FacetRestriction):
        return "#min" not in part.facet, part.facet, file_order(part.value)
    if isinstance(part, m.Node):
        return type_rank(part), type(part).__name__, *map(file_order, astuple(part))
    if isinstance(part, frozenset):
        return tuple(sorted(map(file_order, part)))
    if isinstance(part, str):
        return -1, *iri_order(part)
    return tuple(map(file_order, part)) if isinstance(part, tuple) else (part,)


def iri_order(iri: str) -> tuple[str, str]:
    """The sort key of an IRI as the OWL API has it: by namespace, then by the rest."""
    start = max(iri.rfind("#"), iri.rfind("/")) + 1
    return iri[:start], iri[start:]


def operands(node: m.Node, members: Iterable[N]) -> list[N]:
    """The members of an n-ary `node` as files write them: ordered, and twice if there is only one."""
    listed = sorted(members, key=file_order)
    return listed * 2 if len(listed) == 1 and isinstance(node, _AT_LEAST_TWO) else listed


def is_unqualified(node: m.Node) -> bool:
    """Whether it is a cardinality that files write without a filler."""
    return isinstance(node, _CARDINALITY) and node.filler in (m.THING, m.RDFS_LITERAL)


def axiom_id(axiom: m.Statement) -> str:
    """A hash of the logical content: the same across runs, syntaxes and unrelated edits."""
    return blake2b(functional(axiom).encode(errors="surrogatepass"), digest_size=6).hexdigest()


def _call(node: m.Node, arguments: list[str]) -> str:
    return f"{type(node).__name__}({' '.join(arguments)})"


def _each(nodes: Iterable[m.Node], iri: Callable[[str], str]) -> list[str]:
    if iri is full_iri:
        return sorted([functional(node) for node in nodes])
    return [functional(node, iri) for node in sorted(nodes, key=file_order)]


def _arguments(node: m.Node, iri: Callable[[str], str]) -> list[str]:
    match node:
        case m.Declaration(entity):
            return [_call(entity, [iri(entity.iri)])]
        case m.Annotation(prop, value, annotations):
            return [*_each(annotations, iri), iri(prop.iri), _value(value, iri)]
        case m.HasKey(cls, objects, data):
            return [functional(cls, iri), *(f"({' '.join(_each(keys, iri))})" for keys in (objects, data))]
        case m.DLSafeRule(body, head):
            return [f"Body({' '.join(_each(body, iri))})", f"Head({' '.join(_each(head, iri))})"]
    parts: list[str] = []
    for value in astuple(node):
        if isinstance(value, frozenset):
            members = _each(value, iri)
            parts += members * 2 if len(members) == 1 and isinstance(node, _AT_LEAST_TWO) else members
        elif isinstance(value, tuple):
            parts += [functional(member, iri) for member in value]
        else:
            parts.append(_value(value, iri))
    return parts[:2] if is_unqualified(node) else parts


def _value(value: m.Node | str | int, iri: Callable[[str], str]) -> str:
    if isinstance(value, m.Node):
        return functional(value, iri)
    return iri(value) if isinstance(value, str) else str(value)
