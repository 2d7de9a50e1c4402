"""The problems that a change brings in."""

from axiomlens.logic.classification import classify
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.problem import Problem
from axiomlens.quality.problems import CERTAIN, detect
from axiomlens.runtime.iterables import multimap

BY_REASONER = ("inconsistent", "unsatisfiable", "cycle")


def certain_problems(ontology: Ontology) -> list[Problem]:
    """All that needs no model, at the project's levels."""
    return detect(
        ontology, [kind for kind in CERTAIN if not (ontology.is_thesaurus and kind in BY_REASONER[:2])]
    )


def new_problems(before: Ontology, after: Ontology) -> list[Problem]:
    """The certain problems of `after` that `before` lacks. One that has only shrunk or been reworded is not new."""
    earlier = multimap(((each.rule, each.concept), _grounds(each)) for each in certain_problems(before))
    new = []
    for problem in certain_problems(after):
        grounds, known = _grounds(problem), earlier[problem.rule, problem.concept]
        if (same := next((each for each in known if grounds <= each), None)) is not None:
            known.remove(same)
        elif problem.kind != "unsatisfiable" or problem.concept not in classify(before).unsatisfiable:
            new.append(problem)  # A repair can uncover a class that was unsatisfiable through another.
    return new


def _grounds(problem: Problem) -> frozenset[m.Node]:
    """A logical fault may be shown with another justification each time, so its axioms do not count."""
    return frozenset(problem.related if problem.kind in BY_REASONER else problem.axioms)
