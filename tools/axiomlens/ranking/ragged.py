"""Lists of integer lists in two flat arrays. A query slices dozens of these, where SciPy's checks would dominate."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]


class SparseRows(Protocol):
    """A SciPy matrix in CSR form."""

    indptr: NDArray[Any]
    indices: NDArray[Any]


class Ragged(NamedTuple):
    """Row `i` is `values[bounds[i]:bounds[i + 1]]`.

    >>> lists = Ragged.grouped([2, 0, 2], [7, 8, 9], rows=3)
    >>> lists.row(2).tolist(), lists.sum(lists.values).tolist()
    ([7, 9], [8, 0, 16])
    """

    bounds: Ints
    values: Ints

    @classmethod
    def sized(cls, sizes: ArrayLike, values: ArrayLike) -> "Ragged":
        bounds = np.concatenate([[0], np.cumsum(np.asarray(sizes, np.intp))])
        return cls(bounds, np.asarray(values, np.intp))

    @classmethod
    def grouped(cls, keys: ArrayLike, values: ArrayLike, rows: int) -> "Ragged":
        """Each value in the row of its key, in the order given."""
        keys = np.asarray(keys, np.intp)
        order = np.argsort(keys, kind="stable")
        return cls.sized(np.bincount(keys, minlength=rows), np.asarray(values, np.intp)[order])

    @classmethod
    def of_matrix(cls, matrix: SparseRows) -> "Ragged":
        """The columns of each row's stored entries. Nothing is copied."""
        return cls(matrix.indptr, matrix.indices)

    @property
    def sizes(self) -> Ints:
        return self.bounds[1:] - self.bounds[:-1]

    @property
    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self.bounds) - 1), self.sizes)

    @property
    def places(self) -> Ints:
        """The place of each value in its row."""
        return np.arange(len(self.values)) - np.repeat(self.bounds[:-1], self.sizes)

    def sizes_of(self, rows: Ints) -> Ints:
        return self.bounds[rows + 1] - self.bounds[rows]

    def row(self, index: int) -> Ints:
        return self.values[self.bounds[index] : self.bounds[index + 1]]

    def take(self, rows: Ints, most: int | None = None) -> "Ragged":
        """These rows, each cut to `most` values."""
        bounds, positions = self.positions(rows, most)
        return Ragged(bounds, self.values[positions])

    def positions(self, rows: Ints, most: int | None = None) -> "Ragged":
        """As `take`, but with each value's place in `values`, which is also its place in a matrix's `data`."""
        starts = self.bounds[rows]
        sizes = self.sizes_of(rows)
        if most is not None:
            sizes = np.minimum(sizes, most)
        bounds = np.zeros(len(rows) + 1, np.intp)
        np.cumsum(sizes, out=bounds[1:])
        return Ragged(bounds, np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], sizes))

    def then(self, other: "Ragged", most: int | None = None) -> "Ragged":
        """Each value replaced by its row in `other`."""
        inner = other.take(self.values, most)
        return Ragged(inner.bounds[self.bounds], inner.values)

    def where(self, kept: NDArray[np.bool_]) -> "Ragged":
        return Ragged(np.concatenate([[0], np.cumsum(kept)])[self.bounds], self.values[kept])

    def inverse(self, rows: int) -> "Ragged":
        """For each value, the rows that hold it, each once and in order."""
        width = len(self.bounds)
        keys, owners = np.divmod(distinct(self.values * width + self.owners), width)
        return Ragged.sized(np.bincount(keys, minlength=rows), owners)

    def reduce(self, operation: np.ufunc, each: NDArray[Any], axis: int = 0) -> NDArray[Any]:
        """Combine `each`, which has an entry along `axis` for each value, by row. An empty row gives 0."""
        if each.dtype == bool:
            each = each.astype(np.float32)
        starts = self.bounds[:-1]
        filled = self.bounds[1:] > starts
        if filled.all() and len(starts):
            return operation.reduceat(each, starts, axis)
        each = each.swapaxes(0, axis)
        result = np.zeros((len(filled), *each.shape[1:]), each.dtype)
        if len(each):
            result[filled] = operation.reduceat(each, starts[filled])
        return result.swapaxes(0, axis)

    def sum(self, each: NDArray[Any], axis: int = 0) -> NDArray[Any]:
        return self.reduce(np.add, each, axis)

    def max(self, each: NDArray[Any], axis: int = 0) -> NDArray[Any]:
        return self.reduce(np.maximum, each, axis)

    def min(self, each: NDArray[Any], axis: int = 0) -> NDArray[Any]:
        return self.reduce(np.minimum, each, axis)

    def mean(self, each: NDArray[Any], weights: Floats | None = None) -> Floats:
        """Along the last axis of `each`."""
        totals = self.sizes if weights is None else self.sum(weights)
        means: Floats = self.sum(each if weights is None else each * weights, -1) / np.maximum(totals, 1e-12)
        return means


def distinct(values: Ints) -> Ints:
    """`np.unique`, which hashes and is several times slower than a sort on large arrays."""
    values = np.sort(values)
    firsts: Ints = values[np.diff(values, prepend=-1) != 0]
    return firsts
