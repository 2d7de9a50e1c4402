"""Reads functional syntax: a whole file, one statement or one class expression."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Draft, Header
from axiomlens.owl.formats.common import constructors as c
from axiomlens.owl.formats.common.chunks import Chunker
from axiomlens.owl.formats.common.lexical import expand
from axiomlens.owl.formats.common.parsing import Unreadable, decode, finished, namespace
from axiomlens.owl.formats.functional.fast_path import FastPath
from axiomlens.owl.formats.functional.parser import FunctionalParser
from axiomlens.owl.model.iris import expand_curie


class FunctionalReader:
    """Reads one file: its prefixes and names at once, and the rest as `statements` is iterated."""

    def __init__(self, text: str) -> None:
        self.prefixes: dict[str, str] = {}
        self.header_parts: list[c.Located] = []  # The imports and the ontology's annotations.
        self.parser = parser = FunctionalParser(text, partial(expand, prefixes=self.prefixes))
        while parser.token == "Prefix":
            self._prefix()
        self.prefixes_end = parser.end
        if parser.token != "Ontology":
            parser.fail("'Prefix' or 'Ontology'")
        parser.advance()
        parser.expect("(")
        start = parser.end
        self.iri = self._header_iri()
        self.version_iri = self._header_iri()
        self.names = (start, parser.end)  # Where those two stand.
        self.closing = 0  # Where the last bracket is, once it has been reached.
        self._fast_path = FastPath(parser)

    @property
    def header(self) -> Header:
        return c.header_of(self.iri, self.version_iri, self.header_parts)

    def statements(self) -> Iterator[tuple[m.Statement, tuple[int, int]]]:
        """From where the parser stands, each statement as often as it is written, with its start and end."""
        parser, fast_path = self.parser, self._fast_path
        while True:
            yield from fast_path.run()
            if parser.token == ")":
                break
            start = parser.start
            if parser.token == "Import":
                parser.advance()
                parser.expect("(")
                imported = c.Import(parser.value(c.IRI))
                parser.expect(")")
                self.header_parts.append(c.Located(imported, start, parser.end))
            elif parser.token == "Annotation":
                self.header_parts.append(c.Located(parser.value(c.ANNOTATION), start, parser.end))
            else:
                try:
                    yield parser.value(c.AXIOM), (start, parser.end)
                except Unreadable as reason:
                    self._skip(start, reason)
        self.closing = parser.start
        parser.advance()
        parser.expect("")

    def chunks(self, earlier: Sequence[Chunk]) -> list[Chunk]:
        """Reads the rest of the file. The content of a chunk is its statements."""
        parser, start = self.parser, self.parser.end
        chunks = Chunker(parser.text, (self.prefixes, parser.crlf), earlier)
        while not self.closing:
            if known := chunks.known(start):
                chunks.found.append(known)
            else:
                parser.seek(start)
                statements, asides, end = [], self._asides(), start
                for statement, (_, end) in self.statements():
                    statements.append(statement)
                    if chunks.is_complete(start, end):
                        break
                chunks.add(start, end, (statements,), not self.closing and asides == self._asides())
            start = chunks.found[-1].end
        return chunks.found

    def _asides(self) -> int:
        """How many header parts and unread parts have been met. A chunk that holds one can't be reused."""
        return len(self.header_parts) + len(self.parser.unread)

    def _skip(self, start: int, reason: Unreadable) -> None:
        parser = self.parser
        parser.seek(start)
        parser.depth = 0
        parser.skip_call()
        parser.note_unread(start, str(reason), reason.matters)

    def _prefix(self) -> None:
        parser = self.parser
        parser.advance()
        parser.expect("(")
        if not parser.token.endswith(":"):
            parser.fail("a prefix name that ends in ':'")
        name = parser.advance()[:-1]
        parser.expect("=")
        if not parser.token.startswith("<"):
            parser.fail("an IRI in angle brackets")
        self.prefixes[name] = namespace(parser.value(c.IRI))
        parser.expect(")")

    def _header_iri(self) -> str | None:
        token = self.parser.token
        return self.parser.value(c.IRI) if ":" in token or token.startswith("<") else None


def read(data: bytes, earlier: Sequence[Chunk]) -> Draft:
    file = FunctionalReader(decode(data))
    chunks = file.chunks(earlier)
    statements = list(dict.fromkeys(chain.from_iterable(chunk.content[0] for chunk in chunks)))
    return finished(Document(statements, *file.header, file.prefixes, file.parser.unread, chunks=chunks))


def parse_statement(text: str, prefixes: Mapping[str, str]) -> m.Statement:
    """One axiom, which may be annotated.

    >>> parse_statement("Declaration(Class(ENVO:00000150))", {})
    Declaration(entity=Class(iri='http://purl.obolibrary.org/obo/ENVO_00000150'))
    """
    statement: m.Statement = _parse(text, prefixes, c.AXIOM)
    return statement


def parse_class_expression(text: str, prefixes: Mapping[str, str]) -> m.ClassExpression:
    expression: m.ClassExpression = _parse(text, prefixes, c.EXPRESSION)
    return expression


def _parse(text: str, prefixes: Mapping[str, str], sort: c.Sort) -> Any:
    parser = FunctionalParser(text, lambda name: expand_curie(name, prefixes))
    try:
        node = parser.value(sort)
        parser.expect("")
    except Unreadable as reason:
        raise ParseError(str(reason)) from None
    except ParseError as error:
        raise ParseError(f"at character {parser.start + 1}: {error.cause}") from None
    return node
