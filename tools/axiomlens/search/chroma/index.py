"""A pool's view of a collection, which may also hold the texts of other versions of the ontology."""

import math
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.runtime.progress import track
from axiomlens.search.chroma.collection import Collection
from axiomlens.search.segments import Keys, join
from axiomlens.search.vectors import Rows

T = TypeVar("T")

_SAMPLE = 50
_BATCH = 2000  # Chroma takes about 5,000 at most.
_SPARE = 20
_MOST_OVERFETCH = 4


class Backend(Protocol):
    def call(self, method: Callable[..., T], *arguments: Any) -> T:
        """Call a method of `Collection`, wherever that is."""
        ...


class VectorIndex:
    def __init__(self, backend: Backend, keys: Keys, vectors: Vectors) -> None:
        """Adds what the collection lacks. Nothing is ever removed, so that others can use it meanwhile."""
        self._backend = backend
        self._order = np.argsort(keys, kind="stable")
        self._keys = keys[self._order]
        distinct, rows = np.unique(keys, return_index=True)
        for start in track(range(0, len(distinct), _BATCH), "indexing in Chroma"):
            batch = distinct[start : start + _BATCH]
            new = ~np.isin(batch, backend.call(Collection.held, batch))
            if new.any():
                backend.call(Collection.add, batch[new], vectors[rows[start : start + _BATCH][new]])
        self.surplus = backend.call(Collection.count) / len(distinct)

    def near(self, queries: Vectors, n: int) -> list[Rows]:
        """For each query, in order, some rows among which its `n` nearest should be."""
        wanted = math.ceil(n * min(self.surplus, _MOST_OVERFETCH)) + _SPARE
        found = self._backend.call(Collection.near, queries, wanted)
        return [np.sort(self._order[join(self._keys, np.unique(keys))[0]]) for keys in found]

    def finds_its_own(self, vectors: Vectors) -> bool:
        """Whether a sample of the pool leads back to itself. A damaged index may answer without an error."""
        sample = vectors[:: len(vectors) // _SAMPLE + 1]
        pairs = zip(sample, self.near(sample, 1), strict=True)
        return sum((vectors[rows] @ own).max(initial=0) > 0.99 for own, rows in pairs) >= 0.9 * len(sample)
