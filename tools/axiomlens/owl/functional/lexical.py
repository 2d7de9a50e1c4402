"""The words and strings that functional and Manchester syntax share."""

import re
from collections.abc import Callable
from typing import TypeVar

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.iris import STANDARD_PREFIXES

K = TypeVar("K")
V = TypeVar("V")

MAX_NESTING = 100
TOO_DEEP = f"expressions are nested more than {MAX_NESTING} deep, which is the limit"

KNOWN_PREFIXES = {**STANDARD_PREFIXES, "xml": "http://www.w3.org/XML/1998/namespace"}

GAP = r"\s*+(?:#[^\r\n]*+\s*+)*+"  # White space and comments.
FULL_IRI = r"<[^<>\r\n]*+>"
STRING = r'"[^"\\]*+(?:\\[\s\S][^"\\]*+)*+"'
LANGUAGE = r"@[A-Za-z0-9_-]++"

_REST_OF_LINE = re.compile(r"[ \t]*+(?:#[^\r\n]*+)?(?![^\r\n])")
_ESCAPE = re.compile(r'\\(["\\])')


class Interned(dict[K, V]):
    """Makes each value once, so that a name used a million times is one object and costs one lookup."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self.make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self.make(key)
        return value


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ParseError(
            "the text is not UTF-8, which this syntax requires. Save it as UTF-8", line
        ) from None


def past_comment(text: str, position: int) -> int:
    """The end of the line, if only blanks or a comment follow on it. Otherwise `position`."""
    rest = _REST_OF_LINE.match(text, position)
    return rest.end() if rest else position


def read_literal(token: str, expand: Callable[[str], str], crlf: bool) -> m.Literal:
    """A quoted string, with its language tag or datatype if it has one."""
    close = token.rindex('"')
    lexical = token[1:close]
    if "\\" in lexical:
        lexical = _ESCAPE.sub(r"\1", lexical)
    if crlf:
        lexical = lexical.replace("\r\n", "\n")
    if close + 1 == len(token):
        return m.Literal(lexical)
    suffix = token[close + 1 :].lstrip()
    if suffix[0] == "@":
        return m.literal(lexical, language=suffix[1:])
    return m.literal(lexical, expand(suffix[2:].lstrip()))


def excerpt(text: str) -> str:
    """A piece of the input, short enough for a message."""
    return text if len(text) <= 200 else text[:200] + "..."
