"""Keeping a long-lived process small: large arrays go to files, and what calls leave behind is freed."""

import ctypes
import gc
import mmap
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from weakref import WeakSet

DELAY_SECONDS = 15.0
_LONG_SECONDS = 1.0

_pending = threading.Lock()
_maps: WeakSet[mmap.mmap] = WeakSet()
_maps_lock = threading.Lock()


def mapped(data: memoryview, folder: Path) -> mmap.mmap:
    """A read-only copy in a nameless file, whose pages the system can drop when memory is short."""
    with TemporaryFile(dir=folder) as file:
        file.write(data)
        file.flush()
        copy = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    with _maps_lock:
        _maps.add(copy)
    return copy


def collect_soon() -> None:
    """Free a dropped snapshot that is caught in a cycle, as through a failed job's traceback.

    Python would seldom start a full collection, since it does not count axioms, and one is too slow for a call.
    """
    if _pending.acquire(blocking=False):
        timer = threading.Timer(DELAY_SECONDS, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    _pending.release()
    gc.collect()


@contextmanager
def giving_back() -> Iterator[None]:
    """After a call, leave mapped pages to the file cache, and return the freed memory that glibc would keep."""
    start = time.monotonic()
    yield
    if sys.platform != "win32":
        with _maps_lock:
            for each in _maps:
                each.madvise(mmap.MADV_DONTNEED)
    # An edit leaves whole copies of its files in young cycles, which are quick to find.
    if _pending.locked():
        gc.collect(1)
    if time.monotonic() - start > _LONG_SECONDS:
        trim_heap()


def trim_heap() -> None:
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
