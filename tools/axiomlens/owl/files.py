"""An ontology file's bytes, plain or gzipped, and whether they have changed since they were read."""

import gzip
import hashlib
import io
import os
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from stat import S_ISDIR
from typing import BinaryIO

from axiomlens.errors import AxiomlensError
from axiomlens.runtime.disk import entries, stamp_of

MAX_BYTES = 1 << 30  # The largest ontology file, once unpacked.
_GZIP = b"\x1f\x8b"


def suffix_of(name: str) -> str:
    """A file name's extension, in lower case and without a final `.gz`."""
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def is_gzipped(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(2) == _GZIP


def read_bytes(path: Path, head: int | None = None) -> bytes:
    """The unpacked content, or only its first `head` bytes."""
    if not path.is_file():
        raise AxiomlensError(f"{path} is not a file. Name an ontology file; find_ontologies lists them.")
    try:
        with path.open("rb") as stream:
            return _unpacked(path, stream, head)
    except OSError as error:
        raise AxiomlensError(f"{path} can't be read: {error.strerror}.") from error


def unpacked(path: Path, data: bytes) -> bytes:
    """What `read_bytes` would give if the file held `data`."""
    return _unpacked(path, io.BytesIO(data), None)


def too_large(path: Path) -> AxiomlensError:
    return AxiomlensError(f"{path} holds more than the limit of {MAX_BYTES >> 30} GiB. Extract a part.")


def _unpacked(path: Path, stream: BinaryIO, head: int | None) -> bytes:
    is_packed, size = stream.read(2) == _GZIP, stream.seek(0, os.SEEK_END)
    stream.seek(0)
    content = gzip.GzipFile(fileobj=stream) if is_packed else stream
    try:
        if head is None and is_packed and size * 1100 > MAX_BYTES:  # Deflate packs 1032 to 1 at best.
            while content.read(1 << 22) and (size := content.tell()) <= MAX_BYTES:
                pass
            content.seek(0)
        if head is None and size > MAX_BYTES:
            raise too_large(path)
        return content.read(head or -1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise AxiomlensError(f"{path}: the gzip file is cut off or damaged. Download it again.") from error


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class Watch:
    """Notices a change to a file or to a folder's listing. `digest` is that of the content that was read."""

    path: Path
    digest: str | None = None

    def __post_init__(self) -> None:
        self._stamp, self._settled = self._look()
        self._settled &= self.digest is None  # Content that is given may not be on disk yet.

    def _look(self) -> tuple[tuple[int, ...], bool]:
        stamp = stamp_of(self.path)
        if S_ISDIR(stamp.mode):
            # Its time stamp would also move with each hidden temporary file.
            return tuple(hash(e.name) for e in entries(self.path) if not e.name.startswith(".")), True
        return stamp.marks, stamp.is_settled

    def changed(self) -> bool:
        """Whether it has changed. A fresh time stamp can hide a second write, so then the content decides."""
        stamp, settled = self._look()
        if stamp == self._stamp and (self._settled or self.digest is None):
            return False
        if not stamp or self.digest is None or digest(read_bytes(self.path)) != self.digest:
            return True
        self._stamp, self._settled = stamp, settled
        return False


def read_watched(path: Path) -> tuple[bytes, Watch]:
    """The unpacked content, with a watch that starts before the reading, so that it misses no write."""
    watch, data = Watch(path), read_bytes(path)
    watch.digest = digest(data)
    return data, watch
