"""Subsumptions that need more than OWL 2 EL. Saturation takes them as further axioms."""

from collections.abc import Collection
from contextlib import suppress

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import Axioms, Hermit, Reasoner, Rustdl
from axiomlens.logic.el.rules import Rules, nominal
from axiomlens.logic.inquiry import FAILURES, describe_failure
from axiomlens.logic.modules import affected_by, module, named_individual
from axiomlens.logic.tableau.reasoner import Tableau
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology

MAX_NATIVE_AXIOMS = 30_000  # The most axioms that rustdl or HermiT is asked to classify.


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


def add_lemmas(
    rules: Rules,
    ontology: Ontology,
    classes: Collection[m.Class],
    individuals: Collection[m.NamedIndividual],
    deadline: Deadline,
    *,
    hermit: bool = False,
) -> str | None:
    """Give the rules the superclasses of the individuals, and of those classes that go beyond EL.

    What the tableau leaves open goes to rustdl. Returns why there may be further superclasses, if there may.
    """
    affected = affected_by(ontology, rules.outside)
    classes = [cls for cls in classes if affected is None or cls in affected]
    axioms = [*module(ontology, [*classes, *individuals]), *named_individual(ontology)]
    return add_superclasses(rules, axioms, [*map(nominal, individuals), *classes], deadline, hermit=hermit)


def add_superclasses(
    rules: Rules,
    axioms: Axioms,
    subjects: Collection[m.ClassExpression],
    deadline: Deadline,
    *,
    hermit: bool = False,
) -> str | None:
    """As `add_lemmas`, for given axioms and subjects."""
    above = {} if hermit else superclasses_beyond_el(axioms, subjects, deadline.within(deadline.left * 0.6))
    rules.assume(above)
    if not (left := len(set(subjects).difference(above))) and not hermit:
        return None
    reasoner: Reasoner = Hermit() if hermit else Rustdl()
    if len(axioms) > MAX_NATIVE_AXIOMS:
        return f"{reasoner.name} is not run on more than {MAX_NATIVE_AXIOMS:,} axioms"
    try:
        rules.assume(reasoner.classify(axioms, deadline))
    except FAILURES as error:
        return describe_failure(error, reasoner.name)
    return None if hermit else f"{left:,} of the classes and individuals could be classified only in part"
