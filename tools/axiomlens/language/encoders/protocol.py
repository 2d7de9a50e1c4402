"""What every encoder offers."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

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


@runtime_checkable
class TokenEncoder(Encoder, Protocol):
    def encode_tokens(self, texts: Sequence[str]) -> list[Vectors]:
        """For each text, a row for each token, as it was before pooling. There is at least one."""
        ...
