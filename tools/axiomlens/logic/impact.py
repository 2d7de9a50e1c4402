"""The check of a change to one file, until its callers use `breakage` and `differences`."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from axiomlens.logic.breakage import breakage, breaks
from axiomlens.logic.change import LogicalChange
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.differences import Differences, differences
from axiomlens.logic.entailment import consistency, consistency_after
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology

__all__ = ["Impact", "breaks", "impact"]


@dataclass
class Impact(Differences):
    adds: bool = True
    consistent_before: bool | None = None
    consistent_after: bool | None = None
    newly_unsatisfiable: list[m.Class] = field(default_factory=list)
    shortfall: str | None = None
    untested: int = 0
    failure: str | None = None

    @property
    def breaks(self) -> bool:
        newly_inconsistent = self.consistent_after is False and self.consistent_before is not False
        return newly_inconsistent or bool(self.newly_unsatisfiable)


def impact(
    ontology: Ontology, add: Iterable[m.Statement], remove: Iterable[m.Statement], *, seconds: float = 120
) -> Impact:
    change, deadline = LogicalChange.of(ontology, add, remove), Deadline(seconds)
    try:
        found, result = breakage(change, deadline), Impact(**vars(differences(change, deadline)))
    except TimeoutError:
        return Impact(failure="the check ran out of time")
    result.consistent_before, result.consistent_after = consistency(ontology), consistency_after(change)
    result.newly_unsatisfiable = [cls for cls in found.unsatisfiable if cls != m.THING]
    result.shortfall, result.untested = found.reason, len(found.undecided)
    return result
