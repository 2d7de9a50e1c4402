"""The cache of one corpus: the text of each file, the candidates of each document and the finished terms."""

import hashlib
import sqlite3
import threading
import weakref
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from axiomlens.runtime.folders import cache_folder
from axiomlens.runtime.release import corpus_release

T = TypeVar("T")


class Shelf:
    """Any entry may be missing at any time: a damaged, busy or full cache only costs time."""

    def __init__(self, corpus: Path) -> None:
        name = hashlib.sha256(f"{corpus_release()} {corpus!r}".encode()).hexdigest()[:24]
        self._lock = threading.Lock()
        try:
            self._path = cache_folder("corpora") / f"{name}.sqlite"
            self._open(self._path)
        except (OSError, sqlite3.Error) as error:
            self._discard_if_damaged(error)
            self._open("")  # A temporary database.

    def holds(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM entries WHERE key = ?", key))

    def get(self, key: str, kind: type[T]) -> T | None:
        for value, checksum in self._run("SELECT value, checksum FROM entries WHERE key = ?", key):
            if isinstance(value, bytes) and zlib.crc32(value) == checksum:
                return msgspec.msgpack.decode(value, type=kind)
        return None

    def put(self, key: str, entry: object) -> None:
        value = msgspec.msgpack.encode(entry)
        self._run("REPLACE INTO entries VALUES (?, ?, ?)", key, value, zlib.crc32(value))

    def _open(self, path: Path | str) -> None:
        self._database = sqlite3.connect(path, timeout=20, isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute("PRAGMA synchronous = OFF")
        self._database.execute("PRAGMA page_size = 16384")
        self._database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value, checksum)")
        if path:
            Path(path).touch()  # The size limit drops the least recently used files first.

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._database.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                self._discard_if_damaged(error)
                self._open("")
                return []

    def _discard_if_damaged(self, error: Exception) -> None:
        if type(error) is sqlite3.DatabaseError:
            with suppress(OSError):
                self._path.unlink()
