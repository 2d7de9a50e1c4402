"""The default encoder with the ranker's fine-tuning, which is a low-rank update to each of its weight matrices."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders.onnx import THREADS, OnnxEncoder, pool, run_graph, start_session
from axiomlens.language.encoders.protocol import Vectors, unit

UPDATE = Path(__file__).with_name("update.npz")
INT8_RANGE = 64  # The graph's weights lie within plus and minus this, so that no processor's sums overflow.
_UINT8_ZERO = 128  # Of the graph's table of token vectors.
_MOST_KEPT = 100_000  # Vectors, at 1.5 kB each.


class TunedEncoder:
    """Each text runs alone, since the graph scales its activations by batch: a vector depends on its text only.

    `update` has the places of the token table and of the matrices in the graph's file (`offsets`), the two factors
    of each matrix's change in int8 steps (`down0`, `up0`, ...), and a `projection` for word vectors.
    """

    def __init__(self, base: OnnxEncoder, update: Mapping[str, NDArray[Any]]) -> None:
        graph = bytearray(base.graph.read_bytes())
        table, *matrices = update["offsets"].tolist()
        for number, offset in zip(count(), matrices if "down0" in update else ()):
            change = update[f"down{number}"].astype(np.float32) @ update[f"up{number}"].astype(np.float32)
            weights = np.frombuffer(graph, np.int8, change.size, offset)
            weights[:] = np.rint(weights + change.ravel()).clip(-INT8_RANGE, INT8_RANGE)
        patched = bytes(graph)
        self._session = pool.submit(start_session, patched)
        self._tokenizer = base.tokenizer
        shape = base.tokenizer.get_vocab_size(), base.dimensions
        self._tokens = np.frombuffer(patched, np.uint8, shape[0] * shape[1], table).reshape(shape).copy()
        self._projection = update["projection"].astype(np.float32)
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

        pieces = [
            each.ids for each in self._tokenizer.encode_batch_fast(list(words), add_special_tokens=False)
        ]
        tokens, columns = np.unique(np.fromiter(chain(*pieces), np.intp), return_inverse=True)
        bounds = np.cumsum([0, *map(len, pieces)])
        counts = csr_array((np.ones(len(columns), np.float32), columns, bounds), (len(words), len(tokens)))
        return unit(counts @ ((self._tokens[tokens].astype(np.float32) - _UINT8_ZERO) @ self._projection))

    def _run(self, text: str) -> Vectors:
        ids = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        return unit(run_graph(self._session.result(), [ids])[0].sum(axis=0))
