"""A graph to statements, by the W3C's mapping from RDF graphs to OWL 2."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Unread
from axiomlens.owl.formats.common.parsing import MAX_NESTING, TOO_DEEP, Unreadable
from axiomlens.owl.formats.rdf.axioms import AXIOM_NODES, AxiomReader
from axiomlens.owl.formats.rdf.expressions import ExpressionReader
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.kinds import EntityKinds
from axiomlens.owl.formats.rdf.terms import ANNOTATED, TYPE, Term, Triple, is_blank, text_of
from axiomlens.owl.formats.rdf.unread import UnreadTriples
from axiomlens.owl.model.iris import OWL
from axiomlens.runtime.iterables import multimap

_ONTOLOGY, _IMPORTS = OWL + "Ontology", OWL + "imports"
_BLOCK_TYPES = (OWL + "Axiom", OWL + "Annotation")
_HEADER = {TYPE, _IMPORTS, OWL + "versionIRI"}
_REIFICATION = {TYPE, *ANNOTATED}
_LINKS = ("imports", "priorVersion", "backwardCompatibleWith", "incompatibleWith")

Origins = Iterator[tuple[m.Statement, tuple[Triple, ...]]]


def linked_ontologies(graph: TripleGraph) -> set[Term]:
    """The ontologies that the file imports or names as other versions. OWL 1 types those owl:Ontology too."""
    return {
        value for name in _LINKS for subject, _, value in graph.using.get(OWL + name, ()) if value != subject
    }


def header_node(graph: TripleGraph) -> str | None:
    """The node that is the file's own ontology."""
    nodes = list(graph.instances.get(_ONTOLOGY, ()))
    linked = linked_ontologies(graph)
    return next((node for node in nodes if node not in linked), nodes[0] if nodes else None)


class GraphMapping:
    """A graph's statements. Iterating gives each with the triples that assert it, apart from its expressions'.

    A block is an owl:Axiom or owl:Annotation node. `unread` is complete once the iteration ends.
    """

    def __init__(self, graph: TripleGraph, declared: Iterable[m.Entity], header: str | None) -> None:
        self._graph = graph
        graph.cells_read = 0  # The limit is on one reading of the graph.
        self._header = header
        self._linked = linked_ontologies(graph)
        self._read = ExpressionReader(graph, EntityKinds(graph, declared))
        self._axioms = AxiomReader(self._read)
        self._leftovers = UnreadTriples(self._read)
        self._axiom_nodes = {node: kind for kind in AXIOM_NODES for node in graph.instances.get(kind, ())}
        for node, _, _ in graph.using.get(OWL + "sourceIndividual", ()):  # These need no type.
            self._axiom_nodes[node] = OWL + "NegativePropertyAssertion"
        self._blocks = _blocks(graph)
        self._remarks: dict[Triple, list[str]] = defaultdict(list)  # The blocks on each annotation.
        for node, (source, predicate, value) in self._blocks.items():
            if (
                source in self._blocks
                or source in self._axiom_nodes
                or (source == header and predicate not in _HEADER)
            ):
                self._remarks[source, predicate, value].append(node)
        self._read_remarks: set[str] = set()
        self._known_annotations: dict[tuple[str, Term], m.Annotation] = {}
        self._originals = dict(self._copied_triples())
        self.ontology_annotations = self._annotations(header, _HEADER) if header else frozenset()

    @property
    def unread(self) -> dict[Unread, list[Triple]]:
        """Each unread part, with its triples."""
        return self._leftovers.unread

    @property
    def structure(self) -> set[Term]:
        """The nodes that were read as expressions, list cells and rule atoms, or lie inside an unread part."""
        return self._read.used | self._leftovers.covered

    def header_origins(self) -> Iterator[tuple[tuple[str, Term | m.AnonymousIndividual], list[Triple]]]:
        """Each predicate and value of the header, with its triple and one of each block that annotates it."""
        for triple in (*self._graph.about.get(self._header or "", ()), *self._graph.using.get(_IMPORTS, ())):
            source, predicate, value = triple
            blocks = [(node, ANNOTATED[0], source) for node in self._remarks.get(triple, ())]
            shown = text_of(value) if predicate in _HEADER else self._axioms.annotation_value(value)
            yield (predicate, shown), [triple, *blocks]

    def is_axiom_node(self, node: str) -> bool:
        return node in self._blocks or node in self._axiom_nodes

    def __iter__(self) -> Origins:
        properties = self._axioms.annotation_properties
        annotated: dict[str, set[Triple]] = defaultdict(set)
        for triple in (*self._blocks.values(), *self._originals.values()):
            annotated[triple[0]].add(triple)
        facets = self._facet_nodes()
        for subject, triples in self._graph.about.items():
            if subject in self._blocks:
                yield from self._of_block(subject)
            elif subject in self._axiom_nodes:
                yield from self._of_axiom_node(subject)
            elif subject not in facets:
                if subject == self._header:
                    triples = [triple for triple in triples if triple[1] == TYPE]
                is_named, skipped = not is_blank(subject), annotated.get(subject)
                for triple in triples:
                    _, predicate, value = triple
                    if skipped and triple in skipped:
                        continue
                    if is_named and predicate in properties and not (type(value) is str and is_blank(value)):
                        yield m.AnnotationAssertion(properties[predicate], subject, value), (triple,)
                    elif axiom := self._of_triple(triple):
                        yield axiom, (triple,)
        for node in (
            node for nodes in self._remarks.values() for node in nodes if node not in self._read_remarks
        ):
            self._leftovers.report(self._graph.about[node], "it annotates an annotation that the file lacks")
        self._leftovers.report_repeated_members()
        self._leftovers.report_unused_parts()

    def _copied_triples(self) -> Iterator[tuple[Triple, Triple]]:
        """Each triple as an owl:Axiom block repeats it, with a copy of its expression, and the stated triple itself."""
        copies = multimap((triple[:2], triple) for triple in self._blocks.values() if is_blank(triple[2]))
        for (source, predicate), listed in copies.items():
            stated = {t: None for t in self._graph.about.get(source, ()) if t[1] == predicate}
            if listed := [copy for copy in listed if copy not in stated]:
                originals = {self._axiom_or_none(triple): triple for triple in stated}
                for copy in listed:
                    if (axiom := self._axiom_or_none(copy)) and axiom in originals:
                        yield copy, originals[axiom]

    def _axiom_or_none(self, triple: Triple) -> m.Axiom | None:
        with suppress(Unreadable):
            return self._axioms.of_triple(*triple)
        return None

    def _facet_nodes(self) -> set[Term]:
        nodes: set[Term] = set()
        for _, _, head in self._graph.using.get(OWL + "withRestrictions", ()):
            with suppress(Unreadable):
                nodes.update(filter(is_blank, self._graph.cells(head).values()))
        return nodes

    def _of_triple(self, triple: Triple) -> m.Axiom | None:
        subject, predicate, value = triple
        try:
            if predicate == TYPE and value in _BLOCK_TYPES:
                raise Unreadable(
                    "it needs one each of owl:annotatedSource, annotatedProperty and annotatedTarget"
                )
            if predicate == TYPE and value == _ONTOLOGY:
                if subject != self._header and subject not in self._linked:
                    raise Unreadable("a file holds one ontology, and this is a second header", matters=False)
                return None
            return None if predicate == _IMPORTS else self._axioms.of_triple(subject, predicate, value)
        except Unreadable as error:
            self._leftovers.report([triple], str(error), error.matters)
            return error.kept

    def _of_block(self, node: str) -> Origins:
        triple = source, predicate, value = self._blocks[node]
        if self._remarks and triple in self._remarks:
            return
        axiom: m.Axiom | None
        prop = self._axioms.annotation_properties.get(predicate)
        if prop and type(value) is m.Literal and not source.startswith("_:"):
            axiom = m.AnnotationAssertion(prop, source, value)
        elif not (axiom := self._of_triple(triple)):
            self._leftovers.report(self._graph.about[node], "it annotates a triple that is no axiom")
            return
        main = self._originals.get(triple, triple) if self._originals else triple
        yield m.annotated(axiom, self._annotations(node, _REIFICATION)), (main, (node, ANNOTATED[0], source))

    def _of_axiom_node(self, node: str) -> Origins:
        kind = self._axiom_nodes[node]
        try:
            axiom = self._axioms.of_node(node, kind)
        except Unreadable as error:
            self._leftovers.report(self._graph.about[node], str(error), error.matters)
        else:
            annotations = self._annotations(node, {TYPE, *AXIOM_NODES[kind]})
            yield m.annotated(axiom, annotations), tuple(self._graph.about[node])

    def _annotations(self, node: str, skipped: Collection[str], depth: int = 0) -> frozenset[m.Annotation]:
        if depth > MAX_NESTING:
            raise ParseError(TOO_DEEP)
        annotations = []
        for triple in self._graph.about.get(node, ()):
            if triple[1] in skipped:
                continue
            _, predicate, value = triple
            annotation = self._known_annotations.get((predicate, value))
            if annotation is None:
                annotation = m.Annotation(
                    m.AnnotationProperty(predicate), self._axioms.annotation_value(value)
                )
                self._known_annotations[predicate, value] = annotation
            if not (self._remarks and triple in self._remarks):
                annotations.append(annotation)
                continue
            for remark in self._remarks[triple]:
                if remark not in self._read_remarks:
                    self._read_remarks.add(remark)
                    nested = self._annotations(remark, _REIFICATION, depth + 1)
                    annotations.append(m.Annotation(annotation.property, annotation.value, nested))
        return frozenset(annotations)


def _blocks(graph: TripleGraph) -> dict[str, Triple]:
    """Each node that names exactly one triple, with that triple."""
    uses = [graph.using.get(predicate, []) for predicate in ANNOTATED]
    sources, predicates, targets = parts = [{node: value for node, _, value in listed} for listed in uses]
    ambiguous = {
        node
        for listed, values in zip(uses, parts, strict=True)
        if len(listed) > len(values)
        for node, _, value in listed
        if values[node] != value
    }
    return {
        node: (source, predicate, targets[node])
        for node, source in sources.items()
        if isinstance(source, str)
        and isinstance(predicate := predicates.get(node), str)
        and node in targets
        and node not in ambiguous
    }
