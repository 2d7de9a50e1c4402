"""A long text is searched sentence by sentence, and the results are shared out among its topics."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.search.text import fits, sentences

_REPEAT = 0.75  # A score shrinks by this factor for each earlier result for its sentence, or on its subject.


class RankedRows(NamedTuple):
    """Places in a list of axioms, best first."""

    rows: NDArray[np.intp]
    scores: NDArray[np.floating[Any]]


def chunks_of(text: str) -> list[str]:
    """The text itself if it fits the encoder's window, and otherwise its sentences."""
    return [text] if fits(text) else list(dict.fromkeys(sentences(text)))


def diversified(
    rankings: Sequence[RankedRows], axioms: Sequence[m.LogicalAxiom], k: int
) -> Iterator[tuple[int, int, float]]:
    """The best `k` as (chunk, row, score), each row once. One ranking alone comes back as it is."""
    repeat = _REPEAT if len(rankings) > 1 else 1.0
    waiting = [
        (-score, place, chunk, row, score)
        for chunk, (rows, scores) in enumerate(rankings)
        for place, (row, score) in enumerate(zip(rows.tolist(), scores.clip(0, 1).tolist(), strict=True))
    ]
    heapq.heapify(waiting)
    served: Counter[object] = Counter()
    taken: set[int] = set()
    while waiting and len(taken) < k:
        listed, place, chunk, row, score = heapq.heappop(waiting)
        if row in taken:
            continue
        subject = home(axioms[row]) or axioms[row]
        worth = score * repeat ** (served[chunk] + served[subject])
        if worth < -listed:
            heapq.heappush(waiting, (-worth, place, chunk, row, score))
        else:
            taken.add(row)
            served.update([chunk, subject])
            yield chunk, row, worth
