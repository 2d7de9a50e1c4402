"""Freeing what long calls, edits and evictions leave behind.

Most snapshots go at once. One that is caught in a cycle, as through a failed job's traceback, needs a full
collection. Python would seldom start one, since it does not count axioms, and one takes too long to run inside a call.
"""

import ctypes
import gc
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

DELAY_SECONDS = 15.0
_LONG_SECONDS = 1.0

_pending = threading.Lock()


def collect_soon() -> None:
    if _pending.acquire(blocking=False):
        timer = threading.Timer(DELAY_SECONDS, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    _pending.release()
    gc.collect()


@contextmanager
def giving_back() -> Iterator[None]:
    """Return freed memory to the system after long work. glibc would keep it in that thread's arena."""
    start = time.monotonic()
    yield
    is_due = sys.platform == "linux" and time.monotonic() - start > _LONG_SECONDS
    if is_due and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
