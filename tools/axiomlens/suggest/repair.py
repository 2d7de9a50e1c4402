"""What every kind of suggestion gives, and how it is checked before it is offered."""

from collections.abc import Sequence
from typing import NamedTuple

from axiomlens.edit import editorial
from axiomlens.edit.compiling import compile_edits
from axiomlens.edit.schema import Edit
from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology

# Where a repair goes among those of other kinds. What is certain comes before a guess, and a guess that
# loses nothing before one that does. A move's own chance adds up to `MOVE_SPREAD`.
RANKS = {
    "asked-for group": 0.97, "curing move": 0.96, "mend": 0.95, "loop": 0.93, "replacement": 0.9,
    "move after a mend": 0.88,
    "other mend": 0.87, "equivalence": 0.86, "duplicate": 0.85, "fix": 0.8, "first group": 0.72,
    "doubted parent": 0.5, "minor fix": 0.49, "other group": 0.45, "removal": 0.44, "possible duplicate": 0.43,
    "sound parent": 0.22, "given definition": 0.21, "group of siblings": 0.2,
}  # fmt: skip
MOVE_SPREAD = 0.2


class Repair(NamedTuple):
    kind: str
    rank: float
    summary: str
    evidence: str
    edits: Sequence[Edit]
    parent: m.Class | None = None
    new_parent: str | None = None  # The label of a parent that the repair creates.
    score: float | None = None  # A parent's chance of being right, or a group's PDA.
    is_sure: bool = True  # False for one of several ways to end a fault, where nothing shows which is right.


class RepairEffect(NamedTuple):
    """What a repair's edits come to."""

    add: list[m.Statement]
    remove: list[m.Statement]
    created: list[m.Entity]
    objections: list[str]  # Why a preview would refuse it, apart from logic.
    notes: list[str]


def effect_of(ontology: Ontology, repair: Repair, editor: str | None = None) -> RepairEffect:
    change = compile_edits(
        ontology.path, repair.edits, lambda path: ontology if path == ontology.path else load(path), editor
    )
    plan = change.plan
    add, remove = ([*dict.fromkeys(each.statement for each in side)] for side in (plan.added, plan.removed))
    objections = [*change.objections, *editorial.faults(plan, [ontology])]
    return RepairEffect(add, remove, list(change.created), objections, list(change.minter.notes))
