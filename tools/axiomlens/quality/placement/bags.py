"""A set of terms for each class, compared by their cosine with IDF weights."""

from array import array
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from axiomlens.ranking.ragged import Floats, Ints, Ragged

Matrix: TypeAlias = "csr_array[np.float32, tuple[int, int]]"


class Bags:
    def __init__(self, bags: Iterable[Iterable[Hashable]]) -> None:
        hashes, ends = array("q"), array("i", [0])
        for bag in bags:
            hashes.extend(map(hash, dict.fromkeys(bag)))
            ends.append(len(hashes))
        # A term's id is its place here. The terms themselves would take ten times the memory.
        self._hashes, columns = np.unique(hashes, return_inverse=True)
        self.size = len(ends) - 1
        arrays = np.ones(len(columns), np.float32), columns.astype(np.int32), np.array(ends, np.int32)
        self.matrix: Matrix = csr_array(arrays, (self.size, len(self._hashes) + 1))
        self.terms = Ragged.of_matrix(self.matrix)  # Of each class.
        self.classes = Ragged.of_matrix(self.matrix.T.tocsr())  # Of each term.
        self.idf = self._idf(self.classes.sizes)
        self._lengths = np.maximum(np.sqrt(self.matrix @ self.idf**2), 1e-6).astype(np.float32)

    def known(self, bag: Iterable[Hashable]) -> Ints:
        """The ids of those terms that some class has."""
        hashes = np.fromiter(map(hash, dict.fromkeys(bag)), np.int64)
        places = self._hashes.searchsorted(hashes)
        return places[places < self._hashes.searchsorted(hashes, "right")]

    def similarities(self, bag: Sequence[Hashable], out: Floats) -> None:
        """Fill `out` with the bag's cosine to each class's."""
        out[:] = 0
        known = self.known(bag)
        if not len(known):
            return
        weights = self.idf[known] ** 2
        unknown = len(set(bag)) - len(known)
        length = np.sqrt(weights.sum() + unknown * self._idf(np.ones(1, np.intp))[0] ** 2)
        for term, weight in zip(known.tolist(), (weights / length).astype(np.float32), strict=True):
            np.add.at(out, self.classes.row(term), weight)
        out /= self._lengths

    def _idf(self, frequencies: Ints) -> Floats:
        weights: Floats = np.log((self.size + 2) / (frequencies + 1)).astype(np.float32)
        return weights
