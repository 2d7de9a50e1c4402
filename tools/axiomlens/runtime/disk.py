"""The state of files and folders on disk, and results that are kept until that state changes."""

import os
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import lru_cache, wraps
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple, TypeVar

from axiomlens.runtime import access, context
from axiomlens.runtime.files import is_link

T = TypeVar("T")


_SETTLE_SECONDS = 2  # The coarsest file clock in use, FAT's.
_MOST_KEPT = 50_000  # Results of each function that `per_version` wraps.
_NOT_THE_USERS = ("node_modules", "site-packages", "__pycache__")


class Stamp(NamedTuple):
    """The state of a path, with links followed."""

    marks: tuple[int, ...]  # What a write changes. Empty if nothing is there.
    is_settled: bool  # Whether it is old enough that a second write can't hide in the same tick of the clock.
    mode: int


def stamp_of(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except (OSError, ValueError):
        stamp = Stamp((), True, 0)
    else:
        is_settled = abs(time.time() - max(stat.st_mtime, stat.st_ctime)) > _SETTLE_SECONDS
        marks = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
        stamp = Stamp(marks, is_settled, stat.st_mode)
    if note := context.current().on_stamp:
        note(path, stamp)
    return stamp


@contextmanager
def looked_at() -> Iterator[dict[Path, Stamp]]:
    """Collects each path that is looked at through this module meanwhile, with its stamp then."""
    seen: dict[Path, Stamp] = {}
    with context.within(context.current()._replace(on_stamp=seen.setdefault)):
        yield seen


def is_readable(path: Path) -> bool:
    """Whether it is a plain file that the current call may read. No path, however odd, raises."""
    return access.current().permits(path) and S_ISREG(stamp_of(path).mode)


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
