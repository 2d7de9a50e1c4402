"""What is wrong with a whole ontology: inconsistency, unsatisfiable classes and equivalent ones."""

from collections.abc import Iterator
from typing import NamedTuple

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import ReasonerName
from axiomlens.logic.el.rules import Rules
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import consistency
from axiomlens.logic.inquiry import describe_outside
from axiomlens.logic.lemmas import add_lemmas
from axiomlens.logic.modules import affected_by, module
from axiomlens.logic.pruning import worth_classifying
from axiomlens.logic.taxonomy import forest, sorted_names
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts, told_superclasses
from axiomlens.owl.ontology import Delta, Ontology, indexed
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import track

SECONDS = 300.0
REASONER_SECONDS = 10.0
_MOST_EDITED = 2000  # After more edited axioms than this, all is classified anew.


class Classification(NamedTuple):
    """What classifying found. All of it is true; unless it is `complete`, there may be more, and `reason` says why.

    An inconsistent ontology lists no classes: every one would be unsatisfiable.
    """

    consistent: bool | None
    unsatisfiable: list[m.Class]
    roots: list[m.Class]
    derived: dict[m.Class, list[m.Class]]  # Each other unsatisfiable class, with the roots that it rests on.
    equivalences: list[list[m.Class]]
    complete: bool
    reason: str | None = None


class _Findings(NamedTuple):
    """The result of classifying, to be brought up to date if axioms have been `edited` since."""

    empty: set[m.Class]
    groups: list[list[m.Class]]
    outside: list[m.LogicalAxiom]  # The axioms beyond EL, if more may follow from them.
    shortfall: str | None = None  # Why they were not reasoned with in full.
    is_whole: bool = True  # False if saturation ran out of time.
    consistent: bool | None = None
    edited: tuple[m.LogicalAxiom, ...] = ()

    def carried(self, ontology: Ontology, edit: Delta) -> "_Findings | None":
        edited = (*self.edited, *edit.added, *edit.removed)
        is_usable = self.is_whole and self.consistent is not False and len(edited) <= _MOST_EDITED
        return self._replace(edited=edited) if is_usable else None


@indexed(_Findings.carried)
def _findings(ontology: Ontology, reasoner: ReasonerName) -> _Findings:
    return _find(ontology, None, reasoner)


@indexed()
def classify(ontology: Ontology, reasoner: ReasonerName = "rustdl") -> Classification:
    found = _findings(ontology, reasoner)
    return _reported(ontology, _updated(ontology, found, reasoner) if found.edited else found)


@indexed()
def classify_among(ontology: Ontology, classes: frozenset[m.Class] | None) -> Classification:
    """What is wrong with some of the classes, or with all."""
    if classes is None:
        return classify(ontology)
    return _reported(ontology, _find(ontology, [cls for cls in ontology.classes if cls in classes], "rustdl"))


def _reported(ontology: Ontology, found: _Findings) -> Classification:
    if found.consistent is False:
        return Classification(False, [], [], {}, [], complete=True)
    obstacles = [describe_outside(found.outside), str(found.shortfall)] if found.outside else []
    obstacles += [] if found.is_whole else ["classification ran out of time"]
    unsatisfiable = [cls for cls in ontology.classes if cls in found.empty]
    roots, derived = _blame(ontology, unsatisfiable)
    groups = sorted((sorted_names(group, m.Class) for group in found.groups), key=lambda group: group[0].iri)
    reason = "; ".join(obstacles) or None
    return Classification(found.consistent, unsatisfiable, roots, derived, groups, not obstacles, reason)


def _updated(ontology: Ontology, old: _Findings, reasoner: ReasonerName) -> _Findings:
    """The findings after an edit. Only a class whose module holds an edited axiom is classified again."""
    stale = affected_by(ontology, old.edited)
    if stale is None:
        return _find(ontology, None, reasoner)
    kept = [group for group in old.groups if stale.isdisjoint(group)]
    stale.update(*(group for group in old.groups if not stale.isdisjoint(group)))
    new = _find(ontology, [cls for cls in ontology.classes if cls in stale], reasoner)
    return new._replace(
        empty=old.empty - stale | new.empty,
        groups=kept + new.groups,
        outside=list(dict.fromkeys([*filter(ontology.holds, old.outside), *new.outside])),
        shortfall=old.shortfall or new.shortfall,
    )


def _find(ontology: Ontology, some: list[m.Class] | None, reasoner: ReasonerName) -> _Findings:
    """Classify `some` classes, or all of them."""
    deadline, is_consistent = Deadline(SECONDS), consistency(ontology)
    if is_consistent is False:
        return _Findings(set(), [], [], consistent=False)
    with gc_paused():
        classes, axioms = worth_classifying(ontology) if some is None else (some, module(ontology, some))
        rules = Rules(axioms)
    outside, shortfall = list(rules.outside), None
    if outside:
        hermit = reasoner == "hermit"
        limit = deadline.within(SECONDS if hermit else REASONER_SECONDS)
        shortfall = add_lemmas(rules, ontology, classes, (), limit, hermit=hermit)
        if not shortfall:
            outside, is_consistent = [], is_consistent or hermit or None
    saturation, is_whole = Saturation(rules, deadline), True
    empty: set[m.Class] = set()
    first: dict[int, m.Class] = {}  # By the hash of their subsumers, which equivalent classes share.
    groups: dict[m.Class, list[m.Class]] = {}
    try:
        if saturation.contradictions():
            return _Findings(set(), [], [], consistent=False)
        found = saturation.steps(*forest(classes, ontology.hierarchy.parents))
        with gc_paused():
            for cls, subsumers, _, digest in track(found, "classifying", len(classes)):
                if m.NOTHING in subsumers:
                    empty.add(cls)
                elif (other := first.setdefault(digest, cls)) is not cls and other in subsumers:
                    groups.setdefault(other, [other]).append(cls)
    except TimeoutError:
        is_whole = False
    return _Findings(empty, list(groups.values()), outside, shortfall, is_whole, is_consistent)


def _blame(
    ontology: Ontology, unsatisfiable: list[m.Class]
) -> tuple[list[m.Class], dict[m.Class, list[m.Class]]]:
    """The root unsatisfiable classes, and each derived one with the roots that it rests on.

    A class is derived if it is stated to be, or to need, another unsatisfiable class that doesn't need it.
    """
    if not unsatisfiable:
        return [], {}
    import networkx as nx

    needs: nx.DiGraph[m.Class] = nx.DiGraph()
    needs.add_nodes_from(unsatisfiable)
    for axiom in {axiom for cls in unsatisfiable for axiom in ontology.mentions[cls]}:
        for sub, sup in told_superclasses(axiom):
            needs.add_edges_from((sub, other) for other in _required(sup) if sub in needs and other in needs)
    groups = nx.condensation(needs)
    causes: dict[int, frozenset[m.Class]] = {}
    for group in reversed(list(nx.topological_sort(groups))):
        inherited = frozenset[m.Class]().union(*(causes[other] for other in groups.successors(group)))
        causes[group] = inherited or frozenset(groups.nodes[group]["members"])
    blamed = {cls: causes[groups.graph["mapping"][cls]] for cls in unsatisfiable}
    roots = [cls for cls in unsatisfiable if cls in blamed[cls]]
    return roots, {cls: sorted_names(blamed[cls], m.Class) for cls in unsatisfiable if cls not in blamed[cls]}


def _required(expression: m.ClassExpression) -> Iterator[m.Class]:
    """The classes that must have an instance if `expression` has one."""
    for part in conjuncts(expression):
        match part:
            case m.Class():
                yield part
            case m.ObjectSomeValuesFrom(_, filler):
                yield from _required(filler)
            case m.ObjectMinCardinality(count, _, filler) | m.ObjectExactCardinality(count, _, filler) if (
                count
            ):
                yield from _required(filler)
