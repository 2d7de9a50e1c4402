"""One change, as the history stores it."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec

from axiomlens.edit.change import Change, copies
from axiomlens.edit.patches import Hunk
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.functional.reader import parse_statement
from axiomlens.owl.ontology import Ontology

FORMAT = 1
State = Literal["previewed", "applied", "undone"]


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class Record(_Versioned, frozen=True):
    change_id: str
    state: State
    time: str  # When it reached that state
    path: str
    summary: str
    add: list[str]  # Functional syntax with full IRIs
    remove: list[str]
    new_iris: list[str]  # Of the entities that it brought in
    closure: str  # The fingerprint of the imports closure that the preview saw
    before: str  # Digests of the file's unpacked content
    after: str
    hunks: list[Hunk]
    objections: list[str]  # What the check found that takes `force`

    def now(self, state: State) -> "Record":
        return msgspec.structs.replace(self, state=state, time=timestamp())

    def change(self) -> Change:
        return Change(*([parse_statement(text, {}) for text in texts] for texts in (self.add, self.remove)))

    def to_undo(self, ontology: Ontology) -> Change:
        """The part of the reverse change that the ontology has not had yet."""
        added, removed = self.change()
        stated = copies(ontology.root, [*added, *removed])
        others = {copy for found in stated.values() for copy in found}.difference(added)
        back = others.union(map(m.bare, others))  # Someone has put these back, perhaps with annotations.
        return Change(
            [statement for statement in removed if statement not in back],
            [statement for statement in added if statement in stated[m.bare(statement)]],
        )


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def decode_record(file: Path) -> Record:
    data = file.read_bytes()
    try:
        if (version := msgspec.json.decode(data, type=_Versioned).format) != FORMAT:
            raise AxiomlensError(f"{file} is in history format {version}, not {FORMAT}. Upgrade axiomlens.")
        return msgspec.json.decode(data, type=Record)
    except msgspec.DecodeError as error:
        raise AxiomlensError(
            f"The record {file} is damaged ({error}). Delete it, and make or reverse that change with preview_change."
        ) from error
