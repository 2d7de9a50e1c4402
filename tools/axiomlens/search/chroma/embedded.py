"""Embedded Chroma, made safe to share a cache with.

Chroma allows one process in a folder, and a damaged index can crash that process. So each index is opened by
a child process, under a lock. Whoever finds the lock taken, or loses the child, searches exactly instead.
"""

import os
import shutil
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from filelock import FileLock
from msgspec import msgpack

from axiomlens.language.encoders import Vectors
from axiomlens.runtime.folders import cache_folder
from axiomlens.search.chroma.collection import Collection
from axiomlens.search.chroma.index import Index
from axiomlens.search.segments import Keys

_MOST_SURPLUS = 1.5  # An index with this many times the pool's texts is built anew.
_HUNG_SECONDS = 120.0

_children: "weakref.WeakValueDictionary[Path, _Child]" = weakref.WeakValueDictionary()
_children_lock = threading.Lock()


class IndexLost(Exception):
    """The child has ended."""


def embedded_index(name: str, keys: Keys, vectors: Vectors) -> Index | None:
    """The index with these vectors in it, or None if another process has it or it can't be built."""
    for _ in range(2):
        try:
            child = _child_for(cache_folder("chroma") / name)
        except OSError:  # Which is also what a taken lock raises.
            return None
        with suppress(IndexLost):
            index = Index(child, keys, vectors)
            index.near(vectors[:1], 1)  # Only now does Chroma read all its files.
            if index.surplus <= _MOST_SURPLUS:
                return index
            child.discard()
    return None


def _child_for(folder: Path) -> "_Child":
    """Successive versions of an ontology share one."""
    with _children_lock:
        child = _children.get(folder)
        if child is None or not child.stop.alive:
            child = _children[folder] = _Child(folder)
        return child


class _Child:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._turn = threading.Lock()
        claim = FileLock(cache_folder("locks") / folder.name, thread_local=False)
        claim.acquire(blocking=False)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as embedded; embedded.serve()", folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder.parent,
        )
        self.stop = weakref.finalize(self, _stop, self._process, claim)

    def call(self, method: str, *arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        watchdog = threading.Timer(_HUNG_SECONDS, self._process.kill)
        watchdog.daemon = True
        with self._turn:
            try:
                watchdog.start()
                _send(self._process.stdin, (method, arguments))
                return _receive(self._process.stdout)
            except (OSError, EOFError, ValueError) as error:
                self.discard()
                raise IndexLost from error
            finally:
                watchdog.cancel()

    def discard(self) -> None:
        if self.stop.alive:  # Otherwise the folder is no longer ours, or this process is just ending.
            self._process.kill()
            self._process.wait()
            shutil.rmtree(self._folder, ignore_errors=True)
            self.stop()


def _stop(process: "subprocess.Popen[bytes]", claim: FileLock) -> None:
    process.kill()  # Chroma logs each addition first, and replays the log when it is next opened.
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            os.close(os.dup(pipe.fileno()))
    claim.release()


def serve() -> None:
    """The child's side. It ends when its parent does, since that closes the pipe."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(5)
    collection = Collection(sys.argv[1], Path(sys.argv[1]).name)
    while True:
        method, arguments = _receive(sys.stdin.buffer)
        _send(answers, getattr(collection, method)(*arguments))


def _send(pipe: IO[bytes], message: Any) -> None:
    data = msgpack.encode(message)
    pipe.write(len(data).to_bytes(8, "little") + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    size = int.from_bytes(pipe.read(8), "little")
    if not size or len(data := pipe.read(size)) < size:
        raise EOFError
    return msgpack.decode(data)
