"""Checks made before pyoxigraph parses. It recurses in native code, where going too deep ends the process."""

import json
import re
from itertools import accumulate
from typing import Any

from axiomlens.errors import ParseError
from axiomlens.owl.formats.common.lexical import TURTLE_STRING
from axiomlens.owl.formats.common.parsing import MAX_NAMESPACE, MAX_NESTING, TOO_DEEP, decode, namespace

MAX_CHAINED_TERMS = 500
NO_TRIPLE_TERMS = "OWL has no meaning for the triple terms of RDF 1.2. Use owl:Axiom instead"

_BEFORE_ODD_BRACKET = re.compile(
    rb"""(?:[^<"'#\\]++|<[^<>\n]*+>|%s|#[^\r\n]*+|\\.)*+(<<?)""" % TURTLE_STRING, re.S
)
_LONG_IRI = re.compile(rb"<([^<>\n]{%d,}+)>" % MAX_NAMESPACE)
_DIRECTIVE = re.compile(rb"(?:prefix\s+[^\s:]*:|base)\s*\Z", re.I)
_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.S)


def check_turtle(text: bytes) -> None:
    """Refuse triple terms, long prefixes, and an IRI without its `>`, which the parser would run past."""
    if found := _BEFORE_ODD_BRACKET.match(text):
        cause = NO_TRIPLE_TERMS if found[1] == b"<<" else "an IRI lacks its closing >"
        if text.startswith(b"<<<<<<< ", found.start(1)):
            cause = "a marker of a merge conflict is left here. Remove it"
        raise ParseError(cause, text.count(b"\n", 0, found.end()) + 1)
    for long in _LONG_IRI.finditer(text):
        if _DIRECTIVE.search(text, max(long.start() - 200, 0), long.start()):
            namespace(long[1].decode(errors="replace"))


def check_json_ld(text: bytes) -> None:
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", text))
    if max(depths, default=0) > 4 * MAX_NESTING:
        raise ParseError(TOO_DEEP)
    try:
        json.loads(decode(text), object_pairs_hook=_names_used, parse_int=str)
    except json.JSONDecodeError as error:
        raise ParseError(f"invalid JSON at column {error.colno}: {error.msg}", error.lineno) from error


def _names_used(pairs: list[tuple[str, Any]]) -> tuple[str, ...]:
    """An object's own strings. Refuses a context with a long chain of terms, each defined by the next."""
    for key, value in pairs:
        if key == "@context" and isinstance(value, tuple):
            namespace(max(value, key=len, default=""))
    if len(pairs) > MAX_CHAINED_TERMS:
        texts = [text for _, value in pairs for text in (value if isinstance(value, tuple) else [value])]
        used = {name for text in texts if isinstance(text, str) for name in (text, text.partition(":")[0])}
        if sum(key in used for key, _ in pairs) > MAX_CHAINED_TERMS:
            raise ParseError(f"more than {MAX_CHAINED_TERMS} terms of its @context define other terms")
    return tuple(value for _, value in pairs if isinstance(value, str))
