"""Inconsistency, and the unsatisfiable classes from which the others follow."""

from collections.abc import Iterator

from axiomlens.logic.classification import classify_among
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.entailment import explain
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.problem import Problem, quoted

_SECONDS, _SECONDS_EACH = 20, 5  # For all the explanations together, and for one.
_SEVERITY, _IF_ALONE = 0.98, 0.03  # It is so much less for a class that takes no other with it.


def inconsistency(ontology: Ontology, among: frozenset[m.Class] | None = None) -> Iterator[Problem]:
    if classify_among(ontology, among).consistent is False:
        evidence = "The axioms contradict each other, so every statement follows from them."
        yield Problem("inconsistent", 1, m.THING, *_explained(ontology, m.THING, evidence, _SECONDS))


def unsatisfiable(ontology: Ontology, among: frozenset[m.Class] | None = None) -> Iterator[Problem]:
    classification = classify_among(ontology, among)
    if classification.consistent is False:
        return
    following: dict[m.Class, list[m.Class]] = {root: [] for root in classification.roots}
    for cls, roots in classification.derived.items():
        for root in roots:
            following.setdefault(root, []).append(cls)
    deadline = Deadline(_SECONDS)
    for root, others in sorted(following.items(), key=lambda entry: -len(entry[1])):
        evidence = f"{quoted(ontology, [root])} can have no instances"
        evidence += f", and so neither can {quoted(ontology, others)}." if others else "."
        explained = _explained(ontology, root, evidence, min(_SECONDS_EACH, deadline.left))
        yield Problem("unsatisfiable", _SEVERITY - _IF_ALONE / (1 + len(others)), root, *explained)


def _explained(
    ontology: Ontology, cls: m.Class, evidence: str, seconds: float
) -> tuple[str, list[m.LogicalAxiom]]:
    found = seconds > 0 and explain(ontology, m.SubClassOf(cls, m.NOTHING), 1, seconds=seconds).justifications
    if not found:
        return f"{evidence} Ask explain why.", []
    return f"{evidence} These axioms suffice for that.", found[0]
