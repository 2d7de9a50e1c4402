"""Boosted decision trees as plain arrays."""

from typing import NamedTuple

import numpy as np

from axiomlens.ranking.ragged import Floats, Ints


class Forest(NamedTuple):
    """Arrays over the nodes of all the trees. A leaf is its own child on both sides."""

    roots: Ints
    column: Ints
    threshold: Floats
    children: Ints  # Two for each node: for values up to its threshold, and above it.
    value: Floats

    def predict(self, table: Floats) -> Floats:
        rows, nodes = np.arange(len(table))[:, None], np.tile(self.roots, (len(table), 1))
        while True:
            is_above = table[rows, self.column[nodes]] > self.threshold[nodes]
            below = self.children[nodes, is_above.astype(np.intp)]
            if np.array_equal(below, nodes):
                sums: Floats = self.value[nodes].sum(axis=1)
                return sums
            nodes = below


def with_shortfalls(values: Floats) -> Floats:
    """Each candidate's features, then how far each is below the best candidate's, which no tree can work out."""
    return np.concatenate([values, values - values.max(axis=-2, keepdims=True)], axis=-1)
