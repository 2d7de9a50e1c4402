"""The results of previewing, applying and undoing a change."""

import re
from collections.abc import Sequence
from typing import ClassVar

from pydantic import BaseModel

from axiomlens.edit.schema import Edit
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.runtime.messages import clipped

DIFF_CHARACTERS = 4000
CONTEXT_CHARACTERS = 120
_CHANGED_CHARACTERS = 400
_LEAST_SHARE = 200  # Characters of one file: enough for its name.
_FILE_START = re.compile(r"(?m)^(?=--- a/.*\n\+\+\+ b/)")


class StatementView(AxiomView):
    annotations: Sometimes[list[str]] = None


class CohesionScores(BaseModel):
    css: float
    pss: float
    pda: float


class RescoredFamily(BaseModel):
    """A side is null where the family has fewer than two children."""

    parent: Concept
    before: CohesionScores | None
    after: CohesionScores | None


class DefinitionOffer(BaseModel):
    """A logical definition in the pattern of `like`. With `edit` added, the class has these parents and children."""

    concept: Concept
    edit: Edit
    like: list[str]
    parents: list[Concept]
    children: list[Concept]
    equivalent_to: Sometimes[list[Concept]] = None


class Previewed(Result):
    paged = (
        *("gained", "lost", "added", "removed", "newly_unsatisfiable", "newly_satisfiable"),
        *("changes", "created", "offers"),
    )

    budget: ClassVar[int] = 9000  # The first few entailments tell the story.

    changes: Sequence[str] = []
    change_id: str | None = None
    refused_because: list[str] = []
    contradiction: Sometimes[list[AxiomView]] = None
    created: Sequence[Concept] = []
    offers: Sometimes[Sequence[DefinitionOffer]] = None
    added: Sequence[StatementView] = []
    removed: Sequence[StatementView] = []
    diff: str = ""
    consistent: bool | None = None
    newly_unsatisfiable: Sequence[Concept] = []
    newly_satisfiable: Sequence[Concept] = []
    gained: Sequence[AxiomView] = []
    lost: Sequence[AxiomView] = []
    outside_logic: list[AxiomView] = []
    scores: list[RescoredFamily] = []


class WrittenChange(Result):
    change_id: str | None = None
    path: str | None = None
    files: list[str] = []
    state: str | None = None
    written: bool = False
    summary: str = ""
    added: int = 0
    removed: int = 0
    diff: str = ""


def shortened(diff: str) -> str:
    """Long unchanged lines are cut first, then long changed ones, and then each file's part of the diff."""
    if len(diff) <= DIFF_CHARACTERS // 2:
        return diff
    text = _with_short_lines(diff, " ", CONTEXT_CHARACTERS)
    if len(text) <= DIFF_CHARACTERS:
        return text
    text = _with_short_lines(text, "+-", _CHANGED_CHARACTERS)
    parts = _FILE_START.split(text)[1:]
    share = max(DIFF_CHARACTERS // len(parts), _LEAST_SHARE)
    kept = "".join(
        part if len(part) <= share else f"{part[:share]}…\n" for part in parts[: DIFF_CHARACTERS // share]
    )
    left = text.count("\n") - kept.count("\n")
    cut = f"{left} more lines" if left else "Lines are cut"
    return f"{kept}[{cut}; preview_change with full_diff=true gives all]\n"


def _with_short_lines(diff: str, marks: str, length: int) -> str:
    return "\n".join(clipped(line, length + 1) if line[:1] in marks else line for line in diff.split("\n"))
