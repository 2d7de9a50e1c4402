"""Finding the triples that a patch removes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from typing import TypeAlias

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, Unread
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.rdf import skos
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.kinds import declared_entities
from axiomlens.owl.formats.rdf.mapping import GraphMapping, header_node
from axiomlens.owl.formats.rdf.misspelling import RESERVED
from axiomlens.owl.formats.rdf.outline import RdfOutline
from axiomlens.owl.formats.rdf.terms import ANNOTATED, FIRST, Term, Triple, is_blank, is_unlabelled
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import OWL, SKOS, is_builtin
from axiomlens.owl.model.signature import signature, walk
from axiomlens.runtime.iterables import multimap

UNLABELLED = (
    "This change alters an anonymous individual or annotated expression that has no label in the file. "
    "Remove every statement about it, or make this change by hand."
)

HeaderPair: TypeAlias = tuple[str, Term | m.AnonymousIndividual]  # A predicate of the header, and its value.
_Origin: TypeAlias = tuple[m.Statement | HeaderPair | Unread, Sequence[Triple]]


def find_header(file: RdfOutline, document: Document) -> str | None:
    """The subject of the file's header, whose text is then parsed."""
    file.load([OWL + "Ontology", OWL + "imports", *([SKOS + "ConceptScheme"] if document.thesaurus else [])])
    header = document.iri or header_node(TripleGraph(file.triples()))
    file.searched.add(header or "")  # Its last word, such as "owl", may stand in every block.
    return header


def triples_to_remove(
    file: RdfOutline, document: Document, patch: Patch, header: str | None, pairs: Set[HeaderPair]
) -> set[Triple]:
    """The triples that state what the patch removes, with these `pairs` of the header, and nothing that stays."""
    wanted = {*patch.remove, *pairs, *(part._replace(line=None) for part in patch.remove_unread)}
    # How a triple reads may depend on imported declarations, which show in the statements that were read.
    entities = signature(*patch.remove)
    if patch.remove_unread:
        entities = {entity for entity in signature(*document.statements) if not RESERVED.match(entity.iri)}
    file.load(filter(None, map(_name_in, patch.remove)))
    if patch.remove_unread or (pairs and any(each.annotations for each in document.annotations)):
        file.load_all()
    while True:
        graph, sources = TripleGraph(file.triples()), None
        if document.thesaurus:
            sources = skos.as_classes(graph)
            graph = TripleGraph(sources)
        mapping = GraphMapping(graph, [*entities, *declared_entities(graph)], header or document.iri)
        origins: list[_Origin] = [*mapping, *mapping.header_origins(), *mapping.unread.items()]
        missing = wanted.difference(part for part, _ in origins)
        if not missing:
            break
        if len(file.blocks) == len(file.spans):
            raise AxiomlensError(f"The text that states {min(map(_shown, missing))} was not found.")
        file.load_all()
    origins = [(part, triples) for part, triples in origins if part in wanted or not isinstance(part, Unread)]
    kept = {triple for part, triples in origins if part not in wanted for triple in triples}
    removed = {triple for part, triples in origins if part in wanted for triple in triples}
    removed -= kept.difference(*(triples for part, triples in origins if isinstance(part, Unread)))
    nodes = list({subject: None for subject, _, _ in removed if mapping.is_axiom_node(subject)})
    remarks = multimap((source, node) for node, _, source in graph.using.get(ANNOTATED[0], ()))
    for node in nodes:
        removed.update(graph.about[node])
        nodes += remarks.pop(node, ())
    _add_orphans(removed, graph, mapping.structure - {subject for subject, _, _ in kept})
    _check_unlabelled(removed, graph, (part for part, _ in origins if part not in wanted))
    return removed if sources is None else _in_the_file(removed, sources)


def _in_the_file(removed: Set[Triple], sources: Mapping[Triple, Sequence[Triple]]) -> set[Triple]:
    """The triples of a thesaurus that these were recast from, and no others were."""
    kept = {source for triple, listed in sources.items() if triple not in removed for source in listed}
    return {source for triple in removed for source in sources[triple]} - kept


def _check_unlabelled(removed: Set[Triple], graph: TripleGraph, staying: Iterator[object]) -> None:
    """Refuse to remove only some triples of an unlabelled individual, since they are all that identifies it."""
    terms = {term for subject, _, value in removed for term in (subject, value) if isinstance(term, str)}
    if blanks := list(filter(is_unlabelled, terms)):
        nodes = (node for part in staying if isinstance(part, m.Node) for node in walk(part))
        individuals = {node for node in nodes if isinstance(node, m.AnonymousIndividual)}
        if individuals and not individuals.isdisjoint(map(graph.anonymous, blanks)):
            raise AxiomlensError(UNLABELLED)


def _shown(part: m.Statement | HeaderPair | Unread) -> str:
    if isinstance(part, m.Node):
        return functional(part)
    return part.text if isinstance(part, Unread) else f"<{part[0]}> of the ontology"


def _add_orphans(removed: set[Triple], graph: TripleGraph, structure: set[Term]) -> None:
    """Add the triples of the expressions and lists that only removed triples use.

    rdflib writes a stray copy of a list's tail. Such a copy keeps no expression alive, and goes with its members.
    """
    triples = {triple for listed in graph.about.values() for triple in listed}
    values = {value for _, _, value in triples}
    heads = [cell for cell, _, _ in graph.using.get(FIRST, ()) if is_blank(cell) and cell not in values]
    strays = []
    for head in heads:
        with suppress(Unreadable):
            strays.append({triple for cell in graph.cells(head) for triple in graph.about[str(cell)]})
    uses = Counter(value for _, _, value in triples.difference(removed, *strays))
    pending = [term for subject, _, value in removed for term in (subject, value)]
    for node in pending:
        if isinstance(node, str) and is_blank(node) and node in structure and not uses[node]:
            for triple in set(graph.about.get(node, ())) - removed:
                removed.add(triple)
                uses[triple[2]] -= 1
                pending.append(triple[2])
    orphans = {node for node in pending if is_blank(node) and not uses[node]}
    removed.update(*(stray for stray in strays if any(value in orphans for _, _, value in stray)))


def _name_in(statement: m.Statement) -> str | None:
    """A name that the statement's text must hold."""
    entities = ordered(signature(statement))
    entities.sort(key=lambda entity: (is_builtin(entity.iri), not isinstance(entity, m.Class)))
    return home_iri(statement) or next((entity.iri for entity in entities), None)
