"""The highest of many scores."""

import numpy as np

from axiomlens.ranking.ragged import Floats, Ints

_SAMPLED = 50  # Scores in the sample, for each that is wanted.


def largest(scores: Floats, count: int) -> Ints:
    """The places of the `count` highest scores, highest first. Equal scores keep their order, also at the cut.

    >>> largest(np.array([1.0, 3, 2, 3, 2]), 3).tolist()
    [1, 3, 2]
    """
    # Selection is slow among many equal scores, so a sample first sets a floor that most fall under.
    sample = scores[:: max(1, len(scores) // (_SAMPLED * max(count, 1)))]
    floor = np.sort(sample)[-count] if len(sample) >= count > 0 else -np.inf
    places = np.flatnonzero(scores > floor)
    if len(places) < count:
        places = np.concatenate([places, np.flatnonzero(scores == floor)[:count]])
    elif count:  # Sorting values is many times quicker than a stable sort of their places.
        places = places[scores[places] >= np.sort(scores[places])[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]
