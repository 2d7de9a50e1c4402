"""Which kind of entity each IRI names: as declared or, failing that, as its use implies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import MAX_NESTING
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.terms import CHARACTERISTICS, DECLARATIONS, Term, is_blank
from axiomlens.owl.model.iris import BUILT_IN_ANNOTATIONS, OWL, RDF, RDFS, XSD

Kind: TypeAlias = type[m.Entity]

OLD_DECLARATIONS: dict[str, Kind] = {
    RDFS + "Class": m.Class,
    OWL + "DeprecatedClass": m.Class,
    OWL + "DataRange": m.Datatype,
    OWL + "DataProperty": m.DataProperty,  # A slip for DatatypeProperty that the OWL 2 Primer itself made.
    OWL + "OntologyProperty": m.AnnotationProperty,
}
BUILTIN_ANNOTATION_PROPERTIES = frozenset([*BUILT_IN_ANNOTATIONS, RDFS + "member"])
_BUILTIN: list[m.Entity] = [
    *m.TOPS, *m.BOTTOMS, m.RDFS_LITERAL, m.Datatype(OWL + "real"), m.Datatype(OWL + "rational"),
    *(m.Datatype(RDF + name) for name in ("PlainLiteral", "XMLLiteral", "langString", "HTML", "JSON")),
    *map(m.AnnotationProperty, BUILTIN_ANNOTATION_PROPERTIES),
]  # fmt: skip
_SAME_KIND = (RDFS + "subPropertyOf", OWL + "equivalentProperty", OWL + "propertyDisjointWith")


def declared_entities(graph: TripleGraph) -> list[m.Entity]:
    return [
        kind(iri)
        for name, kind in (DECLARATIONS | OLD_DECLARATIONS).items()
        for iri in graph.instances.get(name, ())
        if not is_blank(iri)
    ]


class EntityKinds:
    """The kinds of the entities in one graph."""

    def __init__(self, graph: TripleGraph, declared: Iterable[m.Entity]) -> None:
        self._graph = graph
        self.declared: dict[Kind, dict[Term, m.Entity]] = {kind: {} for kind in DECLARATIONS.values()}
        for entity in (*_BUILTIN, *declared):
            self.declared[type(entity)][entity.iri] = entity
        self._implied: dict[Term, Kind] = {}
        self._data_ranges: dict[Term, bool] = {}
        self._imply_property_kinds()

    def of_property(self, term: Term) -> list[Kind]:
        """A property's kinds: several only where the file declares several, and none where nothing tells."""
        if is_blank(term):
            return [m.ObjectProperty]
        if kinds := [kind for kind in m.PROPERTY_KINDS if term in self.declared[kind]]:
            return list(kinds)
        return [self._implied[term]] if term in self._implied else []

    def is_schema(self, term: Term) -> bool:
        """Whether the term is declared as a class, property or datatype, and not as an individual."""
        return term not in self.declared[m.NamedIndividual] and any(
            term in iris for iris in self.declared.values()
        )

    def is_data_range(self, term: Term) -> bool:
        if term not in self._data_ranges:
            self._data_ranges[term] = self._looks_like_data_range(term)
        return self._data_ranges[term]

    def _looks_like_data_range(self, term: Term) -> bool:
        graph = self._graph
        for _ in range(2 * MAX_NESTING):  # Down the first operands, which may run in a circle.
            if not is_blank(term):
                break
            if graph.has_type(term, OWL + "Class") or graph.has_type(term, OWL + "Restriction"):
                return False
            if graph.has_type(term, RDFS + "Datatype") or graph.has_type(term, OWL + "DataRange"):
                return True
            if graph.values(term, OWL + "onDatatype") or graph.values(term, OWL + "datatypeComplementOf"):
                return True
            inner = (OWL + "unionOf", OWL + "intersectionOf", OWL + "oneOf", RDF + "first")
            operands = [value for predicate in inner for value in graph.values(term, predicate)]
            if not operands:
                return False
            term = operands[0]
        if isinstance(term, m.Literal):
            return True
        return term.startswith(XSD) or (
            term in self.declared[m.Datatype] and term not in self.declared[m.Class]
        )

    def _imply_property_kinds(self) -> None:
        related: dict[Term, list[Term]] = defaultdict(list)
        for predicate in _SAME_KIND:
            for subject, _, value in self._graph.using.get(predicate, ()):
                related[subject].append(value)
                related[value].append(subject)

        def spread(term: Term, kind: Kind) -> None:
            pending = [term]
            for known in pending:
                for other in related.pop(known, ()):
                    if not self.of_property(other):
                        self._implied[other] = kind
                        pending.append(other)

        for term, kind in self._evidence(list(related)):
            if not self.of_property(term):
                self._implied[term] = kind
            spread(term, self.of_property(term)[0])

    def _evidence(self, related: list[Term]) -> Iterator[tuple[Term, Kind]]:
        """Each property with the kind that one of its uses suggests, the surest uses first."""
        graph = self._graph
        for name in CHARACTERISTICS:
            if name != OWL + "FunctionalProperty":
                yield from ((iri, m.ObjectProperty) for iri in graph.instances.get(name, ()))
        for subject, _, value in graph.using.get(OWL + "inverseOf", ()):
            yield from ((subject, m.ObjectProperty), (value, m.ObjectProperty))
        for subject, _, _ in graph.using.get(OWL + "propertyChainAxiom", ()):
            yield subject, m.ObjectProperty
        for name in ("someValuesFrom", "allValuesFrom", "hasValue", "onClass", "onDataRange"):
            for node, _, filler in graph.using.get(OWL + name, ()):
                for term in graph.values(node, OWL + "onProperty"):
                    if not self.of_property(term):
                        yield term, self._kind_for(filler)
        for term in related:
            yield from ((term, kind) for kind in self.of_property(term)[:1])
        for subject, _, value in graph.using.get(RDFS + "range", ()):
            if value != RDFS + "Resource":
                yield subject, self._kind_for(value)
        # What is left is no annotation property, so its values tell, and without any it links individuals.
        restricted = [value for _, _, value in graph.using.get(OWL + "onProperty", ())]
        for term in (*restricted, *graph.instances.get(OWL + "FunctionalProperty", ())):
            uses = graph.using.get(term) if isinstance(term, str) else None
            yield term, m.DataProperty if uses and isinstance(uses[0][2], m.Literal) else m.ObjectProperty

    def _kind_for(self, filler: Term) -> Kind:
        return m.DataProperty if self.is_data_range(filler) else m.ObjectProperty
