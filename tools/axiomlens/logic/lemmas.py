"""Subsumptions that need more than OWL 2 EL. Saturation takes them as further axioms."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import Axioms, Hermit, Reasoner, Rustdl
from axiomlens.logic.inquiry import FAILURES, describe_failure
from axiomlens.logic.tableau.reasoner import Tableau
from axiomlens.owl import model as m

MAX_NATIVE_AXIOMS = 30_000  # For rustdl or HermiT to classify.


class Lemmas(NamedTuple):
    above: dict[m.ClassExpression, Collection[m.Class]]
    obstacle: str | None  # Why a subject may have further superclasses.


def superclasses_beyond_el(
    axioms: Axioms, subjects: Collection[m.ClassExpression], deadline: Deadline
) -> dict[m.ClassExpression, Collection[m.Class]]:
    """All the superclasses of each subject that the tableau settles in time."""
    found: dict[m.ClassExpression, Collection[m.Class]] = {}
    with suppress(*FAILURES):
        tableau = Tableau(axioms, deadline, subjects)
        if tableau.consistent() is False:
            return {subject: [m.NOTHING] for subject in (m.THING, *subjects)}
        for subject in subjects if tableau.consistent() else ():
            if (above := tableau.superclasses(subject)) is not None:
                found[subject] = above
    return found


def lemmas(
    axioms: Axioms, subjects: Collection[m.ClassExpression], deadline: Deadline, *, hermit: bool = False
) -> Lemmas:
    """The superclasses of classes and of nominals. What the tableau leaves open goes to rustdl."""
    above = {} if hermit else superclasses_beyond_el(axioms, subjects, deadline.within(deadline.left * 0.6))
    if not (left := len(set(subjects).difference(above))) and not hermit:
        return Lemmas(above, None)
    reasoner: Reasoner = Hermit() if hermit else Rustdl()
    if len(axioms) > MAX_NATIVE_AXIOMS:
        return Lemmas(above, f"{reasoner.name} is not run on more than {MAX_NATIVE_AXIOMS:,} axioms")
    try:
        found = reasoner.classify(axioms, deadline)
    except FAILURES as error:
        return Lemmas(above, describe_failure(error, reasoner.name))
    obstacle = None if hermit else f"{left:,} of the classes and individuals could be classified only in part"
    return Lemmas({**found, **above}, obstacle)
