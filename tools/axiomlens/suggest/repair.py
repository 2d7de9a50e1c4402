"""What every kind of suggestion gives."""

from collections.abc import Sequence
from typing import NamedTuple

from axiomlens.owl import model as m


class Repair(NamedTuple):
    kind: str
    rank: float  # From 0 to 1: where it goes among repairs of other kinds.
    summary: str
    evidence: str
    add: Sequence[m.Axiom] = ()
    remove: Sequence[m.Axiom] = ()
    parent: m.Class | None = None
    parent_label: str | None = None  # For a parent that the repair creates.
    score: float | None = None  # A parent's chance of being the best one, or a group's PDA.
