"""Embedded Chroma, made safe to share a cache with.

Chroma allows one process in a folder, and a damaged index can crash that process. So each index is opened by
a worker process, under a lock. Whoever finds the lock taken, or loses the worker, searches exactly instead.
"""

import functools
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from axiomlens.language.encoders import Vectors
from axiomlens.runtime import cache
from axiomlens.runtime.folders import cache_folder
from axiomlens.runtime.worker import Worker
from axiomlens.search.chroma.collection import Collection
from axiomlens.search.chroma.index import VectorIndex
from axiomlens.search.segments import Keys

T = TypeVar("T")

_MOST_SURPLUS = 1.5  # An index with this many times the pool's texts is built anew.
_HUNG_SECONDS = 120.0

_hosts: "weakref.WeakValueDictionary[Path, _Host]" = weakref.WeakValueDictionary()
_hosts_lock = threading.Lock()


class IndexLost(Exception):
    """Chroma has failed, or another process has the index."""


def is_installed() -> bool:
    """Whether chromadb is there. It has no build for some platforms."""
    return find_spec("chromadb") is not None


def embedded_index(name: str, keys: Keys, vectors: Vectors) -> VectorIndex | None:
    """The index with these vectors in it, or None if another process has it or it can't be built."""
    for _ in range(2 if is_installed() else 0):
        with suppress(IndexLost, OSError):
            host = _host_for(cache_folder("chroma") / name)
            index = VectorIndex(host, keys, vectors)
            if index.surplus <= _MOST_SURPLUS and index.finds_its_own(vectors):
                cache.trim()
                return index
            host.discard()
    return None


def _host_for(folder: Path) -> "_Host":
    """The worker for an index's folder, which successive versions of an ontology share."""
    with _hosts_lock:
        host = _hosts.get(folder)
        if host is None or not host.worker.stop.alive:
            host = _hosts[folder] = _Host(folder)
        return host


class _Host:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._turn = threading.Lock()
        # A kill is safe: Chroma logs each addition first, and replays the log when it is next opened.
        self.worker = Worker()

    def call(self, method: Callable[..., T], *arguments: Any) -> T:
        task = functools.partial(_in_worker, self._folder, method, arguments)
        try:
            with self._turn:
                return self.worker.call(task, _HUNG_SECONDS)
        except Exception as error:
            self.discard()
            raise IndexLost from error

    def discard(self) -> None:
        if self.worker.stop.alive:  # Otherwise this process is just ending, and the index is sound.
            self.worker.stop()
            with suppress(OSError):  # Another process has it.
                cache.delete(self._folder)


def _in_worker(folder: Path, method: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    return method(_opened(folder)[0], *arguments)


@functools.cache
def _opened(folder: Path) -> tuple[Collection, object]:
    """The folder's collection and lock. The worker holds the lock, as it can outlive a killed parent."""
    claim = cache.lock(folder.name)
    claim.acquire()
    return Collection(str(folder), folder.name), claim
