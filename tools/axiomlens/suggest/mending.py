"""Axioms to remove: a smallest set that ends a contradiction or a loop, and those that say nothing new."""

import time
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain

from axiomlens.logic.classification import classify
from axiomlens.logic.entailment import explain
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import imported_axioms, parent_axioms
from axiomlens.quality.placement.context import Query
from axiomlens.quality.placement.placer import class_index, place
from axiomlens.quality.problem import quoted
from axiomlens.quality.problems.structure import loops, redundant_parents
from axiomlens.suggest.hitting import smallest_hitting_sets
from axiomlens.suggest.links import unlink
from axiomlens.suggest.repair import Repair
from axiomlens.suggest.weakening import harmless_parts

_SECONDS = 25
_MOST = 4


def mendings(ontology: Ontology, cls: m.Class) -> tuple[list[Repair], list[str]]:
    """For an unsatisfiable class, or for owl:Thing in an inconsistent ontology. Each set is verified."""
    claim, end = m.SubClassOf(cls, m.NOTHING), time.monotonic() + _SECONDS
    conflicts = [*explain(ontology, claim, 5, seconds=_SECONDS / 2).justifications]
    roots = classify(Ontology.of(chain.from_iterable(conflicts))).derived.get(cls) or [cls]
    subject = "the ontology consistent" if cls == m.THING else f"{quoted(ontology, [cls])} satisfiable"
    imported = imported_axioms(ontology)
    cost = cache(partial(_cost, ontology, roots))
    tried: set[frozenset[m.LogicalAxiom]] = set()
    repairs: list[Repair] = []
    while conflicts and len(repairs) < _MOST and time.monotonic() < end:
        removable = [[axiom for axiom in conflict if axiom not in imported] for conflict in conflicts]
        if not all(removable):
            return [], [f"The contradiction lies wholly in imports, so no edit of this file makes {subject}."]
        options = [each for each in smallest_hitting_sets(removable) if frozenset(each) not in tried]
        if not options:
            break
        axioms = min(options, key=lambda each: sum(map(cost, each)))
        left = explain(ontology, claim, 1, seconds=max(1, end - time.monotonic()), without=axioms)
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
            kept = harmless_parts(ontology, cls, axioms, {cls, *others}, min(3, end - time.monotonic()))
            if kept:
                evidence += " `add` puts back the parts that are not at fault."
            if roots != [cls]:
                evidence += f" The fault comes from {quoted(ontology, roots)}."
            summary = f"Make {subject} by removing"
            repairs.append(Repair("mend", 0.92, summary, evidence, kept, axioms))
    failure = f"No removal that makes {subject} was found in time. Ask explain why it is not."
    return repairs, [] if repairs else [failure]


def _cost(ontology: Ontology, roots: Sequence[m.Class], axiom: m.LogicalAxiom) -> float:
    """How much an editor would miss it: least for a poorly fitting parent of the class at fault."""
    subject = home(axiom)
    match axiom:
        case m.SubClassOf(m.Class() as sub, m.Class() as sup):
            return _fit(ontology, sub, sup) + (sub not in roots) * 2
        case m.DisjointClasses(operands):
            return (1.5 if operands & set(roots) else 1.8) + (len(operands) > 2)
        case m.ClassAssertion() | m.ObjectPropertyAssertion() | m.DataPropertyAssertion():
            return 1.1
    return 1.2 if subject in roots else 2.9


def _fit(ontology: Ontology, child: m.Class, parent: m.Class) -> float:
    index = class_index(ontology)
    below, above = index.rows.get(child.iri), index.rows.get(parent.iri)
    if below is None or above is None:
        return 0.5
    (placement,) = place(index, [Query.of(index, below)], [[above]])
    return placement.chance(above)


def loop_cuts(ontology: Ontology, cls: m.Class) -> Iterator[Repair]:
    """The link that most looks upside down comes first."""
    for loop in (loop for loop in loops(ontology) if cls in loop):
        members, hierarchy = set(loop), ontology.hierarchy
        links = [
            (c, p)
            for c in loop
            for p in hierarchy.parents(c)
            if p in members and parent_axioms(ontology, c, p)
        ]
        links.sort(key=lambda link: _rightness(ontology, members, *link))
        for child, parent in links[:_MOST]:
            add, remove = unlink(ontology, child, parent)
            summary = f"Take {quoted(ontology, [child])} out from under {quoted(ontology, [parent])}"
            evidence = f"This link is part of a circle through {quoted(ontology, loop)}."
            yield Repair("remove", 0.9, summary, evidence, add, remove)


def _rightness(ontology: Ontology, loop: set[m.Class], child: m.Class, parent: m.Class) -> tuple[bool, int]:
    """The top of a loop is the class that also has a parent outside it, or else the most children."""
    parents, children = ontology.hierarchy.parents, ontology.hierarchy.children
    return loop.issuperset(parents(child)), len(children(parent)) - len(children(child))


def redundancy_cuts(ontology: Ontology, cls: m.Class) -> Iterator[Repair]:
    for problem in redundant_parents(ontology):
        if problem.concept == cls and problem.fix:
            yield Repair("remove", 0.49, problem.fix.summary, problem.evidence, remove=problem.axioms)
