"""Justifications by EL saturation alone: quick enough for a search, and sound for any ontology."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.el.pinpointing import Pinpointer
from axiomlens.logic.el.rules import Rules
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.el.tracing import trace
from axiomlens.logic.modules import module
from axiomlens.logic.proof_order import reading_order
from axiomlens.logic.questions import Question, question_for
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology

SECONDS = 10.0

# The axioms to search, for a signature.
Selection = Callable[[Ontology, Collection[m.Entity]], list[m.LogicalAxiom]]


class JustificationUnion(NamedTuple):
    axioms: list[m.LogicalAxiom]
    complete: bool


def saturate(axioms: Sequence[m.LogicalAxiom], question: Question, deadline: Deadline) -> Saturation:
    return Saturation(Rules([*axioms, *question.given], question.goals), deadline)


def justify(
    ontology: Ontology,
    statement: m.LogicalAxiom,
    limit: int = 3,
    *,
    seconds: float = SECONDS,
    among: Selection = module,
) -> list[list[m.LogicalAxiom]]:
    """Up to `limit` justifications, smallest first, each in reading order. None found is no proof of none."""
    with suppress(TimeoutError):
        if pinpointer := _pinpointer(ontology, statement, seconds, among):
            return [
                reading_order(statement, each) for each in pinpointer.justifications(limit).justifications
            ]
    return []


def union_of_justifications(
    ontology: Ontology,
    statement: m.LogicalAxiom,
    bound: int = 1000,
    *,
    seconds: float = SECONDS,
    among: Selection = module,
) -> JustificationUnion:
    """The axioms of all justifications within OWL 2 EL, in reading order.

    Where the justifications are plain paths up a hierarchy without loops, there may be any number. Otherwise
    at most `bound` are joined, and `complete` says whether those were all.
    """
    try:
        pinpointer = _pinpointer(ontology, statement, seconds, among)
    except TimeoutError:
        return JustificationUnion([], False)
    if pinpointer is None:
        return JustificationUnion([], True)
    axioms, complete = pinpointer.axioms, True
    if not pinpointer.all_take_part():
        found, complete = pinpointer.justifications(bound)
        used = set().union(*found)
        complete = complete or len(used) == len(axioms)
        axioms = [axiom for axiom in axioms if axiom in used]
    return JustificationUnion(reading_order(statement, axioms), complete)


def _pinpointer(
    ontology: Ontology, statement: m.LogicalAxiom, seconds: float, among: Selection
) -> Pinpointer | None:
    question = question_for(statement)
    if question is None:
        return None
    axioms = among(ontology, question.signature)
    saturation = saturate(axioms, question, Deadline(seconds))
    return Pinpointer(trace(saturation), axioms) if saturation.proves_goals() else None
