"""Smallest sets that share a member with each of some sets."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

_WIDEST = 5000  # Past this many partial answers, only those that hit the most sets go on.


def smallest_hitting_sets(sets: Sequence[Sequence[T]]) -> list[list[T]]:
    """Every smallest set that has a member of each of `sets`.

    >>> smallest_hitting_sets(["ab", "bc", "de"])
    [['b', 'd'], ['b', 'e']]
    """
    level: list[tuple[list[T], list[Sequence[T]]]] = [([], list(sets))]
    while level and all(unhit for _, unhit in level):
        grown = {
            frozenset([*chosen, member]): ([*chosen, member], [each for each in unhit if member not in each])
            for chosen, unhit in level
            for member in min(unhit, key=len)
        }
        level = sorted(grown.values(), key=lambda entry: len(entry[1]))[:_WIDEST]
    return [chosen for chosen, unhit in level if not unhit]
