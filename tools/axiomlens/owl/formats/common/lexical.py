"""The words and strings that several syntaxes share."""

import re
from collections.abc import Callable, Mapping

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import STANDARD_PREFIXES, XML_NAMESPACE

KNOWN_PREFIXES = {**STANDARD_PREFIXES, "xml": XML_NAMESPACE}

GAP = r"\s*+(?:#[^\r\n]*+\s*+)*+"  # White space and comments.
FULL_IRI = r"<[^<>\r\n]*+>"
STRING = r'"[^"\\]*+(?:\\[\s\S][^"\\]*+)*+"'
LANGUAGE = r"@[A-Za-z0-9_-]++"
TURTLE_STRING = b"|".join(
    pattern.replace(b"Q", quote)
    for pattern in (rb"QQQ(?:[^Q\\]++|\\.|Q(?!QQ))*+QQQ", rb"Q[^Q\\]*+(?:\\.[^Q\\]*+)*+Q")
    for quote in (b'"', b"'")
)

REST_OF_LINE = re.compile(r"[ \t]*+(?:#[^\r\n]*+)?(?![^\r\n])")
_ESCAPE = re.compile(r'\\(["\\])')


def past_comment(text: str, position: int) -> int:
    """The end of the line if only blanks or a comment follow `position` on it, and otherwise `position`."""
    return rest.end() if (rest := REST_OF_LINE.match(text, position)) else position


def expand(name: str, prefixes: Mapping[str, str], known: Mapping[str, str] = KNOWN_PREFIXES) -> str | None:
    """The IRI of a prefixed name, or None if its prefix is undeclared. A name with no colon has the empty prefix."""
    prefix, _, local = name.partition(":") if ":" in name else ("", "", name)
    namespace = prefixes.get(prefix, known.get(prefix))
    return None if namespace is None else namespace + local


def read_literal(token: str, datatype_iri: Callable[[str], str], crlf: bool) -> m.Literal:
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
    return m.literal(lexical, datatype_iri(suffix[2:].lstrip()))
