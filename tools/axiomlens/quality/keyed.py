"""Finding entities by a key of their names, in little memory."""

from collections.abc import Iterable
from typing import Generic, TypeVar

import numpy as np

from axiomlens.runtime.lazy import gc_paused

T = TypeVar("T")


class Keyed(Generic[T]):
    """A multimap that keeps only its keys' hashes. A dict of a million names would take hundreds of megabytes.

    >>> Keyed([("a", 1), ("b", 2), ("a", 3)]).get("a")
    [1, 3]
    """

    def __init__(self, pairs: Iterable[tuple[str, T]]) -> None:
        with gc_paused():
            table = np.fromiter(((hash(key), value) for key, value in pairs), "i8, O")
        order = table["f0"].argsort(kind="stable")
        self._hashes, self._values = table["f0"][order], table["f1"][order]

    def get(self, key: str) -> list[T]:
        start, end = self._hashes.searchsorted([hash(key), hash(key) + 1])
        return list(self._values[start:end])
