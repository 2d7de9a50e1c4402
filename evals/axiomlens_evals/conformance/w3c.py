"""The approved W3C cases for OWL 2 DL under the direct semantics."""

from collections.abc import Iterator
from pathlib import Path

from axiomlens.logic.dl.reasoners import ReasonerName
from axiomlens.logic.entailment import explain
from axiomlens.owl import model as m
from axiomlens.owl.document import Draft, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.conformance.outcomes import Outcome, all_hold
from axiomlens_evals.conformance.w3c_cases import Case, cases

_BASE = "http://example.org/case"


def applicable(data: Path) -> list[Case]:
    return [case for case in cases(data) if "DL" in case.species and "DIRECT" in case.semantics]


def premise(case: Case) -> Ontology:
    drafts = [_draft(texts) for texts in (case.premise, *case.imports.values())]
    declared = {entity for draft in drafts for entity in draft.declared}
    return Ontology.of(each for draft in drafts for each in draft.finish(declared).statements)


def outcomes(case: Case, seconds: float | None, reasoner: ReasonerName = "rustdl") -> Iterator[Outcome]:
    ontology = premise(case)
    declared = set(ontology.declared)

    def follows(axiom: m.LogicalAxiom) -> bool | None:
        return explain(ontology, axiom, 0, seconds=seconds, reasoner=reasoner).entailed

    for kind, expected in (("Consistency", False), ("Inconsistency", True)):
        if f"{kind}Test" in case.kinds:
            yield Outcome(f"W3C {kind.lower()}", case.identifier, expected, follows(m.INCONSISTENCY))
    for kind, texts in (("Positive", case.conclusion), ("Negative", case.non_conclusion)):
        if f"{kind}EntailmentTest" in case.kinds:
            axioms = Ontology.of(_draft(texts).finish(declared).statements).logical_axioms
            answer = all_hold(map(follows, axioms))
            yield Outcome(f"W3C {kind.lower()} entailment", case.identifier, kind == "Positive", answer)


def _draft(texts: dict[Syntax, str]) -> Draft:
    syntax, text = next(iter(texts.items()))
    return syntaxes.read(text.encode(), _BASE, syntax)
