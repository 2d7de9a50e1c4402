"""Reads OBO Graphs JSON. All the graphs of a file make one ontology, which the first of them names."""

from collections.abc import Iterator

import msgspec

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Draft, Unread
from axiomlens.owl.formats.common.parsing import MAX_NESTING, TOO_DEEP, decode, finished
from axiomlens.owl.formats.obo.tags import DEPRECATED, LABEL, tag_iri
from axiomlens.owl.formats.obographs import schema
from axiomlens.owl.hierarchy import inclusion
from axiomlens.owl.model.iris import OBO, OBO_IN_OWL, RDFS, XSD, expand_curie, is_absolute
from axiomlens.runtime.iterables import Interned
from axiomlens.runtime.messages import clipped

_COMMENT, _DEFINITION, _XREF, _SUBSET, _SYNONYM_TYPE = (
    m.AnnotationProperty(tag_iri(tag)) for tag in ("comment", "def", "xref", "subset", "has_synonym_type")
)
_DESCRIBING = (OBO_IN_OWL, RDFS, _DEFINITION.iri)  # The starts of IRIs that name annotation properties.
_KINDS: dict[str, type[m.Entity]] = {
    "CLASS": m.Class,
    "INDIVIDUAL": m.NamedIndividual,
    "OBJECT": m.ObjectProperty,
    "DATA": m.DataProperty,
    "ANNOTATION": m.AnnotationProperty,
}


def read(data: bytes) -> Draft:
    text = decode(data)
    try:
        graphs = msgspec.json.decode(text, type=schema.GraphDocument).graphs
    except msgspec.ValidationError as error:
        raise ParseError(f"a field is missing or of the wrong type: {error}") from None
    except msgspec.DecodeError as error:
        raise ParseError(f"the JSON is cut off or invalid: {error}") from None
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    reader, first = _GraphReader(graphs), graphs[0] if graphs else schema.OboGraph()
    statements = list({statement: None for graph in graphs for statement in reader.statements(graph)})
    iri = first.id and (first.id if is_absolute(first.id) else f"{OBO}{first.id.removesuffix('.owl')}.owl")
    version = first.meta and first.meta.version
    version_iri = version if iri and version and is_absolute(version) else None
    return finished(
        Document(statements, iri, version_iri, (), reader.annotations(first.meta), {}, reader.unread)
    )


class _GraphReader:
    def __init__(self, graphs: list[schema.OboGraph]) -> None:
        self.unread: list[Unread] = []
        self._depth = 0  # Of annotations on annotations.
        self.iris = Interned[str, str](lambda name: expand_curie(name, {}) or _iri_of(name))
        self.classes = Interned[str, m.Class](lambda name: m.Class(self.iris[name]))
        self.relations = Interned[str, m.ObjectProperty](lambda name: m.ObjectProperty(self.iris[name]))
        self.properties = Interned[str, m.AnnotationProperty](
            lambda name: m.AnnotationProperty(self.iris[name])
        )
        nodes = [node for graph in graphs for node in graph.nodes]
        # Older files don't say what kind a property is, so one that has values must be for annotations.
        values = (value for node in nodes if node.meta for value in node.meta.basic_property_values)
        annotating = {value.pred for value in values}
        annotating.update(name for node in nodes if node.meta for name in node.meta.subsets)
        self.kinds: dict[str, type[m.Entity]] = {}
        for node in nodes:
            guess = "ANNOTATION" if node.id in annotating or node.id.startswith(_DESCRIBING) else "OBJECT"
            name = (node.type or "").strip().upper()
            name = (node.property_type or guess).strip().upper() if name == "PROPERTY" else name
            if name in _KINDS:
                self.kinds[node.id] = _KINDS[name]
            elif name:
                self._skip(
                    node, f"the type {clipped(name, 40)!r} is unknown, so the node is not declared", False
                )

    def statements(self, graph: schema.OboGraph) -> Iterator[m.Statement]:
        for node in graph.nodes:
            iri = self.iris[node.id]
            if node.id in self.kinds:
                yield m.Declaration(self.kinds[node.id](iri))
            if node.lbl is not None:
                yield m.AnnotationAssertion(LABEL, iri, m.Literal(node.lbl))
            for note in self._notes(node.meta) if node.meta else ():
                yield m.annotated(m.AnnotationAssertion(note.property, iri, note.value), note.annotations)
        for axiom, meta in self._axioms(graph):
            yield m.annotated(axiom, self.annotations(meta))

    def annotations(self, meta: schema.GraphMeta | None) -> frozenset[m.Annotation]:
        if not meta:
            return frozenset()
        if self._depth >= MAX_NESTING:
            raise ParseError(TOO_DEEP)
        self._depth += 1
        found = frozenset(self._notes(meta))
        self._depth -= 1
        return found

    def _axioms(self, graph: schema.OboGraph) -> Iterator[tuple[m.Axiom, schema.GraphMeta | None]]:
        classes, relations = self.classes, self.relations
        yield from ((self._edge(edge), edge.meta) for edge in graph.edges)
        for group in graph.equivalent_nodes_sets:
            if len(members := frozenset(map(classes.__getitem__, group.node_ids))) > 1:
                yield m.EquivalentClasses(members), group.meta
        for definition in graph.logical_definition_axioms:
            if expression := self._defining(definition):
                yield (
                    m.EquivalentClasses(frozenset([classes[definition.defined_class_id], expression])),
                    definition.meta,
                )
        for limits in graph.domain_range_axioms:
            yield from ((axiom, limits.meta) for axiom in self._domains_and_ranges(limits))
        for chain in graph.property_chain_axioms:
            if len(links := tuple(map(relations.__getitem__, chain.chain_predicate_ids))) > 1:
                yield (
                    m.SubObjectPropertyOf(m.ObjectPropertyChain(links), relations[chain.predicate_id]),
                    chain.meta,
                )
            else:
                self._skip(chain, "a chain needs at least two relations", bool(links))

    def _edge(self, edge: schema.GraphEdge) -> m.Axiom:
        source, target, kind = self.iris[edge.sub], self.iris[edge.obj], self.kinds.get(edge.sub)
        if edge.pred == "subPropertyOf" or (edge.pred == "is_a" and kind in m.PROPERTY_KINDS):
            kinds = (kind, self.kinds.get(edge.obj), m.ObjectProperty)
            kind = next(each for each in kinds if each and each in m.PROPERTY_KINDS)
            return inclusion(kind(source), target)
        match edge.pred:
            case "is_a":
                return m.SubClassOf(self.classes[edge.sub], self.classes[edge.obj])
            case "inverseOf":
                return m.InverseObjectProperties(
                    frozenset([self.relations[edge.sub], self.relations[edge.obj]])
                )
            case "type":
                return m.ClassAssertion(self.classes[edge.obj], m.NamedIndividual(source))
        relation = self.relations[edge.pred]
        if self.kinds.get(edge.pred) is m.AnnotationProperty:
            return m.AnnotationAssertion(self.properties[edge.pred], source, target)
        if kind is m.NamedIndividual and self.kinds.get(edge.obj) is not m.Class:
            return m.ObjectPropertyAssertion(relation, m.NamedIndividual(source), m.NamedIndividual(target))
        restriction = m.ObjectSomeValuesFrom(relation, self.classes[edge.obj])
        if kind is m.NamedIndividual:
            return m.ClassAssertion(restriction, m.NamedIndividual(source))
        return m.SubClassOf(self.classes[edge.sub], restriction)

    def _defining(self, definition: schema.LogicalDefinition) -> m.ClassExpression | None:
        parts: set[m.ClassExpression] = set(map(self.classes.__getitem__, definition.genus_ids))
        for each in definition.restrictions:
            if not (each and each.property_id and each.filler_id):
                self._skip(
                    definition, "it lacks a restriction, and the rest would be a different definition", True
                )
                return None
            parts.add(m.ObjectSomeValuesFrom(self.relations[each.property_id], self.classes[each.filler_id]))
        if not parts:
            self._skip(definition, "the logical definition is empty", False)
        return m.ObjectIntersectionOf(frozenset(parts)) if len(parts) > 1 else next(iter(parts), None)

    def _domains_and_ranges(self, limits: schema.DomainAndRange) -> Iterator[m.Axiom]:
        classes, relation = self.classes, self.relations[limits.predicate_id]
        if self.kinds.get(limits.predicate_id) is m.DataProperty:
            attribute = m.DataProperty(relation.iri)
            yield from (m.DataPropertyDomain(attribute, classes[name]) for name in limits.domain_class_ids)
            yield from (
                m.DataPropertyRange(attribute, m.Datatype(self.iris[n])) for n in limits.range_class_ids
            )
            return
        yield from (m.ObjectPropertyDomain(relation, classes[name]) for name in limits.domain_class_ids)
        yield from (m.ObjectPropertyRange(relation, classes[name]) for name in limits.range_class_ids)
        for edge in limits.all_values_from_edges:
            yield m.SubClassOf(
                classes[edge.sub], m.ObjectAllValuesFrom(self.relations[edge.pred], classes[edge.obj])
            )

    def _notes(self, meta: schema.GraphMeta) -> Iterator[m.Annotation]:
        if meta.definition:
            yield self._note(_DEFINITION, meta.definition)
        yield from (m.Annotation(_COMMENT, m.Literal(text)) for text in meta.comments)
        yield from (m.Annotation(_SUBSET, self.iris[name]) for name in meta.subsets)
        yield from (self._note(_XREF, xref) for xref in meta.xrefs)
        for synonym in meta.synonyms:
            name = synonym.pred or "hasRelatedSynonym"
            yield self._note(self.properties[name if ":" in name else OBO_IN_OWL + name], synonym)
        for value in meta.basic_property_values:
            note = self._note(self.properties[value.pred], value)
            is_iri = isinstance(value.val, str) and value.val.startswith(OBO)  # The format doesn't mark IRIs.
            yield m.Annotation(note.property, str(value.val), note.annotations) if is_iri else note
        if meta.deprecated:
            yield m.Annotation(DEPRECATED, m.TRUE)

    def _note(self, prop: m.AnnotationProperty, value: schema.PropertyValue) -> m.Annotation:
        nested = [m.Annotation(_XREF, m.Literal(xref)) for xref in value.xrefs]
        nested += [m.Annotation(_SYNONYM_TYPE, self.iris[value.synonym_type])] if value.synonym_type else []
        nested += [m.Annotation(LABEL, m.Literal(value.lbl))] if value.lbl else []
        return m.Annotation(prop, _literal(value.val), self.annotations(value.meta).union(nested))

    def _skip(self, record: msgspec.Struct, reason: str, matters: bool) -> None:
        self.unread.append(Unread(clipped(msgspec.json.encode(record).decode()), reason, matters=matters))


def _iri_of(name: str) -> str:
    """The IRI of a name that is no CURIE of a familiar form. One with no prefix is in OBO's namespace."""
    prefix, colon, local = name.partition(":")
    is_iri = local.startswith("/") or prefix in ("urn", "mailto")
    return name if is_iri else f"{OBO}{prefix}{colon and '_'}{local}"


def _literal(value: str | bool | float) -> m.Literal:
    if isinstance(value, bool):
        return m.TRUE if value else m.FALSE
    return m.Literal(value) if isinstance(value, str) else m.Literal(repr(value), XSD + "double")
