"""Whether a statement follows from an ontology, and why."""

from collections.abc import Collection
from typing import NamedTuple

from axiomlens.logic.change import LogicalChange
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import Axioms, Hermit, ReasonerName, automatic_hermit
from axiomlens.logic.extractor import Extractor
from axiomlens.logic.inquiry import Inquiry
from axiomlens.logic.locality import BOTTOM
from axiomlens.logic.modules import module, named_individual, without_assertions
from axiomlens.logic.proof_order import reading_order
from axiomlens.logic.questions import MAX_MEMBERS, Question, question_for
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Delta, Ontology, indexed

SECONDS = 20.0
HERMIT_SECONDS = 120.0
_CONSISTENCY_SECONDS = 15.0

NOT_ASKABLE = (
    f"a rule, a key on data, or a statement with blank nodes or over {MAX_MEMBERS} members can only be "
    "looked up, and this one is not stated"
)
UNREAD = "it does not follow from what was read, but the parts that could not be read may matter"


class Explanation(NamedTuple):
    """Whether a statement follows, and from what. `reason` says why there is no verdict, or no justification."""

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
    hermit = Hermit() if reasoner == "hermit" else automatic_hermit()
    stated = [[statement]] if ontology.holds(statement) and statement not in without else []
    question = question_for(statement)
    if question is None:
        return Explanation(True, stated[:limit]) if stated else Explanation(None, [], NOT_ASKABLE)
    left_out = set(without)
    # A question on consistency has a time limit and a reasoner of its own.
    relevant = (module if statement == m.INCONSISTENCY else relevant_axioms)(ontology, question.signature)
    axioms = [axiom for axiom in relevant if axiom not in left_out]
    question = question._replace(given=(*question.given, *named_individual(ontology)))
    deadline = Deadline((HERMIT_SECONDS if hermit else SECONDS) if seconds is None else seconds)
    inquiry = Inquiry(question, deadline, hermit, only_hermit=reasoner == "hermit")
    entailed = bool(stated) or inquiry.decide(axioms)
    if entailed and limit:
        inquiry.justify(axioms, limit, stated)
    if entailed is False and any(part.matters for each in ontology.sources for part in each.document.unread):
        return Explanation(None, [], UNREAD)
    found = [reading_order(statement, each) for each in sorted(inquiry.found or stated, key=len)[:limit]]
    is_settled = entailed is False or (entailed and (found or not limit))
    return Explanation(entailed, found, None if is_settled else inquiry.obstacle, inquiry.exhaustive)


def relevant_axioms(ontology: Ontology, seed: Collection[m.Entity]) -> list[m.LogicalAxiom]:
    """A module to reason with. Every assertion is in every module, so it pays to check them only once."""
    axioms = without_assertions(ontology, seed)
    return axioms if axioms is not None and consistency(ontology) else module(ontology, seed)


def consistency(ontology: Ontology) -> bool | None:
    """Whether the ontology is consistent, or None where the reasoners can't tell."""
    return _verdict(ontology).is_consistent


def consistency_after(change: LogicalChange) -> bool | None:
    ontology = change.before
    core = Extractor(change.applied_to(module(ontology, change.signature)), BOTTOM).module(())
    if core == module(ontology, ()) and not named_individual(ontology, change.added):
        return consistency(ontology)
    return _decide_consistency([*core, *named_individual(ontology, change.added)])


class _Verdict(NamedTuple):
    core: Axioms  # The module of the empty signature, which alone decides consistency.
    is_consistent: bool | None

    def carried(self, ontology: Ontology, _: Delta) -> "_Verdict | None":
        is_same = module(ontology, ()) == self.core and not any(
            type(each) is m.DLSafeRule for each in self.core
        )
        return self if is_same else None


@indexed(_Verdict.carried)
def _verdict(ontology: Ontology) -> _Verdict:
    core = module(ontology, ())
    return _Verdict(core, _decide_consistency([*core, *named_individual(ontology)]))


def _decide_consistency(axioms: Axioms) -> bool | None:
    """Whether the axioms are consistent, or None where the reasoners can't tell in time."""
    inquiry = Inquiry(Question([m.INCONSISTENCY]), Deadline(_CONSISTENCY_SECONDS), automatic_hermit())
    contradictory = inquiry.decide(axioms)
    return None if contradictory is None else not contradictory
