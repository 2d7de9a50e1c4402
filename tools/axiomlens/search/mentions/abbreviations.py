"""Abbreviations that a text defines, by the method of Schwartz and Hearst (PSB 2003)."""

import re

_DEFINED = re.compile(r"\s\(([^\W_][\w-]{1,9})[);,]")
_CLAUSE_END = re.compile(r"[.;:()\n]\s")


def abbreviations(text: str) -> dict[str, str]:
    """The text's abbreviations, in the singular and the plural, each with the words that it first stands for.

    >>> abbreviations("We cut the dorsal root ganglia (DRGs) in two (Fig).")
    {'DRGs': 'dorsal root ganglia', 'DRG': 'dorsal root ganglia'}
    """
    found: dict[str, str] = {}
    for defined in _DEFINED.finditer(text):
        short, singular = defined[1], re.sub(r"(?<=[A-Z])s$", "", defined[1])
        before = _CLAUSE_END.split(text[max(0, defined.start() - 200) : defined.start()])[-1].split()
        nearby = " ".join(before[-min(len(short) + 5, 2 * len(short)) :])
        if short != short.lower() and (long := _long_form(singular, nearby)):
            for each in (short, singular, singular + "s")[: 3 - (short != singular)]:
                found.setdefault(each, long)
    return found


def _long_form(short: str, before: str) -> str:
    """The shortest end of `before` that has the letters in order, with the first at the start of a word."""
    first, *others = filter(str.isalnum, short.lower())
    for word in reversed([*re.finditer(rf"\b{first}", before, re.IGNORECASE)]):
        rest = iter(before[word.end() :].lower())
        if all(letter in rest for letter in others) and len(before) - word.start() > len(short) + 1:
            return before[word.start() :]
    return ""
