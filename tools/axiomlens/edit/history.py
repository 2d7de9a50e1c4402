"""The record of each previewed, applied and undone change. It lives in the user's data folder.

A write goes in three steps: a journal and the record as it will be are saved, the ontology is replaced, and
that record is renamed into place, which needs no disk space. Whoever next takes the lock and finds a journal
completes the write or drops it, by what the ontology then holds.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from filelock import FileLock

from axiomlens.edit.patches import relocated, reversed_hunks
from axiomlens.edit.records import Record, decode_record
from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import digest, read_bytes
from axiomlens.owl.loading import load
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.folders import data_folder

KEEP_PREVIEWS_DAYS = 30
_ID = re.compile(r"[0-9a-f]{12}")


class Entry(NamedTuple):
    change_id: str
    state: Literal["applied", "undone"]
    time: str
    summary: str


class _Journal(msgspec.Struct):
    """The digests of the ontology's content before and after the write that is under way."""

    change_id: str
    old: str
    new: str


class History:
    """Of one ontology file. Get it from `locked`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = _folder(path)
        self._journal = self.folder / "journal"
        self._next = self.folder / "next"

    def find(self, change_id: str) -> Record | None:
        if _ID.fullmatch(change_id):
            for file in (self._written(change_id), self._previewed(change_id)):
                if file.exists():
                    return msgspec.structs.replace(decode_record(file), path=str(self.path))
        return None

    def get(self, change_id: str) -> Record:
        if record := self.find(change_id.strip()):
            return record
        raise AxiomlensError(
            f"{self.path.name} has no change {change_id[:40]!r}. preview_change gives an id, "
            "and open_ontology lists those of recent changes."
        )

    def add_preview(self, record: Record) -> None:
        oldest = datetime.now(UTC).timestamp() - KEEP_PREVIEWS_DAYS * 86_400
        for file in self.folder.glob("*.preview"):
            if file.stat().st_mtime < oldest:
                file.unlink()
        write_atomically(self._previewed(record.change_id), msgspec.json.encode(record))

    def update(self, record: Record) -> None:
        """For a new state that takes no write to the ontology."""
        write_atomically(self._written(record.change_id), msgspec.json.encode(record))

    def original(self, change_id: str) -> Path:
        """Where a gzipped file is kept as it was, since packing it again need not give the same bytes."""
        return self.folder / f"{change_id}.gz"

    def write(self, record: Record, old: bytes, new: bytes, packed: bytes | None = None) -> None:
        """Replace the content `old` with `new`, stored as `packed` if that is given, and save `record`."""
        journal = _Journal(record.change_id, digest(old), digest(new))

        def check_unchanged() -> None:
            if _stamp(self.path) != stamp:
                raise _saved_meanwhile(self.path)

        stamp = _stamp(self.path)
        if read_bytes(self.path) != old:
            raise _saved_meanwhile(self.path)
        try:
            write_atomically(self._next, msgspec.json.encode(record))
            write_atomically(self._journal, msgspec.json.encode(journal))
            write_atomically(self.path, packed or new, check_unchanged)
        except AxiomlensError:
            self._close(journal, happened=False)
            raise
        except OSError as error:
            if not self._settle():
                raise AxiomlensError(
                    f"{self.path.name} could not be written and is as it was: {error.strerror}. "
                    "Mend that, then make the same call again."
                ) from error
        else:
            self._close(journal, happened=True)

    def _settle(self) -> bool:
        """Bring the history in line with the file after a write was cut short. Whether that write happened."""
        if not self._journal.exists():
            return False
        journal = msgspec.json.decode(self._journal.read_bytes(), type=_Journal)
        now = digest(read_bytes(self.path))
        happened = now == journal.new
        if now not in (journal.old, journal.new) and self._next.exists():
            happened = _shows(self.path, decode_record(self._next))
        started = self._journal.stat().st_mtime - 2  # The coarsest file clock
        for litter in [*self.path.parent.glob(".axiomlens-*.tmp"), *self.folder.glob(".axiomlens-*.tmp")]:
            with suppress(OSError):
                if litter.stat().st_mtime >= started:
                    litter.unlink()
        self._close(journal, happened)
        return happened

    def _close(self, journal: _Journal, happened: bool) -> None:
        if happened and self._next.exists():
            self._next.replace(self._written(journal.change_id))
        if self._written(journal.change_id).exists():
            self._previewed(journal.change_id).unlink(missing_ok=True)
        self._next.unlink(missing_ok=True)
        self._journal.unlink(missing_ok=True)

    def _written(self, change_id: str) -> Path:
        return self.folder / f"{change_id}.json"

    def _previewed(self, change_id: str) -> Path:
        return self.folder / f"{change_id}.preview"


@contextmanager
def locked(path: Path) -> Iterator[History]:
    """The history of a file, which no other thread or process writes to meanwhile."""
    history = History(path)
    _follow_move(path)
    history.folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(history.folder / "lock"), _folder_lock(path.parent):
        history._settle()
        yield history


def recent(path: Path, limit: int = 10) -> list[Entry]:
    """The changes that were applied to a file, undone ones too, the latest first."""
    _follow_move(path)
    if not _folder(path).is_dir():
        return []
    if (_folder(path) / "journal").exists():
        with locked(path):
            pass
    entries = []
    for file in _latest_first(_folder(path))[:limit]:
        with suppress(AxiomlensError):  # Asking for that change names the fault.
            record = decode_record(file)
            state: Literal["applied", "undone"] = "undone" if record.state == "undone" else "applied"
            entries.append(Entry(record.change_id, state, record.time, record.summary))
    return sorted(entries, key=lambda entry: entry.time, reverse=True)


def _folder(path: Path) -> Path:
    return data_folder("history") / digest(os.fsencode(path))[:24]


def _latest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.json"), key=lambda file: file.stat().st_mtime_ns, reverse=True)


def _follow_move(path: Path) -> None:
    """Give a file that has no history that of a vanished file, if it holds what was last written there."""
    if _folder(path).exists():
        return
    content = cache(lambda: read_bytes(path))
    content_digest = cache(lambda: digest(content()))
    for folder in data_folder("history").iterdir():
        with suppress(OSError, IndexError, AxiomlensError):
            last, moved_to = decode_record(_latest_first(folder)[0]), folder / "moved-to"
            if os.path.lexists(moved_to.read_bytes() if moved_to.exists() else last.path):
                continue
            if last.state == "undone":
                is_same = content_digest() == last.before
            else:
                is_same = content_digest() == last.after or bool(
                    relocated(content(), reversed_hunks(last.hunks))
                )
            if is_same:
                folder.rename(_folder(path))
                write_atomically(_folder(path) / moved_to.name, os.fsencode(path))
                return


@contextmanager
def _folder_lock(folder: Path) -> Iterator[None]:
    """Holds off users with another data folder too, where the system can, and leaves no file behind."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)  # A forked child may share it.
        yield


def _shows(path: Path, record: Record) -> bool:
    """Whether a file that has been saved again since a write is in the state that `record` names."""
    ontology = load(path)
    left = record.to_undo(ontology)
    return left == record.change()[::-1] if record.state == "applied" else not any(left)


def _stamp(path: Path) -> tuple[int, ...]:
    stat = path.stat()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def _saved_meanwhile(path: Path) -> AxiomlensError:
    return AxiomlensError(
        f"Nothing was written: another program has just saved {path.name}. Make the call again."
    )
