"""Freeing the snapshots that edits and evictions leave behind.

A snapshot and its indexes refer to each other, so only a full collection frees them. Python would seldom start
one, since it does not count axioms, and one takes too long to run inside a call.
"""

import gc
import threading

DELAY_SECONDS = 15.0

_pending = threading.Lock()


def collect_soon() -> None:
    if _pending.acquire(blocking=False):
        timer = threading.Timer(DELAY_SECONDS, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    _pending.release()
    gc.collect()
