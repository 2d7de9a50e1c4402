"""Tables of named features, with a row for each candidate."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from axiomlens.ranking.ragged import Floats, Ints

Feature = tuple[str, ArrayLike]  # A name, with a value for each candidate or one value for all.


class Features(NamedTuple):
    """
    >>> table = Features.of([("length", [3, 5]), ("bias", 1)], rows=2)
    >>> table.select(["bias", "length"]).tolist()
    [[1.0, 3.0], [1.0, 5.0]]
    """

    names: list[str]
    values: Floats

    @classmethod
    def of(cls, features: Iterable[Feature], rows: int) -> "Features":
        columns = list(features)
        values = np.empty((len(columns), rows), np.float32)
        for place, (_, column) in enumerate(columns):
            values[place] = column
        return cls([name for name, _ in columns], values.T)

    def joined(self, rows: Ints, more: Iterable[Feature]) -> "Features":
        """These rows, with more features of them."""
        other = Features.of(more, len(rows))
        return Features(self.names + other.names, np.hstack([self.values[rows], other.values]))

    def select(self, names: Sequence[str]) -> Floats:
        """These columns. An unknown name raises `KeyError`."""
        if names == self.names:
            return self.values
        places = {name: place for place, name in enumerate(self.names)}
        return self.values[:, [places[name] for name in names]]
