"""The paper's metrics, in which a query has several right answers."""

from collections.abc import Sequence, Set

from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature

DEPTH = 200  # How far a ranking is read.
_TOP = 10


def axiom_scores(ranking: Sequence[m.Node], gold: Set[m.Node]) -> dict[str, float]:
    """MRR is the mean of 1/rank over all the gold axioms, so even a perfect ranking scores only `ceiling`."""
    ranks = [rank for rank, axiom in enumerate(ranking[:DEPTH], 1) if axiom in gold]
    return {
        **{f"mHits@{k}": sum(rank <= k for rank in ranks) / min(k, len(gold)) for k in (1, 5, 10)},
        "MRR": sum(1 / rank for rank in ranks) / len(gold),
        "ceiling": sum(1 / rank for rank in range(1, len(gold) + 1)) / len(gold),
    }


def concept_scores(ranking: Sequence[m.Node], gold: Set[m.Node]) -> dict[str, float]:
    """A concept is reached if it occurs in one of the top ten axioms."""
    reached = {entity for axiom in ranking[:_TOP] for entity in signature(axiom)} & gold
    return {"reached": len(reached), "marked": len(gold)}
