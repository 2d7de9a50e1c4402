"""Small neural networks as plain arrays."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.ranking.features import Features
from axiomlens.ranking.ragged import Floats


class Network(NamedTuple):
    """An average of perceptrons with ReLU. Each array's first axis runs over them."""

    layers: list[tuple[Floats, Floats]]
    features: Sequence[str] = ()  # The names of its inputs, which `score` needs.

    @classmethod
    def named(cls, name: str, arrays: Mapping[str, NDArray[Any]]) -> "Network":
        """The network that `arrays` wrote under this name."""
        depth = sum(key.startswith(f"{name}.weight") for key in arrays)
        layers = [(arrays[f"{name}.weight{at}"], arrays[f"{name}.bias{at}"]) for at in range(depth)]
        return cls(layers, arrays[f"{name}.features"].tolist() if f"{name}.features" in arrays else [])

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        arrays = {f"{name}.features": np.array(self.features, str)}
        for at, (weight, bias) in enumerate(self.layers):
            arrays |= {f"{name}.weight{at}": weight, f"{name}.bias{at}": bias}
        return arrays

    def __call__(self, inputs: Floats) -> Floats:
        """The first output for each row."""
        return self.outputs(inputs)[..., 0]

    def outputs(self, inputs: Floats) -> Floats:
        for at, (weight, bias) in enumerate(self.layers):
            inputs = (np.maximum(inputs, 0) if at else inputs) @ weight + bias
        means: Floats = inputs.mean(axis=0)
        return means

    def score(self, table: Features) -> Floats:
        """The first output for each row. A feature that the table lacks raises `KeyError`."""
        return self(table.select(self.features))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max())
    chances: Floats = odds / odds.sum()
    return chances


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances
