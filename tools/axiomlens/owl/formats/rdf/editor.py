"""Patching RDF/XML and Turtle, leaving every other byte as it is."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Header, Patch, Syntax
from axiomlens.owl.formats.common.comments import Labels
from axiomlens.owl.formats.common.layout import home_iri, in_order
from axiomlens.owl.formats.common.parsing import declared_in
from axiomlens.owl.formats.common.spelling import missing_prefixes
from axiomlens.owl.formats.rdf import skos
from axiomlens.owl.formats.rdf.descriptions import (
    NodeDescription,
    as_stored,
    describe,
    describe_header,
    merged,
    pairs_within,
)
from axiomlens.owl.formats.rdf.graph import MADE_LABEL, TripleGraph
from axiomlens.owl.formats.rdf.locating import open_outline
from axiomlens.owl.formats.rdf.placement import Additions, place
from axiomlens.owl.formats.rdf.removal import UNLABELLED, HeaderPair, find_header, triples_to_remove
from axiomlens.owl.formats.rdf.terms import TYPE
from axiomlens.owl.formats.rdf.xml_style import prefixes_for
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import FAMILIAR_PREFIXES, OWL, RDF
from axiomlens.owl.model.signature import walk

_SYMMETRIC = (
    m.Equivalence | m.DisjointClasses | m.InverseObjectProperties | m.SameIndividual | m.DifferentIndividuals
)


def edit(data: bytes, base: str, syntax: Syntax, document: Document, patch: Patch) -> bytes:
    _check_storable(data, document, patch)
    additions = _descriptions(document, patch.add)
    file = open_outline(data, base, syntax)
    if document.thesaurus:
        file.load_examples(skos.TELLING_PREDICATES)
        additions = skos.as_concepts(additions, TripleGraph(file.triples()))
    prefixes = missing_prefixes(document, patch)
    new = [
        *(describe_header(patch.header) if patch.header else ()),
        *(d for listed in additions.values() for d in listed),
    ]
    for name, iri in prefixes_for(
        (pair[0] for pair in pairs_within(new)), document.prefixes | prefixes
    ).items():
        # RDF/XML can't do without a prefix. Turtle gets a familiar one, unless it writes such IRIs in full.
        is_usual = (
            document.prefixes and FAMILIAR_PREFIXES.get(name) == iri != RDF and iri.encode() not in data
        )
        if syntax is Syntax.RDFXML or is_usual:
            prefixes[name] = iri
    if prefixes:
        file = open_outline(file.with_prefixes(prefixes), base, syntax)
    header, gone = None, set[HeaderPair]()
    if patch.header and patch.header != document.header:
        if header := find_header(file, document):
            gone, added = _header_change(document.header, patch.header)
            additions.setdefault(header, []).extend(added)
        else:
            file.opening += describe_header(patch.header)
    stated = {
        (subject, predicate, value)
        for descriptions in additions.values()
        for subject, pairs in descriptions
        for predicate, value in pairs
        if subject and isinstance(value, str | m.Literal)
    }
    try:
        removed = triples_to_remove(file, document, patch, header, gone) - stated
        if document.thesaurus:
            skos.keep_label_resources(additions, removed)
        file.labels = Labels(patch)
        place(file, document, removed, {home: list(merged(listed)) for home, listed in additions.items()})
        return file.edited()
    except RecursionError as error:
        raise AxiomlensError("This part of the file is nested too deeply to edit in place.") from error


def _descriptions(document: Document, add: Sequence[m.Statement]) -> Additions:
    """What to write beside each entity. A symmetric axiom goes with the one side that the file declares."""
    declared = cache(lambda: {entity.iri for entity in declared_in([*document.statements, *add])})
    additions: Additions = {}
    for statement in sorted(in_order(add), key=_is_annotation):
        home, descriptions = home_iri(statement), describe(statement)
        match descriptions:
            case [(str(first), [(predicate, str(second))])] if isinstance(statement, _SYMMETRIC):
                if second in declared() and first not in declared():
                    home, descriptions = second, [NodeDescription(second, [(predicate, first)])]
        additions.setdefault(home, []).extend(descriptions)
    return additions


def _header_change(old: Header, new: Header) -> tuple[set[HeaderPair], list[NodeDescription]]:
    """The predicates and values that the header loses, and what it gains. With another name it is written anew."""
    if old.iri != new.iri or new.iri is None:
        return {(TYPE, OWL + "Ontology"), *_pairs(old)}, describe_header(new)
    changed = set(_pairs(Header(annotations=old.annotations ^ new.annotations)))
    annotations = frozenset(each for each in new.annotations if (each.property.iri, each.value) in changed)
    version_iri = new.version_iri if new.version_iri != old.version_iri else None
    imports = tuple(iri for iri in new.imports if iri not in old.imports)
    (subject, pairs), *blocks = describe_header(Header(new.iri, version_iri, imports, annotations))
    before = set(_pairs(old))
    return before.difference(_pairs(new)) | (before & changed), [NodeDescription(subject, pairs[1:]), *blocks]


def _pairs(header: Header) -> Iterator[HeaderPair]:
    yield from [(OWL + "versionIRI", header.version_iri)] if header.version_iri else []
    yield from ((OWL + "imports", iri) for iri in header.imports)
    yield from ((annotation.property.iri, annotation.value) for annotation in header.annotations)


def _check_storable(data: bytes, document: Document, patch: Patch) -> None:
    """Refuse what would be read back as something else."""
    for statement in patch.add:
        if (stored := as_stored(statement)) != [statement]:
            instead = " and ".join(map(functional, stored))
            raise AxiomlensError(f"RDF has no form for {functional(statement)}. Add {instead} instead.")
        if document.thesaurus and not skos.can_state(statement):
            raise AxiomlensError(
                f"A SKOS thesaurus has only concepts, their broader concepts and annotations, so it can't hold "
                f"{functional(statement)[:500]}."
            )
        for node in walk(statement):
            is_made = isinstance(node, m.AnonymousIndividual) and re.fullmatch(MADE_LABEL, node.id)
            if is_made and is_made[0].encode() not in data.replace(b"\0", b""):
                raise AxiomlensError(UNLABELLED)
    axioms = set(map(m.bare, patch.add))
    copies = {each for each in document.statements if m.bare(each) in axioms}
    copies = copies.difference(patch.remove).union(patch.add)
    for copy in ordered(each for each in copies if isinstance(each, m.Annotated) and each.axiom in copies):
        subject, pairs = describe(copy.axiom)[0]
        if subject and isinstance(pairs[0][1], str | m.Literal):
            raise AxiomlensError(
                f"RDF cannot hold {functional(copy.axiom)} both with and without annotations. "
                "Remove the one in the file as you add the other."
            )


def _is_annotation(statement: m.Statement) -> bool:
    return isinstance(m.bare(statement), m.AnnotationAssertion)
