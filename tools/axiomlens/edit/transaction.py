"""Replacing several files and their history records as one, whatever happens meanwhile.

A journal names the files. Every new version is then staged beside its target, the journal is marked ready, and the
staged files are renamed into place, which takes no disk space. Whoever finds a journal left behind finishes that
write, or else takes it back.
"""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from axiomlens.errors import AxiomlensError
from axiomlens.runtime import access, context
from axiomlens.runtime.files import replace, sync_folder, write_new
from axiomlens.runtime.folders import data_folder

_STAGING, _READY = ".staging", ".ready"


class Replacement(NamedTuple):
    """A file's bytes as they are on disk and as they should be. None stands for no file."""

    path: Path
    old: bytes | None
    new: bytes | None


class _Step(msgspec.Struct):
    """The replacement of one file. `old` and `new` are digests, empty for no file."""

    target: bytes
    name: str
    old: str
    new: str

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.target))

    @property
    def staged(self) -> Path:
        return self.path.with_name(f".axiomlens-{self.name}.tmp")

    @property
    def backup(self) -> Path:
        return self.path.with_name(f".axiomlens-{self.name}-old.tmp")

    def is_done(self) -> bool:
        """If the file has been saved again since, a staged file that is gone shows that it was replaced."""
        now = _digest(stored_bytes(self.path))
        return now == self.new or (now != self.old and bool(self.new) and not self.staged.exists())

    def can_finish(self) -> bool:
        return _digest(stored_bytes(self.path)) == self.old and (not self.new or self.staged.exists())

    def can_revert(self) -> bool:
        return _digest(stored_bytes(self.path)) == self.new and (not self.old or self.backup.exists())

    def check_unchanged(self) -> None:
        if _digest(stored_bytes(self.path)) != self.old:
            raise AxiomlensError(
                f"Nothing was written: another program has just saved {self.path.name}. Make the call again."
            )

    def finish(self) -> None:
        self._put(self.staged if self.new else None, self.check_unchanged)

    def revert(self) -> None:
        self._put(self.backup if self.old else None, None)

    def _put(self, version: Path | None, last_check: Callable[[], None] | None) -> None:
        if version:
            replace(version, self.path, last_check)
        else:
            self.path.unlink()
        sync_folder(self.path.parent)


class _Journal(msgspec.Struct):
    files: list[_Step]
    records: list[_Step]


def stored_bytes(path: Path) -> bytes | None:
    """The file as it is on disk, packed or not."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def write_together(files: Sequence[Replacement], records: Mapping[Path, bytes]) -> None:
    """Replace all the user's `files` and save the history's `records`, or do none of it."""
    token = secrets.token_hex(6)
    writes = [*files, *(Replacement(path, None, data) for path, data in records.items())]
    steps = [
        _Step(os.fsencode(path), f"{token}-{number}", _digest(old), _digest(new))
        for number, (path, old, new) in enumerate(writes)
    ]
    journal = _Journal(steps[: len(files)], steps[len(files) :])
    file = data_folder("journals") / f"{token}{_STAGING}"
    with _lock():
        try:
            write_new(file, msgspec.json.encode(journal), file)
            for step, (path, old, new) in zip(steps, writes, strict=True):
                if new is not None:
                    write_new(step.staged, new, path)
                if old is not None and len(files) > 1:
                    write_new(step.backup, old, path)
            for step in journal.files[1:]:  # Each is checked again just before it is replaced.
                step.check_unchanged()
            context.refuse_if_cancelled()
            file = file.replace(file.with_suffix(_READY))
            sync_folder(file.parent)
            for step in journal.files:
                step.finish()
        except BaseException as error:
            happened = _settle(file, journal)
            if not isinstance(error, OSError):
                raise
            if not happened:
                names = " and ".join(each.path.name for each in files[:3])
                raise AxiomlensError(
                    f"{names} could not be written, and every file is as it was: {error.strerror}. "
                    "Mend that, then make the same call again."
                ) from error
        else:
            _close(file, journal, happened=True)


def recover(*needed: Path) -> None:
    """Settle the writes that were cut short. One that this call may not settle must not involve `needed`."""
    folder = data_folder("journals")
    if not any(file.suffix in (_STAGING, _READY) for file in folder.iterdir()):
        return
    allowed = access.current()
    with _lock():
        for file in [*folder.glob(f"*{_STAGING}"), *folder.glob(f"*{_READY}")]:
            journal = _read(file)
            paths = [step.path for step in journal.files]
            if not allowed.read_only and all(map(allowed.permits, paths)):
                _settle(file, journal)
            elif not allowed.read_only and not set(needed).isdisjoint(paths):
                raise AxiomlensError(
                    "An earlier write to this file was cut short, and it reaches outside the served folders. "
                    f"Run `axiomlens open {needed[0]}` in a terminal to finish it."
                )


def _read(file: Path) -> _Journal:
    try:
        return msgspec.json.decode(file.read_bytes(), type=_Journal)
    except msgspec.DecodeError as error:
        if file.suffix == _STAGING:  # The write stopped within its journal, so nothing was staged.
            return _Journal([], [])
        kept = file.replace(file.with_suffix(".damaged"))
        raise AxiomlensError(
            f"The journal of an interrupted write is damaged, and was set aside as {kept}. "
            "Check with `git diff` whether your last change is whole, then make the call again."
        ) from error


def _settle(file: Path, journal: _Journal) -> bool:
    """Bring an interrupted write to one end or the other. Returns whether it counts as made."""
    done = [step for step in journal.files if file.suffix == _READY and step.is_done()]
    rest = [step for step in journal.files if step not in done]
    if done and all(step.can_finish() for step in rest):
        with suppress(OSError, AxiomlensError):
            while rest:
                rest[0].finish()
                done.append(rest.pop(0))
    # Where later saves rule out both ends, the change counts as made, so that undo can take back what is there.
    if rest and all(step.can_revert() for step in done):
        while done:
            done.pop().revert()
    _close(file, journal, happened=bool(done))
    return bool(done)


def _close(file: Path, journal: _Journal, happened: bool) -> None:
    for step in journal.records:
        if happened and step.staged.exists():
            replace(step.staged, step.path)
    if file.suffix == _READY:  # From here on, a staged file that is gone proves nothing.
        file = file.replace(file.with_suffix(_STAGING))
    for step in [*journal.files, *journal.records]:
        for litter in (step.staged, step.backup):
            if litter.exists():
                litter.unlink()
    file.unlink(missing_ok=True)


def _lock() -> AbstractContextManager[object]:
    """Held for the whole of a write, so that a journal found under it has lost its writer."""
    from filelock import FileLock

    return FileLock(data_folder("journals") / "lock")


def _digest(data: bytes | None) -> str:
    return "" if data is None else sha256(data).hexdigest()
