"""Adding and removing statements in RDF/XML and Turtle, leaving every other byte as it is."""

import re
from collections import Counter
from collections.abc import Sequence

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, Syntax
from axiomlens.owl.formats.common.layout import home_iri, in_order
from axiomlens.owl.formats.rdf.descriptions import Description, as_stored, describe, merged
from axiomlens.owl.formats.rdf.graph import MADE_LABEL, TripleGraph
from axiomlens.owl.formats.rdf.kinds import declared_entities
from axiomlens.owl.formats.rdf.mapping import GraphMapping
from axiomlens.owl.formats.rdf.outline import RdfOutline
from axiomlens.owl.formats.rdf.placement import place
from axiomlens.owl.formats.rdf.terms import ANNOTATED, Term, Triple, is_blank, is_unlabelled
from axiomlens.owl.formats.rdf.turtle_editor import TurtleFile
from axiomlens.owl.formats.rdf.xml_editor import XmlFile
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature, walk

_UNLABELLED = (
    "This change alters an anonymous individual or annotated expression that has no label in the file. "
    "Remove every statement about it, or make this change by hand."
)


def edit(data: bytes, base: str, syntax: Syntax, document: Document, patch: Patch) -> bytes:
    """`document` is the reading of `data`, and `remove` lists statements of it."""
    add, remove = patch.add, patch.remove
    if document.thesaurus:
        raise AxiomlensError("A SKOS thesaurus cannot be edited here. Use a thesaurus editor.")
    file = XmlFile(data, base) if syntax is Syntax.RDFXML else TurtleFile(data, base)
    _check_storable(file, document, add, remove)
    additions: dict[str | None, list[Description]] = {}
    for statement in sorted(in_order(add), key=_is_remark):
        additions.setdefault(home_iri(statement), []).extend(describe(statement))
    plain = {
        (subject, predicate, value)
        for descriptions in additions.values()
        for subject, pairs in descriptions
        for predicate, value in pairs
        if subject and isinstance(value, str | m.Literal)
    }
    try:
        removed = _triples_of(remove, file) - plain
        place(file, document, removed, {home: list(merged(listed)) for home, listed in additions.items()})
        return file.edited()
    except RecursionError as error:
        raise AxiomlensError("This part of the file is nested too deeply to edit in place.") from error


def _check_storable(
    file: RdfOutline, document: Document, add: Sequence[m.Statement], remove: Sequence[m.Statement]
) -> None:
    """Refuse what would be read back as something else."""
    for statement in add:
        if (stored := as_stored(statement)) != [statement]:
            instead = " and ".join(map(functional, stored))
            raise AxiomlensError(f"RDF has no form for {functional(statement)}. Add {instead} instead.")
        for node in walk(statement):
            is_made = isinstance(node, m.AnonymousIndividual) and re.fullmatch(MADE_LABEL, node.id)
            if is_made and is_made[0].encode() not in file.content:
                raise AxiomlensError(_UNLABELLED)
    axioms = set(map(m.bare, add))
    copies = {each for each in document.statements if m.bare(each) in axioms}.difference(remove).union(add)
    for copy in ordered(copies):
        if isinstance(copy, m.Annotated) and copy.axiom in copies:
            subject, pairs = describe(copy.axiom)[0]
            if subject and isinstance(pairs[0][1], str | m.Literal):
                raise AxiomlensError(
                    f"RDF cannot hold {functional(copy.axiom)} both with and without annotations. "
                    "Remove the one in the file as you add the other."
                )


def _triples_of(statements: Sequence[m.Statement], file: RdfOutline) -> set[Triple]:
    """The triples that state these statements and no other."""
    wanted = set(statements)
    entities = set[m.Entity]().union(*map(signature, wanted))
    file.load(filter(None, map(_name_in, statements)))
    while True:
        graph = TripleGraph(triple for block in file.in_order() for triple in block.triples)
        mapping = GraphMapping(graph, [*entities, *declared_entities(graph)], None)
        origins = list(mapping)
        missing = wanted.difference(statement for statement, _ in origins)
        if not missing:
            break
        if len(file.blocks) == len(file.spans):
            raise AxiomlensError(f"The text that states {functional(ordered(missing)[0])} was not found.")
        file.load_all()
    kept = {triple for statement, triples in origins if statement not in wanted for triple in triples}
    removed = {triple for statement, triples in origins if statement in wanted for triple in triples} - kept
    nodes = [subject for subject, _, _ in removed if mapping.is_axiom_node(subject)]
    for node in nodes:
        removed.update(graph.about[node])
        nodes += (remark for remark, _, source in graph.using.get(ANNOTATED[0], ()) if source == node)
    _add_orphans(removed, graph, mapping.structure - {subject for subject, _, _ in kept})
    staying = {
        node
        for statement, _ in origins
        if statement not in wanted
        for node in walk(statement)
        if isinstance(node, m.AnonymousIndividual)
    }
    touched = (term for subject, _, value in removed for term in (subject, value) if isinstance(term, str))
    if staying and any(is_unlabelled(node) and graph.anonymous(node) in staying for node in touched):
        raise AxiomlensError(_UNLABELLED)
    return removed


def _add_orphans(removed: set[Triple], graph: TripleGraph, structure: set[Term]) -> None:
    """Add the triples of the expressions and lists that only removed triples use."""
    uses = Counter(
        value for _, _, value in {t for triples in graph.about.values() for t in triples} - removed
    )
    pending = [term for subject, _, value in removed for term in (subject, value)]
    for node in pending:
        if isinstance(node, str) and is_blank(node) and node in structure and not uses[node]:
            for triple in set(graph.about[node]) - removed:
                removed.add(triple)
                uses[triple[2]] -= 1
                pending.append(triple[2])


def _is_remark(statement: m.Statement) -> bool:
    return isinstance(m.bare(statement), m.AnnotationAssertion)


def _name_in(statement: m.Statement) -> str | None:
    """A name that the statement's text must hold."""
    entities = ordered(signature(statement))
    entities.sort(key=lambda entity: (is_builtin(entity.iri), not isinstance(entity, m.Class)))
    return home_iri(statement) or next((entity.iri for entity in entities), None)
