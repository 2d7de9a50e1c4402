"""Two small networks and a forest that turn features into chances. Their weights are plain arrays in `weights.npz`."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import Encoder
from axiomlens.ranking.forest import Forest, with_shortfalls
from axiomlens.ranking.ragged import Floats
from axiomlens.search.concepts.features import Table

WEIGHTS = Path(__file__).with_name("weights.npz")
_FOREST_SAY = 0.7
_AIM_PRIOR = np.array([0, 0, 1.5])  # By `Aim`. Few exercises are unrelated texts, and many real ones are.

# The layers below take NumPy arrays here and PyTorch tensors in training.
Tensor: TypeAlias = Any
Weights: TypeAlias = Mapping[str, Tensor]


class Aim(IntEnum):
    """What a text does, as seen from one ontology."""

    DESCRIBES = 0  # One concept.
    DISCUSSES = 1  # Several.
    UNRELATED = 2


def judging(
    w: Weights, features: Tensor, padding: Tensor, softmax: Callable[[Tensor], Tensor]
) -> tuple[Tensor, Tensor, Tensor]:
    """Logits of the candidates, each by itself and then beside its rivals, and logits of the text's `Aim`.

    `features` is texts by candidates by features. `padding` is very negative where a text lacks a candidate.
    """
    hidden = _relu(_relu(features @ w["first"] + w["first_bias"]) @ w["second"] + w["second_bias"])
    alone = hidden @ w["alone"] + features @ w["direct"] + padding
    rivals = (softmax(alone)[..., None] * hidden).sum(-2)
    beside = _relu(hidden @ w["own"] + (rivals @ w["rivals"])[..., None, :] + w["beside_bias"]) @ w["beside"]
    aim = _relu(rivals @ w["topic"] + w["topic_bias"]) @ w["aim"] + w["aim_bias"]
    return alone, alone + beside, aim


def trusting(w: Weights, features: Tensor) -> Tensor:
    """The logit that each mention means its concept."""
    return _relu(features @ w["mention"] + w["mention_bias"]) @ w["trust"] + w["trust_bias"]


class Model:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = dict(arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path, allow_pickle=False) as arrays:
            return cls(arrays)

    def judge(self, table: Table) -> tuple[Floats, float, float]:
        """Each candidate's chance, the chance that one concept is described, and that the text is on topic."""
        _, logits, aim = judging(self._arrays, self._standardised(table, "concept"), 0, _softmax)
        describes, discusses, _ = _softmax(aim + _AIM_PRIOR).tolist()
        on_topic = describes + discusses
        # The rough score has learnt no house style, so it steadies the network where texts are written otherwise.
        steadied = 0.85 * logits + 2.5 * table.select(["rough.score"])[:, 0]
        return _softmax(steadied), describes / max(on_topic, 1e-30), on_topic

    def knows_tokens_of(self, encoder: Encoder) -> bool:
        return "encoder" in self._arrays and self._arrays["encoder"].item() == encoder.identity

    def rejudge(self, table: Table, chances: Floats) -> Floats:
        """The finalists' chances, shared out anew by the forest and the network together."""
        forest = Forest(*(self._arrays[f"forest_{part}"] for part in Forest._fields))
        logits = forest.predict(with_shortfalls(table.select(self._arrays["finalist_features"].tolist())))
        blend = _FOREST_SAY * logits + (1 - _FOREST_SAY) * np.log(chances + 1e-30)
        shared: Floats = _softmax(blend) * chances.sum()
        return shared

    def trust(self, table: Table) -> Floats:
        chances: Floats = (1 + np.tanh(trusting(self._arrays, self._standardised(table, "mention")) / 2)) / 2
        return chances

    def _standardised(self, table: Table, kind: str) -> Floats:
        """Held to the range seen in training, outside which a network's answers are arbitrary."""
        low, high, mean, scale = self._arrays[f"{kind}_scaling"]
        values: Floats = (
            table.select(self._arrays[f"{kind}_features"].tolist()).clip(low, high) - mean
        ) / scale
        return values


@cache
def shipped_model() -> Model:
    return Model.load(WEIGHTS)


def _relu(values: Tensor) -> Tensor:
    return values.clip(min=0)


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits.astype(np.float64) - logits.max())
    chances: Floats = odds / odds.sum()
    return chances
