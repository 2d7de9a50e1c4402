"""What is known of common English words before any corpus is read. `axiomlens eval terms --train` builds it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

DATA = Path(__file__).with_name("data")
UNKNOWN = 0


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


class Lexicon:
    """A row for each lower-case word. Row 0 stands for every word that it lacks."""

    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        self.words: list[str] = arrays["words"].tobytes().decode().split("\n")
        self.row = {word: row for row, word in enumerate(self.words)}
        self.clusters = arrays["clusters"]  # Brown clusters: words that are used alike.
        self.parts = arrays["parts"]  # A bit for each part of speech that WordNet gives the word.
        self.frequencies = arrays["frequencies"]  # Log probability in casual English, with its inflections.
        self.formal_frequencies = arrays["formal_frequencies"]  # The same in encyclopedias and books.
        self.vectors = arrays["vectors"]  # The encoder's main components, as bytes. Only singulars have one.
        self.label_odds = arrays["label_odds"]  # Log odds of ontology labels against prose: modifier, head.

    def rows(self, words: Sequence[str]) -> NDArray[np.intp]:
        return np.array([self.row.get(word, UNKNOWN) for word in words], np.intp)


@cache
def lexicon() -> Lexicon:
    return Lexicon(load_arrays(DATA / "lexicon.npz"))
