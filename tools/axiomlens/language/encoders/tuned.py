"""The default encoder with the ranker's fine-tuning, which is a low-rank update to each of its weight matrices."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders.onnx import THREADS, OnnxEncoder, pool, run_graph, start_session
from axiomlens.language.encoders.protocol import Vectors, unit

UPDATE = Path(__file__).with_name("update.npz")
INT8_RANGE = 64  # The graph's weights lie within plus and minus this, so that no processor's sums overflow.
_MOST_KEPT = 100_000  # Vectors, at 1.5 kB each.


class TunedEncoder:
    """Each text runs alone, since the graph scales its activations by batch: a vector depends on its text only.

    `update` has the places of the matrices in the graph's file (`offsets`) and the two factors of each one's change in
    int8 steps (`down0`, `up0`, ...). It also has a vector for each token (`tokens`), fitted so that the sum of a text's
    words comes near its encoded vector, once that is less `mean` and multiplied by `projection`.
    """

    def __init__(self, base: OnnxEncoder, update: Mapping[str, NDArray[Any]]) -> None:
        graph = bytearray(base.graph.read_bytes())
        for number, offset in enumerate(update["offsets"].tolist()):
            change = update[f"down{number}"].astype(np.float32) @ update[f"up{number}"].astype(np.float32)
            weights = np.frombuffer(graph, np.int8, change.size, offset)
            weights[:] = np.rint(weights + change.ravel()).clip(-INT8_RANGE, INT8_RANGE)
        self._session = pool.submit(start_session, bytes(graph))
        self._tokenizer = base.tokenizer
        self._tokens, self._mean, self._projection = update["tokens"], update["mean"], update["projection"]
        self._vector = lru_cache(_MOST_KEPT)(self._run)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a row."""
        self._session.result()
        distinct = sorted(set(texts), key=len)
        shares = [distinct[start :: 4 * THREADS] for start in range(4 * THREADS)]
        found = pool.map(lambda share: list(map(self._vector, share)), shares)
        vectors = dict(zip(chain(*shares), chain(*found), strict=True))
        return np.array([vectors[text] for text in texts], np.float32)

    def encode_words(self, words: Sequence[str]) -> Vectors:
        """Unit vectors from the words' tokens alone, which takes no run of the graph."""
        from scipy.sparse import csr_array

        split = self._tokenizer.encode_batch_fast(list(words), add_special_tokens=False)
        ids = [each.ids for each in split]
        tokens, columns = np.unique(np.fromiter(chain(*ids), np.intp), return_inverse=True)
        bounds = np.cumsum([0, *map(len, ids)])
        counts = csr_array((np.ones(len(columns), np.float32), columns, bounds), (len(words), len(tokens)))
        return unit(counts @ self._tokens[tokens].astype(np.float32))

    def as_words(self, vectors: Vectors) -> Vectors:
        """Vectors from `encode`, made comparable with those from `encode_words`."""
        return unit((vectors - self._mean) @ self._projection)

    def _run(self, text: str) -> Vectors:
        ids = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        return unit(run_graph(self._session.result(), [ids])[0].sum(axis=0))
