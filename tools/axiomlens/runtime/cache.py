"""What the cache folder holds, and its size limit."""

import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from axiomlens import settings
from axiomlens.runtime.folders import cache_folder

if TYPE_CHECKING:
    from filelock import FileLock


_HASH = "[0-9a-f]" * 24
# Only what matches is ever deleted, since `AXIOMLENS_CACHE` may name a folder that holds other things.
KINDS = {
    "vectors": "vectors/*/*.vectors",
    "Chroma indexes": "chroma/axiomlens-*",
    "parsed files": f"parsed/{_HASH}.*",
    "training examples": "ranker/*/*.npz",
    "corpora": f"corpora/{_HASH}.sqlite",
}
_LEFT_BY_A_KILL = ("vectors/*/.axiomlens-*.tmp",)
_WRITING_SECONDS = 3600


class Entry(NamedTuple):
    used: float
    size: int
    kind: str
    path: Path


def limit() -> int:
    """The size of the cache, in bytes, past which old entries go."""
    return int(settings.current().cache_gb * 1e9)


def entries() -> Iterator[Entry]:
    for kind, pattern in KINDS.items():
        for path in cache_folder().glob(pattern):
            with suppress(OSError):  # Another process has just deleted it.
                files = [file.stat() for file in path.rglob("*")] if path.is_dir() else [path.stat()]
                used = max((status.st_mtime for status in files), default=0)
                yield Entry(used, sum(status.st_size for status in files), kind, path)


def trim(size: int | None = None) -> int:
    """Delete the least recently used entries, down to `size` or the limit. Returns the bytes freed."""
    held = sorted(entries())
    excess, freed = sum(entry.size for entry in held) - (limit() if size is None else size), 0
    for entry in held:
        if freed >= excess:
            break
        with suppress(OSError):
            delete(entry.path)
            freed += entry.size
    for path in (path for pattern in _LEFT_BY_A_KILL for path in cache_folder().glob(pattern)):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _WRITING_SECONDS:
                path.unlink()
    return freed


def lock(name: str) -> "FileLock":
    """A lock between processes, freed when its holder ends. A cached folder is in use while its name is locked."""
    from filelock import FileLock

    return FileLock(cache_folder("locks") / name, blocking=False, thread_local=False)


def delete(path: Path) -> None:
    """Delete a cache entry. Raises `OSError` for a folder that is in use."""
    if path.is_dir():
        with lock(path.name):
            shutil.rmtree(path)
    else:
        path.unlink()
