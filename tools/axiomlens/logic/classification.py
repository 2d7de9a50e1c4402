"""What is wrong with a whole ontology: inconsistency, unsatisfiable classes and equivalent ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl import reasoners
from axiomlens.logic.dl.reasoners import ReasonerName
from axiomlens.logic.el.rules import Rules
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.entailment import consistency, describe_outside
from axiomlens.logic.modules import affected_by, module
from axiomlens.logic.taxonomy import forest, lemmas, with_lemmas
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts, told_superclasses
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import track

__all__ = ["Classification", "classify", "consistency"]

SECONDS = 300.0
REASONER_SECONDS = 10.0


class Classification(NamedTuple):
    """All that it lists is true. Unless it is `complete`, there may be more, and `reason` says why.

    An inconsistent ontology lists no classes: every one would be unsatisfiable.
    """

    consistent: bool | None
    unsatisfiable: list[m.Class]
    roots: list[m.Class]
    derived: dict[m.Class, list[m.Class]]  # Each other unsatisfiable class, with the roots that it rests on.
    equivalences: list[list[m.Class]]
    outside: list[m.LogicalAxiom]
    complete: bool
    reason: str | None = None


def classify(ontology: Ontology, reasoner: ReasonerName = "rustdl") -> Classification:
    return ontology.memo.get((classify, reasoner), lambda: _classify(ontology, reasoner))


def _classify(ontology: Ontology, reasoner: ReasonerName) -> Classification:
    engine, deadline = reasoners.create(reasoner), Deadline(SECONDS)
    is_consistent = consistency(ontology)
    with gc_paused():
        rules = Rules(ontology.logical_axioms)
    outside, obstacles = list(rules.outside), []
    if outside and is_consistent is not False:
        affected = affected_by(ontology, outside)
        axioms = ontology.logical_axioms if affected is None else module(ontology, affected)
        proved = lemmas(axioms, engine, deadline.within(SECONDS if engine.complete else REASONER_SECONDS))
        with_lemmas(rules, proved.contradictions + proved.subsumptions)
        if engine.complete and not proved.obstacle:
            outside, is_consistent = [], True
        else:
            obstacles = [
                describe_outside(outside),
                proved.obstacle or f"{engine.name} may miss what they entail",
            ]
    saturation = Saturation(rules, deadline)
    empty: set[m.Class] = set()
    alike: dict[tuple[int, int], list[m.Class]] = defaultdict(list)  # Equivalent: the same subsumers.
    try:
        if is_consistent is False or saturation.contradictions():
            return Classification(False, [], [], {}, [], [], complete=True)
        classes = saturation.descend(*forest(ontology.classes, ontology.hierarchy.parents))
        with gc_paused():
            for cls, subsumers in track(classes, "classifying", len(ontology.classes)):
                if m.NOTHING in subsumers:
                    empty.add(cls)
                else:
                    alike[len(subsumers), hash(frozenset(subsumers))].append(cls)
    except TimeoutError:
        obstacles.append("classification ran out of time")
    unsatisfiable = [cls for cls in ontology.classes if cls in empty]
    roots, derived = _blame(ontology, unsatisfiable)
    groups = sorted((_by_iri(group) for group in alike.values() if len(group) > 1), key=lambda g: g[0].iri)
    reason = "; ".join(obstacles) or None
    return Classification(
        is_consistent, unsatisfiable, roots, derived, groups, outside, not obstacles, reason
    )


def _blame(
    ontology: Ontology, unsatisfiable: list[m.Class]
) -> tuple[list[m.Class], dict[m.Class, list[m.Class]]]:
    """A class is derived if it is stated to be, or to need, another unsatisfiable class that doesn't need it."""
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
    return roots, {cls: _by_iri(blamed[cls]) for cls in unsatisfiable if cls not in blamed[cls]}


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


def _by_iri(classes: Iterable[m.Class]) -> list[m.Class]:
    return sorted(classes, key=lambda cls: cls.iri)
