"""Few-row reads of sparse matrices, which cost a tenth of SciPy's indexing, and bags of terms."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Links: TypeAlias = "csr_array[np.float32, tuple[int, int]]"


class Entries:
    """The stored entries of some rows, row by row."""

    def __init__(self, column: Ints, position: Ints, sizes: Ints) -> None:
        self.column = column
        self.position = position  # In the matrix's own arrays.
        self.sizes = sizes  # Of each row.
        self._filled = np.flatnonzero(sizes)
        self._starts = (np.cumsum(sizes) - sizes)[self._filled]

    @cached_property
    def owner(self) -> Ints:
        """Which of the rows asked for holds each entry."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def where(self, keep: NDArray[np.bool_]) -> "Entries":
        if keep.all():
            return self
        return Entries(self.column[keep], self.position[keep], self._reduce(np.add, keep, np.int64))

    def sum(self, values: NDArray[Any]) -> Floats:
        return self._reduce(np.add, values, np.float32)

    def mean(self, values: NDArray[Any], weights: Floats | None = None) -> Floats:
        if weights is None:
            return self.sum(values) / np.maximum(self.sizes, 1)
        return self.sum(values * weights) / np.maximum(self.sum(weights), 1e-12)

    def max(self, values: NDArray[Any]) -> Floats:
        return self._reduce(np.maximum, values, np.float32)

    def _reduce(self, join: np.ufunc, values: NDArray[Any], kind: type[np.generic]) -> NDArray[Any]:
        """For each row, along the last axis; 0 for an empty one."""
        found = np.zeros((*values.shape[:-1], len(self.sizes)), kind)
        if len(self._starts):
            found[..., self._filled] = join.reduceat(values, self._starts, axis=-1, dtype=kind)
        return found


def entries(matrix: Links, rows: Ints) -> Entries:
    starts = matrix.indptr[rows]
    sizes = matrix.indptr[rows + 1] - starts
    position = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    position += np.arange(len(position))
    return Entries(matrix.indices.take(position).astype(np.intp), position, sizes)


def row(matrix: Links, index: int) -> Ints:
    return matrix.indices[matrix.indptr[index] : matrix.indptr[index + 1]]


def links(pairs: Sequence[tuple[int, int]], size: int) -> Links:
    sources, targets = np.array(pairs, np.int32).reshape(-1, 2).T
    return binary(csr_array((np.ones(len(sources), np.float32), (sources, targets)), (size, size)))


def binary(matrix: Links) -> Links:
    matrix.data[:] = 1
    return matrix


def top(values: Floats, count: int) -> Ints:
    """The positions of the `count` largest values, largest first."""
    # Selection is slow among many equal values, so a sample first sets a floor that most fall under.
    sample = values[:: max(1, len(values) // (50 * count))]
    floor = np.sort(sample)[-count] if len(sample) >= count else -np.inf
    above = np.flatnonzero(values > floor)
    if len(above) < count:
        above = np.concatenate([above, np.flatnonzero(values == floor)[:count]])
    return above[np.argsort(-values[above], kind="stable")[:count]]


class Bags:
    """A set of terms for each class, compared by their cosine with IDF weights."""

    def __init__(self, bags: Iterable[Iterable[Hashable]]) -> None:
        ids: dict[Hashable, int] = defaultdict(count().__next__)
        columns, ends = array("i"), array("i", [0])
        for bag in bags:
            columns.extend(map(ids.__getitem__, dict.fromkeys(bag)))
            ends.append(len(columns))
        self.ids = dict(ids)
        self.size = len(ends) - 1
        arrays = np.ones(len(columns), np.float32), np.array(columns, np.int32), np.array(ends, np.int32)
        self.terms: Links = csr_array(arrays, (self.size, len(ids) + 1))
        self.holders: Links = self.terms.T.tocsr()
        self.idf: Floats = self._idf(np.diff(self.holders.indptr))
        self._lengths = np.maximum(np.sqrt(self.terms @ self.idf**2), 1e-6).astype(np.float32)

    def known(self, bag: Iterable[Hashable]) -> Ints:
        return np.array([self.ids[term] for term in dict.fromkeys(bag) if term in self.ids], np.int64)

    def similarities(self, bag: Sequence[Hashable], out: Floats) -> None:
        """Fill `out` with the bag's cosine to each class's."""
        out[:] = 0
        known = self.known(bag)
        if not len(known):
            return
        weights = self.idf[known] ** 2
        length = np.sqrt(weights.sum() + (len(set(bag)) - len(known)) * self._idf(np.ones(1))[0] ** 2)
        for term, weight in zip(known.tolist(), (weights / length).astype(np.float32), strict=True):
            np.add.at(out, row(self.holders, term), weight)
        out /= self._lengths

    def _idf(self, frequencies: NDArray[Any]) -> Floats:
        weights: Floats = np.log((self.size + 2) / (frequencies + 1)).astype(np.float32)
        return weights
