"""Vectors of texts, each embedded once for all processes and kept on disk under its content and encoder."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from axiomlens.errors import AxiomlensError
from axiomlens.language.encoders import Encoder, Vectors, get_encoder
from axiomlens.runtime import cache
from axiomlens.runtime.executor import cluster_address, spread
from axiomlens.runtime.folders import cache_folder
from axiomlens.runtime.memory import mapped
from axiomlens.runtime.progress import report
from axiomlens.search.segments import Keys, SegmentStore

Rows = NDArray[np.intp]

_CHUNK = 1024  # Texts between two saves: what a kill can cost.
_OVERHEAD = 10  # What any text costs to embed, in characters, so that progress is even in time.
_LOCKS = 64
_LOCK_SECONDS = 20.0  # After this a chunk's holder counts as suspended, and its work is done twice.
MAPPED_FROM = 50_000  # Texts. A result this large is read-only, and mapped from a file.


def embed(texts: Sequence[str], encoder: Encoder | None = None, stage: str = "embedding") -> Vectors:
    """One unit vector a row. For a query or other passing text, call `encoder.encode`, which keeps nothing."""
    work = _Work(texts, encoder or get_encoder())
    if is_large := len(texts) >= MAPPED_FROM:
        report("reading cached vectors")
    if len(missing := work.load(np.arange(len(texts)))):
        work.compute(missing, stage)
    if is_large:
        with suppress(OSError):  # Without room on disk they stay in memory.
            return np.ndarray(
                work.vectors.shape, np.float32, mapped(work.vectors.data, cache_folder("vectors"))
            )
    return work.vectors


def keys_of(texts: Sequence[str]) -> Keys:
    blake = hashlib.blake2b
    hashes = [blake(text.encode("utf-8", "surrogatepass"), digest_size=8).digest() for text in texts]
    return np.frombuffer(b"".join(hashes), "<u8")


class _Work:
    def __init__(self, texts: Sequence[str], encoder: Encoder) -> None:
        self.texts = texts
        self.encoder = encoder
        self.keys = keys_of(texts)
        self.store = SegmentStore(encoder.identity, encoder.dimensions)
        self.vectors: Vectors = np.empty((len(texts), encoder.dimensions), np.float32)

    def load(self, rows: Rows) -> Rows:
        """Fill these rows from the cache, and return those that it lacks."""
        return self.store.read(self.keys, rows, self.vectors)

    def compute(self, rows: Rows, stage: str) -> None:
        _, first, inverse = np.unique(self.keys[rows], return_index=True, return_inverse=True)
        distinct = rows[first]
        lengths = np.array([len(self.texts[row]) for row in distinct.tolist()])
        order = np.argsort(lengths, kind="stable")
        chunks = [order[start : start + _CHUNK] for start in range(0, len(order), _CHUNK)]
        work = self._on_cluster if cluster_address() and len(chunks) > 1 else self._here
        done, total = 0, int(lengths.sum()) + _OVERHEAD * len(lengths)
        report(stage, done, total)
        for finished in work([distinct[chunk] for chunk in chunks]):
            done += sum(len(self.texts[row]) + _OVERHEAD for row in finished.tolist())
            report(stage, done, total)
        repeated = distinct[inverse] != rows
        self.vectors[rows[repeated]] = self.vectors[distinct[inverse][repeated]]
        self.store.tidy()
        with suppress(OSError):
            cache.trim()

    def _here(self, chunks: list[Rows]) -> Iterator[Rows]:
        """Encode chunks in this process, leaving those that another process has claimed until last."""
        for seconds in (0, _LOCK_SECONDS):
            taken = []
            for chunk in chunks:
                with _claim(int(self.keys[chunk[0]]), seconds) as claimed:
                    if not claimed and not seconds:
                        taken.append(chunk)
                        continue
                    if len(rows := self.load(chunk)):
                        self._keep(rows, self.encoder.encode(self._texts(rows)))
                yield chunk
            chunks = taken

    def _on_cluster(self, chunks: list[Rows]) -> Iterator[Rows]:
        encode = partial(_encode_on_worker, self.encoder.name, self.encoder.identity)
        for chunk, fresh in zip(chunks, spread(encode, map(self._texts, chunks)), strict=True):
            self._keep(chunk, fresh)
            yield chunk

    def _texts(self, rows: Rows) -> list[str]:
        return [self.texts[row] for row in rows.tolist()]

    def _keep(self, rows: Rows, fresh: Vectors) -> None:
        self.vectors[rows] = self.store.write(self.keys[rows], fresh)


def _encode_on_worker(name: str, identity: str, texts: list[str]) -> Vectors:
    encoder = get_encoder(name)
    if encoder.identity != identity:
        raise AxiomlensError(f"A Dask worker has other files for the encoder {name}. Give it this machine's.")
    return encoder.encode(texts)


@contextmanager
def _claim(key: int, seconds: float) -> Iterator[bool]:
    """Try to claim a chunk. A claim only saves work, and the system frees that of a killed process."""
    with ExitStack() as held:
        try:
            held.enter_context(cache.lock(f"vectors-{key % _LOCKS}").acquire(seconds, blocking=True))
            claimed = True
        except OSError as error:
            claimed = not isinstance(error, TimeoutError)
        yield claimed
