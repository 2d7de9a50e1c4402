"""Whether a statement follows from an ontology, and why.

A "yes" comes from EL saturation or from the reasoner. A "no" needs more: saturation that covers every axiom
that could matter, a countermodel, or a complete reasoner. Anything else is "can't tell".
"""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from axiomlens.logic import blackbox
from axiomlens.logic.data.values import Unsupported
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl import reasoners
from axiomlens.logic.dl.countermodels import refuted
from axiomlens.logic.dl.process import ReasonerCrash, ReasonerRefusal
from axiomlens.logic.dl.reasoners import Axioms, Reasoner, ReasonerName
from axiomlens.logic.el.pinpointing import Pinpointer
from axiomlens.logic.el.tracing import trace
from axiomlens.logic.justifications import saturate
from axiomlens.logic.modules import module, narrowed, without_assertions
from axiomlens.logic.questions import INCONSISTENCY, MAX_MEMBERS, Question, question_for
from axiomlens.logic.reading import reading_order
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Edit, Ontology, indexed

SECONDS: dict[ReasonerName, float] = {"rustdl": 20.0, "hermit": 120.0}
_CONSISTENCY_SECONDS = 10.0

FAILURES = (TimeoutError, ReasonerCrash, ReasonerRefusal, Unsupported)
NOT_ASKABLE = (
    f"a rule, a key on data, or a statement with blank nodes or over {MAX_MEMBERS} members can only be "
    "looked up, and this one is not stated"
)
UNREAD = "it does not follow from what was read, but the parts that could not be read may matter"


class Explanation(NamedTuple):
    """`reason` says why `entailed` is None, or why a true statement comes without a justification."""

    entailed: bool | None
    justifications: list[list[m.LogicalAxiom]]
    reason: str | None = None
    exhaustive: bool = False  # No further justification was left to find.


def explain(
    ontology: Ontology,
    statement: m.LogicalAxiom,
    limit: int = 3,
    *,
    seconds: float | None = None,
    without: Collection[m.LogicalAxiom] = (),
    reasoner: ReasonerName = "rustdl",
) -> Explanation:
    """Up to `limit` justifications, each in reading order. With a limit of 0 it only decides."""
    engine = reasoners.create(reasoner)
    stated = [[statement]] if ontology.holds(statement) and statement not in without else []
    question = question_for(statement)
    if question is None:
        return Explanation(True, stated[:limit]) if stated else Explanation(None, [], NOT_ASKABLE)
    left_out = set(without)
    # A question on consistency has a time limit and a reasoner of its own.
    relevant = (module if statement == INCONSISTENCY else relevant_axioms)(ontology, question.signature)
    axioms = [axiom for axiom in relevant if axiom not in left_out]
    inquiry = _Inquiry(question, engine, Deadline(SECONDS[reasoner] if seconds is None else seconds))
    entailed = None
    try:
        entailed = bool(stated) or inquiry.decide(axioms)
        if entailed and limit:
            inquiry.justify(axioms, limit, stated)
    except FAILURES as error:
        inquiry.obstacles.append(describe_failure(error, engine))
    if entailed is False and any(part.matters for each in ontology.sources for part in each.document.unread):
        return Explanation(None, [], UNREAD)
    found = [reading_order(statement, each) for each in sorted(inquiry.found or stated, key=len)[:limit]]
    is_settled = entailed is False or (entailed and (found or not limit))
    why = None if is_settled else "; ".join(dict.fromkeys(inquiry.obstacles))
    return Explanation(entailed, found, why, inquiry.exhaustive)


def relevant_axioms(ontology: Ontology, seed: Collection[m.Entity]) -> list[m.LogicalAxiom]:
    """A module to reason with. Every assertion is in every module, so it pays to check them only once."""
    axioms = without_assertions(ontology, seed)
    return axioms if axioms is not None and consistency(ontology) else module(ontology, seed)


def consistency(ontology: Ontology) -> bool | None:
    """None where that can't be told."""
    return _verdict(ontology).is_consistent


class _Verdict(NamedTuple):
    core: Axioms  # The module of the empty signature, which alone decides consistency.
    is_consistent: bool | None

    def carried(self, ontology: Ontology, _: Edit) -> "_Verdict | None":
        return self if module(ontology, ()) == self.core else None


@indexed(_Verdict.carried)
def _verdict(ontology: Ontology) -> _Verdict:
    core = module(ontology, ())
    return _Verdict(core, consistent(core, Deadline(_CONSISTENCY_SECONDS)))


def consistent(axioms: Axioms, deadline: Deadline) -> bool | None:
    """None where that can't be told in time."""
    with suppress(*FAILURES):
        contradictory = _Inquiry(Question([INCONSISTENCY]), reasoners.Rustdl(), deadline).decide(axioms)
        return None if contradictory is None else not contradictory
    return None


def describe_failure(error: Exception, reasoner: Reasoner) -> str:
    if isinstance(error, TimeoutError):
        return "the reasoner ran out of time"
    if isinstance(error, ReasonerCrash):
        return "the reasoner crashed"
    if isinstance(error, Unsupported):
        return f"a countermodel can't be checked against {error}"
    return f"{reasoner.name} refused the axioms ({error})"


def describe_outside(axioms: Iterable[m.LogicalAxiom]) -> str:
    kinds = Counter(type(axiom).__name__ for axiom in axioms)
    listed = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common(4))
    return (
        f"{kinds.total()} axiom(s) that could matter go beyond OWL 2 EL ({listed}{', …' * (len(kinds) > 4)})"
    )


class _Inquiry:
    def __init__(self, question: Question, reasoner: Reasoner, deadline: Deadline) -> None:
        self._question = question
        self._signature = question.signature
        self._reasoner = reasoner
        self._deadline = deadline
        self.found: list[list[m.LogicalAxiom]] = []
        self.exhaustive = False
        self.obstacles: list[str] = []

    def decide(self, axioms: Axioms) -> bool | None:
        if (verdict := self._by_saturation(axioms, self._deadline)) is not None:
            return verdict
        axioms = narrowed(axioms, self._signature)
        outside = saturate(axioms, self._question, self._deadline).rules.outside
        if not outside:
            return False
        self.obstacles.append(describe_outside(outside))
        if self._reasoner.complete:
            return self._by_reasoner(axioms, self._deadline)
        needs_longer = False
        try:
            if self._by_reasoner(axioms, self._deadline.within(self._reasoner.quick_seconds)):
                return True
            self.obstacles.append(f"{self._reasoner.name} found no proof, but may miss one there")
        except TimeoutError:
            needs_longer = True
        except FAILURES as error:
            self.obstacles.append(describe_failure(error, self._reasoner))
        if self._has_countermodel(axioms, self._deadline.within(self._deadline.left / (1 + needs_longer))):
            return False
        return (needs_longer and self._by_reasoner(axioms, self._deadline)) or None

    def justify(self, axioms: Axioms, limit: int, known: list[list[m.LogicalAxiom]]) -> None:
        """Fill `found`. What is in it stays right if this is cut short."""
        saturation = saturate(axioms, self._question, self._deadline)
        exhaustive = True
        if saturation.proves_goals():
            known, exhaustive = Pinpointer(trace(saturation), axioms).justifications(limit)
        if not saturation.rules.outside:
            self.found, self.exhaustive = known, exhaustive
            return
        for each in known:
            if saturate(each, self._question, self._deadline).rules.outside:
                with suppress(*FAILURES):  # A reasoner that sees more of these axioms may need fewer.
                    each = self._shrink(each, self._deadline.within(self._deadline.left / 4))
            if not any(set(other) <= set(each) for other in self.found):
                self.found.append(each)
        if len(self.found) < limit:
            self._find_further(narrowed(axioms, self._signature), limit)

    def _find_further(self, axioms: Axioms, limit: int) -> None:
        """The first justification may take all the time that is left, and further ones only a little."""
        seconds = self._reasoner.quick_seconds
        deadline = self._deadline.within(seconds / 2) if self.found else self._deadline

        def find(part: Axioms) -> list[m.LogicalAxiom] | None:
            part = narrowed(part, self._signature)
            if not self._follows(part, deadline):
                return None
            return self._shrink(reading_order(self._question.goals[0], part), deadline)

        for justification in blackbox.further(axioms, self.found, find):
            self.found.append(justification)
            if len(self.found) == limit:
                return
            if len(self.found) == 1:
                deadline = self._deadline.within(seconds * 2)
        self.exhaustive = True

    def _shrink(self, axioms: Axioms, deadline: Deadline) -> list[m.LogicalAxiom]:
        return blackbox.minimal(axioms, lambda part: self._follows(narrowed(part, self._signature), deadline))

    def _follows(self, axioms: Axioms, deadline: Deadline) -> bool:
        if (verdict := self._by_saturation(axioms, deadline)) is not None:
            return verdict
        return self._by_reasoner(axioms, deadline)

    def _by_saturation(self, axioms: Axioms, deadline: Deadline) -> bool | None:
        saturation = saturate(axioms, self._question, deadline)
        return saturation.proves_goals() or (None if saturation.rules.outside else False)

    def _by_reasoner(self, axioms: Axioms, deadline: Deadline) -> bool:
        premises = [*axioms, *self._question.given]
        return all(self._reasoner.proves(premises, goal, deadline) for goal in self._question.goals)

    def _has_countermodel(self, axioms: Axioms, deadline: Deadline) -> bool:
        try:
            if refuted([*axioms, *self._question.given], self._question.goals, deadline, one=True):
                return True
            self.obstacles.append("no countermodel turned up")
        except FAILURES as error:
            self.obstacles.append(describe_failure(error, self._reasoner))
        return False
