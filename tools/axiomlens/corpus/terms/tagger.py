"""A part-of-speech tagger that is just good enough to find noun phrases: a small network over five words."""

import re
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.corpus.terms.lexicon import DATA, lexicon, load_arrays
from axiomlens.language.english import dictionary

# Noun, adjective, -ing form, past participle, other verb, anything else.
TAGS = "NAGPVx"
PENN_TAGS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS", "FW"), "N"),
    **dict.fromkeys(("VB", "VBD", "VBP", "VBZ"), "V"),
    **{"JJ": "A", "VBG": "G", "VBN": "P"},
}
WINDOW = 5
BUCKETS = 1 << 13

LATIN = r"[Ii]n (?:vitro|vivo|situ|silico|utero)\b|[Ee]x (?:vivo|situ)\b|[Dd]e novo\b"  # Each is one token.
TOKEN = re.compile(LATIN + r"|[^\W_]+(?:-[^\W_]+)*|\n|\S")

_LAST_ADJECTIVE = re.compile(r"(?<=A)A(?![AGP]{0,15}[NG])")  # As in "tidal flat", where it must be the noun.
_OWN_FEATURE = -8.5  # A word of this log probability is frequent enough to be learnt by itself.


def tag(tokens: Sequence[str]) -> str:
    """One of `TAGS` for each token."""
    weights = _weights()
    features, windows = encode(tokens)
    words = weights["features"][features].sum(axis=1)
    hidden = weights["hidden_bias"] + sum(
        (words @ weights["hidden"][k])[windows[:, k]] for k in range(WINDOW)
    )
    best = (np.maximum(hidden, 0) @ weights["output"] + weights["output_bias"]).argmax(axis=1)
    tags = np.frombuffer(TAGS.encode(), np.uint8)[best].tobytes().decode()
    return _LAST_ADJECTIVE.sub(
        lambda found: "N" if tokens[found.start()].lower() in dictionary("noun") else "A", tags
    )


def encode(tokens: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The features of each distinct token, and for each position the rows of the tokens around it."""
    margin = ["\n"] * (WINDOW // 2)
    rows = {token: row for row, token in enumerate(dict.fromkeys(["\n", *tokens]))}
    sequence = np.array([rows[token] for token in (*margin, *tokens, *margin)], np.intp)
    windows = np.stack([sequence[k : k + len(tokens)] for k in range(WINDOW)], axis=1)
    return np.array([_features(token) for token in rows], np.intp), windows


@lru_cache(maxsize=1 << 17)
def _features(token: str) -> tuple[int, ...]:
    known = lexicon()
    word = token.lower().rpartition("-")[2] or token
    row = known.row.get(word, 0)
    shape = (token[0].isupper(), token.isupper(), token[0].isdigit(), token[-1].isdigit(), "-" in token)
    is_frequent = len(word) == 1 or known.frequencies[row] > _OWN_FEATURE
    features = (
        f"word {word if is_frequent else ''}",
        f"cluster {known.clusters[row]}",
        f"branch {known.clusters[row] & 63}",
        f"parts {known.parts[row]} {'-' in token}",
        f"ending {word[-3:] if word.isalpha() else ''}",
        f"last {word[-2:] if word.isalpha() else ''}",
        f"shape {shape}",
    )
    return tuple(zlib.crc32(feature.encode()) % BUCKETS for feature in features)


@cache
def _weights() -> dict[str, NDArray[Any]]:
    return {name: array.astype(np.float32) for name, array in load_arrays(DATA / "tagger.npz").items()}
