"""The one way to keep a rebuildable value on disk: typed entries in a SQLite file of the cache folder."""

import hashlib
import sqlite3
import sys
import threading
import weakref
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from axiomlens.runtime.folders import cache_folder

T = TypeVar("T")
Kind = Literal["parsed", "corpora"]


class Store:
    """The entries made from one subject, such as a file or a corpus, by one version of the code.

    Any entry may be missing at any time: a damaged, busy or full cache only costs time.
    """

    def __init__(self, kind: Kind, subject: object, version: str) -> None:
        name = hashlib.sha256(ascii([subject, version, sys.byteorder]).encode()).hexdigest()[:24]
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        try:
            self._path = cache_folder(kind) / f"{name}.sqlite"
            self._open(self._path)
            self._path.touch()  # The size limit drops the least recently used files first.
        except (OSError, sqlite3.Error) as error:
            self._fall_back(error)

    def holds(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM entries WHERE key = ?", key))

    def get(self, key: str, kind: type[T]) -> T | None:
        for value, checksum in self._run("SELECT value, checksum FROM entries WHERE key = ?", key):
            if isinstance(value, bytes) and zlib.crc32(value) == checksum:
                return msgspec.msgpack.decode(value, type=kind)
        return None

    def put(self, key: str, entry: object) -> None:
        """Keep an entry. Call `cache.trim` after the last large one."""
        value = msgspec.msgpack.encode(entry)
        self._run("REPLACE INTO entries VALUES (?, ?, ?)", key, value, zlib.crc32(value))

    def _open(self, path: Path | str) -> None:
        self._database = sqlite3.connect(path, timeout=20, isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute("PRAGMA synchronous = OFF")
        self._database.execute("PRAGMA page_size = 16384")
        self._database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value, checksum)")

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._database.execute(statement, values).fetchall() if self._database else []
            except sqlite3.Error as error:
                self._fall_back(error)
                return []

    def _fall_back(self, error: Exception) -> None:
        """Go on in a temporary database, and delete the file if it is damaged."""
        if self._database:
            self._database.close()  # Windows deletes no file that is open.
        if type(error) is sqlite3.DatabaseError:
            with suppress(OSError):
                self._path.unlink()
        self._open("")


@cache
def code_version(*parts: str) -> str:
    """A checksum of these files and folders of the library, since a checkout's version number never changes."""
    library, checksum = Path(__file__).parents[1], 0
    files = (file for part in parts for file in (library / part, *(library / part).rglob("*")))
    for file in sorted(
        (file for file in files if file.suffix in (".py", ".npz", ".json")), key=Path.as_posix
    ):
        data = file.read_bytes()
        checksum = zlib.crc32(data if file.suffix == ".npz" else data.replace(b"\r", b""), checksum)
    return f"{checksum:08x}"
