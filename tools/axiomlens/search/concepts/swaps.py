"""Pairs of words that stand in each other's place in an ontology's names.

Where two names of one concept differ in one word, those words are equivalent: "renal pelvis", "kidney pelvis".
Where the labels of two concepts do, they are in contrast: "left lung", "right lung".
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.ranking.ragged import Floats, Ints, Ragged, distinct

_REACH = 3  # Each word is paired with this many others that fill the same gap, which keeps the work linear.
_DOUBT = 2  # Cases that are assumed against a pair, so that one case says little.


class Swaps(NamedTuple):
    partners: Ragged  # Of each stem.
    strengths: Floats  # From 0 to 1, for each of `partners.values`.

    def table(self, stems: Ints, terms: Ints) -> Floats:
        """The strength of each of `stems`, which are sorted, with each of `terms`. A term may be -1."""
        found = self.partners.positions(terms.clip(0))
        table = np.zeros((len(stems) + 1, len(terms)), np.float32)
        partners = self.partners.values[found.values]
        rows = np.searchsorted(stems, partners)
        rows[np.append(stems, -1)[rows] != partners] = -1
        table[rows, found.owners] = self.strengths[found.values]
        return table[:-1] * (terms >= 0)


def equivalents(names: Ragged, concepts: Ints, codes: NDArray[np.uint64]) -> Swaps:
    """`names` has the stems of each name, and `concepts` its concept."""
    return _swaps(names, concepts, _gaps(names, codes) + concepts[names.owners].astype(np.uint64), len(codes))


def contrasts(labels: Ragged, codes: NDArray[np.uint64]) -> Swaps:
    labels = labels.where(labels.sizes[labels.owners] > 1)
    return _swaps(labels, np.arange(len(labels.sizes)), _gaps(labels, codes), len(codes))


def _gaps(names: Ragged, codes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """For each word of each name, a code for the name without it."""
    gaps: NDArray[np.uint64] = names.sum(codes[names.values])[names.owners] - codes[names.values]
    return gaps


def _swaps(names: Ragged, concepts: Ints, gaps: NDArray[np.uint64], size: int) -> Swaps:
    """A pair's strength is the share of the rarer word's concepts in which the two are swapped."""
    order = np.argsort(gaps, kind="stable")
    gaps, stems = gaps[order], names.values[order]
    owners, count = concepts[names.owners[order]], len(concepts)
    cases = []
    for step in range(1, _REACH + 1):
        places = np.flatnonzero((gaps[step:] == gaps[:-step]) & (stems[step:] != stems[:-step]))
        for one, other in ((places, places + step), (places + step, places)):
            cases.append((stems[one] * size + stems[other]) * count + owners[one])
    pairs, counts = np.unique(distinct(np.concatenate(cases)) // max(count, 1), return_counts=True)
    uses = np.bincount(distinct(stems * count + owners) // max(count, 1), minlength=size)
    one, other = np.divmod(pairs, size)
    strengths = counts / (np.minimum(uses[one], uses[other]) + _DOUBT)
    return Swaps(Ragged.sized(np.bincount(one, minlength=size), other), np.sqrt(strengths, dtype=np.float32))
