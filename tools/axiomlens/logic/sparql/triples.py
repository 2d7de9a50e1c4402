"""Statements as N-Triples, for files that are not RDF and for inferences."""

from collections.abc import Iterable
from itertools import count

from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.formats.common.parsing import Interned
from axiomlens.owl.formats.rdf.descriptions import Description, Value, as_stored, describe, describe_header
from axiomlens.owl.formats.rdf.terms import FIRST, NIL, REST
from axiomlens.owl.formats.rdf.turtle_style import iri_reference
from axiomlens.owl.model.iris import is_builtin
from axiomlens.runtime.lazy import gc_paused


def document_triples(document: Document, entities: Iterable[m.Entity]) -> bytes:
    """The W3C's mapping of a document to RDF. `entities` are declared too, as any RDF writer would do."""
    declarations = [m.Declaration(entity) for entity in entities if not is_builtin(entity.iri)]
    return statement_triples([*document.statements, *declarations], describe_header(document.header))


def statement_triples(statements: Iterable[m.Statement], header: Iterable[Description] = ()) -> bytes:
    writer = _Lines()
    with gc_paused():
        for description in header:
            writer.term(description)
        for statement in statements:
            writer.add(statement)
        return "".join(writer.lines).encode(errors="replace")


class _Lines:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._blanks = count()
        self._names = Interned[str, str](lambda name: name if name.startswith("_:") else iri_reference(name))

    def add(self, statement: m.Statement) -> None:
        for stored in as_stored(statement):
            for description in describe(stored):
                self.term(description)

    def term(self, value: Value) -> str:
        """The value as a term. The triples of a description or a list are added on the way."""
        if isinstance(value, str):
            return self._names[value]
        if isinstance(value, m.Literal):
            text = (
                value.lexical.replace("\\", "\\\\")
                .replace('"', '\\"')
                .replace("\n", "\\n")
                .replace("\r", "\\r")
            )
            return (
                f'"{text}"@{value.language}' if value.language else f'"{text}"^^{self._names[value.datatype]}'
            )
        if isinstance(value, list):
            rest = NIL
            for member in reversed(value):
                cell = self._blank()
                self.term(Description(cell, [(FIRST, member), (REST, rest)]))
                rest = cell
            return self._names[rest]
        subject = self._names[value.subject] if value.subject else self._blank()
        for predicate, inner in value.pairs:
            self.lines.append(f"{subject} {self._names[predicate]} {self.term(inner)} .\n")
        return subject

    def _blank(self) -> str:
        return f"_:{next(self._blanks)}"
