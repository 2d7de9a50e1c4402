"""What the reasoning about many classes at once shares: saturation, helped by a reasoner where EL falls short."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.countermodels import refuted
from axiomlens.logic.dl.process import ReasonerCrash
from axiomlens.logic.dl.reasoners import Axioms, Reasoner
from axiomlens.logic.el.rules import Rules
from axiomlens.logic.entailment import FAILURES, describe_failure
from axiomlens.logic.locality import BOTTOM, CAUTIOUS_TOP
from axiomlens.logic.modules import Extractor
from axiomlens.logic.questions import INCONSISTENCY
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature

MAX_REASONER_AXIOMS = 30_000
MAX_GOALS = 3000


class Lemmas(NamedTuple):
    """Subsumptions that the reasoner proved. Saturation can take them as axioms."""

    contradictions: list[m.SubClassOf]
    subsumptions: list[m.SubClassOf]
    obstacle: str | None = None  # Why the reasoner did not finish.
    crashed: bool = False


class Settled(NamedTuple):
    proved: list[m.SubClassOf]
    obstacles: list[str]  # Why any goal stays open.
    untried: int  # The open goals that the reasoner did not get through.


class Forest(NamedTuple):
    roots: list[m.Class]
    children: dict[m.Class, list[m.Class]]


def lemmas(axioms: Axioms, reasoner: Reasoner, deadline: Deadline) -> Lemmas:
    if len(axioms) > MAX_REASONER_AXIOMS:
        return Lemmas([], [], f"{reasoner.name} is not run on more than {MAX_REASONER_AXIOMS:,} axioms")
    try:
        found = reasoner.classify(axioms, deadline)
    except FAILURES as error:
        return Lemmas([], [], describe_failure(error, reasoner), isinstance(error, ReasonerCrash))
    if found.inconsistent:
        return Lemmas([INCONSISTENCY], [])
    return Lemmas(
        [m.SubClassOf(cls, m.NOTHING) for cls in found.unsatisfiable],
        [m.SubClassOf(cls, sup) for cls, supers in found.above.items() for sup in supers if sup != cls],
        None if found.finished else describe_failure(TimeoutError(), reasoner),
    )


def settle(axioms: Axioms, goals: list[m.SubClassOf], reasoner: Reasoner, deadline: Deadline) -> Settled:
    """Countermodels rule most goals out, and the reasoner tries the rest in their order."""
    proved, obstacles, tried = [], [], 0
    try:
        if len(goals) <= MAX_GOALS:
            ruled_out = refuted(axioms, goals, deadline.within(deadline.left / 2))
            goals = [goal for goal in goals if goal not in ruled_out]
    except FAILURES as error:
        obstacles.append(describe_failure(error, reasoner))
    try:
        index = Extractor(axioms if goals else [], BOTTOM)
        for goal in goals:
            if reasoner.proves(index.star(signature(goal), CAUTIOUS_TOP), goal, deadline):
                proved.append(goal)
            tried += 1
    except FAILURES as error:
        obstacles.append(describe_failure(error, reasoner))
    left = len(goals) - len(proved)
    summary = f"{left} candidate(s) could be neither proved nor ruled out"
    return Settled(proved, [summary, *dict.fromkeys(obstacles)] if left else [], len(goals) - tried)


def with_lemmas(rules: Rules, proved: Iterable[m.SubClassOf]) -> Rules:
    for lemma in proved:
        rules.heads[lemma.sub].append(lemma.sup)
    return rules


def forest(classes: Collection[m.Class], parents: Callable[[m.Class], Iterable[m.Class]]) -> Forest:
    """Each of the classes under one of its parents among them, if it has one that closes no loop."""
    members = set(classes)
    parent = {cls: next((each for each in parents(cls) if each in members), None) for cls in classes}
    found = Forest([], defaultdict(list))
    started_from: dict[m.Class, m.Class] = {}
    for start in parent:
        cls: m.Class | None = start
        while cls is not None and cls not in started_from:
            started_from[cls] = start
            above = parent[cls]
            if above is None or started_from.get(above) is start:
                found.roots.append(cls)
            else:
                found.children[above].append(cls)
            cls = above
    return found
