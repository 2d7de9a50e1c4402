"""The three small networks of the placement model. Their weights are plain arrays in `weights.npz`.

The ranker scores each candidate parent, and a softmax shares one unit of belief among them. The judge sees
one candidate's features and where that belief went, and gives the log-odds that the concept belongs there.
The calibrator turns both into the chance that a place is right for a new concept, whose parent may be absent.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.quality.placement.features import KIN
from axiomlens.ranking.features import Feature, Features
from axiomlens.ranking.network import Network
from axiomlens.ranking.ragged import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")
_FLOOR = 1e-6  # Keeps a logarithm finite.


class Networks(NamedTuple):
    ranker: Network
    judge: Network
    calibrator: Network

    def save(self, path: Path) -> None:
        with path.open("wb") as stream:
            arrays = {key: a for name, each in self._asdict().items() for key, a in each.arrays(name).items()}
            np.savez(stream, allow_pickle=False, **arrays)


@cache
def networks(path: Path = WEIGHTS) -> Networks:
    with np.load(path, allow_pickle=False) as arrays:
        return Networks(*(Network.named(name, arrays) for name in Networks._fields))


def judge_inputs(table: Features, belief: Floats, kin: NDArray[np.bool_]) -> Features:
    """A row for each class asked about. `table` has the candidates' features, and `kin` is their `kinship`."""
    masses = list(zip(KIN, (kin @ belief).T, strict=True))
    more: list[Feature] = [(f"log_belief.{name}", np.log(mass + _FLOOR)) for name, mass in masses]
    more += [(f"belief.{name}", mass) for name, mass in masses]
    more += [("greatest_belief", belief.max()), ("entropy", -belief @ np.log(belief + _FLOOR))]
    return table.joined(kin[:, 0].argmax(axis=1), more)
