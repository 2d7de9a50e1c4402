"""Fitting the two cut-offs to ACTER, and what each kind of evidence adds there."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.corpus.documents import read_corpus
from axiomlens.corpus.terms import scoring
from axiomlens.corpus.terms.extraction import candidates_of
from axiomlens_evals.terms.gold import Gold, comparable

_CUTS = np.arange(-50, 11) / 10
_NO_CUT = {"phrase": 0.0, "word": 0.0}


class Fit(NamedTuple):
    name: str
    cut_offs: dict[str, float]
    f1: list[float]  # Of each domain, with the cut-offs that suit all best.
    held_out: list[float]  # Of each domain, with the cut-offs that suit the others best.


class _Domain:
    def __init__(self, gold: Gold) -> None:
        candidates = candidates_of(read_corpus(gold.texts), 1)
        forms = [set(map(comparable, candidates.forms[a:b])) for a, b in pairwise(candidates.starts)]
        self.evidence = scoring.evidence(candidates)
        self._hits_and_forms = np.array([(len(each & gold.terms), len(each)) for each in forms], float)
        self._terms = len(gold.terms)

    def f1(self, weights: scoring.Weights) -> NDArray[np.float64]:
        """For each cut-off of phrases, and each of words."""
        above = scoring.margins(self.evidence, weights, _NO_CUT) > _CUTS[:, None]
        phrases, words = (
            (above & (self.evidence["is_word"] == kind)) @ self._hits_and_forms for kind in (0, 1)
        )
        both = phrases[:, None] + words[None]
        scores: NDArray[np.float64] = 2 * both[..., 0] / (both[..., 1] + self._terms)
        return scores


def ablate(golds: Sequence[Gold]) -> Iterator[Fit]:
    """All the evidence, then without each kind, then frequency alone. The other weights stay as they are."""
    domains, shipped = list(map(_Domain, golds)), scoring.shipped_weights()
    kinds = [name for name in shipped["phrase"] if name != "constant"]
    variants = {"all evidence": [], **{f"without {name}": [name] for name in kinds}}
    variants["frequency alone"] = [name for name in kinds if name != "frequency"]
    for name, dropped in variants.items():
        weights = {kind: {k: w for k, w in own.items() if k not in dropped} for kind, own in shipped.items()}
        grids = np.array([domain.f1(weights) for domain in domains])
        total = grids.sum(axis=0)
        phrase, word = divmod(int(total.argmax()), len(_CUTS))
        held_out = [float(grid.flat[(total - grid).argmax()]) for grid in grids]
        cut_offs = {"phrase": float(_CUTS[phrase]), "word": float(_CUTS[word])}
        yield Fit(name, cut_offs, grids[:, phrase, word].tolist(), held_out)
