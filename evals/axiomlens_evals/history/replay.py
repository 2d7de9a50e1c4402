"""One step of a history."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit.compiling import compile_edits
from axiomlens.edit.diff.edits import DiffEdit, edits_between
from axiomlens.edit.diff.statements import differences
from axiomlens.edit.patched_files import patched_files
from axiomlens.edit.schema import Edit
from axiomlens.errors import AxiomlensError
from axiomlens.owl.loading import load, load_edited
from axiomlens.owl.ontology import Ontology

SMALL = 200  # Changed lines.


class Replayed(NamedTuple):
    edits: list[Edit]
    sizes: list[int]  # How many statements each edit adds and removes.
    changed_lines: int
    failure: str  # Why something is left to diff, or nothing.
    missing_lines: Sequence[str] = ()  # The curator's, which the replay lacks.
    extra_lines: Sequence[str] = ()

    @property
    def has_curators_lines(self) -> bool:
        return not (self.failure or self.missing_lines or self.extra_lines)


def replay(before: Ontology, after: Ontology) -> Replayed:
    """The edits go through the compiler, the editor and the read-back of a real change, but not its refusals."""
    found = _edits(before, after)
    edits = [Edit.model_validate(each.edit.model_dump()) for each in found]
    sizes = [sum(map(len, each.effect)) for each in found]
    old, new = before.path.read_bytes(), after.path.read_bytes()
    changed = sum(map(len, _line_difference(old, new)))

    def loaded(path: Path) -> Ontology:
        return before if path == before.path else load(path)

    try:
        written = patched_files(compile_edits(before.path, edits, loaded).plan).get(before.path, old)
        left = _edits(load_edited(before.path, {before.path: written}, before), after)
    except AxiomlensError as error:
        return Replayed(edits, sizes, changed, str(error))
    failure = f"{len(left)} edits are left, such as {left[0].edit.model_dump()}" if left else ""
    return Replayed(edits, sizes, changed, failure, *_line_difference(new, written))


def _edits(before: Ontology, after: Ontology) -> list[DiffEdit]:
    return edits_between(before, after, differences(before, after))


def _line_difference(first: bytes, second: bytes) -> tuple[list[str], list[str]]:
    """The lines that only the one has, and only the other, spacing and order aside."""
    one, other = (
        Counter(filter(None, (b" ".join(line.split()) for line in text.splitlines())))
        for text in (first, second)
    )
    return _decoded(one - other), _decoded(other - one)


def _decoded(lines: Counter[bytes]) -> list[str]:
    return [line.decode(errors="replace") for line in lines.elements()]
