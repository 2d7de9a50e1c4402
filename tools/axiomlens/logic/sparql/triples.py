"""Statements as N-Triples, for files that are not RDF and for inferences."""

import secrets
from collections.abc import Iterable, Iterator
from itertools import count
from typing import cast

from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.formats.common.parsing import missing_declarations
from axiomlens.owl.formats.rdf.descriptions import (
    NodeDescription,
    Value,
    as_stored,
    describe,
    describe_header,
)
from axiomlens.owl.formats.rdf.terms import ANNOTATED, FIRST, NIL, REST, TYPE, Term, Triple
from axiomlens.owl.formats.rdf.turtle_style import iri_reference
from axiomlens.owl.model.canonical import quoted_on_one_line
from axiomlens.owl.model.iris import OWL, RDFS
from axiomlens.runtime.iterables import Interned
from axiomlens.runtime.lazy import gc_paused

_AXIOM_NODE = f"{{0}} <{TYPE}> <{OWL}Axiom> .\n" + "".join(
    f"{{0}} <{predicate}> {{{place}}} .\n" for place, predicate in enumerate(ANNOTATED, 1)
)
_BATCH_TRIPLES = 200_000


def document_triples(document: Document, entities: Iterable[m.Entity]) -> Iterator[bytes]:
    """The W3C's mapping of a document to RDF. `entities` are declared too, as any RDF writer would do."""
    declarations = missing_declarations(entities, document.statements)
    return statement_triples([*document.statements, *declarations], describe_header(document.header))


def statement_triples(
    statements: Iterable[m.Statement], header: Iterable[NodeDescription] = ()
) -> Iterator[bytes]:
    """N-Triples in batches, so that a large ontology's are never all in memory. Blank nodes keep their labels."""
    writer = _Lines()
    with gc_paused():
        for description in header:
            writer.term(description)
        for statement in statements:
            writer.add(statement)
            if len(writer.lines) >= _BATCH_TRIPLES:
                yield writer.take()
    yield writer.take()


class _Lines:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._blanks = count()
        # Sets this file's blank nodes apart from those of the others.
        self._own = own = f"_:{secrets.token_hex(4)}-"
        self._names = Interned[str, str](
            lambda name: f"{own}n{name[2:]}" if name.startswith("_:") else iri_reference(name)
        )

    def take(self) -> bytes:
        """The lines written since the last call."""
        lines, self.lines = self.lines, []
        return "".join(lines).encode(errors="replace")

    def add(self, statement: m.Statement) -> None:
        """Write a statement's triples. Most are one triple with plain annotations, and need no description."""
        axiom, annotations = m.bare(statement), m.annotations_of(statement)
        triple = _plain_triple(axiom)
        if triple is None or any(
            each.annotations or type(each.value) is m.AnonymousIndividual for each in annotations
        ):
            for description in (each for stored in as_stored(statement) for each in describe(stored)):
                self.term(description)
            return
        subject, predicate, value = self._names[triple[0]], self._names[triple[1]], self.term(triple[2])
        self.lines.append(f"{subject} {predicate} {value} .\n")
        if annotations:
            node = self._blank()
            self.lines.append(_AXIOM_NODE.format(node, subject, predicate, value))
            for each in annotations:
                self.lines.append(
                    f"{node} {self._names[each.property.iri]} {self.term(cast(Term, each.value))} .\n"
                )

    def term(self, value: Value) -> str:
        """The value as a term. The triples of a description or a list are added on the way."""
        if isinstance(value, str):
            return self._names[value]
        if isinstance(value, m.Literal):
            suffix = f"@{value.language}" if value.language else f"^^{self._names[value.datatype]}"
            return quoted_on_one_line(value.lexical) + suffix
        if isinstance(value, list):
            rest = NIL
            for member in reversed(value):
                cell = self._blank()
                self.term(NodeDescription(cell, [(FIRST, member), (REST, rest)]))
                rest = cell
            return self._names[rest]
        subject = self._names[value.subject] if value.subject else self._blank()
        for predicate, inner in value.pairs:
            self.lines.append(f"{subject} {self._names[predicate]} {self.term(inner)} .\n")
        return subject

    def _blank(self) -> str:
        return f"{self._own}{next(self._blanks)}"


def _plain_triple(axiom: m.Axiom) -> Triple | None:
    if type(axiom) is m.AnnotationAssertion and type(axiom.subject) is str:
        if not isinstance(axiom.value, m.AnonymousIndividual):
            return axiom.subject, axiom.property.iri, axiom.value
    elif type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class and type(axiom.sup) is m.Class:
        return axiom.sub.iri, RDFS + "subClassOf", axiom.sup.iri
    return None
