"""The two small networks of the placement model. Their weights are plain arrays in `weights.npz`.

The ranker scores each candidate parent, and a softmax shares one unit of belief among them. The judge sees
one candidate's features and where that belief went, and gives the log-odds that the concept belongs there.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.quality.placement.sparse import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")
_FLOOR = 1e-6


class Network(NamedTuple):
    """An average of perceptrons with ReLU. Each array's first axis runs over them."""

    layers: list[tuple[Floats, Floats]]

    @classmethod
    def named(cls, name: str, arrays: Mapping[str, Floats]) -> "Network":
        depth = sum(key.startswith(f"{name}.weight") for key in arrays)
        return cls([(arrays[f"{name}.weight{at}"], arrays[f"{name}.bias{at}"]) for at in range(depth)])

    def arrays(self, name: str) -> dict[str, Floats]:
        return {
            f"{name}.{part}{at}": array
            for at, layer in enumerate(self.layers)
            for part, array in zip(("weight", "bias"), layer, strict=True)
        }

    def __call__(self, inputs: Floats) -> Floats:
        for at, (weight, bias) in enumerate(self.layers):
            inputs = (np.maximum(inputs, 0) if at else inputs) @ weight + bias
        scores: Floats = inputs[..., 0].mean(axis=0)
        return scores


class Networks(NamedTuple):
    ranker: Network
    judge: Network

    def save(self, path: Path) -> None:
        with path.open("wb") as stream:
            np.savez(stream, allow_pickle=False, **self.ranker.arrays("ranker"), **self.judge.arrays("judge"))


@cache
def networks(path: Path = WEIGHTS) -> Networks:
    with np.load(path, allow_pickle=False) as arrays:
        return Networks(Network.named("ranker", arrays), Network.named("judge", arrays))


def beliefs(scores: Floats) -> Floats:
    shares: Floats = np.exp(scores - scores.max())
    return shares / float(shares.sum())


def judge_inputs(table: Floats, belief: Floats, kin: NDArray[np.bool_]) -> Floats:
    """A row for each class asked about. `table` has the candidates' features, and `kin` is their `kinship`."""
    masses = kin @ belief
    doubt = -float(belief @ np.log(belief + _FLOOR))
    overall = np.tile([belief.max(), doubt], (len(kin), 1))
    own = table[kin[:, 0].argmax(axis=1)]
    return np.hstack([own, np.log(masses + _FLOOR), masses, overall], dtype=np.float32)
