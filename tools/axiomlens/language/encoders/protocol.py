"""What every encoder offers."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    name: str  # As the user gave it. `get_encoder(name)` leads back here.
    identity: str  # A hash of the model's files: the same model under any name, and only that model.
    dimensions: int

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a row. Text past the model's window is ignored. Safe to call from any thread."""
        ...


def unit(vectors: Vectors) -> Vectors:
    """Each vector scaled to length 1. One of length 0 stays."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Vectors = vectors / (lengths[..., None] + np.float32(1e-9))
    return scaled
