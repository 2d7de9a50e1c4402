"""One file's part of a change, as the history stores it."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec

from axiomlens.edit.hunks import Hunk
from axiomlens.errors import AxiomlensError

# Format 2 added the fields that have defaults, and those defaults describe every record of format 1.
FORMAT = 2
State = Literal["previewed", "applied", "undone"]


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class ChangeRecord(_Versioned, frozen=True):
    """A change has a record for each file that it touches, and one for the file that the preview named."""

    change_id: str
    state: State
    time: str  # When it reached that state.
    path: str
    summary: str
    add: list[str]  # Functional syntax with full IRIs.
    remove: list[str]
    new_iris: list[str]  # Of the entities that it brought in.
    closure: str  # The fingerprint of the named file's imports closure, as the preview saw it.
    before: str  # Digests of the file's unpacked content. Empty where there is no file.
    after: str
    hunks: list[Hunk]
    objections: list[str]  # What the check found that takes `force`.
    others: list[str] = []  # The change's other files, relative to this one's folder.
    is_named: bool = True  # Whether the preview named this file.
    inputs: str = ""  # A digest of all the files that the preview's check read.
    new_imports: list[str] = []  # The files among those that only the change imports, relative likewise.
    unused_iris: list[str] = []  # Those of `new_iris` that no file of the project had.
    branch: str = ""  # The git branch on which it reached its state.

    def located(self, relative: list[str]) -> list[Path]:
        return [Path(os.path.normpath(Path(self.path).parent / each)) for each in relative]

    def replace(self, **fields: object) -> "ChangeRecord":
        return msgspec.structs.replace(self, **fields)

    def encoded(self) -> bytes:
        return msgspec.json.encode(self.replace(format=FORMAT))


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def decode_record(file: Path) -> ChangeRecord:
    data = file.read_bytes()
    try:
        if (version := msgspec.json.decode(data, type=_Versioned).format) > FORMAT:
            raise AxiomlensError(f"{file} is in history format {version}, not {FORMAT}. Upgrade axiomlens.")
        return msgspec.json.decode(data, type=ChangeRecord)
    except msgspec.DecodeError as error:
        raise AxiomlensError(
            f"The record {file} is damaged ({error}). Delete it, and make or reverse that change with preview_change."
        ) from error
