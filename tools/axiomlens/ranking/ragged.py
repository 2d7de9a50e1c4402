"""Lists of integer lists in two flat arrays. A query slices dozens of these, where SciPy's checks would dominate."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]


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
        starts = self.bounds[rows]
        sizes = self.sizes_of(rows)
        if most is not None:
            sizes = np.minimum(sizes, most)
        bounds = np.zeros(len(rows) + 1, np.intp)
        np.cumsum(sizes, out=bounds[1:])
        return Ragged(bounds, self.values[np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], sizes)])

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

    def reduce(self, operation: np.ufunc, each: NDArray[Any]) -> NDArray[Any]:
        """Combine `each`, which has an entry for each value, by row. An empty row gives 0."""
        filled = self.bounds[1:] > self.bounds[:-1]
        result = np.zeros((len(filled), *each.shape[1:]), each.dtype)
        if len(each):
            result[filled] = operation.reduceat(each, self.bounds[:-1][filled])
        return result

    def sum(self, each: NDArray[Any]) -> NDArray[Any]:
        return self.reduce(np.add, each)

    def max(self, each: NDArray[Any]) -> NDArray[Any]:
        return self.reduce(np.maximum, each)

    def min(self, each: NDArray[Any]) -> NDArray[Any]:
        return self.reduce(np.minimum, each)

    def mean(self, each: Floats) -> Floats:
        means: Floats = self.sum(each) / np.maximum(self.sizes, 1)
        return means


def distinct(values: Ints) -> Ints:
    """`np.unique`, which hashes and is several times slower than a sort on large arrays."""
    values = np.sort(values)
    firsts: Ints = values[np.diff(values, prepend=-1) != 0]
    return firsts


def largest(scores: Floats, count: int) -> Ints:
    """The places of the highest scores, highest first."""
    places = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return places[np.lexsort((places, -scores[places]))]
