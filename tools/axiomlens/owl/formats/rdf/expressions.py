"""Reading class expressions, data ranges, property expressions and individuals from triples."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import MAX_NESTING, TOO_DEEP, Unreadable
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.kinds import EntityKinds
from axiomlens.owl.formats.rdf.mapping_tables import ATOM_SHAPES, SHAPES
from axiomlens.owl.formats.rdf.terms import CARDINALITIES, SWRL, Term, is_blank, show
from axiomlens.owl.model.iris import OWL
from axiomlens.owl.model.structure import field_types

T = TypeVar("T")


MAX_SIZE = 100_000  # Blank nodes in one expression. Shared ones count at each use, so they can multiply.

BOOLEANS = frozenset(OWL + name for name in ("intersectionOf", "unionOf", "complementOf", "oneOf"))
RESTRICTIONS = frozenset(
    [OWL + name for name in ("someValuesFrom", "allValuesFrom", "hasValue", "hasSelf")]
    + [name for row in CARDINALITIES for name in row[:2]]
)
DATA_RANGES = BOOLEANS | {OWL + "datatypeComplementOf", OWL + "withRestrictions"}


def iri(term: Term) -> str:
    if not isinstance(term, str) or term.startswith("_:"):
        found = "an unnamed node" if isinstance(term, str) else show(term)
        raise Unreadable(f"{found} stands where an IRI is needed")
    return term


def literal(term: Term) -> m.Literal:
    if not isinstance(term, m.Literal):
        raise Unreadable(f"{show(term)} stands where a literal is needed")
    return term


def data_property(term: Term) -> m.DataProperty:
    return m.DataProperty(iri(term))


class ExpressionReader:
    """Reads the parts of axioms from RDF terms, and raises `Unreadable` for a term that is no such part."""

    def __init__(self, graph: TripleGraph, kinds: EntityKinds) -> None:
        self.graph = graph
        self.kinds = kinds
        self.used: set[Term] = set()  # The nodes whose structure has been read.
        self._classes = cast(dict[Term, m.Class], kinds.declared[m.Class])
        self._built: dict[tuple[Term, str], tuple[Any, int, int]] = {}
        self._open: dict[Term, list[int]] = {}  # The nodes being read, each with its size and depth so far.

    def members(self, head: Term, read: Callable[[Term], T]) -> list[T]:
        cells = self.graph.cells(head)
        members = [read(member) for member in cells.values()]
        self.used.update(cells)
        return members

    def individual(self, term: Term) -> m.Individual:
        if isinstance(term, m.Literal):
            raise Unreadable(f"{show(term)} stands where an individual is needed")
        return self.graph.anonymous(term) if is_blank(term) else m.NamedIndividual(term)

    def object_property(self, term: Term) -> m.ObjectPropertyExpression:
        if not is_blank(term):
            return m.ObjectProperty(iri(term))
        return self._nested(term, self._inverse)

    def class_expression(self, term: Term) -> m.ClassExpression:
        if declared := self._classes.get(term):
            return declared
        return self._nested(term, self._anonymous_class) if is_blank(term) else m.Class(iri(term))

    def data_range(self, term: Term) -> m.DataRange:
        return self._nested(term, self._anonymous_range) if is_blank(term) else m.Datatype(iri(term))

    def build(self, kind: type, *terms: Term) -> Any:
        """A node of the model from a term for each field. A field that is a collection takes an RDF list."""
        parts = []
        for (options, collection), term in zip(field_types(kind), terms, strict=True):
            read = _reader(options)
            parts.append(
                collection(self.members(term, partial(read, self))) if collection else read(self, term)
            )
        return kind(*parts)

    def relate(self, kind: type, *terms: Term) -> m.Axiom:
        """An axiom from its two fields or, if it is about a set, from the members of that."""
        ((options, collection), *_) = field_types(kind)
        axiom: m.Axiom = (
            kind(frozenset(map(partial(_reader(options), self), terms)))
            if collection
            else self.build(kind, *terms)
        )
        return axiom

    def shaped(self, kind: type, node: Term) -> Any:
        """A node of the model from an RDF node that has its shape."""
        return self.build(kind, *(self.graph.value(node, predicate) for predicate in SHAPES[kind][1:]))

    def construct_class(self, node: str, predicate: str, value: Term) -> m.ClassExpression:
        """The class that one of the `BOOLEANS` or `RESTRICTIONS` builds."""
        if predicate in RESTRICTIONS:
            return self._restriction(node, predicate, value)
        if predicate == OWL + "complementOf":
            return m.ObjectComplementOf(self.class_expression(value))
        if predicate == OWL + "oneOf":
            individuals = self.members(value, self.individual)
            return m.ObjectOneOf(frozenset(individuals)) if individuals else m.NOTHING
        operands = self.members(value, self.class_expression)
        is_union = predicate == OWL + "unionOf"
        if len(operands) < 2:  # OWL 1 allowed these.
            return operands[0] if operands else m.NOTHING if is_union else m.THING
        return (m.ObjectUnionOf if is_union else m.ObjectIntersectionOf)(frozenset(operands))

    def construct_range(self, node: str, predicate: str, value: Term) -> m.DataRange:
        """The data range that one of the `DATA_RANGES` builds."""
        if predicate == OWL + "withRestrictions":
            datatype = m.Datatype(iri(self.graph.value(node, OWL + "onDatatype")))
            facets = frozenset(facet for each in self.members(value, self._facets) for facet in each)
            return m.DatatypeRestriction(datatype, facets) if facets else datatype
        if predicate in (OWL + "datatypeComplementOf", OWL + "complementOf"):
            return m.DataComplementOf(self.data_range(value))
        empty = m.DataComplementOf(m.RDFS_LITERAL)
        if predicate == OWL + "oneOf":
            literals = self.members(value, literal)
            return m.DataOneOf(frozenset(literals)) if literals else empty
        operands = self.members(value, self.data_range)
        is_union = predicate == OWL + "unionOf"
        if len(operands) < 2:
            return operands[0] if operands else empty if is_union else m.RDFS_LITERAL
        return (m.DataUnionOf if is_union else m.DataIntersectionOf)(frozenset(operands))

    def argument(self, term: Term, is_data: bool) -> m.Individual | m.Literal | m.Variable:
        if isinstance(term, m.Literal) if is_data else not self.graph.has_type(term, SWRL + "Variable"):
            return literal(term) if is_data else self.individual(term)
        return m.Variable(iri(term))

    def atom(self, node: Term) -> Any:
        for kind, (name, *_) in ATOM_SHAPES.items():
            if self.graph.has_type(node, name):
                atom = self.shaped(kind, node)
                self.used.add(node)
                return atom
        raise Unreadable("an atom of the rule has no SWRL type")

    def _nested(self, node: Any, build: Callable[[str], T]) -> T:
        """What `build` makes of a blank node: once, and within the limits."""
        key = (node, build.__name__)
        if key not in self._built:
            if node in self._open:
                raise Unreadable("the expression contains itself")
            _check_limits(0, len(self._open))
            extent = self._open[node] = [1, 1]
            try:
                self._built[key] = (build(node), extent[0], extent[1])
            finally:
                del self._open[node]
            self.used.add(node)
        built: T
        built, size, depth = self._built[key]
        if self._open:
            outer = next(reversed(self._open.values()))
            outer[:] = outer[0] + size, max(outer[1], depth + 1)
            _check_limits(*outer)
        return built

    def _constructors(self, node: str, predicates: frozenset[str]) -> list[tuple[str, str, Term]]:
        return [triple for triple in self.graph.about.get(node, ()) if triple[1] in predicates]

    def _anonymous_class(self, node: str) -> m.ClassExpression:
        parts = frozenset(self.construct_class(*triple) for triple in self._constructors(node, _CLASSES))
        if not parts:
            raise Unreadable("the anonymous class has no definition")
        # Hand-written files put a minimum and a maximum on one restriction, and mean both.
        return next(iter(parts)) if len(parts) == 1 else m.ObjectIntersectionOf(parts)

    def _anonymous_range(self, node: str) -> m.DataRange:
        parts = {self.construct_range(*triple) for triple in self._constructors(node, DATA_RANGES)}
        if len(parts) != 1:
            raise Unreadable(f"the anonymous datatype needs one definition and has {len(parts)}")
        return parts.pop()

    def _inverse(self, node: str) -> m.ObjectPropertyExpression:
        return m.inverse(self.object_property(self.graph.value(node, OWL + "inverseOf")))

    def _facets(self, node: Term) -> list[m.FacetRestriction]:
        triples = self.graph.about.get(node) if isinstance(node, str) else None
        if not triples:
            raise Unreadable(f"{show(node)} stands where a facet is needed")
        facets = [m.FacetRestriction(facet, literal(value)) for _, facet, value in triples]
        self.used.add(node)
        return facets

    def _restriction(self, node: str, predicate: str, value: Term) -> m.ClassExpression:
        graph = self.graph
        if graph.values(node, OWL + "onProperties"):
            raise Unreadable("OWL 2 has no data range that restricts several properties at once")
        term = graph.value(node, OWL + "onProperty")
        if predicate == OWL + "hasSelf":
            if literal(value).lexical.strip() not in ("true", "1"):
                raise Unreadable("owl:hasSelf must be true")
            return m.ObjectHasSelf(self.object_property(term))
        if predicate == OWL + "hasValue":
            if isinstance(value, m.Literal):
                return m.DataHasValue(data_property(term), value)
            return m.ObjectHasValue(self.object_property(term), self.individual(value))
        if predicate in (OWL + "someValuesFrom", OWL + "allValuesFrom"):
            some = predicate == OWL + "someValuesFrom"
            if self.links_to_data(term, value):
                on_data = m.DataSomeValuesFrom if some else m.DataAllValuesFrom
                return on_data(data_property(term), self.data_range(value))
            on_objects = m.ObjectSomeValuesFrom if some else m.ObjectAllValuesFrom
            return on_objects(self.object_property(term), self.class_expression(value))
        return self._cardinality(node, term, predicate, value)

    def _cardinality(self, node: str, term: Term, predicate: str, value: Term) -> m.ClassExpression:
        if not (number := re.fullmatch(r"\s*\+?(\d{1,30})(\.0*)?\s*", literal(value).lexical)):
            raise Unreadable(f"the cardinality {show(value)} is not a whole number")
        _, qualified, on_objects, on_data = next(row for row in CARDINALITIES if predicate in row)
        ranges = self.graph.values(node, OWL + "onDataRange")
        fillers = ranges + self.graph.values(node, OWL + "onClass")
        if len(fillers) > 1 or (predicate == qualified and not fillers):
            raise Unreadable("a qualified cardinality needs one owl:onClass or owl:onDataRange")
        if ranges or self.links_to_data(term, fillers[0] if fillers else None):
            data_range = self.data_range(fillers[0]) if fillers else m.RDFS_LITERAL
            return on_data(int(number[1]), data_property(term), data_range)
        filler = self.class_expression(fillers[0]) if fillers else m.THING
        return on_objects(int(number[1]), self.object_property(term), filler)

    def links_to_data(self, term: Term, filler: Term | None = None) -> bool:
        """Whether a property, used with this filler or range, is a data property."""
        kinds = self.kinds.of_property(term)
        if filler is not None and self.kinds.is_data_range(filler):
            return True
        return m.DataProperty in kinds and m.ObjectProperty not in kinds and filler not in self._classes


_CLASSES = BOOLEANS | RESTRICTIONS


@cache
def _reader(options: frozenset[type]) -> Callable[[ExpressionReader, Term], Any]:
    """The method that reads a term for a field which may hold these types."""
    if m.Variable in options:
        return partial(ExpressionReader.argument, is_data=m.Literal in options)
    readers: dict[type, Callable[[ExpressionReader, Term], Any]] = {
        m.Class: ExpressionReader.class_expression,
        m.Datatype: ExpressionReader.data_range,
        m.ObjectProperty: ExpressionReader.object_property,
        m.NamedIndividual: ExpressionReader.individual,
        m.ClassAtom: ExpressionReader.atom,
        m.DataProperty: lambda _, term: data_property(term),
        m.AnnotationProperty: lambda _, term: m.AnnotationProperty(iri(term)),
        m.Literal: lambda _, term: literal(term),
        str: lambda _, term: iri(term),
    }
    return next(read for kind, read in readers.items() if kind in options)


def _check_limits(size: int, depth: int) -> None:
    if depth > MAX_NESTING:
        raise ParseError(TOO_DEEP)
    if size > MAX_SIZE:
        raise ParseError(f"an expression has more than {MAX_SIZE:,} parts")
