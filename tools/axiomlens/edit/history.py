"""Each file's previewed, applied and undone changes. They are kept in the user's data folder."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from filelock import FileLock

from axiomlens.edit import transaction
from axiomlens.edit.hunks import relocated, reversed_hunks
from axiomlens.edit.records import ChangeRecord, decode_record
from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import digest, read_bytes
from axiomlens.owl.project import git
from axiomlens.runtime.files import write_atomically
from axiomlens.runtime.folders import data_folder

KEEP_PREVIEWS_DAYS = 30
_ID = re.compile(r"[0-9a-f]{12}")
_MOVED_TO = "moved-to"  # A file that says where the ontology was last seen, if not where its records say.


class History:
    """The records of one ontology file. Hold `locked` to act on what they say."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = _folder(path)
        if not self.folder.exists():
            self._follow_move()

    def find(self, change_id: str) -> ChangeRecord | None:
        if _ID.fullmatch(change_id):
            for file in (self.record_file(change_id), self._preview_file(change_id)):
                if file.exists():
                    return decode_record(file).replace(path=str(self.path))
        return None

    def get(self, change_id: str) -> ChangeRecord:
        if record := self.find(change_id.strip()):
            return record
        raise AxiomlensError(
            f"{self.path.name} has no change {change_id[:40]!r}. preview_change gives an id, "
            "and open_ontology lists those of recent changes."
        )

    def add_preview(self, record: ChangeRecord) -> None:
        oldest = datetime.now(UTC).timestamp() - KEEP_PREVIEWS_DAYS * 86_400
        for file in self.folder.glob("*.preview"):
            if file.stat().st_mtime < oldest:
                file.unlink()
        write_atomically(self._preview_file(record.change_id), record.encoded())

    def tidy(self, record: ChangeRecord) -> None:
        """Remove what a write has made needless."""
        needless = [self._preview_file(record.change_id), self.folder / _MOVED_TO]
        for file in [*needless, self.original(record.change_id)] if record.state == "undone" else needless:
            file.unlink(missing_ok=True)

    def record_file(self, change_id: str) -> Path:
        return self.folder / f"{change_id}.json"

    def original(self, change_id: str) -> Path:
        """Where a gzipped file is kept as it was, since packing it again need not give the same bytes."""
        return self.folder / f"{change_id}.gz"

    def _preview_file(self, change_id: str) -> Path:
        return self.folder / f"{change_id}.preview"

    def _follow_move(self) -> None:
        """Copy the history of a vanished file, if this one holds what was last written there.

        The old path keeps its own records, in case that file comes back.
        """
        content = cache(lambda: read_bytes(self.path))
        for folder in self.folder.parent.iterdir():
            with suppress(OSError, IndexError, AxiomlensError):
                last, moved_to = decode_record(_latest_first(folder.glob("*.json"))[0]), folder / _MOVED_TO
                old = Path(os.fsdecode(moved_to.read_bytes()) if moved_to.exists() else last.path)
                has_vanished = _folder(old) == folder and not os.path.lexists(old)
                if has_vanished and not _is_on_another_branch(last) and _holds(content(), last):
                    staged = shutil.copytree(folder, self.folder.with_suffix(".tmp"), dirs_exist_ok=True)
                    write_atomically(staged / _MOVED_TO, os.fsencode(self.path))
                    staged.rename(self.folder)
                    write_atomically(moved_to, os.fsencode(self.path))
                    return

    def _settle_format_1_write(self) -> None:
        """Format 1 kept the journal of a write, and the record as it would be, in this folder."""
        journal, pending = self.folder / "journal", self.folder / "next"
        if not journal.exists():
            return
        with suppress(OSError, AxiomlensError):
            record, now = decode_record(pending), digest(read_bytes(self.path))
            # In doubt a change counts as applied, since undo first looks at what the file holds.
            if (now != record.before) if record.state == "applied" else (now == record.before):
                pending.replace(self.record_file(record.change_id))
        pending.unlink(missing_ok=True)
        journal.unlink()


@contextmanager
def locked(paths: Iterable[Path]) -> Iterator[dict[Path, History]]:
    """The histories of some files, which no other thread or process writes to meanwhile."""
    histories = {path: History(path) for path in sorted(paths)}  # One order for all, so none waits forever.
    with ExitStack() as stack:
        for history in histories.values():
            history.folder.mkdir(mode=0o700, exist_ok=True)
            stack.enter_context(FileLock(history.folder / "lock"))
        for folder in sorted({path.parent for path in histories}):
            stack.enter_context(_folder_lock(folder))
        transaction.recover(*histories)
        for history in histories.values():
            history._settle_format_1_write()
        yield histories


def recent(path: Path, limit: int = 10) -> list[ChangeRecord]:
    """The changes that were applied to a file, undone ones too, the latest first."""
    transaction.recover()
    folder = History(path).folder
    if (folder / "journal").exists():
        with locked([path]):
            pass
    records = []
    for file in _latest_first(folder.glob("*.json"))[:limit]:
        with suppress(AxiomlensError):  # Applying or undoing a damaged record says what is wrong with it.
            records.append(decode_record(file))
    return sorted(records, key=lambda record: record.time, reverse=True)


def _folder(path: Path) -> Path:
    return data_folder("history") / digest(os.fsencode(path))[:24]


def _latest_first(files: Iterable[Path]) -> list[Path]:
    return sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def _is_on_another_branch(record: ChangeRecord) -> bool:
    """Whether the record's file may be absent only because another branch is checked out."""
    return bool(record.branch) and git.branch(Path(record.path)) not in ("", record.branch)


def _holds(content: bytes, record: ChangeRecord) -> bool:
    """Whether a file is as this record's write left it, at least around the lines that it changed."""
    if record.state == "undone":
        return digest(content) == record.before
    return digest(content) == record.after or bool(relocated(content, reversed_hunks(record.hunks)))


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
