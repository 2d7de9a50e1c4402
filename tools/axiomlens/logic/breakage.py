"""Whether a change makes an ontology inconsistent, or a class unsatisfiable.

Only added axioms can, and only for the classes whose modules hold one. Each of those must be proved
satisfiable after the change. The state before it is looked at only for the classes that are not.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from axiomlens.logic.change import LogicalChange
from axiomlens.logic.checkable import checkable
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.entailment import consistency
from axiomlens.logic.justifications import justify
from axiomlens.logic.modules import module, named_individual, without_assertions
from axiomlens.logic.satisfiability import Doubts, doubts
from axiomlens.logic.taxonomy import sorted_names
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.lazy import gc_paused

_QUICK_SECONDS = 20.0
_MOST_ENTAILED = 200  # Added axioms to test for following already.


class Breakage(NamedTuple):
    """The classes that a change makes unsatisfiable, or may. In each list, owl:Thing stands for inconsistency."""

    unsatisfiable: list[m.Class]  # After the change, and not known to be so before it.
    undecided: list[m.Class]  # They may have become so, and `reason` says why that is not known.
    already_unsatisfiable: list[m.Class]
    reason: str | None = None
    has_model: bool = False  # Whether the check has shown the whole changed ontology to be consistent.


def cures(
    ontology: Ontology, add: Iterable[m.Statement], remove: Iterable[m.Statement], cls: m.Class
) -> bool:
    """A quick test for a candidate change: true if the class is shown to be satisfiable after it."""
    change = LogicalChange.of(ontology, add, remove)
    try:
        return not _doubts(change, [cls], True, Deadline(_QUICK_SECONDS)).classes
    except TimeoutError:
        return False


def breakage(change: LogicalChange, deadline: Deadline, among: Collection[m.Class] | None = None) -> Breakage:
    """What the change breaks. If only the classes `among` could have broken, pass them. Raises TimeoutError."""
    after = doubts_after(change, deadline, among)
    if not after.classes:
        return Breakage([], [], [], has_model=after.has_model)
    if consistency(checkable(change.before).ontology) is False:
        return Breakage([], [], [m.THING])
    old = [cls for cls in after.classes if cls in change.before.mentions and cls != m.THING]
    already = set(
        _doubts(LogicalChange(change.before, [], []), old, False, deadline).unsatisfiable if old else ()
    )
    found = Breakage(
        [cls for cls in after.unsatisfiable if cls not in already],
        [cls for cls in after.undecided if cls not in already],
        [cls for cls in old if cls in already],
        after.reason,
        after.has_model,
    )
    if found.undecided and (at_risk := _new_classes_at_risk(change)) is not None:
        found = found._replace(undecided=[cls for cls in found.undecided if cls in at_risk])
    return found


def doubts_after(
    change: LogicalChange, deadline: Deadline, among: Collection[m.Class] | None = None
) -> Doubts:
    """Of the classes that the change could break, those that are not proved satisfiable after it."""
    if not change.added:
        return Doubts()
    with gc_paused():
        classes, concerns_facts = change.affected(change.added)
        tested = classes if among is None else sorted_names(set(among).intersection(classes), m.Class)
        return _doubts(change, tested, concerns_facts, deadline) if tested or concerns_facts else Doubts()


def _doubts(
    change: LogicalChange, classes: list[m.Class], concerns_facts: bool, deadline: Deadline
) -> Doubts:
    ontology, seed = checkable(change.before).ontology, signature(*classes, *change.added)
    axioms = None if concerns_facts else without_assertions(ontology, seed)
    axioms = change.applied_to(module(ontology, seed) if axioms is None else axioms)
    found = doubts([*axioms, *named_individual(ontology, change.added)], change.forest(classes), deadline)
    found.has_model = concerns_facts and ontology is change.before and m.THING not in found.classes
    return found


def _new_classes_at_risk(change: LogicalChange) -> set[m.Class] | None:
    """If the change says nothing new of the old names, the new classes that could be empty by their own axioms.

    That is so if each added axiom follows already, or only describes a new class in terms of the old names.
    """
    before = change.before
    new = {cls for cls in sorted_names(change.signature, m.Class) if not before.mentions.get(cls)}
    uses = Counter(cls for axiom in change.added for cls in signature(axiom) & new)
    at_risk, others = set(), []
    for axiom in change.added:
        match axiom:
            case m.SubClassOf(m.Class() as cls, sup) if cls in new and new.isdisjoint(signature(sup)):
                if uses[cls] > 1 or type(sup) is not m.Class:
                    at_risk.add(cls)
            case m.EquivalentClasses(operands) if len(operands) == 2 and (defined := operands & new):
                cls = next(each for each in new if each in defined)
                if uses[cls] > 1 or any(signature(operand) & new for operand in operands - {cls}):
                    return None
                at_risk.add(cls)
            case _:
                others.append(axiom)
    follow = len(others) <= _MOST_ENTAILED and all(justify(before, each, 1, seconds=1) for each in others)
    return at_risk if follow else None
