"""An ontology file's bytes, plain or gzipped, and whether they have changed since they were read."""

import gzip
import hashlib
import os
import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.runtime import access

MAX_BYTES = 1 << 30  # Unpacked.
_SETTLE_SECONDS = 2  # The coarsest file clock in use, FAT's.
_NOT_THE_USERS = ("node_modules", "site-packages", "__pycache__")


def is_gzipped(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(2) == b"\x1f\x8b"


def is_readable(path: Path) -> bool:
    """Whether it is a plain file that the current call may read. No path, however odd, raises."""
    return os.path.isfile(path) and access.current().permits(path)  # noqa: PTH113


def read_bytes(path: Path, head: int | None = None) -> bytes:
    """The unpacked content, or only its first `head` bytes."""
    if not path.is_file():
        raise AxiomlensError(f"{path} is not a file. Name an ontology file; find_ontologies lists them.")
    try:
        packed = is_gzipped(path)
        if head is None and _unpacks_past_limit(path, packed):
            raise AxiomlensError(
                f"{path} holds more than the limit of {MAX_BYTES >> 30} GiB. Extract a part."
            )
        with gzip.open(path) if packed else path.open("rb") as stream:
            return stream.read(head or -1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise AxiomlensError(f"{path}: the gzip file is cut off or damaged. Download it again.") from error
    except OSError as error:
        raise AxiomlensError(f"{path} can't be read: {error.strerror}.") from error


def _unpacks_past_limit(path: Path, packed: bool) -> bool:
    size = path.stat().st_size
    if not packed or size * 1100 < MAX_BYTES:  # Deflate packs 1032 to 1 at best.
        return size > MAX_BYTES
    with gzip.open(path) as stream:
        while stream.read(1 << 22):
            if stream.tell() > MAX_BYTES:
                return True
    return False


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_of(files: Iterable[Path]) -> str:
    """Of their content, end to end."""
    return digest(b"".join(file.read_bytes() for file in files))


def files_under(folder: Path, depth: int) -> Iterator[Path]:
    """The visible files that the current call may read, at most `depth` folders down, nearest first."""
    level = [folder]
    for _ in range(depth + 1):
        entries = [entry for parent in level for entry in _entries(parent)]
        yield from filter(is_readable, map(Path, entries))
        level = [Path(e) for e in entries if e.is_dir(follow_symlinks=False) and e.name not in _NOT_THE_USERS]


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return sorted((e for e in os.scandir(folder) if not e.name.startswith(".")), key=lambda e: e.name)
    except OSError:
        return []


@dataclass
class Watch:
    """On a file or a folder's listing. Make it before reading the file, and set `digest` after."""

    path: Path
    digest: str | None = None

    def __post_init__(self) -> None:
        self._stamp, self._settled = self._look()

    def _look(self) -> tuple[tuple[int, ...], bool]:
        try:
            if self.path.is_dir():  # Its time stamp would also move with each hidden temporary file.
                return tuple(hash(entry.name) for entry in _entries(self.path)), True
            stat = self.path.stat()
        except OSError:
            return (), True
        settled = abs(time.time() - stat.st_mtime) > _SETTLE_SECONDS
        return (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino), settled

    def changed(self) -> bool:
        """A fresh time stamp can hide a second write in the same tick, so then the content decides."""
        stamp, settled = self._look()
        if stamp == self._stamp and (self._settled or self.digest is None):
            return False
        if not stamp or self.digest is None or digest(read_bytes(self.path)) != self.digest:
            return True
        self._stamp, self._settled = stamp, settled
        return False
