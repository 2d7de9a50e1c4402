"""Which of many classes can have no instances. A class counts as satisfiable only once that is proved."""

from contextlib import suppress
from dataclasses import dataclass, field

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.reasoners import Axioms, automatic_hermit
from axiomlens.logic.el.rules import Rules
from axiomlens.logic.el.saturation import Saturation
from axiomlens.logic.extractor import Extractor
from axiomlens.logic.inquiry import FAILURES, Inquiry, describe_failure
from axiomlens.logic.locality import BOTTOM
from axiomlens.logic.questions import Question
from axiomlens.logic.tableau.reasoner import Tableau
from axiomlens.logic.taxonomy import ClassForest
from axiomlens.owl import model as m

_FALLBACK_SHARE = 0.2  # The share of the time limit for the classes that the tableau leaves open.
_MOST_FAILED_LEAVES = 10


@dataclass
class Doubts:
    """The classes that are not known to be satisfiable. owl:Thing stands for the ontology's consistency."""

    unsatisfiable: list[m.Class] = field(default_factory=list)
    undecided: list[m.Class] = field(default_factory=list)
    reason: str | None = None  # Why any class is undecided.
    has_model: bool = False  # Set where the axioms stand for a whole ontology, and are consistent.

    @property
    def classes(self) -> list[m.Class]:
        return [*self.unsatisfiable, *self.undecided]


def doubts(axioms: Axioms, trees: ClassForest, deadline: Deadline) -> Doubts:
    """The classes of `trees` that are not proved satisfiable; just owl:Thing if inconsistent. Raises TimeoutError."""
    rules = Rules(axioms)
    if not rules.outside:
        saturation = Saturation(rules, deadline)
        if saturation.contradictions():
            return Doubts([m.THING])
        return Doubts([step.cls for step in saturation.steps(*trees) if m.NOTHING in step.subsumers])
    verdicts: dict[m.Class, bool | None] = dict.fromkeys([m.THING, *trees.top_down()])
    fallback_seconds = deadline.left * _FALLBACK_SHARE
    with suppress(*FAILURES):
        _by_tableau(Tableau(axioms, deadline.within(deadline.left / 2)), trees, verdicts)
    reason = None
    if None in verdicts.values() and verdicts[m.THING] is not False:
        reason = _one_by_one(axioms, trees, verdicts, deadline.within(fallback_seconds))
    if None in verdicts.values() and verdicts[m.THING] is not False:
        reason = _by_hermit(axioms, verdicts, deadline) or reason
    if verdicts[m.THING] is False:
        return Doubts([m.THING])
    undecided = [cls for cls, verdict in verdicts.items() if verdict is None]
    return Doubts([cls for cls, verdict in verdicts.items() if verdict is False], undecided, reason)


def _by_tableau(tableau: Tableau, trees: ClassForest, verdicts: dict[m.Class, bool | None]) -> None:
    """Fill in the verdicts by the tableau. Leaves go first, since an instance of a class is one of all above it."""
    verdicts[m.THING] = tableau.consistent()
    if not verdicts[m.THING]:
        return
    failed = 0
    for cls in verdicts:
        if cls not in trees.children and failed < _MOST_FAILED_LEAVES:
            verdicts[cls] = tableau.has_instances(cls)
            failed += not verdicts[cls]
    for cls in verdicts:
        if verdicts[cls] is None:
            verdicts[cls] = tableau.has_instances(cls)
        _pass_down(cls, trees, verdicts)


def _pass_down(cls: m.Class, trees: ClassForest, verdicts: dict[m.Class, bool | None]) -> None:
    if verdicts[cls] is False:
        verdicts.update(dict.fromkeys(trees.children.get(cls, ()), False))


def _one_by_one(
    axioms: Axioms, trees: ClassForest, verdicts: dict[m.Class, bool | None], deadline: Deadline
) -> str:
    """Ask as `explain` does, but without HermiT. Returns why the first class that stays open does."""
    index, reasons = Extractor(axioms, BOTTOM), []
    for cls in verdicts:
        if verdicts[cls] is None and verdicts[m.THING] is not False and deadline.left:
            inquiry = Inquiry(Question([m.SubClassOf(cls, m.NOTHING)]), deadline.within(deadline.left / 2))
            if (is_empty := inquiry.decide(index.module([cls]))) is None:
                reasons.append(inquiry.obstacle)
            else:
                verdicts[cls] = not is_empty
        _pass_down(cls, trees, verdicts)
    return next(iter(reasons), describe_failure(TimeoutError()))


def _by_hermit(axioms: Axioms, verdicts: dict[m.Class, bool | None], deadline: Deadline) -> str | None:
    """Fill in the open verdicts by HermiT, if it may be asked. Returns why it gave no answer."""
    if (hermit := automatic_hermit()) is None:
        return None
    undecided = [cls for cls, verdict in verdicts.items() if verdict is None]
    try:
        above = hermit.classify(
            Extractor(axioms, BOTTOM).module(undecided), deadline.within(deadline.left / 2)
        )
    except FAILURES as error:
        return describe_failure(error, hermit.name)
    verdicts.update((cls, m.NOTHING not in above.get(cls, ())) for cls in undecided)
    return None
