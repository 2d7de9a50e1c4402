"""Shortening the lists and texts that go into a message."""

from collections.abc import Iterable


def clipped(text: str, length: int = 200) -> str:
    """The text in at most `length` characters.

    >>> clipped("abcde", 4), clipped("abcd", 4)
    ('abc…', 'abcd')
    """
    return text if len(text) <= length else text[: length - 1] + "…"


def first_of_many(texts: Iterable[str], most: int, total: int = 0) -> str:
    """The first texts, and how many more there are of them, or of `total`.

    >>> first_of_many("abcde", 2), first_of_many("ab", 2)
    ('a, b and 3 more', 'a, b')
    """
    listed = list(texts)
    more = (total or len(listed)) - most
    return ", ".join(listed[:most]) + (f" and {more} more" if more > 0 else "")
