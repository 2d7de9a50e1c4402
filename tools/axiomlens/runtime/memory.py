"""Freeing the snapshots that edits and evictions leave behind.

Most go at once. One that is caught in a cycle, as through a failed job's traceback, needs a full collection. Python
would seldom start one, since it does not count axioms, and one takes too long to run inside a call.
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
