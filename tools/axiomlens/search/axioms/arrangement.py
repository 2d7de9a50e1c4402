"""From concepts to axioms: each next axiom is the one that tells most about what is least shown so far."""

from typing import NamedTuple

import numpy as np

from axiomlens.ranking.top import largest
from axiomlens.search.axioms.preference import preferences
from axiomlens.search.axioms.topics import Topics
from axiomlens.search.concepts.index import Index

# A described concept's n-th axiom is worth n ** -patience of its first. Among several topics, it falls faster.
_PATIENCE_FOR_ONE, _PATIENCE_FOR_SEVERAL = 0.05, 0.5
_REPEAT = 0.15  # The same for a concept that is only mentioned: each axiom is worth this much of the last.
_CROWDING = 0.45  # Of two equally likely concepts, the one with fewer axioms is told in full sooner.
_MOST_CONCEPTS = 60


class Pick(NamedTuple):
    axiom: int
    worth: float
    concepts: list[int]  # Those that it was picked for, the weightiest first.


def arrange(index: Index, topics: Topics, count: int) -> list[Pick]:
    graph = index.graph
    concepts = np.array(list(topics.described.keys() | topics.mentioned.keys()), np.intp)
    described, mentioned = (
        np.array([chosen[c].chance if c in chosen else 0.0 for c in concepts.tolist()])
        for chosen in (topics.described, topics.mentioned)
    )
    kept = largest(described + mentioned, max(_MOST_CONCEPTS, count))
    concepts, described, mentioned = concepts[kept], described[kept], mentioned[kept]
    occurrences = graph.occurrences.take(concepts)
    if not len(occurrences.values):
        return []
    crowding = occurrences.sizes.clip(1, 32) ** -_CROWDING
    if described.any():
        described *= crowding * described.max() / (described * crowding).max()
    owners = occurrences.owners
    preference = preferences(index, topics, occurrences.values)
    preference /= occurrences.max(preference)[owners]

    # A hub has thousands of axioms, of which no more than `count` can be picked for its sake.
    order = np.lexsort((-preference, owners))[occurrences.places < count]
    owners, preference, rows = owners[order], preference[order], occurrences.values[order]
    axioms, places = np.unique(graph.occurs_in[rows], return_inverse=True)
    preference *= 1 - 1e-9 * places  # Ties go to the file's order.
    shown, open_ = np.zeros(len(concepts)), np.ones(len(axioms))
    patience = _PATIENCE_FOR_ONE if topics.single > 0.5 else _PATIENCE_FOR_SEVERAL
    picks = []
    for _ in range(min(count, len(axioms))):
        worth = (described * (1 + shown) ** -patience + mentioned * _REPEAT**shown + 1e-12)[
            owners
        ] * preference
        totals = np.bincount(places, worth) * open_
        best = int(totals.argmax())
        own = np.flatnonzero(places == best)
        own = own[np.argsort(-worth[own], kind="stable")]
        open_[best] = 0
        shown[owners[own]] += 1
        reasons = own[worth[own] >= 0.25 * worth[own[0]]]
        picks.append(Pick(int(axioms[best]), float(totals[best]), concepts[owners[reasons]].tolist()))
    return picks
