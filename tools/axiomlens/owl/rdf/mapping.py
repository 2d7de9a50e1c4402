"""A graph to statements, by the W3C's mapping from RDF graphs to OWL 2."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Unread
from axiomlens.owl.iris import OWL
from axiomlens.owl.rdf.axioms import AXIOM_NODES, PARTS, Axioms
from axiomlens.owl.rdf.expressions import MAX_DEPTH, Expressions
from axiomlens.owl.rdf.graph import Graph
from axiomlens.owl.rdf.kinds import Kinds
from axiomlens.owl.rdf.terms import ANNOTATED, TYPE, Term, Triple, UnmappedError, is_blank, show

_AXIOM, _ANNOTATION, _ONTOLOGY = OWL + "Axiom", OWL + "Annotation", OWL + "Ontology"
_HEADER = {TYPE, OWL + "imports", OWL + "versionIRI"}
_REIFICATION = {TYPE, *ANNOTATED}
_SOURCE, _PROPERTY, _TARGET = ANNOTATED


class Mapping:
    """Iterating gives each statement with the triples that assert it, apart from those of its expressions.

    The first of these is the statement's main triple. `unread` is complete once the iteration ends.
    """

    def __init__(self, graph: Graph, declared: Iterable[m.Entity], header: str | None) -> None:
        self.graph = graph
        self.header = header
        self.unread: list[Unread] = []
        self._read = Expressions(graph, Kinds(graph, declared))
        self._axioms = Axioms(self._read)
        self._blocks: dict[str, Triple] = {}  # Each owl:Axiom or owl:Annotation node, with what it annotates.
        self._remarks: dict[Triple, list[str]] = defaultdict(list)  # The owl:Annotation nodes on a triple.
        self._used_remarks: set[str] = set()
        self._known_annotations: dict[tuple[str, Term], m.Annotation] = {}
        self._axiom_nodes = {node: kind for kind in AXIOM_NODES for node in graph.instances.get(kind, ())}
        self._find_blocks()

    def __iter__(self) -> Iterator[tuple[m.Statement, tuple[Triple, ...]]]:
        graph, axioms, blocks = self.graph, self._axioms, self._blocks
        annotation_properties = axioms.annotation_properties
        annotated = set(blocks.values())
        sources = {subject for subject, _, _ in annotated}
        shadowed = self._shadowed_copies()
        facets = self._facet_nodes()
        for subject, triples in graph.about.items():
            if subject in blocks or subject in self._axiom_nodes:
                yield from self._of_node(subject)
                continue
            if subject == self.header:
                triples = [t for t in triples if t[1] == TYPE and t[2] != _ONTOLOGY]
            elif subject in sources:
                triples = [t for t in triples if t not in annotated and t not in shadowed]
            is_named = not subject.startswith("_:")
            if subject in facets:
                continue
            for triple in triples:
                _, predicate, value = triple
                if is_named and predicate in annotation_properties and not isinstance(value, str):
                    yield m.AnnotationAssertion(annotation_properties[predicate], subject, value), (triple,)
                elif axiom := self._of_triple(triple):
                    yield axiom, (triple,)
        self._report_leftovers()

    @property
    def structure(self) -> set[Term]:
        """The nodes that were read as expressions, list cells and rule atoms."""
        return self._read.used

    def is_axiom_node(self, node: str) -> bool:
        return node in self._blocks or node in self._axiom_nodes

    def ontology_annotations(self) -> frozenset[m.Annotation]:
        return self._annotations(self.header, _HEADER) if self.header else frozenset()

    def _find_blocks(self) -> None:
        graph = self.graph
        untyped = (node for node, _, _ in graph.using.get(_SOURCE, ()))
        for node in {**graph.instances.get(_AXIOM, {}), **dict.fromkeys(untyped)}:
            parts = {predicate: value for _, predicate, value in graph.about[node]}
            source, predicate, target = parts.get(_SOURCE), parts.get(_PROPERTY), parts.get(_TARGET)
            if not (isinstance(source, str) and isinstance(predicate, str) and target is not None):
                continue
            self._blocks[node] = (source, predicate, target)
        owners = {*self._axiom_nodes, self.header}
        for node, triple in self._blocks.items():
            if triple[0] in self._blocks or (triple[0] in owners and triple[1] not in _HEADER):
                self._remarks[triple].append(node)
        self._remark_nodes = {node for nodes in self._remarks.values() for node in nodes}

    def _shadowed_copies(self) -> dict[Triple, Triple]:
        """Main triples whose owl:Axiom block repeats their expression where it should point at it."""
        self._main: dict[Triple, Triple] = {}
        for triple in self._blocks.values():
            source, predicate, target = triple
            if is_blank(target) and triple not in (siblings := self.graph.about.get(source, ())):
                with suppress(UnmappedError):
                    axiom = self._axioms.of_triple(*triple)
                    for other in siblings:
                        with suppress(UnmappedError):
                            if (
                                other[1] == predicate
                                and is_blank(other[2])
                                and self._axioms.of_triple(*other) == axiom
                            ):
                                self._main[triple] = other
        return {main: triple for triple, main in self._main.items()}

    def _of_triple(self, triple: Triple) -> m.Axiom | None:
        subject, predicate, value = triple
        try:
            if predicate == TYPE and value in (_ONTOLOGY, _AXIOM, _ANNOTATION):
                if value != _ONTOLOGY:
                    raise UnmappedError("it needs owl:annotatedSource, annotatedProperty and annotatedTarget")
                return None
            return None if predicate == OWL + "imports" else self._axioms.of_triple(subject, predicate, value)
        except UnmappedError as error:
            self._report([triple], str(error))
            return None

    def _of_node(self, node: str) -> Iterator[tuple[m.Statement, tuple[Triple, ...]]]:
        if node in self._remark_nodes:
            return
        if node in self._blocks:
            triple = self._blocks[node]
            if axiom := self._of_triple(triple):
                statement = m.annotated(axiom, self._annotations(node, _REIFICATION))
                yield statement, (self._main.get(triple, triple), (node, _SOURCE, triple[0]))
            else:
                self._report(self.graph.about[node], "it annotates a triple that is no axiom")
            return
        kind = self._axiom_nodes[node]
        try:
            axiom = self._axioms.of_node(node, kind)
        except UnmappedError as error:
            self._report(self.graph.about[node], str(error))
        else:
            yield (
                m.annotated(axiom, self._annotations(node, {TYPE, *AXIOM_NODES[kind]})),
                ((node, TYPE, kind),),
            )

    def _annotations(self, node: str, skipped: Collection[str], depth: int = 0) -> frozenset[m.Annotation]:
        if depth > MAX_DEPTH:
            raise ParseError(f"annotations are nested more than {MAX_DEPTH} levels deep")
        annotations = []
        for triple in self.graph.about[node]:
            _, predicate, value = triple
            if predicate in skipped:
                continue
            annotation = self._known_annotations.get((predicate, value))
            if annotation is None:
                annotation = m.Annotation(
                    m.AnnotationProperty(predicate), self._axioms.annotation_value(value)
                )
                self._known_annotations[predicate, value] = annotation
            if self._remarks and triple in self._remarks:
                for remark in self._remarks[triple]:
                    self._used_remarks.add(remark)
                    nested = self._annotations(remark, _REIFICATION, depth + 1)
                    annotations.append(m.Annotation(annotation.property, annotation.value, nested))
            else:
                annotations.append(annotation)
        return frozenset(annotations)

    def _facet_nodes(self) -> set[Term]:
        nodes: set[Term] = set()
        for _, _, head in self.graph.using.get(OWL + "withRestrictions", ()):
            with suppress(UnmappedError):
                nodes.update(filter(is_blank, self.graph.cells(head).values()))
        return nodes

    def _report_leftovers(self) -> None:
        """List the parts of expressions, lists and annotations that no statement took."""
        graph, read = self.graph, self._read
        self.ontology_annotations()
        for node in self._remark_nodes - self._used_remarks:
            self._report(graph.about[node], "it annotates an annotation that the file does not hold")
        parts = {node: None for part in sorted(PARTS) for node, _, _ in graph.using.get(part, ())}
        unused = [node for node in parts if node not in read.used]
        inner = {value for triples in graph.using.values() for _, _, value in triples} if unused else set()
        for node in unused:
            if node in inner and is_blank(node):
                continue
            try:  # An expression that no axiom uses says nothing, so nothing is lost.
                if not is_blank(node):
                    raise UnmappedError("a named resource cannot be a part of an expression or list")
                (read.data_range if read.kinds.is_data_range(node) else read.class_expression)(node)
            except UnmappedError as error:
                self._report(graph.about[node], str(error))

    def _report(self, triples: list[Triple], reason: str) -> None:
        said = " ; ".join(f"{show(predicate)} {self._outline(value)}" for _, predicate, value in triples[:8])
        self.unread.append(
            Unread(
                f"{self._outline(triples[0][0]) if len(triples) == 1 else show(triples[0][0])} {said}", reason
            )
        )

    def _outline(self, term: Term) -> str:
        inner = self.graph.about.get(term, []) if isinstance(term, str) and is_blank(term) else []
        parts = " ; ".join(f"{show(predicate)} {show(value)}" for _, predicate, value in inner[:8])
        return f"[ {parts} ]" if parts else show(term)
