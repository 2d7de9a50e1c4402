"""Recursive descent over functional syntax, led by the table of constructors."""

import re
from collections.abc import Callable
from typing import Any

from rapidfuzz import process

from axiomlens.owl import model as m
from axiomlens.owl.formats.common import constructors as c
from axiomlens.owl.formats.common.cursor import Cursor
from axiomlens.owl.formats.common.lexical import FULL_IRI, GAP, LANGUAGE, STRING, read_literal
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.runtime.iterables import Interned
from axiomlens.runtime.messages import clipped

WORD = r'[^\s()<>"=^@#][^\s()<>"=^@]*+'
NAME = rf'(?:<[^<>"\r\n]*+>|{WORD})'
LITERAL = rf"{STRING}(?:\s*+(?:\^\^\s*+{NAME}|{LANGUAGE}))?+"

_TOKEN = re.compile(rf"{GAP}([()]|{WORD}|{FULL_IRI}|{LITERAL}|.|\Z)")
_DESCRIPTION_GRAPHS = ("DescriptionGraph", "DescriptionGraphRule")


class FunctionalParser(Cursor):
    """Parses one value of a given sort at a time. `expand` gives a prefixed name's IRI, or None."""

    def __init__(self, text: str, expand: Callable[[str], str | None]) -> None:
        super().__init__(text, _TOKEN)
        self.expand = expand
        self.iris: Interned[str, str] = Interned(self._iri)
        self.named: dict[type | None, Interned[str, Any]] = {str: self.iris}
        for kind in c.ENTITY_TYPES.values():
            self.named[kind] = self._entities(kind)

    def literal(self, token: str) -> m.Literal:
        return read_literal(token, self.iris.__getitem__, self.crlf)

    def value(self, sort: c.Sort) -> Any:
        token = self.token
        names = self.named.get(sort.named)
        if names is not None and token in names:
            value = names[token]
        elif token in c.CONSTRUCTORS:
            return self._construct(c.CONSTRUCTORS[token], sort)
        elif sort is c.FACET:
            return m.FacetRestriction(self.value(c.IRI), self.value(c.LITERAL))
        else:
            value = self._leaf(token, sort)
        self.found = found = self._next()
        self.token = found[1]
        return value

    def skip_call(self) -> None:
        """Move past a keyword and its brackets, whatever they hold."""
        self.advance()
        self.expect("(")
        depth = 1
        while depth:
            if not self.token:
                self.fail("')'")
            depth += {"(": 1, ")": -1}.get(self.advance(), 0)

    def _leaf(self, token: str, sort: c.Sort) -> Any:
        if token.startswith('"'):
            if m.Literal in sort.types and len(token) > 1:
                return self.literal(token)
        elif token.startswith("_:"):
            if m.AnonymousIndividual in sort.types:
                return m.AnonymousIndividual(token[2:])
        elif sort is c.NUMBER:
            if (number := c.whole_number(token)) is not None:
                return number
        elif ":" in token or (token.startswith("<") and len(token) > 1):
            if sort.named:
                return self.named[sort.named][token]
        elif token in _DESCRIPTION_GRAPHS and sort is c.AXIOM:
            raise Unreadable("description graphs are not part of OWL 2")
        elif token.isalpha():
            keywords = [name for name, made in c.CONSTRUCTORS.items() if made.type in sort.types]
            if near := process.extractOne(token[:100], keywords, processor=str.lower, score_cutoff=88):
                self.refuse(
                    f"expected {sort.description}, but found {clipped(token)!r} (the keyword {near[0]} is close)"
                )
        return self.fail(sort.description)

    def _construct(self, constructor: c.Constructor, sort: c.Sort) -> Any:
        kind = constructor.type
        if kind not in sort.types:
            self.fail(sort.description)
        start = self.start
        self.descend()
        self.advance()
        self.expect("(")
        annotations = []
        while self.token == "Annotation" and kind in c.ANNOTATABLE:
            annotations.append(self.value(c.ANNOTATION))
        arguments = self._key() if kind is m.HasKey else self._arguments(constructor)
        node = constructor.build(*arguments)
        self.advance()
        if c.repeats_operand(kind, arguments[len(constructor.sorts) :]):
            self.note_unread(start, c.REPEATED)
        self.depth -= 1
        return c.annotate(node, annotations) if annotations else node

    def _arguments(self, constructor: c.Constructor) -> list[Any]:
        """Read up to the closing bracket."""
        arguments: list[Any] = []
        for sort in constructor.sorts:
            if self.token == ")" and len(arguments) >= constructor.least:
                break
            arguments.append(self.value(sort))
        if constructor.rest:
            while self.token != ")":
                arguments.append(self.value(constructor.rest))
            if len(arguments) < constructor.least:
                raise c.too_few_operands(constructor.type)
        elif self.token != ")":
            if self.token and constructor.type in c.OVER_ONE_PROPERTY:
                raise Unreadable(c.SEVERAL_PROPERTIES)
            self.fail(f"')' to close {constructor.type.__name__}")
        return arguments

    def _key(self) -> list[Any]:
        arguments = [self.value(c.EXPRESSION)]
        for sort in (c.PROPERTY, c.DATA_PROPERTY):
            self.expect("(")
            while self.token != ")":
                arguments.append(self.value(sort))
            self.advance()
        if self.token != ")":
            self.fail("')' to close HasKey")
        return arguments

    def _entities(self, kind: type[m.Entity]) -> Interned[str, m.Entity]:
        return Interned(lambda token: kind(self.iris[token]))

    def _iri(self, token: str) -> str:
        if token[0] == "<":
            return token[1:-1]
        if ":" not in token:
            self.refuse(f"expected an IRI, but found {clipped(token)!r}")
        iri = self.expand(token)
        if iri is None:
            prefix = clipped(token.partition(":")[0])
            self.refuse(f"the prefix '{prefix}:' is not declared. Declare it, or write the full <IRI>")
        return iri
