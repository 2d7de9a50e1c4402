"""An ontology file's bytes, plain or gzipped, and whether they have changed since they were read."""

import gzip
import hashlib
import io
import os
import time
import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import BinaryIO, NamedTuple, TypeVar

from axiomlens.errors import AxiomlensError
from axiomlens.runtime import access
from axiomlens.runtime.files import is_link

T = TypeVar("T")

MAX_BYTES = 1 << 30  # Unpacked.
_SETTLE_SECONDS = 2  # The coarsest file clock in use, FAT's.
_GZIP = b"\x1f\x8b"
_MOST_KEPT = 50_000  # Results of each function that `per_version` wraps.
_NOT_THE_USERS = ("node_modules", "site-packages", "__pycache__")


class Stamp(NamedTuple):
    """The state of a path, with links followed."""

    marks: tuple[int, ...]  # What a write changes. Empty if nothing is there.
    is_settled: bool  # Whether it is old enough that a second write can't hide in the same tick of the clock.
    mode: int


_seen = ContextVar[dict[Path, Stamp] | None]("seen", default=None)


def is_gzipped(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(2) == _GZIP


def is_readable(path: Path) -> bool:
    """Whether it is a plain file that the current call may read. No path, however odd, raises."""
    return access.current().permits(path) and S_ISREG(stamp_of(path).mode)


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


class FolderEntry(NamedTuple):
    name: str
    is_folder: bool  # A link to a folder is not one, so no walk goes round in circles.
    is_link: bool


def per_version(derive: Callable[[Path], T]) -> Callable[[Path], T]:
    """Keeps what `derive` makes of a file or a folder until that changes on disk."""
    at_stamp = lru_cache(_MOST_KEPT)(lambda path, _: derive(path))

    @wraps(derive)
    def current(path: Path) -> T:
        marks, is_settled, _ = stamp_of(path)
        return at_stamp(path, marks) if is_settled else derive(path)

    return current


@per_version
def entries(folder: Path) -> tuple[FolderEntry, ...]:
    """What a folder holds, by name. One that can't be read is empty."""
    try:
        with os.scandir(folder) as found:
            return tuple(sorted(map(_entry, found)))
    except OSError:
        return ()


def _entry(found: os.DirEntry[str]) -> FolderEntry:
    is_folder = found.is_dir(follow_symlinks=False) and not is_link(Path(found))
    return FolderEntry(found.name, is_folder, found.is_symlink())


def folders_under(top: Path, depth: int, skipped: Container[Path] = ()) -> Iterator[Path]:
    """The folder and the visible ones in it, at most `depth` levels down, nearest first."""
    pending = [(top, 0)]
    for folder, level in pending:
        yield folder
        if level < depth:
            names = (e.name for e in entries(folder) if e.is_folder and not e.name.startswith("."))
            inner = (folder / name for name in names if name not in _NOT_THE_USERS)
            pending += ((each, level + 1) for each in inner if each not in skipped)


def files_under(folder: Path, depth: int) -> Iterator[Path]:
    """The visible files that the current call may read, at most `depth` folders down, nearest first."""
    for parent in folders_under(folder, depth):
        names = (e.name for e in entries(parent) if not (e.is_folder or e.name.startswith(".")))
        yield from filter(is_readable, (parent / name for name in names))


def stamp_of(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except (OSError, ValueError):
        stamp = Stamp((), True, 0)
    else:
        is_settled = abs(time.time() - max(stat.st_mtime, stat.st_ctime)) > _SETTLE_SECONDS
        marks = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
        stamp = Stamp(marks, is_settled, stat.st_mode)
    if (seen := _seen.get()) is not None:
        seen.setdefault(path, stamp)
    return stamp


@contextmanager
def looked_at() -> Iterator[dict[Path, Stamp]]:
    """Collects each path that is looked at through this module meanwhile, with its stamp then."""
    seen: dict[Path, Stamp] = {}
    token = _seen.set(seen)
    try:
        yield seen
    finally:
        _seen.reset(token)


@dataclass
class Watch:
    """Notices a change to a file or to a folder's listing. Create it before reading, then set `digest`."""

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
