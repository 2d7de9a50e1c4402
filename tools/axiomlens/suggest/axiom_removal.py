"""Axioms to remove: a smallest set that ends a contradiction or a loop."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain

from axiomlens.language.verbalizer import verbalizer
from axiomlens.logic.classification import classify
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.entailment import explain
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import imported_axioms, parent_axioms
from axiomlens.quality.placement.context import PlacementQuery
from axiomlens.quality.placement.placer import class_index, place
from axiomlens.quality.problem import exchange, quoted
from axiomlens.quality.problems.structure import loops
from axiomlens.suggest.edits import unlink
from axiomlens.suggest.hitting import smallest_hitting_sets
from axiomlens.suggest.repair import RANKS, Repair
from axiomlens.suggest.weakening import harmless_parts, stray_parent

_SECONDS = 25  # For all the reasoning about one class.
_GLARING = 0.003  # The cost of an axiom that is plainly wrong.
_WEAKENING_SECONDS = 3  # To find what can stay of one removal.
_FIRST_CONFLICTS = 5  # Justifications to start from. Each removal that falls short brings another.
_MOST = 4  # Alternatives.
# How much an editor would miss an axiom, where a parent of the class at fault costs its fit, from 0 to 1.
# What is about other classes has had more eyes on it, and more rests on it.
_COSTS = {
    "unknown parent": 0.5, "fact": 1.1, "own axiom": 1.2, "own disjointness": 1.5, "disjointness": 1.8,
    "other class's parent": 2, "other axiom": 2.9, "group of disjoint classes": 1,
}  # fmt: skip


def mendings(ontology: Ontology, cls: m.Class, notes: list[str]) -> list[Repair]:
    """Verified removals for an unsatisfiable class, or for owl:Thing in an inconsistent ontology."""
    claim, deadline = m.SubClassOf(cls, m.NOTHING), Deadline(_SECONDS)
    conflicts = [*explain(ontology, claim, _FIRST_CONFLICTS, seconds=_SECONDS / 2).justifications]
    roots = classify(Ontology.of(chain.from_iterable(conflicts))).derived.get(cls) or [cls]
    subject = "the ontology consistent" if cls == m.THING else f"{quoted(ontology, [cls])} satisfiable"
    imported = imported_axioms(ontology)
    cost = cache(partial(_cost, ontology, roots))
    tried: set[frozenset[m.LogicalAxiom]] = set()
    repairs: list[Repair] = []
    while conflicts and len(repairs) < _MOST and deadline.left:
        removable = [[axiom for axiom in conflict if axiom not in imported] for conflict in conflicts]
        if not all(removable):
            notes.append(
                f"The contradiction lies wholly in copies of other ontologies, so no edit makes {subject}."
            )
            return []
        options = [each for each in smallest_hitting_sets(removable) if frozenset(each) not in tried]
        if not options:
            break
        axioms = min(options, key=lambda each: sum(map(cost, each)))
        left = explain(ontology, claim, 1, seconds=max(1, deadline.left), without=axioms)
        tried.add(frozenset(axioms))
        conflicts += left.justifications
        if not left.entailed:
            evidence = (
                "That ends the contradiction, and removing fewer axioms does not."
                if left.entailed is False
                else "After that the reasoner finds no contradiction, though it could not rule one out."
            )
            others = {
                e for axiom in chain.from_iterable(conflicts) if axiom not in axioms for e in signature(axiom)
            }
            kept = harmless_parts(
                ontology, cls, axioms, {cls, *others}, min(_WEAKENING_SECONDS, deadline.left)
            )
            if kept:
                evidence += " The parts that are not at fault are put back."
            if roots != [cls]:
                evidence += f" The fault comes from {quoted(ontology, roots)}."
            summary = f"Make {subject} by removing: {' '.join(map(verbalizer(ontology).sentence, axioms))}"
            # Each axiom has to stand out: by how little it would be missed, or as the only one that can go.
            is_sure = all(cost(each) < _GLARING or [each] in removable for each in axioms)
            repairs.append(
                Repair("mend", RANKS["mend"], summary, evidence, exchange(axioms, kept), is_sure=is_sure)
            )
    if not repairs:
        notes.append(f"No removal that makes {subject} was found in time. Ask explain why it is not.")
    return repairs


def _cost(ontology: Ontology, roots: Sequence[m.Class], axiom: m.LogicalAxiom) -> float:
    """How much an editor would miss it: least for a poorly fitting parent of the class at fault."""
    subject = home(axiom)
    match axiom:
        case m.SubClassOf(m.Class() as sub, m.Class() as sup):
            return _fit(ontology, sub, sup) + (sub not in roots) * _COSTS["other class's parent"]
        case m.DisjointClasses() if stray_parent(ontology, axiom):
            return 0
        case m.DisjointClasses(operands):
            cost = _COSTS["own disjointness" if operands & set(roots) else "disjointness"]
            return cost + (len(operands) > 2) * _COSTS["group of disjoint classes"]
        case m.ClassAssertion() | m.ObjectPropertyAssertion() | m.DataPropertyAssertion():
            return _COSTS["fact"]
    return _COSTS["own axiom" if subject in roots else "other axiom"]


def _fit(ontology: Ontology, child: m.Class, parent: m.Class) -> float:
    index = class_index(ontology)
    below, above = index.rows.get(child.iri), index.rows.get(parent.iri)
    if below is None or above is None:
        return _COSTS["unknown parent"]
    (placement,) = place(index, [PlacementQuery.of(index, below)], [[above]])
    return placement.chance(above)


def loop_cuts(ontology: Ontology, cls: m.Class) -> Iterator[Repair]:
    """Cuts of each loop through the class. The link that most looks upside down comes first."""
    for loop in (loop for loop in loops(ontology) if cls in loop):
        members, hierarchy = set(loop), ontology.hierarchy
        links = [
            (c, p)
            for c in loop
            for p in hierarchy.parents(c)
            if p in members and parent_axioms(ontology, c, p)
        ]
        links.sort(key=lambda link: _rightness(ontology, members, *link))
        # Only a loop with one way out shows which class is its top.
        is_sure = sum(not members.issuperset(hierarchy.parents(each)) for each in loop) == 1
        for child, parent in links[:_MOST]:
            summary = f"Take {quoted(ontology, [child])} out from under {quoted(ontology, [parent])}"
            evidence = f"This link is part of a circle through {quoted(ontology, loop)}."
            yield Repair(
                "remove", RANKS["loop"], summary, evidence, unlink(ontology, child, parent), is_sure=is_sure
            )


def _rightness(ontology: Ontology, loop: set[m.Class], child: m.Class, parent: m.Class) -> tuple[bool, int]:
    """The top of a loop is the class that also has a parent outside it, or else the most children."""
    parents, children = ontology.hierarchy.parents, ontology.hierarchy.children
    return loop.issuperset(parents(child)), len(children(parent)) - len(children(child))
