"""Small operations on collections that the standard library lacks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


class Interned(dict[K, T]):
    """Makes each value once, so that a name used a million times is one object and costs one lookup."""

    def __init__(self, make: Callable[[K], T]) -> None:
        self.make = make

    def __missing__(self, key: K) -> T:
        value = self[key] = self.make(key)
        return value


def reach(start: Iterable[T], step: Callable[[T], Iterable[T]]) -> Set[T]:
    """The start and all that any number of steps lead to, nearest first."""
    found = dict.fromkeys(start)
    pending = list(found)
    for item in pending:
        for other in step(item):
            if other not in found:
                found[other] = None
                pending.append(other)
    return found.keys()


def multimap(pairs: Iterable[tuple[K, T]]) -> defaultdict[K, list[T]]:
    """The values of each key, in order.

    >>> dict(multimap([("a", 1), ("b", 2), ("a", 3)]))
    {'a': [1, 3], 'b': [2]}
    """
    found = defaultdict(list)
    for key, value in pairs:
        found[key].append(value)
    return found


def group_by(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    """The items that have each key, in order. Unlike for `itertools.groupby`, they need not be sorted."""
    found = defaultdict(list)
    for item in items:
        found[key(item)].append(item)
    return found


def commonest(items: Iterable[T], default: K) -> T | K:
    return next((item for item, _ in Counter(items).most_common(1)), default)


def is_majority(votes: Iterable[object]) -> bool:
    """Whether more than half of the votes are true."""
    counts = Counter(map(bool, votes))
    return counts[True] > counts[False]


def spaced_sample(items: Sequence[T], most: int) -> list[T]:
    """At most `most` of the items, evenly spaced from the first."""
    return list(items[:: len(items) // most + 1])
