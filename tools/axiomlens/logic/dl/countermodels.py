"""Refuting a subsumption with a finite model of the axioms that breaks it. Such a "no" needs no trust."""

from collections.abc import Sequence
from contextlib import suppress

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl import process
from axiomlens.logic.dl.encoding import program
from axiomlens.owl import model as m

SIZES = (2, 4, 8, 12, 18, 28, 44, 70)
MAX_AXIOMS = 20_000
MAX_INSTANCES = 4_000_000  # Of the program's rules at one size, roughly. Memory grows with them.
_GRACE_SECONDS = 0.2  # For the solver to stop by itself and hand over what it has.


def refuted(
    axioms: Sequence[m.LogicalAxiom], goals: Sequence[m.SubClassOf], deadline: Deadline, *, one: bool = False
) -> set[m.SubClassOf]:
    """The goals for which a countermodel turns up in time; with `one`, the search ends at the first.

    Raises `Unsupported`, and the child's errors but for a time-out.
    """
    found: set[m.SubClassOf] = set()
    with suppress(TimeoutError):
        for size in SIZES if len(axioms) <= MAX_AXIOMS else ():
            left = [goal for goal in goals if goal not in found]
            if not left or (one and found):
                break
            text = program(axioms, left)
            if text.count("Y") * size**2 // 2 + text.count("Z") * size**3 // 2 > MAX_INSTANCES:
                break
            seconds = deadline.left - _GRACE_SECONDS
            found.update(
                left[n] for n in process.run("refute", deadline, program=text, size=size, seconds=seconds)
            )
    return found
