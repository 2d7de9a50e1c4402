"""The vector cache on disk: a folder for each encoder, of files that never change once written.

A segment is three arrays with nothing between them: sorted 64-bit keys, a 64-bit checksum for each key, and
the vectors in 16-bit fixed point. Any file may vanish at any time, and a damaged one is deleted when read.

`runtime.store` is too slow for this. Reading 350,000 vectors takes 0.13 s here, against 3.5 s from its SQLite file
entry by entry and 0.9 s in batches. Segments also let the size limit drop one ontology's vectors and keep another's.
"""

import os
import secrets
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import Vectors
from axiomlens.runtime import cache
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.folders import cache_folder

Keys = NDArray[np.uint64]
_Rows = NDArray[np.intp]
_Fixed = NDArray[np.int16]

_FORMAT = 1
_ONE = 32767
_BLOCK = 1024  # Rows copied at a time, so that they are checked and converted while in the CPU's cache.
_FULL_BYTES = 16 << 20
_MOST_SMALL_FILES = 48


class SegmentStore:
    def __init__(self, encoder: str, dimensions: int) -> None:
        self._name = f"{_FORMAT}-{encoder}"
        self._dimensions = dimensions
        self._width = -(-dimensions // 4) * 4  # Whole 64-bit words, for the checksum.
        self._record_bytes = 16 + 2 * self._width

    def read(self, keys: Keys, rows: _Rows, out: Vectors) -> _Rows:
        """Put the vector of `keys[row]` in `out[row]` for each of `rows`. Returns the rows not found."""
        seen: set[Path] = set()
        rows = rows[np.argsort(keys[rows])]
        # The folder is listed again, in case another process merged some files meanwhile.
        while len(rows) and (segments := [path for path in self._segments() if path not in seen]):
            seen.update(segments)
            wanted, found = keys[rows], np.zeros(len(rows), bool)
            for path in segments:
                with suppress(OSError):
                    places, sources = join(wanted, _keys(path, self._record_bytes))
                    new = ~found[places]
                    if new.any():
                        self._copy(path, sources[new], out, rows[places[new]])
                        found[places] = True
            rows = rows[~found]
        return rows

    def write(self, keys: Keys, vectors: Vectors) -> Vectors:
        """Store vectors, and return them as `read` will. A full or read-only disk only costs time later."""
        fixed = np.zeros((len(keys), self._width), "<i2")
        fixed[:, : self._dimensions] = np.rint(vectors * _ONE)
        with suppress(OSError):
            self._save(keys, fixed)
        return self._floats(fixed)

    def tidy(self) -> None:
        """Merge small files once there are many, unless another process is at it."""
        with suppress(OSError):
            small = [path for path in self._segments() if path.stat().st_size < _FULL_BYTES]
            if len(small) > _MOST_SMALL_FILES:
                with cache.lock("vectors-merge"):
                    group, size = [], 0
                    for path in small:
                        group.append(path)
                        size += path.stat().st_size
                        if size >= _FULL_BYTES or path == small[-1]:
                            self._merge(group)
                            group, size = [], 0

    def _merge(self, paths: list[Path]) -> None:
        parts = [self._open(path) for path in paths]
        keys, checksums, fixed = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        del parts  # Windows deletes no file that is mapped.
        sound = _checksums(keys, fixed) == checksums
        self._save(keys[sound], fixed[sound])
        for path in paths:
            path.unlink()

    def _segments(self) -> list[Path]:
        """The cache's files in a fixed order, so that a text that two processes embedded always reads the same."""
        with suppress(OSError):
            return sorted(cache_folder("vectors", self._name).glob("*.vectors"))
        return []

    def _save(self, keys: Keys, fixed: _Fixed) -> None:
        keys, order = np.unique(keys, return_index=True)
        arrays = (keys, _checksums(keys, fixed[order]), fixed[order])
        path = cache_folder("vectors", self._name) / f"{secrets.token_hex(8)}.vectors"
        write_atomically(path, b"".join(array.tobytes() for array in arrays))

    def _open(self, path: Path) -> tuple[Keys, Keys, _Fixed]:
        count = _count(path, self._record_bytes)
        data = np.asarray(np.memmap(path, np.uint8, "r"))
        heads = data[: 16 * count].view("<u8")
        return heads[:count], heads[count:], data[16 * count :].view("<i2").reshape(count, self._width)

    def _copy(self, path: Path, sources: _Rows, out: Vectors, rows: _Rows) -> None:
        keys = _keys(path, self._record_bytes)
        checksums, fixed = self._open(path)[1:]
        for start in range(0, len(rows), _BLOCK):
            block = sources[start : start + _BLOCK]
            values = fixed.take(block, axis=0, mode="clip")
            if len(keys) != len(fixed) or (_checksums(keys[block], values) != checksums[block]).any():
                del checksums, fixed
                raise _discard(path)
            out[rows[start : start + _BLOCK]] = self._floats(values)
        with suppress(OSError):
            os.utime(path)  # The size limit drops the least recently used files first.

    def _floats(self, fixed: _Fixed) -> Vectors:
        vectors: Vectors = fixed[:, : self._dimensions].astype(np.float32)
        vectors *= np.float32(1 / _ONE)
        return vectors


@lru_cache(maxsize=4096)
def _keys(path: Path, record_bytes: int) -> Keys:
    keys: Keys = np.fromfile(path, "<u8", _count(path, record_bytes))
    if (keys[1:] <= keys[:-1]).any():
        raise _discard(path)
    return keys


def _count(path: Path, record_bytes: int) -> int:
    count, rest = divmod(path.stat().st_size, record_bytes)
    if rest or not count:
        raise _discard(path)
    return count


def _discard(path: Path) -> OSError:
    path.unlink(missing_ok=True)
    return OSError(f"{path} is damaged")


def _checksums(keys: Keys, fixed: _Fixed) -> Keys:
    checksums: Keys = fixed.view("<u8").sum(axis=1, dtype=np.uint64) ^ ~keys
    return checksums


def join(wanted: Keys, held: Keys) -> tuple[_Rows, _Rows]:
    """The places of the keys that two sorted arrays share. Only `wanted` may repeat a key."""
    if len(wanted) <= len(held):
        sources = np.minimum(np.searchsorted(held, wanted), len(held) - 1)
        places = np.flatnonzero(held[sources] == wanted)
        return places, sources[places]
    starts = np.searchsorted(wanted, held)
    counts = np.searchsorted(wanted, held, "right") - starts
    sources = np.repeat(np.arange(len(held)), counts)
    return np.arange(len(sources)) + (starts - np.cumsum(counts) + counts)[sources], sources
