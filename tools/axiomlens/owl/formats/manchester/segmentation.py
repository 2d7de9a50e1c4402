"""From an axiom as someone typed it to strict Manchester text.

Labels come without quotes, and may hold keywords ("head and neck cancer"), so a text can divide into names
and keywords in several ways. Each way is a `Segmentation`.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Container, Iterator
from itertools import accumulate
from typing import NamedTuple

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.lexical import STRING
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.expressions import IRI, SUFFIX
from axiomlens.owl.model.canonical import quoted

_KEYWORDS = {
    **{word.removesuffix(":").lower(): word for word in (*k.FRAMES, *k.ALONE, *k.SECTIONS)},
    **{word.lower(): word for word in (*k.OPERATORS, *m.CHARACTERISTICS)},
    "type": "Types:",
    "instanceof": "Types:",
    "isa": "SubClassOf:",
    "is_a": "SubClassOf:",
    "⊑": "SubClassOf:",
    "≡": "EquivalentTo:",
    "⊓": "and",
    "⊔": "or",
}
_ORDINARY_WORDS = set("type types domain range class individual rule facts characteristics o".split())
_ORDINARY_WORDS |= {word.lower() for word in m.CHARACTERISTICS}

_AFTER_NAME = r"(?![^\s,()\[\]{}])"  # Any other quote mark is an apostrophe.
_INSIDE = r"(?:\\.|[^\\])*?"
_TOKEN = re.compile(
    rf"(?P<fixed>->|\??{IRI}|[<>]=?|[()\[\]{{}},^])"
    rf"|(?P<string>{STRING}{SUFFIX})"
    rf"|(?P<curly>“[^”]*+”)"
    rf"|(?P<quoted>(?:'{_INSIDE}'|[‘’]{_INSIDE}['’]|`{_INSIDE}`){_AFTER_NAME})"
    r"|(?P<unclosed>[\"“'‘’`])"
    r"|(?P<word>[^\s()\[\]{},<>]+)",
    re.S,
)
_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t"}
_PLAIN_WORD = re.compile(r"[\w?:+.-][^\"^@]*")
_LONGEST_NAME = 16  # The most tokens that a name without quotes may have.
_MOST_STEPS = 2000
USE_QUOTES = "Put each name of several words in single quotes."


class TypedToken(NamedTuple):
    """A keyword, mark or name that was typed at `start:end`. `text` is its strict Manchester form."""

    text: str
    start: int
    end: int
    is_name: bool = False


class Segmentation:
    """One way to divide a typed text into keywords and names."""

    def __init__(self, tokens: list[TypedToken]) -> None:
        self.tokens = tokens
        self.text = " ".join(token.text for token in tokens)

    def at(self, position: int) -> TypedToken:
        """The token that holds a position of `text`."""
        starts = list(accumulate((len(token.text) + 1 for token in self.tokens[:-1]), initial=0))
        return self.tokens[bisect_right(starts, position) - 1]


def keyword_for(word: str) -> str | None:
    return _KEYWORDS.get(word.removesuffix(":").lower())


def single_quoted(label: str) -> str:
    return "'" + label.replace("\\", "\\\\").replace("'", "\\'") + "'"


def unquoted(name: str) -> str:
    return re.sub(r"\\(['\"\\])", r"\1", name[1:-1]) if name.startswith(("'", '"')) else name


class TypedText:
    """A typed text and its segmentations. `kinds` tells what kinds of entity a name is known to be."""

    def __init__(
        self, text: str, prefixes: Container[str], kinds: Callable[[str], Collection[type[m.Entity]]]
    ) -> None:
        self.text = text
        self.kinds = kinds
        self.tokens = list(_tokens(text, prefixes))

    def strict(self) -> Segmentation:
        """The segmentation in which every keyword is one, and every name is one token."""
        return Segmentation(self.tokens)

    def likeliest(self) -> Segmentation:
        """The longest name at each place, known or not. It gives the most helpful error."""
        has_keyword = any(each.text in k.HEADINGS and not self._is_ordinary(each) for each in self.tokens)

        def is_word(token: TypedToken) -> bool:
            bare = token.is_name and self.text[token.start].isalnum()
            return bare or (has_keyword and self._is_ordinary(token))

        chosen: list[TypedToken] = []
        first = 0
        while first < len(self.tokens):
            after, token = self._choices(first)[-1]
            last = first
            while last < len(self.tokens) and is_word(self.tokens[last]):
                last += 1
            if last > after and not self._lacks_quantifier(token, self._name(after, last)):
                after, token = last, self._name(first, last)
            chosen.append(token)
            first = after
        return Segmentation(chosen)

    def segmentations(self) -> Iterator[Segmentation]:
        """Every division into keywords, single words and known names."""
        choices = [self._choices(first) for first in range(len(self.tokens))]
        pending: list[tuple[int, list[TypedToken]]] = [(0, [])]
        for _ in range(_MOST_STEPS):
            if not pending:
                return
            first, chosen = pending.pop()
            if first == len(self.tokens):
                yield Segmentation(chosen)
                continue
            for after, token in choices[first]:
                if not chosen or self._may_follow(chosen[-1], token):
                    pending.append((after, [*chosen, token]))
        raise ParseError(f"this divides into names in too many ways. {USE_QUOTES}")

    def _choices(self, first: int) -> list[tuple[int, TypedToken]]:
        """What may start at a token, each with the index after it, shortest first."""
        token = self.tokens[first]
        choices = [(first + 1, token)]
        for after in range(first + 1 + token.is_name, min(first + _LONGEST_NAME, len(self.tokens)) + 1):
            name = self._name(first, after)
            words = self.text[name.start : name.end]
            if after == first + 2 and (keyword := keyword_for("".join(words.split()))):  # "subclass of"
                choices.append((after, TypedToken(keyword, name.start, name.end)))
            if self.kinds(name.text):
                choices.append((after, name))
        return choices

    def _name(self, first: int, after: int) -> TypedToken:
        start, end = self.tokens[first].start, self.tokens[after - 1].end
        return TypedToken(single_quoted(" ".join(self.text[start:end].split())), start, end, True)

    def _may_follow(self, before: TypedToken, token: TypedToken) -> bool:
        """Whether one token can follow another. Two names meet only in a facet, or where one is a property."""
        if not (before.is_name and token.is_name) or before.text in k.FACETS:
            return True
        return self._is_property(before) or self._is_property(token)

    def _lacks_quantifier(self, first: TypedToken, second: TypedToken) -> bool:
        """Whether a property stands right before a known name, as in "part of ocean"."""
        return self._is_property(first) and bool(self.kinds(second.text))

    def _is_property(self, token: TypedToken) -> bool:
        return any(kind in m.PROPERTY_KINDS for kind in self.kinds(token.text))

    def _is_ordinary(self, token: TypedToken) -> bool:
        return self.text[token.start : token.end] in _ORDINARY_WORDS


def _tokens(text: str, prefixes: Container[str]) -> Iterator[TypedToken]:
    position = 0
    while found := _TOKEN.search(text, position):
        token, (start, position) = found[0], found.span()
        if found.lastgroup == "unclosed":
            raise ParseError(f"the quote that opens at character {start + 1} is never closed")
        if found.lastgroup == "fixed":
            yield TypedToken(token, start, position, token[0] == "<" and token[-1] == ">")
        elif found.lastgroup == "string":
            yield TypedToken(
                re.sub(r"\\.", lambda pair: _ESCAPES.get(pair[0], pair[0]), token), start, position
            )
        elif found.lastgroup == "curly":
            yield TypedToken(quoted(token[1:-1]), start, position)
        elif found.lastgroup == "quoted":
            yield TypedToken(single_quoted(unquoted(f"'{token[1:-1]}'")), start, position, True)
        elif keyword := keyword_for(token):
            yield TypedToken(keyword, start, position)
        elif (head := token.partition(":")[0]) not in prefixes and keyword_for(head) in k.HEADINGS:
            position = start + len(head) + 1  # No space after the colon.
            yield TypedToken(_KEYWORDS[head.lower()], start, position)
        else:
            plain = _PLAIN_WORD.fullmatch(token) and token not in k.HEADINGS
            yield TypedToken(
                token if plain else single_quoted(token), start, position, not k.bare_literal(token)
            )
