"""The text of an OBO file: its stanzas, and the parts of one line."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.obo import tags


class Stanza(NamedTuple):
    """A stanza's place in the text, its `[Term]` line included. The header is a stanza of kind ""."""

    kind: str
    start: int
    end: int
    plain_id: str | None = None  # That of its first line, if that holds nothing else


class Clause(Struct, gc=False):
    """One `tag: words "text" words [xrefs] {qualifiers} ! comment` line.

    `text` is the quoted string, or the whole value of a tag like `name`. `xrefs` and `qualifiers` are left as
    written, since most of them repeat: see `split_xrefs` and `split_qualifiers`.
    """

    tag: str
    words: list[str]
    text: str | None = None
    xrefs: str | None = None
    qualifiers: str | None = None


# Every repeat is possessive, so that matching takes time in step with the line's length.
_INSIDE = r'(?:[^"\\]++|\\.)*+'
_STRING = rf'"{_INSIDE}"'
_WORD = r'(?:https?://[^\s"{\\]++|[^\s"{!\\]++|\\.)++'
_BLOCK = rf'\{{((?:[^"{{}}\\]++|\\.|{_STRING})*+)\}}'
_END = rf"\s*+(?:{_BLOCK})?\s*+(?:!.*)?"
_AFTER_TEXT = r'([^"\[{!]*+)'

_HEADING = r"[ \t\ufeff]*+\[[ \t]*+(\w++)[ \t]*+\][ \t\r]*+(?:![^\n]*+)?(?=\n|\Z)"
_PLAIN_ID = r'(?=\nid: ([^\s!{"\\]++)\r?\n|)'
_FIRST_HEADING, _LATER_HEADING = re.compile(_HEADING + _PLAIN_ID), re.compile(rf"\n{_HEADING}{_PLAIN_ID}")
_TAG = re.compile(r"[^\s\"\[\]{}!]+")
_IDS = re.compile(rf"((?:{_WORD}\s*+)++){_END}")
_QUOTED = re.compile(rf'"({_INSIDE})"{_AFTER_TEXT}(?:\[((?:[^"\]\\]++|\\.|{_STRING})*+)\])?{_END}')
_LOOSELY_QUOTED = re.compile(rf'"(.*?)"(?=[\w\s]*+(?:\[|$)){_AFTER_TEXT}(?:\[([^{{]*)\])?{_END}')
_NAMED_VALUE = re.compile(rf'((?:{_WORD}\s*+)++)(?:"({_INSIDE})"((?:\s*+{_WORD})*+))?{_END}')
_XREF = re.compile(rf'((?:{_WORD}\s*+)++)(?:"({_INSIDE})")?{_END}')
_TEXT_END = re.compile(rf"\\.|(?<!\S)!.*|(?=\{{\s*+[^\s=\"{{}}]++\s*+=){_BLOCK}\s*+(?:!.*)?$")
_LISTED_XREF = re.compile(rf'((?:[^,"\\]++|\\.)++)(?:"({_INSIDE})")?[^,]*+')
_QUALIFIER = re.compile(rf'\s*+([^\s=,"]++)\s*+=\s*+(?:"({_INSIDE})"|((?:[^,\\]++|\\.)*+))\s*+,?\s*+')
# Each line below a heading. One whose text needs no unescaping is also split: before the text, the text, after it.
PLAIN_LINES = re.compile(
    r'\n((name: |comment: |creation_date: |xref: (?=[^\s"]++\r?$)|def: "|synonym: ")?+'
    r'(?:((?<=")[^"\\\n]++(?=")|(?<= )(?!\s)[^\\!{\r\n]++(?<!\s)(?=\r?$))([^\n]*+)|[^\n]*+))',
    re.M,
)
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "W": " "}


def stanzas(text: str) -> Iterator[Stanza]:
    kind, start, name = "", 0, None
    for heading in chain(filter(None, [_FIRST_HEADING.match(text)]), _LATER_HEADING.finditer(text)):
        end = heading.start() + heading[0].startswith("\n")
        yield Stanza(kind, start, end, name)
        kind, start, name = heading[1].capitalize(), end, heading[2]
    yield Stanza(kind, start, len(text), name)


def parse(line: str) -> Clause | None:
    """The clause on a line, or None for a blank line or a comment.

    >>> parse('synonym: "cor" EXACT [FMA:7088] ! Latin')
    Clause(tag='synonym', words=['EXACT'], text='cor', xrefs='FMA:7088', qualifiers=None)
    """
    tag, colon, value = line.partition(":")
    shape = _SHAPES.get(tag)
    if shape is None or not colon:
        tag = tag.lstrip("\ufeff").strip()
        if tag.startswith("!") or not (tag or colon):
            return None
        if not (colon and _TAG.fullmatch(tag)):
            raise Unreadable("not a `tag: value` line")
        tag = _standard(tag)
        shape = _SHAPES.get(tag, _rest_of_line)
    return shape(tag, value.strip())


def clause_on(line: str) -> Clause | None:
    """The line's clause, if it has one that can be read."""
    try:
        return parse(line)
    except Unreadable:
        return None


def split_xrefs(text: str) -> Iterator[tuple[str, str]]:
    """Each cross-reference in a list, with its description."""
    for name, description in _LISTED_XREF.findall(text):
        if name := name.strip():
            yield unescape(name), unescape(description)


def split_qualifiers(text: str) -> Iterator[tuple[str, str]]:
    position, end = 0, len(text.rstrip())
    while position < end:
        found = _QUALIFIER.match(text, position)
        if not found:
            raise Unreadable('the qualifiers are not of the form {name="value"}')
        yield unescape(found[1]), unescape(found[3].strip() if found[2] is None else found[2])
        position = found.end()


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text) if "\\" in text else text


def escape(text: str, special: str) -> str:
    """`text` for a place in a line where the characters in `special` have a meaning."""
    for character in "\\" + special:
        text = text.replace(character, "\\" + character)
    return text.replace("\n", "\\n")


@lru_cache(1 << 10)
def _standard(tag: str) -> str:
    """A tag in its usual spelling. One that is nearly a logical tag would silently become an annotation."""
    if known := _SPELLINGS.get(_folded(tag)):
        return known
    if near := get_close_matches(tag[:40].lower(), _LOGICAL_TAGS, 1, 0.9):
        raise Unreadable(f"the tag is unknown, and may be a slip for `{near[0]}`")
    return tag


def _folded(tag: str) -> str:
    return tag.lower().replace("-", "").replace("_", "")


def _words(text: str) -> list[str]:
    return [unescape(word) for word in re.findall(_WORD, text)] if "\\" in text else text.split()


def _ids(tag: str, value: str) -> Clause:
    plain = value.partition(" !")[0]
    if plain and not ("!" in plain or "{" in plain or "\\" in plain or '"' in plain):  # Nearly every line
        return Clause(tag, plain.split())
    found = _IDS.fullmatch(value)
    if not found:
        raise Unreadable(f"`{tag}` needs an id or a plain value")
    return Clause(tag, _words(found[1]), None, None, found[2])


def _quoted(tag: str, value: str) -> Clause:
    found = _QUOTED.fullmatch(value) or (value.count('"') < 100 and _LOOSELY_QUOTED.fullmatch(value))
    if found:
        return Clause(tag, found[2].split(), unescape(found[1]), found[3], found[4])
    if value.startswith("“") and "”" in value:  # As a word processor has them
        text, _, rest = value[1:].rpartition("”")
        return _quoted(tag, f'"{text}"{rest}')
    if value.startswith('"'):
        raise Unreadable("a quotation mark or a bracket is not closed")
    return _rest_of_line(tag, value)


def _old_synonym(tag: str, value: str) -> Clause:
    clause = _quoted("synonym", value)
    clause.words.insert(0, tags.OLD_SYNONYMS[tag])
    return clause


def _named_value(tag: str, value: str) -> Clause:
    found = _NAMED_VALUE.fullmatch(value)
    if not found:
        raise Unreadable(f"`{tag}` needs a name, then an id or a quoted value")
    if found[2] is None:
        return Clause(tag, _words(found[1]), None, None, found[4])
    return Clause(tag, _words(f"{found[1]} {found[3]}"), unescape(found[2]), None, found[4])


def _xref(tag: str, value: str) -> Clause:
    if value and not (" " in value or "!" in value or "{" in value or "\\" in value or '"' in value):
        return Clause(tag, [value])
    if found := _XREF.fullmatch(value):
        return Clause(tag, [unescape(found[1].rstrip())], found[2] and unescape(found[2]), None, found[3])
    clause = _rest_of_line(tag, value)
    if not clause.text or clause.text.count('"') % 2:
        raise Unreadable("the cross-reference is empty, or a quotation mark is not closed")
    return Clause(tag, [clause.text], None, None, clause.qualifiers)


def _rest_of_line(tag: str, value: str) -> Clause:
    """A clause whose value is free text. Braces without qualifiers, and a `!` that ends a word, are part of it."""
    if "!" in value or "{" in value:
        for end in _TEXT_END.finditer(value):
            if not end[0].startswith("\\"):
                return Clause(tag, [], unescape(value[: end.start()]).strip(), None, end[1])
    return Clause(tag, [], unescape(value).strip())


def _whole_line(tag: str, value: str) -> Clause:
    return Clause(tag, [], unescape(value))


_SHAPES = {
    **dict.fromkeys(("name", "namespace", "comment", "created_by", "creation_date"), _rest_of_line),
    **dict.fromkeys(("replaced_by", "consider", "import", "ontology", "format-version"), _rest_of_line),
    **dict.fromkeys(tags.IDS, _ids),
    **dict.fromkeys(tags.QUOTED, _quoted),
    **dict.fromkeys(tags.OLD_SYNONYMS, _old_synonym),
    **dict.fromkeys(tags.NAMED_VALUE, _named_value),
    "xref": _xref,
    "owl-axioms": _whole_line,
}
_SPELLINGS = {_folded(tag): tags.OLD_TAGS.get(tag, tag) for tag in (*_SHAPES, *tags.OLD_TAGS)}
_LOGICAL_TAGS = sorted(tags.IDS - {"id", "alt_id", "subset"})
