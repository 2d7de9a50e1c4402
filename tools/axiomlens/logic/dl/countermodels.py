"""Refuting a subsumption with a finite model of the axioms that breaks it."""

from collections.abc import Sequence
from contextlib import suppress

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl import native
from axiomlens.logic.dl.encoding import program
from axiomlens.owl import model as m

MAX_AXIOMS = 20_000
MAX_INSTANCES = 4_000_000  # A size is skipped if the program would have about this many ground rules.
_GRACE_SECONDS = 0.2  # For the solver to stop by itself and hand over what it has.
# Domain sizes, each with a limit on the solver's conflicts. Showing that a size is too small can take for
# ever, while a roomy one is easy, so the first round moves on quickly.
_TRIES = [(size, 1000) for size in (3, 7, 13, 20, 30)] + [(size, 20_000) for size in (13, 20, 30, 48, 75)]


def refuted(
    axioms: Sequence[m.LogicalAxiom], goals: Sequence[m.SubClassOf], deadline: Deadline, *, one: bool = False
) -> set[m.SubClassOf]:
    """The goals for which a countermodel turns up in time; with `one`, the search ends at the first.

    Raises `UnsupportedData`, `WorkerDiedError` or `ReasonerRefusal`.
    """
    if len(axioms) > MAX_AXIOMS or not goals:
        return set()
    text = program(axioms, goals)
    pairs, triples = text.count("Y") // 2 + text.count("stated"), text.count("Z") // 2
    left = set(range(len(goals)))
    with suppress(TimeoutError):
        for size, conflicts in _TRIES:
            if not left or (one and len(left) < len(goals)):
                break
            if pairs * size**2 + triples * size**3 <= MAX_INSTANCES:
                facts = "".join(f"open({number})." for number in left)
                seconds = deadline.left - _GRACE_SECONDS
                left -= set(native.run(deadline, native.refute, text + facts, size, conflicts, seconds))
    return {goal for number, goal in enumerate(goals) if number not in left}
