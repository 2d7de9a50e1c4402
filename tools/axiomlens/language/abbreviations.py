"""Abbreviations that a text defines, by the rule of Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator, Sequence

from axiomlens.language.english import PREPOSITIONS

_LONGEST = 8  # Words.
_TOKEN = re.compile(r"[^\W_]+(?:[-'’/][^\W_]+)*|\S")


def abbreviations(text: str) -> dict[str, str]:
    """The text's abbreviations, in the singular and the plural, each with the words that it first stands for.

    >>> abbreviations("We cut the dorsal root ganglia (DRGs) in two (Fig).")
    {'DRG': 'dorsal root ganglia', 'DRGs': 'dorsal root ganglia'}
    """
    tokens = _TOKEN.findall(text) if "(" in text else []
    found: dict[str, str] = {}
    for short, start, end in definitions(tokens):
        for form in with_plural(short):
            found.setdefault(form, " ".join(tokens[start:end]))
    return found


def with_plural(short: str) -> tuple[str, str]:
    """A short form in the singular and in the plural."""
    singular = short.removesuffix("s")
    return singular, singular + "s"


def definitions(tokens: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Each short form with the span of its long one, from `long form (LF)` or `LF (long form)`."""
    for opening in (place for place, token in enumerate(tokens) if token == "(" and place):
        end = opening + 1
        while end < min(len(tokens), opening + 1 + _LONGEST) and tokens[end][0].isalnum():
            end += 1
        if end == len(tokens) or tokens[end] not in (")", ";", ","):
            continue
        if end == opening + 2 and (start := _long_form(tokens[opening + 1], tokens, opening)) is not None:
            yield tokens[opening + 1], start, _end_of_letters(tokens[opening + 1], tokens, opening)
        elif (
            not tokens[opening - 1].istitle() and _long_form(tokens[opening - 1], tokens, end) == opening + 1
        ):
            yield tokens[opening - 1], opening + 1, end


def _letters(short: str) -> list[str]:
    return [letter for letter in short.removesuffix("s").lower() if letter.isalnum()]


def _end_of_letters(short: str, tokens: Sequence[str], end: int) -> int:
    """Where a long form ends. In "proteolipid protein gene (PLP)" the last word is not part of it."""
    return end if _letters(short)[-1] in tokens[end - 1].lower() else end - 1


def _long_form(short: str, tokens: Sequence[str], end: int) -> int | None:
    """Where a long form starts: at the fewest words before `end` that hold the short form's letters."""
    if not 2 <= len(short) <= 10 or short == short.lower() or not short[0].isalnum():
        return None
    if end == 0 or tokens[end - 1] in PREPOSITIONS:  # A pointer to a figure's panels: "the skin of (A-C)".
        return None
    letters = _letters(short)
    for start in range(end - 1, max(-1, end - 1 - min(2 * len(letters), _LONGEST)), -1):
        if not tokens[start][0].isalnum() or tokens[start] == short:
            return None
        long = " ".join(tokens[start:end]).lower()
        rest = iter(long[1:])
        if (
            long[0] == letters[0]
            and len(long) > len(short) + 2
            and all(letter in rest for letter in letters[1:])
        ):
            return start
    return None
