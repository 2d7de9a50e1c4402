"""What still differs between two versions, while edits are tried on the earlier one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from axiomlens.edit.statements import Stated, Subject, subject_of
from axiomlens.owl import model as m


class Effect(NamedTuple):
    added: Sequence[Stated] = ()
    removed: Sequence[Stated] = ()


class Pending:
    """A set of statements in order, to be looked up by what they are about."""

    def __init__(self) -> None:
        self._by_subject: dict[Subject, dict[Stated, None]] = defaultdict(dict)

    def __contains__(self, stated: Stated) -> bool:
        return stated in self._by_subject.get(subject_of(stated.statement), ())

    def add(self, stated: Stated) -> None:
        self._by_subject[subject_of(stated.statement)][stated] = None

    def take(self, stated: Stated) -> bool:
        """Remove it, and tell whether it was there."""
        found = self._by_subject.get(subject_of(stated.statement), {})
        return found.pop(stated, False) is None

    def about(self, subject: Subject) -> list[Stated]:
        return list(self._by_subject.get(subject, ()))

    def subjects(self) -> list[Subject]:
        return [subject for subject, found in self._by_subject.items() if found]

    def all(self) -> list[Stated]:
        return [each for found in self._by_subject.values() for each in found]

    def declared(self, iri: str) -> list[m.Entity]:
        return [each.axiom.entity for each in self.about(iri) if type(each.axiom) is m.Declaration]


class Remaining(NamedTuple):
    to_add: Pending
    to_remove: Pending

    def unwanted(self, effect: Effect) -> list[Stated]:
        """What of an edit's effect the later version does not have."""
        return [
            *(each for each in effect.added if each not in self.to_add),
            *(each for each in effect.removed if each not in self.to_remove),
        ]

    def record(self, effect: Effect) -> None:
        """Tick off what an edit has done. What it did wrongly is added, for a later edit to take back."""
        for stated in effect.added:
            if not self.to_add.take(stated):
                self.to_remove.add(stated)
        for stated in effect.removed:
            if not self.to_remove.take(stated):
                self.to_add.add(stated)

    def subjects(self) -> list[Subject]:
        return list(dict.fromkeys([*self.to_add.subjects(), *self.to_remove.subjects()]))
