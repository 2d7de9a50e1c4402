"""What a change does to the entailments of a whole imports closure.

Only a class whose bottom module holds a changed axiom can gain or lose a superclass, so only those classes are
classified, before and after, on their joint module.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import islice
from typing import cast

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import Axioms, Rustdl
from axiomlens.logic.el.rules import Concept, Rules
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import consistency, consistent, relevant_axioms
from axiomlens.logic.locality import BOTTOM
from axiomlens.logic.modules import Extractor, affected_by, close_by, module
from axiomlens.logic.taxonomy import Forest, Lemmas, forest, lemmas, settle, with_lemmas
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import LOGICAL_TYPES, Ontology
from axiomlens.runtime.lazy import gc_paused

SECONDS = 120.0
MAX_LISTED = 10_000
REASONER_SECONDS = 5.0  # For each side of a change that reaches beyond EL.
TEST_SECONDS = 25.0  # In place of that for the side after it, on which a refusal hangs.
_FEW = 300  # Classes. Testing each is then quicker than a classification that does not end at once.


@dataclass
class Impact:
    """What is listed as following does follow. `outside` names the axioms through which more might.

    `failure` says that the check crashed or ran out of time, and then nothing here can be relied on.
    `shortfall` says why the reasoner did not finish with the axioms in `outside`, and `untested` counts the
    classes that it therefore could not test for having become unsatisfiable.
    """

    adds: bool = True  # Any logical axiom. A change that adds none can bring no contradiction.

    consistent_before: bool | None = None
    consistent_after: bool | None = None
    newly_unsatisfiable: list[m.Class] = field(default_factory=list)
    newly_satisfiable: list[m.Class] = field(default_factory=list)
    newly_equivalent: list[tuple[m.Class, m.Class]] = field(default_factory=list)
    gained: list[m.SubClassOf] = field(default_factory=list)
    lost: list[m.SubClassOf] = field(default_factory=list)
    gained_total: int = 0
    lost_total: int = 0
    outside: list[m.LogicalAxiom] = field(default_factory=list)
    shortfall: str | None = None
    untested: int = 0
    failure: str | None = None

    @property
    def breaks(self) -> bool:
        newly_inconsistent = self.consistent_after is False and self.consistent_before is not False
        return newly_inconsistent or bool(self.newly_unsatisfiable)


def impact(
    ontology: Ontology, add: Iterable[m.Statement], remove: Iterable[m.Statement], *, seconds: float = SECONDS
) -> Impact:
    """`ontology` is the snapshot before the change. Statements that aren't logical axioms are ignored."""
    return _assess(ontology, add, remove, seconds, in_full=True)


def breaks(ontology: Ontology, add: Iterable[m.Statement], remove: Iterable[m.Statement]) -> bool:
    """Whether the change is found to bring an inconsistency or an unsatisfiable class, or can't be checked."""
    result = _assess(ontology, add, remove, REASONER_SECONDS * 4, in_full=False)
    return result.breaks or result.failure is not None


def _assess(
    ontology: Ontology,
    add: Iterable[m.Statement],
    remove: Iterable[m.Statement],
    seconds: float,
    in_full: bool,
) -> Impact:
    """Unless `in_full`, only what decides `Impact.breaks` is right."""
    wanted = _logical(add)
    added = [axiom for axiom in wanted if not ontology.holds(axiom)]
    removed = [axiom for axiom in _logical(remove) if ontology.holds(axiom) and axiom not in wanted]
    result = Impact(adds=bool(added), consistent_before=consistency(ontology))
    try:
        with gc_paused():
            _Change(ontology, added, removed, Deadline(seconds), in_full).assess(result)
    except TimeoutError:
        result.failure = f"the check ran out of time after {seconds:g} s"
    return result


def _logical(statements: Iterable[m.Statement]) -> dict[m.LogicalAxiom, None]:
    axioms = (axiom for axiom in map(m.bare, statements) if type(axiom) in LOGICAL_TYPES)
    return dict.fromkeys(cast(Iterable[m.LogicalAxiom], axioms))


def _only_adds_leaves(ontology: Ontology, added: Axioms) -> bool:
    """A new class with one named parent, and no other axiom, can be empty only if that parent already was."""
    links = [axiom for axiom in added if type(axiom) is m.SubClassOf and type(axiom.sup) is m.Class]
    leaves = {
        link.sub
        for link in links
        if type(link.sub) is m.Class and not is_builtin(link.sub.iri) and not ontology.mentions.get(link.sub)
    }
    return len(leaves) == len(added) and all(link.sup != m.NOTHING for link in links)


class _Change:
    def __init__(
        self, ontology: Ontology, added: Axioms, removed: Axioms, deadline: Deadline, in_full: bool
    ) -> None:
        self._ontology = ontology
        self._in_full = in_full
        self._can_contradict = not _only_adds_leaves(ontology, added)
        self._test_seconds = TEST_SECONDS if in_full and self._can_contradict else REASONER_SECONDS
        self._deadline = deadline
        self._named = set[m.Entity]().union(*map(signature, (*added, *removed)))
        affected = affected_by(ontology, [*added, *removed])
        self._reaches_all = affected is None
        entities = [*ontology.classes, *self._named] if affected is None else affected
        classes = {entity for entity in entities if type(entity) is m.Class and not is_builtin(entity.iri)}
        self._classes = sorted(classes, key=lambda cls: cls.iri)
        seed = {*classes, *self._named}
        if not in_full and consistency(ontology) is None:
            # The facts have defeated the reasoner once already.
            self._before, self._test_seconds = close_by(ontology, seed), Rustdl.quick_seconds
        else:  # A change that reaches every module may concern the individuals too.
            self._before = (module if affected is None else relevant_axioms)(ontology, seed)
        gone = set(removed)
        self._after = [*(axiom for axiom in self._before if axiom not in gone), *added]
        self._cut = {pair for axiom in removed for pair in told_superclasses(axiom)}

    def assess(self, result: Impact) -> None:
        result.consistent_after = result.consistent_before
        if self._reaches_all:
            core = Extractor(self._after, BOTTOM).module(())
            result.consistent_after = consistent(core, self._deadline.within(REASONER_SECONDS))
        if not self._classes or result.consistent_after is False:
            return
        before, after = (Saturation(rules, self._deadline) for rules in self._rules(result))
        if after.contradictions():
            result.consistent_after = False
        if before.contradictions():
            result.consistent_before = False
        if False not in (result.consistent_before, result.consistent_after):
            self._compare(before, after, result)

    def _rules(self, result: Impact) -> list[Rules]:
        rules = [Rules(self._before), Rules(self._after)]
        result.outside = list({**rules[0].outside, **rules[1].outside})
        if result.outside:
            before = Lemmas([], [])
            after, untested = self._lemmas(self._after, rules[1], self._named, self._test_seconds)
            if after.contradictions or (self._in_full and not after.obstacle):
                suspects = {lemma.sub for lemma in after.contradictions}
                before, _ = self._lemmas(self._before, rules[0], suspects, REASONER_SECONDS)
            result.shortfall = after.obstacle or before.obstacle
            result.untested = untested if self._can_contradict else 0
            result.failure = next((each.obstacle for each in (after, before) if each.crashed), None)
            for side, each in zip(rules, (before, after), strict=True):
                # Subsumptions from a run that was cut short would show as changes.
                with_lemmas(side, each.contradictions + ([] if result.shortfall else each.subsumptions))
        return rules

    def _lemmas(self, axioms: Axioms, rules: Rules, first: Set[m.Node], seconds: float) -> tuple[Lemmas, int]:
        """If classifying the module takes too long, the classes are tested for being unsatisfiable instead.

        Also returns how many of them there was no time for.
        """
        reasoner, deadline = Rustdl(), self._deadline.within(seconds)
        is_few = len(self._classes) <= _FEW
        quick = (2 if self._in_full else 0.5) * reasoner.quick_seconds if is_few else REASONER_SECONDS
        found = lemmas(axioms, reasoner, deadline.within(quick))
        if not found.obstacle or found.crashed:
            return found, 0
        known = Saturation(rules, self._deadline).descend(*self._forest())
        empty = {cls for cls, above in known if m.NOTHING in above} | {
            each.sub for each in found.contradictions
        }
        classes = sorted((cls for cls in self._classes if cls not in empty), key=lambda cls: cls not in first)
        settled = settle(axioms, [m.SubClassOf(cls, m.NOTHING) for cls in classes], reasoner, deadline)
        found.contradictions.extend(settled.proved)
        return found, settled.untried

    def _forest(self) -> Forest:
        parents = self._ontology.hierarchy.parents
        return forest(self._classes, lambda cls: (p for p in parents(cls) if (cls, p) not in self._cut))

    def _compare(self, before: Saturation, after: Saturation, result: Impact) -> None:
        trees = self._forest()
        gained, lost = _Differences(self._named), _Differences(self._named)
        first: dict[int, tuple[m.Class, int]] = {}  # By its subsumers after the change, with those before.
        for (cls, old), (_, new) in zip(before.descend(*trees), after.descend(*trees), strict=True):
            was_empty, is_empty = m.NOTHING in old, m.NOTHING in new
            if was_empty != is_empty:
                (result.newly_unsatisfiable if is_empty else result.newly_satisfiable).append(cls)
            elif self._in_full and not is_empty:
                gained.note(cls, new - old)
                lost.note(cls, old - new)
                was = hash(frozenset(old))
                other, other_was = first.setdefault(hash(frozenset(new)), (cls, was))
                if other_was != was and other in new:
                    result.newly_equivalent.append((other, cls))
        for classes in (result.newly_unsatisfiable, result.newly_satisfiable):
            classes.sort(key=lambda cls: cls not in self._named)
        named = sorted((entity for entity in self._named if type(entity) is m.Class), key=lambda cls: cls.iri)
        nearness = {cls: n for n, cls in enumerate([*named, *self._ontology.hierarchy.ancestors(*named)])}
        result.gained, result.gained_total = gained.listed(nearness), gained.total
        result.lost, result.lost_total = lost.listed(nearness), lost.total


class _Differences:
    """Counts every subsumption, and keeps those of the classes that the change names ahead of the rest."""

    def __init__(self, named: Set[m.Entity]) -> None:
        self._named = named
        self._kept: list[tuple[m.Class, list[m.Class]]] = []
        self.total = 0

    def note(self, cls: m.Class, concepts: Set[Concept]) -> None:
        supers = [concept for concept in concepts if type(concept) is m.Class]
        if supers and (self.total < MAX_LISTED or cls in self._named):
            self._kept.append((cls, supers))
        self.total += len(supers)

    def listed(self, nearness: dict[m.Class, int]) -> list[m.SubClassOf]:
        pairs = (
            m.SubClassOf(cls, sup)
            for cls, supers in sorted(self._kept, key=lambda entry: entry[0] not in self._named)
            for sup in sorted(supers, key=lambda sup: (nearness.get(sup, -1), sup.iri))
        )
        return list(islice(pairs, MAX_LISTED))
