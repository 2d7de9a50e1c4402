"""Finding the text of Turtle that states each triple. The text is known to be valid."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple, TypeAlias

from axiomlens.owl.formats.common.lexical import TURTLE_STRING
from axiomlens.owl.formats.common.splice import line_start
from axiomlens.owl.formats.rdf.outline import Block, SubjectSpan, TripleSpan
from axiomlens.owl.formats.rdf.terms import FIRST, NIL, REST, TYPE, Term

Token: TypeAlias = re.Match[bytes]

_GAP = rb"\s*+(?:#[^\r\n]*+\s*+)*+"
_IRI = rb"<[^>]*+>"
_INNER_DOT = rb"""(?<![\s>"')\]])\.++(?=[^\s;,()\[\]<"'#.@])|\.(?=\d)"""
_WORD = rb"""(?:[^\s;,()\[\]<"'#.\\]++|\\.|%s)++""" % _INNER_DOT
_SUFFIX = rb"%s(?:@[\w-]++|\^\^%s(?:%s|%s))" % (_GAP, _GAP, _IRI, _WORD)
_TOKEN = re.compile(
    rb"%s((?:%s)(?:%s)?|%s|%s|[;,.()\[\]])" % (_GAP, TURTLE_STRING, _SUFFIX, _IRI, _WORD), re.S
)
_DIRECTIVE = rb"(?i:@?(?:prefix(?=[\s#])%s[^\s:]*+:|base)%s%s)(?:%s\.)?" % (_GAP, _GAP, _IRI, _GAP)
_STATEMENT = rb"""(?:[^<"'#.\\]++|%s|%s|#[^\r\n]*+|\\.|%s)++\.""" % (_IRI, TURTLE_STRING, _INNER_DOT)
_TOP_LEVEL = re.compile(rb"%s(?:(?P<directive>%s)|(?P<block>%s))" % (_GAP, _DIRECTIVE, _STATEMENT), re.S)
_SYNTAX = {b";", b",", b".", b"(", b")", b"[", b"]", b"a"}


class Enclosure(NamedTuple):
    """A statement, a `[ ]` or a `( )`. `bounds` has the start and end of each gap around and between its items."""

    mark: str  # The one that closes it.
    start: int
    bounds: list[int]


def top_level(content: bytes, position: int) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each "directive" and "block" with its span."""
    while (found := _TOP_LEVEL.match(content, position)) and found.lastgroup:
        yield found.lastgroup, found.span(found.lastgroup)
        position = found.end()


def tokens_of(content: bytes, block: Block) -> list[Token]:
    return list(_TOKEN.finditer(content, block.start, block.end))


def is_term(token: Token) -> bool:
    return token[1] not in _SYNTAX


def predicate_groups(node: SubjectSpan) -> list[list[TripleSpan]]:
    """The facts that share each predicate token."""
    return [list(group) for _, group in groupby(node.facts, lambda fact: fact.predicate_start)]


def column(content: bytes, position: int) -> str:
    """White space as wide as what precedes `position` on its line."""
    return re.sub(r"[^\t]", " ", content[line_start(content, position) : position].decode())


class TurtleLocator:
    """Finds the triples of a block, and their places. `terms` holds what each of its tokens means."""

    def __init__(
        self, block: Block, tokens: list[Token], terms: Mapping[bytes, Term], blank: Callable[[], str]
    ) -> None:
        self._block, self._tokens, self._terms, self._blank = block, tokens, terms, blank
        self._next = 0
        self._enclosures: list[Enclosure] = []

    def run(self) -> list[Enclosure]:
        while self._next < len(self._tokens):
            start = self._tokens[self._next].start(1)
            subject = self._value(self._block.nodes)
            self._block.nodes.append(self._node(str(subject), start))
        return self._enclosures

    def _peek(self) -> bytes:
        return self._tokens[self._next][1]

    def _take(self) -> Token:
        self._next += 1
        return self._tokens[self._next - 1]

    def _node(self, subject: str, start: int) -> SubjectSpan:
        """Predicates and objects, up to and with the `.` or `]` that ends them."""
        node, opened = SubjectSpan(subject, start), self._tokens[self._next - 1].end()
        while (token := self._take())[1] not in (b".", b"]"):
            if token[1] == b";":
                continue
            if token[1] != b",":
                verb = token
            predicate = TYPE if verb[1] == b"a" else str(self._terms[verb[1]])
            inner: list[SubjectSpan] = []
            first = self._tokens[self._next]
            triple = (subject, predicate, self._value(inner))
            end = self._tokens[self._next - 1].end()
            node.facts.append(TripleSpan(triple, first.start(1), end, inner, verb.start(1)))
            self._block.triples.append(triple)
        node.end = token.end()
        bounds = [at for run in predicate_groups(node) for at in (run[0].predicate_start, run[-1].end)]
        self._enclosures.append(Enclosure(token[1].decode(), start, [opened, *bounds, token.start(1)]))
        return node

    def _value(self, nodes: list[SubjectSpan]) -> Term:
        token = self._take()
        if token[1] == b"[":
            nodes.append(self._node(self._blank(), token.start(1)))
            return nodes[-1].subject
        if token[1] != b"(":
            return self._terms[token[1]]
        members, bounds = [], [token.end()]
        while self._peek() != b")":
            start = self._tokens[self._next].start(1)
            members.append(self._value(nodes))
            bounds += (start, self._tokens[self._next - 1].end())
        self._enclosures.append(Enclosure(")", token.start(1), [*bounds, self._take().start(1)]))
        rest = NIL
        for member in reversed(members):
            cell = self._blank()
            self._block.triples += [(cell, FIRST, member), (cell, REST, rest)]
            rest = cell
        return rest
