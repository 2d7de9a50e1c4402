"""What applying and undoing share: a change's records under lock, the refusals, and the write itself."""

import gzip
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit import history
from axiomlens.edit.checks import inputs_digest
from axiomlens.edit.hunks import Difference
from axiomlens.edit.plan import FileChange
from axiomlens.edit.records import ChangeRecord, State, timestamp
from axiomlens.edit.scope import Scope
from axiomlens.edit.transaction import Replacement, stored_bytes, write_together
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.files import digest, is_gzipped, read_bytes
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project import git
from axiomlens.owl.project.project import Project
from axiomlens.runtime import access


class WriteOutcome(NamedTuple):
    record: ChangeRecord  # Of the file that the preview named.
    files: list[Path]  # Those that the change touches.
    added: int  # Statements, by this call or by the earlier one that it repeats.
    removed: int
    notes: Sequence[str]
    diff: str | None  # None if this call wrote nothing.
    snapshots: Sequence[Ontology]  # Of the ontologies as they are now, if any were at hand.


class StoredChange:
    """The records of one change, with its files as they are now. Get it from `stored_change`."""

    def __init__(self, histories: Mapping[Path, history.History], change_id: str) -> None:
        self._histories = histories
        self.records = {path: _part(each, change_id) for path, each in histories.items()}
        self.path, self.record = next(pair for pair in self.records.items() if pair[1].is_named)
        self.touched = {path: each for path, each in self.records.items() if each.before != each.after}
        self._stored = {path: stored_bytes(path) for path in self.touched}
        self.contents = {path: self._unpacked(path) for path in self.touched}
        self.digests = {p: "" if self._stored[p] is None else digest(self.contents[p]) for p in self.touched}

    def _unpacked(self, path: Path) -> bytes:
        data = self._stored[path]
        return read_bytes(path) if data and is_gzipped(path) else data or b""

    def changes(self) -> dict[Path, FileChange]:
        return {
            path: FileChange(_parsed(each.add), _parsed(each.remove)) for path, each in self.touched.items()
        }

    def is_as_previewed(self, project: Project) -> bool:
        """Whether all that the preview's check read is the same, apart from the touched files."""
        before = {path: each.before for path, each in self.touched.items()}
        imported = self.record.located(self.record.new_imports)
        return inputs_digest(project, [self.path, *imported], self.touched, before) == self.record.inputs

    def outcome(
        self, *notes: str, diff: str | None = None, snapshots: Sequence[Ontology] = ()
    ) -> WriteOutcome:
        parts = self.touched.values()
        counts = sum(len(each.add) for each in parts), sum(len(each.remove) for each in parts)
        added, removed = counts[::-1] if self.record.state == "undone" else counts
        return WriteOutcome(self.record, list(self.touched), added, removed, notes, diff, snapshots)

    def permit(self, objections: Sequence[str], force: bool) -> list[str]:
        """Raises unless the files may be written. Returns a note on the objections that `force` overrides."""
        for path in self.touched:  # Replacing a read-only file would succeed all the same.
            if self._stored[path] is not None and not os.access(path, os.W_OK):
                raise AxiomlensError(f"Nothing was written: {path} is read-only. Make it writable first.")
        if objections and not force:
            raise AxiomlensError(
                f"Refused, and nothing was written: {'; '.join(objections)}. "
                "Pass force=true only if the user wants it all the same."
            )
        return [f"Forced, although {'; '.join(objections)}."] if objections else []

    def checked(self, data: bytes, expected: str) -> bytes:
        """`data`, if it is the very content that the preview read."""
        if (digest(data) if data or expected else "") != expected:
            raise AxiomlensError(
                f"Nothing was written: the record of change {self.record.change_id} is damaged."
            )
        return data

    def write(self, state: State, contents: Mapping[Path, bytes], scope: Scope) -> str:
        """Replace the files, or delete one whose content is empty, and record the new state. Returns the diff."""
        now, change_id, files, saved = timestamp(), self.record.change_id, [], {}
        for path, data in contents.items():
            original = self._histories[path].original(change_id)
            if state == "applied" and (packed := self._stored[path]) and is_gzipped(path):
                saved[original] = packed
            path.parent.mkdir(parents=True, exist_ok=True)
            files.append(Replacement(path, self._stored[path], self._packed(path, data, original) or None))
        for path, record in self.records.items():
            self.records[path] = record.replace(state=state, time=now, branch=git.branch(path))
            saved[self._histories[path].record_file(change_id)] = self.records[path].encoded()
        write_together(files, saved)
        self.record = self.records[self.path]
        for path, record in self.records.items():
            self._histories[path].tidy(record)
        return "".join(
            Difference(self.contents[p], data).unified(scope.shown(p)) for p, data in contents.items()
        )

    def _packed(self, path: Path, data: bytes, original: Path) -> bytes:
        if not data or not (is_gzipped(path) if self._stored[path] else path.suffix == ".gz"):
            return data
        if original.exists() and read_bytes(original) == data:
            return original.read_bytes()
        return gzip.compress(data, compresslevel=6, mtime=0)


@contextmanager
def stored_change(path: Path, change_id: str) -> Iterator[StoredChange]:
    """A change, by any of its files. No other writer touches those files or their histories meanwhile."""
    record = history.History(path).get(change_id)
    with history.locked([path, *map(access.writable, record.located(record.others))]) as histories:
        yield StoredChange(histories, record.change_id)


def _parsed(texts: list[str]) -> list[m.Statement]:
    return [parse_statement(text, {}) for text in texts]


def _part(log: history.History, change_id: str) -> ChangeRecord:
    if record := log.find(change_id):
        return record
    raise AxiomlensError(
        f"Nothing was written: change {change_id} also touches {log.path}, which has been moved or has lost its "
        "history. Make the call with that file, wherever it is now, or make the change anew with preview_change."
    )
