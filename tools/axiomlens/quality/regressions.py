"""The problems that a change brings in."""

from axiomlens.logic.change import LogicalChange
from axiomlens.logic.classification import classify_among
from axiomlens.logic.entailment import consistency
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.problem import LOGICAL, Problem
from axiomlens.quality.problems import CERTAIN, DETECTORS, by_rules
from axiomlens.quality.rules import RULES
from axiomlens.runtime.iterables import multimap


def certain_problems(ontology: Ontology, among: frozenset[m.Class] | None = None) -> list[Problem]:
    """All that needs no model, at the project's levels. With `among`, only those classes are classified."""
    kinds = CERTAIN.difference(LOGICAL[:2] if ontology.is_thesaurus else ())
    rules = [name for name, each in (RULES | DETECTORS).items() if each.kind in kinds]
    return by_rules(ontology, rules, among=among)


def classes_at_risk(change: LogicalChange) -> frozenset[m.Class] | None:
    """The only classes that a change can make unsatisfiable or equivalent, or None for most of them."""
    edited = [*change.added, *change.removed]
    if edited and consistency(change.before) is False:  # Mending that can uncover a fault anywhere.
        return None
    classes = change.affected(edited).classes if edited else []
    return frozenset(classes) if 2 * len(classes) <= len(change.before.classes) else None


def new_problems(before: Ontology, after: Ontology) -> list[Problem]:
    """The certain problems of `after` that `before` lacks. One that has only shrunk or been reworded is not new."""
    is_alike = before.config == after.config and not (before.is_thesaurus or after.is_thesaurus)
    among = classes_at_risk(LogicalChange.between(before, after)) if is_alike else None
    found, new = certain_problems(after, among), []
    old = by_rules(before, {each.rule for each in found}, among=among)
    earlier = multimap(((each.rule, each.concept), _grounds(each)) for each in old)
    for problem in found:
        grounds, known = _grounds(problem), earlier[problem.rule, problem.concept]
        if (same := next((each for each in known if grounds <= each), None)) is not None:
            known.remove(same)
        elif (
            problem.kind != "unsatisfiable"
            or problem.concept not in classify_among(before, among).unsatisfiable
        ):
            new.append(problem)  # A repair can uncover a class that was unsatisfiable through another.
    return new


def _grounds(problem: Problem) -> frozenset[m.Node]:
    """A logical fault may be shown with another justification each time, so its axioms do not count."""
    return frozenset(problem.related if problem.kind in LOGICAL else problem.axioms)
