"""Reads functional syntax: a whole file, one statement or one class expression."""

from collections.abc import Iterator, Mapping
from typing import Any

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Draft, Syntax
from axiomlens.owl.functional import constructors as c
from axiomlens.owl.functional.lexical import KNOWN_PREFIXES
from axiomlens.owl.functional.parser import Parser
from axiomlens.owl.functional.shortcut import Shortcut
from axiomlens.owl.iris import expand_curie
from axiomlens.owl.reading import decode, finished


class FileReader:
    """Reads the header at once. The other fields are whole once `statements` is exhausted."""

    def __init__(self, text: str) -> None:
        self.prefixes: dict[str, str] = {}
        self.imports: list[str] = []
        self.annotations: list[m.Annotation] = []
        self.parser = parser = Parser(text, self._expand)
        while parser.token == "Prefix":
            self._prefix()
        if parser.token != "Ontology":
            parser.fail("'Prefix' or 'Ontology'")
        parser.advance()
        parser.expect("(")
        self.iri = self._header_iri()
        self.version_iri = self._header_iri()

    def statements(self) -> Iterator[tuple[m.Statement, tuple[int, int]]]:
        """Each statement as often as it is written, with its start and end in the text."""
        parser, shortcut = self.parser, Shortcut(self.parser)
        while True:
            yield from shortcut.run()
            if parser.token == ")":
                break
            start = parser.start
            if parser.token == "Import":
                parser.advance()
                parser.expect("(")
                self.imports.append(parser.value(c.IRI))
                parser.expect(")")
            elif parser.token == "Annotation":
                self.annotations.append(parser.value(c.ANNOTATION))
            else:
                try:
                    yield parser.value(c.AXIOM), (start, parser.end)
                except c.Unsupported as reason:
                    self._skip(start, reason)
        self.closing = parser.start
        parser.advance()
        parser.expect("")

    def _skip(self, start: int, reason: c.Unsupported) -> None:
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
        self.prefixes[name] = parser.value(c.IRI)
        parser.expect(")")

    def _header_iri(self) -> str | None:
        token = self.parser.token
        return self.parser.value(c.IRI) if ":" in token or token.startswith("<") else None

    def _expand(self, name: str) -> str | None:
        prefix, _, local = name.partition(":")
        namespace = self.prefixes.get(prefix, KNOWN_PREFIXES.get(prefix))
        return None if namespace is None else namespace + local


def read(data: bytes, base: str, syntax: Syntax) -> Draft:
    """`base` is unused: this syntax has no relative IRIs."""
    file = FileReader(decode(data))
    statements = list({statement: None for statement, _ in file.statements()})
    imports = tuple(dict.fromkeys(file.imports))
    annotations = frozenset(file.annotations)
    return finished(
        Document(
            statements, file.iri, file.version_iri, imports, annotations, file.prefixes, file.parser.unread
        )
    )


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
    parser = Parser(text, lambda name: expand_curie(name, prefixes))
    try:
        node = parser.value(sort)
        parser.expect("")
    except c.Unsupported as reason:
        raise ParseError(str(reason)) from None
    except ParseError as error:
        raise ParseError(f"at character {parser.start + 1}: {error.cause}") from None
    return node
