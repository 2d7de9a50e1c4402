"""Few-row reads of sparse matrices, which cost a tenth of SciPy's indexing, and bags of terms."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Links: TypeAlias = "csr_array[np.float32, tuple[int, int]]"


class Entries(NamedTuple):
    """The stored entries of some rows, row by row."""

    owner: Ints  # Which of the rows asked for holds each entry.
    column: Ints
    position: Ints  # In the matrix's own arrays.
    rows: int

    def where(self, keep: NDArray[np.bool_]) -> "Entries":
        return Entries(self.owner[keep], self.column[keep], self.position[keep], self.rows)

    def sizes(self) -> Ints:
        return np.bincount(self.owner, minlength=self.rows)

    def sum(self, values: NDArray[Any]) -> Floats:
        return np.bincount(self.owner, values, self.rows).astype(np.float64)

    def mean(self, values: NDArray[Any], weights: Floats | None = None) -> Floats:
        """For each row; 0 for an empty one."""
        if weights is None:
            return self.sum(values) / np.maximum(self.sizes(), 1)
        return self.sum(values * weights) / np.maximum(self.sum(weights), 1e-12)

    def max(self, values: NDArray[Any]) -> Floats:
        """For each row, along the last axis; 0 for an empty one."""
        counts = self.sizes()
        best = np.zeros((*values.shape[:-1], self.rows), np.float32)
        if len(self.owner):
            starts = (np.cumsum(counts) - counts)[counts > 0]
            best[..., counts > 0] = np.maximum.reduceat(values, starts, axis=-1)
        return best


def entries(matrix: Links, rows: Ints) -> Entries:
    starts = matrix.indptr[rows]
    counts = matrix.indptr[rows + 1] - starts
    owner = np.repeat(np.arange(len(rows)), counts)
    position = np.arange(len(owner)) + (starts - np.cumsum(counts) + counts)[owner]
    return Entries(owner, matrix.indices[position], position, len(rows))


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
        columns: list[int] = []
        ends = [0]
        for bag in bags:
            columns += map(ids.__getitem__, dict.fromkeys(bag))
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

    def similarities(self, bag: Sequence[Hashable]) -> Floats:
        known = self.known(bag)
        if not len(known):
            return np.zeros(self.size, np.float32)
        weights = self.idf[known] ** 2
        length = np.sqrt(weights.sum() + (len(set(bag)) - len(known)) * self._idf(np.ones(1))[0] ** 2)
        shared = np.zeros(self.size, np.float32)
        for term, weight in zip(known.tolist(), (weights / length).tolist(), strict=True):
            shared[row(self.holders, term)] += weight
        cosines: Floats = shared / self._lengths
        return cosines

    def _idf(self, frequencies: NDArray[Any]) -> Floats:
        weights: Floats = np.log((self.size + 2) / (frequencies + 1)).astype(np.float32)
        return weights
