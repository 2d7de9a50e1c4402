"""The subsumptions between class names that a change gains and loses.

Only a class whose bottom module holds a changed axiom can gain or lose a superclass, so only those classes are
classified, before and after, on their joint module.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import islice

from axiomlens.logic.change import LogicalChange
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.el.rules import Concept, Rules
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import consistency, relevant_axioms
from axiomlens.logic.lemmas import superclasses_beyond_el
from axiomlens.logic.taxonomy import ClassForest, sorted_names
from axiomlens.owl import model as m
from axiomlens.runtime.lazy import gc_paused

MAX_LISTED = 10_000
MAX_BEYOND_EL = 500  # Classes, the nearest to the change, that the tableau classifies on each side.
_TABLEAU_SECONDS = 5.0  # The tableau gets this long before the change, and as long after it.


@dataclass
class Differences:
    """The subsumptions gained and lost. `only_in_el` classes were compared without the axioms `outside` EL."""

    newly_satisfiable: list[m.Class] = field(default_factory=list)
    newly_equivalent: list[tuple[m.Class, m.Class]] = field(default_factory=list)
    gained: list[m.SubClassOf] = field(default_factory=list)
    lost: list[m.SubClassOf] = field(default_factory=list)
    gained_total: int = 0
    lost_total: int = 0
    outside: list[m.LogicalAxiom] = field(default_factory=list)
    only_in_el: int = 0


def differences(change: LogicalChange, deadline: Deadline) -> Differences:
    """Compare the two sides of a change that leaves the ontology consistent. Raises TimeoutError.

    The result is empty if the ontology was inconsistent before it.
    """
    ontology, named = change.before, change.signature
    with gc_paused():
        classes, _ = change.affected([*change.added, *change.removed])
        if not classes or consistency(ontology) is False:
            return Differences()
        axioms = relevant_axioms(ontology, {*classes, *named})
        sides = [axioms, change.applied_to(axioms)]
        rules, trees = [Rules(side) for side in sides], change.forest(classes)
        result = Differences(outside=list({**rules[0].outside, **rules[1].outside}))
        if result.outside:
            nearest = _nearest(change, classes)
            found = [
                superclasses_beyond_el(side, nearest, deadline.within(_TABLEAU_SECONDS)) for side in sides
            ]
            settled = found[0].keys() & found[1].keys()  # Any other class would seem to have changed.
            for side, above in zip(rules, found, strict=True):
                side.assume({cls: above[cls] for cls in settled})
            result.only_in_el = len(classes) - len(settled)
        before, after = (Saturation(side, deadline) for side in rules)
        if not before.contradictions() and not after.contradictions():
            _compare(change, before, after, trees, result)
        return result


def _nearest(change: LogicalChange, classes: list[m.Class]) -> list[m.Class]:
    """The classes that the change names, then those below them, then the rest."""
    named, members = sorted_names(change.signature, m.Class), set(classes)
    below = change.before.hierarchy.descendants(*named) if len(classes) > MAX_BEYOND_EL else []
    return list(
        islice(filter(members.__contains__, dict.fromkeys([*named, *below, *classes])), MAX_BEYOND_EL)
    )


def _compare(
    change: LogicalChange, before: Saturation, after: Saturation, trees: ClassForest, result: Differences
) -> None:
    named = change.signature
    gained, lost = _OneSided(named), _OneSided(named)
    # For each hash of subsumers after the change: the first class that had it, and its hash before.
    first: dict[int, tuple[m.Class, int]] = {}
    for old, new in zip(before.steps(*trees), after.steps(*trees), strict=True):
        touched = [*old.touched, *new.touched]
        gained.update(touched, new.subsumers, old.subsumers)
        lost.update(touched, old.subsumers, new.subsumers)
        if m.NOTHING in new.subsumers:
            continue
        if m.NOTHING in old.subsumers:
            result.newly_satisfiable.append(new.cls)
            continue
        gained.note(new.cls)
        lost.note(new.cls)
        other, other_was = first.setdefault(new.hash, (new.cls, old.hash))
        if other_was != old.hash and other in new.subsumers:
            result.newly_equivalent.append((other, new.cls))
    result.newly_satisfiable.sort(key=lambda cls: cls not in named)
    subjects = sorted_names(named, m.Class)
    nearness = {cls: n for n, cls in enumerate([*subjects, *change.before.hierarchy.ancestors(*subjects)])}
    result.gained, result.gained_total = gained.listed(nearness), gained.total
    result.lost, result.lost_total = lost.listed(nearness), lost.total


class _OneSided:
    """Counts the subsumptions that one side has and the other lacks. Those of `named` classes are listed first."""

    def __init__(self, named: Set[m.Entity]) -> None:
        self._named = named
        self._current: set[m.Class] = set()
        self._kept: list[tuple[m.Class, list[m.Class]]] = []
        self.total = 0

    def update(self, touched: Iterable[Concept], present: Set[Concept], absent: Set[Concept]) -> None:
        """Follow the two sides to the next class. Only what came or went there needs a look."""
        for concept in touched:
            if type(concept) is m.Class:
                if concept in present and concept not in absent:
                    self._current.add(concept)
                else:
                    self._current.discard(concept)

    def note(self, cls: m.Class) -> None:
        if self._current and (self.total < MAX_LISTED or cls in self._named):
            self._kept.append((cls, list(self._current)))
        self.total += len(self._current)

    def listed(self, nearness: dict[m.Class, int]) -> list[m.SubClassOf]:
        pairs = (
            m.SubClassOf(cls, sup)
            for cls, supers in sorted(self._kept, key=lambda entry: entry[0] not in self._named)
            for sup in sorted(supers, key=lambda sup: (nearness.get(sup, -1), sup.iri))
        )
        return list(islice(pairs, MAX_LISTED))
