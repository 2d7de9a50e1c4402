"""Putting one question to the reasoners in turn, and finding the axioms behind a "yes".

A "yes" is a proof by any reasoner. A "no" needs saturation that covers every axiom that could matter, a finite
model, or HermiT. Anything else is "can't tell".
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from axiomlens.logic import blackbox
from axiomlens.logic.data.values import UnsupportedData
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.countermodels import refuted
from axiomlens.logic.dl.native import ReasonerRefusal
from axiomlens.logic.dl.reasoners import Axioms, Hermit, Reasoner, Rustdl
from axiomlens.logic.el.pinpointing import Pinpointer
from axiomlens.logic.el.tracing import trace
from axiomlens.logic.justifications import saturate
from axiomlens.logic.modules import narrowed
from axiomlens.logic.proof_order import reading_order
from axiomlens.logic.questions import Question
from axiomlens.logic.tableau.reasoner import Tableau
from axiomlens.owl import model as m
from axiomlens.runtime.worker import WorkerDiedError

FAILURES = (TimeoutError, WorkerDiedError, ReasonerRefusal, UnsupportedData)
_BEFORE_HERMIT_SECONDS = 5.0  # The time for rustdl and the search for a model, if HermiT comes after them.

_Method = Callable[[Axioms, Deadline], bool | None]


def describe_failure(error: Exception, reasoner: str = "the reasoner") -> str:
    if isinstance(error, TimeoutError):
        return f"{reasoner} ran out of time"
    if isinstance(error, WorkerDiedError):
        return f"{reasoner} crashed"
    if isinstance(error, UnsupportedData):
        return f"a model can't be checked against {error}"
    return f"{reasoner} could not be used ({error})"


def describe_outside(axioms: Iterable[m.LogicalAxiom]) -> str:
    kinds = Counter(type(axiom).__name__ for axiom in axioms)
    listed = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common(4))
    return (
        f"{kinds.total()} axiom(s) that could matter go beyond OWL 2 EL ({listed}{', …' * (len(kinds) > 4)})"
    )


class Inquiry:
    """Decides and justifies one question. `hermit` is asked last or, with `only_hermit`, alone beyond EL."""

    def __init__(
        self,
        question: Question,
        deadline: Deadline,
        hermit: Hermit | None = None,
        *,
        only_hermit: bool = False,
    ) -> None:
        self._question = question
        self._signature = question.signature
        self._deadline = deadline
        self._hermit = hermit
        self._only_hermit = only_hermit
        # The reasoner that proved what the tableau could not.
        self._prover: Reasoner | None = hermit if only_hermit else None
        self._obstacles: list[str] = []
        self.found: list[list[m.LogicalAxiom]] = []
        self.exhaustive = False

    @property
    def obstacle(self) -> str:
        """Why there is no answer, or no justification."""
        return "; ".join(dict.fromkeys(self._obstacles))

    def decide(self, axioms: Axioms) -> bool | None:
        try:
            if (verdict := self._by_saturation(axioms, self._deadline)) is not None:
                return verdict
            axioms = narrowed(axioms, self._signature)
            outside = saturate(axioms, self._question, self._deadline).rules.outside
        except TimeoutError as error:
            self._obstacles.append(describe_failure(error))
            return None
        if not outside:
            return False
        self._obstacles.append(describe_outside(outside))
        for name, method, deadline in self._methods():
            try:
                if (verdict := method(axioms, deadline)) is not None:
                    return verdict
            except FAILURES as error:
                self._obstacles.append(describe_failure(error, name))
        return None

    def _methods(self) -> Iterator[tuple[str, _Method, Deadline]]:
        """The ways to decide beyond EL, in order. The time that each gets is settled when its turn comes."""
        if not self._only_hermit:
            shared, rustdl = self._deadline, Rustdl()
            yield "the tableau", self._by_tableau, shared.within(shared.left / 2)
            if self._hermit:
                shared = shared.within(min(shared.left / 2, _BEFORE_HERMIT_SECONDS))
            quickly = shared.within(rustdl.quick_seconds)
            yield rustdl.name, partial(self._by_reasoner, rustdl), quickly
            needs_longer = not quickly.left
            share = shared.within(shared.left / (1 + needs_longer))
            yield "the search for a model", self._by_countermodel, share
            if needs_longer:
                yield rustdl.name, partial(self._by_reasoner, rustdl), shared
        if self._hermit:
            yield self._hermit.name, partial(self._by_reasoner, self._hermit), self._deadline

    def justify(self, axioms: Axioms, limit: int, known: list[list[m.LogicalAxiom]]) -> None:
        """Fill `found` with up to `limit` justifications, as far as the time allows."""
        try:
            self._justify(axioms, limit, known)
        except FAILURES as error:
            self._obstacles.append(describe_failure(error))

    def _justify(self, axioms: Axioms, limit: int, known: list[list[m.LogicalAxiom]]) -> None:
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
        seconds = (self._prover or Rustdl).quick_seconds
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
        verdict = self._by_saturation(axioms, deadline)
        if verdict is None and not self._only_hermit:
            with suppress(TimeoutError, UnsupportedData):
                verdict = self._by_tableau(
                    axioms, deadline.within(Rustdl.quick_seconds) if self._prover else deadline
                )
        deadline.check()
        if verdict is None and self._prover:
            verdict = self._by_reasoner(self._prover, axioms, deadline)
        return bool(verdict)

    def _by_saturation(self, axioms: Axioms, deadline: Deadline) -> bool | None:
        saturation = saturate(axioms, self._question, deadline)
        return saturation.proves_goals() or (None if saturation.rules.outside else False)

    def _by_tableau(self, axioms: Axioms, deadline: Deadline) -> bool | None:
        breaches = [(goal.sub, m.ObjectComplementOf(goal.sup)) for goal in self._question.goals]
        tableau = Tableau(
            [*axioms, *self._question.given], deadline, [part for pair in breaches for part in pair]
        )
        verdict: bool | None = True
        for breach in breaches:
            if is_possible := tableau.satisfiable(*breach):
                return False
            if is_possible is None:
                verdict = None
        return verdict

    def _by_reasoner(self, reasoner: Reasoner, axioms: Axioms, deadline: Deadline) -> bool | None:
        premises = [*axioms, *self._question.given]
        if all(reasoner.proves(premises, goal, deadline) for goal in self._question.goals):
            self._prover = reasoner
            return True
        return False if reasoner.complete else None

    def _by_countermodel(self, axioms: Axioms, deadline: Deadline) -> bool | None:
        if refuted([*axioms, *self._question.given], self._question.goals, deadline, one=True):
            return False
        self._obstacles.append("neither a proof nor a finite model was found")
        return None
