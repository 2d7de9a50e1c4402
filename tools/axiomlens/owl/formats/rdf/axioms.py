"""The axiom that one triple states, or one node such as `owl:AllDisjointClasses`."""

from collections.abc import Sequence
from typing import Any, ClassVar

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.rdf.expressions import (
    BOOLEANS,
    DATA_RANGES,
    RESTRICTIONS,
    ExpressionReader,
    data_property,
    iri,
)
from axiomlens.owl.formats.rdf.kinds import OLD_DECLARATIONS, Kind
from axiomlens.owl.formats.rdf.mapping_tables import ATOM_SHAPES, SHAPES, TRIPLE_AXIOMS
from axiomlens.owl.formats.rdf.misspelling import RESERVED, diagnose
from axiomlens.owl.formats.rdf.terms import (
    CHARACTERISTICS,
    DECLARATIONS,
    FIRST,
    REST,
    SWRL,
    TYPE,
    Term,
    is_blank,
    show,
)
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import OWL, RDF, RDFS
from axiomlens.runtime.iterables import Interned

_NEGATIVE = OWL + "NegativePropertyAssertion"
# The types of the nodes that are axioms by themselves, each with the predicates that hold its content.
AXIOM_NODES = {
    OWL + "AllDisjointClasses": {OWL + "members"},
    OWL + "AllDisjointProperties": {OWL + "members"},
    OWL + "AllDifferent": {OWL + "members", OWL + "distinctMembers"},
    _NEGATIVE: {*SHAPES[m.NegativeObjectPropertyAssertion][1:], OWL + "targetValue"},
    SWRL + "Imp": {SWRL + "body", SWRL + "head"},
}
# Predicates and types that build expressions, lists and rules. They state nothing by themselves.
PARTS = frozenset(
    [FIRST, REST, *BOOLEANS, *RESTRICTIONS, *DATA_RANGES]
    + [OWL + name for name in ("onProperty", "onProperties", "onClass", "onDataRange", "onDatatype")]
    + [predicate for shape in ATOM_SHAPES.values() for predicate in shape[1:]]
)
PART_TYPES = {OWL + "Restriction", RDF + "List", SWRL + "Variable", SWRL + "Builtin", SWRL + "AtomList"}
PART_TYPES |= {shape[0] for shape in ATOM_SHAPES.values()}
_CONSTRUCTORS = BOOLEANS | RESTRICTIONS | DATA_RANGES
_DECLARATIONS = DECLARATIONS | OLD_DECLARATIONS


class AxiomReader:
    """Reads axioms from triples, and raises `Unreadable` for those that OWL gives no meaning to."""

    def __init__(self, read: ExpressionReader) -> None:
        self.read = read
        self.kinds = read.kinds
        self.graph = read.graph
        self._property_kinds = Interned(self.kinds.of_property)
        self._reserved = set(filter(self._is_reserved, self.graph.using))
        # The predicates whose triples are always annotations: in a large file, nearly all of them.
        self.annotation_properties = {
            predicate: m.AnnotationProperty(predicate)
            for predicate in self.graph.using
            if predicate not in self._READERS
            and predicate not in TRIPLE_AXIOMS
            and predicate not in PARTS
            and predicate not in self._reserved
            and self.kinds.of_property(predicate) in ([], [m.AnnotationProperty])
        }

    def of_triple(self, subject: str, predicate: str, value: Term) -> m.Axiom | None:
        """The axiom of a triple, or None if it is part of an expression or repeats a declaration."""
        if reader := self._READERS.get(predicate):
            axiom: m.Axiom | None = reader(self, subject, value)
            return axiom
        if predicate in TRIPLE_AXIOMS:
            return self._relation(predicate, subject, value)
        if predicate in PARTS:
            return None if is_blank(subject) else self._definition(subject, predicate, value)
        if predicate in self._reserved or (
            predicate not in self.graph.using and self._is_reserved(predicate)
        ):
            raise self._meaningless(subject, predicate, value)
        return self._assertion(subject, predicate, value)

    def of_node(self, node: str, kind: str) -> Any:
        """The axiom of a node whose type is one of the `AXIOM_NODES`."""
        graph, read = self.graph, self.read
        if kind == SWRL + "Imp":
            return read.shaped(m.DLSafeRule, node)
        if kind == _NEGATIVE:
            is_data = graph.values(node, OWL + "targetValue")
            return read.shaped(
                m.NegativeDataPropertyAssertion if is_data else m.NegativeObjectPropertyAssertion, node
            )
        old = kind == OWL + "AllDifferent" and not graph.values(node, OWL + "members")
        members = read.members(
            graph.value(node, OWL + ("distinctMembers" if old else "members")), lambda t: t
        )
        if len(members) < 2:
            raise Unreadable(f"{show(kind)} says nothing with fewer than two members", matters=False)
        if kind == OWL + "AllDisjointProperties":
            return self._relation(OWL + "propertyDisjointWith", *members)
        return read.relate(
            m.DifferentIndividuals if kind == OWL + "AllDifferent" else m.DisjointClasses, *members
        )

    def annotation_value(self, term: Term) -> m.AnnotationValue:
        return self.graph.anonymous(term) if isinstance(term, str) and term.startswith("_:") else term

    def _is_reserved(self, predicate: str) -> bool:
        return bool(RESERVED.match(predicate)) and not self.kinds.of_property(predicate)

    def _meaningless(self, subject: str, predicate: str, value: Term) -> Unreadable:
        """The error for a misused OWL or RDFS word. One that only describes stays an annotation, as in the OWL API."""
        cause, is_logical = diagnose(predicate)
        is_entity = is_blank(value) or any(value in iris for iris in self.kinds.declared.values())
        if is_logical or is_blank(subject) or (is_logical is None and is_entity):
            return Unreadable(f"{show(predicate)} {cause}")
        note = m.AnnotationAssertion(m.AnnotationProperty(predicate), subject, self.annotation_value(value))
        return Unreadable(f"{show(predicate)} {cause}", matters=False, kept=note)

    def _assertion(self, subject: str, predicate: str, value: Term) -> m.Axiom:
        kinds = self._property_kinds[predicate]
        kind = m.DataProperty if isinstance(value, m.Literal) else m.ObjectProperty
        if kind in kinds:
            # Only a plain declaration turns a statement about a class or a property into a fact.
            is_certain = predicate in self.kinds.declared[kind] and m.AnnotationProperty not in kinds
            if is_certain or not self.kinds.is_schema(subject):
                source = self.read.individual(subject)
                if isinstance(value, m.Literal):
                    return m.DataPropertyAssertion(m.DataProperty(predicate), source, value)
                return m.ObjectPropertyAssertion(
                    m.ObjectProperty(predicate), source, self.read.individual(value)
                )
        about = self.graph.anonymous(subject) if is_blank(subject) else subject
        return m.AnnotationAssertion(m.AnnotationProperty(predicate), about, self.annotation_value(value))

    def _type(self, subject: str, kind: Term) -> m.Axiom | None:
        if kind in PART_TYPES:
            return None
        if kind in (OWL + "DeprecatedClass", OWL + "DeprecatedProperty"):
            return m.AnnotationAssertion(m.AnnotationProperty(well_known.DEPRECATED), iri(subject), m.TRUE)
        if isinstance(kind, str) and kind in _DECLARATIONS:
            if is_blank(subject):
                is_individual = kind == OWL + "NamedIndividual"
                return m.ClassAssertion(m.THING, self.graph.anonymous(subject)) if is_individual else None
            if kind == RDFS + "Class" and self.kinds.is_data_range(subject):
                return None
            return m.Declaration(self.kinds.declared[_DECLARATIONS[kind]].get(subject) or m.Class(subject))
        if kind == RDF + "Property":
            if is_blank(subject):
                return None
            return m.Declaration((self.kinds.of_property(subject) or [m.AnnotationProperty])[0](subject))
        if isinstance(kind, str) and kind in CHARACTERISTICS:
            if kind == OWL + "FunctionalProperty" and self.read.links_to_data(subject):
                return m.FunctionalDataProperty(data_property(subject))
            return CHARACTERISTICS[kind](self.read.object_property(subject))
        is_declared = kind in self.kinds.declared[m.Class]
        if not is_declared and isinstance(kind, str) and RESERVED.match(kind) and not kind.startswith(RDFS):
            cause, is_logical = diagnose(kind)
            raise Unreadable(f"{show(kind)} {cause}", matters=is_logical is not False)
        return m.ClassAssertion(self.read.class_expression(kind), self.read.individual(subject))

    def _definition(self, subject: str, predicate: str, value: Term) -> m.Axiom | None:
        """The axiom for a constructor on a named class or datatype, which OWL 1 allows."""
        if predicate not in _CONSTRUCTORS:
            return None
        self.read.used.add(subject)
        if predicate not in RESTRICTIONS and (predicate not in BOOLEANS or self.kinds.is_data_range(subject)):
            return m.DatatypeDefinition(
                m.Datatype(subject), self.read.construct_range(subject, predicate, value)
            )
        return m.EquivalentClasses(
            frozenset([m.Class(subject), self.read.construct_class(subject, predicate, value)])
        )

    def _subclass(self, sub: str, sup: Term) -> m.Axiom:
        return m.SubClassOf(self.read.class_expression(sub), self.read.class_expression(sup))

    def _equivalent_classes(self, first: str, second: Term) -> m.Axiom:
        if self.kinds.is_data_range(first) or self.kinds.is_data_range(second):
            name, definition = (second, first) if is_blank(first) else (first, second)
            return m.DatatypeDefinition(m.Datatype(iri(name)), self.read.data_range(definition))
        return m.EquivalentClasses(frozenset(map(self.read.class_expression, (first, second))))

    def _disjoint_union(self, subject: str, head: Term) -> m.Axiom:
        parts = self.read.members(head, self.read.class_expression)
        if len(parts) < 2:
            return m.EquivalentClasses(frozenset([m.Class(iri(subject)), *(parts or [m.NOTHING])]))
        return m.DisjointUnion(m.Class(iri(subject)), frozenset(parts))

    def _key(self, subject: str, head: Term) -> m.Axiom:
        def read(term: Term) -> m.Node:
            is_link = m.ObjectProperty in self.kinds.of_property(term)
            return self.read.object_property(term) if is_link else data_property(term)

        keys = self.read.members(head, read)
        return m.has_key(self.read.class_expression(subject), *keys)

    def _relation(self, predicate: str, *terms: Term) -> m.Axiom:
        """The axiom that one of the `TRIPLE_AXIOMS` predicates states. For properties, it depends on their kind."""
        axioms = TRIPLE_AXIOMS[predicate]
        if predicate in (RDFS + "domain", RDFS + "range"):
            kind = self._kind_for(terms[0], terms[1], is_range=predicate == RDFS + "range")
            if kind is m.AnnotationProperty and is_blank(terms[1]):
                raise Unreadable("an annotation property's domain or range must be an IRI", matters=False)
        elif len(axioms) > 1:
            kind = self._shared_kind(terms, m.AnnotationProperty if len(axioms) > 2 else m.ObjectProperty)
        else:
            return self.read.relate(axioms[0], *terms)
        if kind is m.AnnotationProperty and len(axioms) < 3:
            raise Unreadable("OWL 2 has no such axiom for annotation properties")
        return self.read.relate(axioms[m.PROPERTY_KINDS.index(kind)], *terms)

    def _kind_for(self, prop: Term, value: Term, is_range: bool) -> Kind:
        kinds = self.kinds.of_property(prop)
        if kinds == [m.AnnotationProperty] or (not kinds and not is_blank(value)):
            return m.AnnotationProperty
        return (
            m.DataProperty if self.read.links_to_data(prop, value if is_range else None) else m.ObjectProperty
        )

    def _shared_kind(self, terms: Sequence[Term], default: Kind) -> Kind:
        known = [kinds for kinds in map(self.kinds.of_property, terms) if kinds]
        for kind in known[0] if known else [default]:
            if all(kind in kinds for kinds in known):
                return kind
        if any(m.AnnotationProperty in kinds for kinds in known):
            return m.AnnotationProperty
        raise Unreadable("it relates an object property to a data property")

    def _chain(self, sup: str, head: Term) -> m.Axiom:
        links = self.read.members(head, self.read.object_property)
        if not links:
            raise Unreadable("the property chain is empty")
        sub = m.ObjectPropertyChain(tuple(links)) if len(links) > 1 else links[0]
        return m.SubObjectPropertyOf(sub, self.read.object_property(sup))

    def _inverses(self, first: str, second: Term) -> m.Axiom | None:
        if is_blank(first) and len(self.graph.values(first, OWL + "inverseOf")) == 1:
            return None
        if self.read.links_to_data(first) or self.read.links_to_data(second):
            raise Unreadable("a data property has no inverse")
        return m.InverseObjectProperties(frozenset(map(self.read.object_property, (first, second))))

    # Unbound, since bound methods would make a cycle that keeps the whole graph alive after reading.
    _READERS: ClassVar[dict[str, Any]] = {
        TYPE: _type,
        RDFS + "subClassOf": _subclass,
        OWL + "equivalentClass": _equivalent_classes,
        OWL + "disjointUnionOf": _disjoint_union,
        OWL + "hasKey": _key,
        OWL + "propertyChainAxiom": _chain,
        OWL + "inverseOf": _inverses,
    }
