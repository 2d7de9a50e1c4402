"""A pool's view of a collection, which may also hold the texts of other versions of the ontology."""

import math
from typing import Any, Protocol

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.runtime.progress import track
from axiomlens.search.segments import Keys, join
from axiomlens.search.vectors import Rows

_BATCH = 2000  # Chroma takes about 5,000 at most.
_SPARE = 20
_MOST_OVERFETCH = 4


class Backend(Protocol):
    def call(self, method: str, *arguments: Any) -> Any:
        """Call a method of `Collection`."""
        ...


class Index:
    def __init__(self, backend: Backend, keys: Keys, vectors: Vectors) -> None:
        """Adds what the collection lacks. Nothing is ever removed, so that others can use it meanwhile."""
        self._backend = backend
        self._order = np.argsort(keys, kind="stable")
        self._keys = keys[self._order]
        distinct, rows = np.unique(keys, return_index=True)
        for start in track(range(0, len(distinct), _BATCH), "indexing in Chroma"):
            batch = distinct[start : start + _BATCH]
            new = ~np.isin(batch, np.frombuffer(backend.call("held", batch.tobytes()), keys.dtype))
            if new.any():
                backend.call(
                    "add", batch[new].tobytes(), vectors[rows[start : start + _BATCH][new]].tobytes()
                )
        self.surplus: float = backend.call("count") / len(distinct)

    def near(self, queries: Vectors, n: int) -> list[Rows]:
        """For each query, in order, some rows among which its `n` nearest should be."""
        wanted = math.ceil(n * min(self.surplus, _MOST_OVERFETCH)) + _SPARE
        answers = self._backend.call(
            "near", [query.astype(np.float32).tobytes() for query in queries], wanted
        )
        found = (np.unique(np.frombuffer(answer, self._keys.dtype)) for answer in answers)
        return [
            np.sort(self._order[join(self._keys, keys)[0]]) if len(keys) else self._order[:0]
            for keys in found
        ]
