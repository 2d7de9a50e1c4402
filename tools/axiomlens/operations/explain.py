"""The `explain` operation."""

from itertools import groupby
from typing import Annotated, Literal, cast

from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, Offset, OntologyPath, Text
from axiomlens.operations.inputs import parse_axiom
from axiomlens.operations.operation import operation
from axiomlens.operations.results import AxiomView, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import LOGICAL_TYPES, Ontology
from axiomlens.runtime.progress import report

MAX_LIMIT = 100
_LONGEST_WHOLE = 30  # Axioms. Only a longer justification is ever cut between pages.
_MOST_CHECKED = 5  # Justifications, for resting on a contradiction.
_EVERYTHING_FOLLOWS = (
    "The ontology is inconsistent, so this follows as every statement does, true or false. "
    "Explain `inconsistent` to see the contradiction, and mend that first."
)


class Explained(Result):
    paged = ("justifications",)

    statement: Sometimes[AxiomView] = None
    entailed: bool | None = None
    answer: str = ""
    reason: Sometimes[str] = None
    justifications: list[list[AxiomView]] = []


@operation("explain")
def explain(
    ontology: OntologyPath,
    statement: Annotated[
        Text,
        Field(
            description="An axiom's id, or any axiom, as in: atoll SubClassOf 'part of' some sea. "
            "`X SubClassOf Nothing` asks if X is unsatisfiable, and `inconsistent` if the ontology is"
        ),
    ],
    limit: Annotated[int, Field(ge=0, le=MAX_LIMIT, description="Most justifications to find")] = 3,
    reasoner: Annotated[
        Literal["rustdl", "hermit"], Field(description="hermit: ask only HermiT, if it is installed")
    ] = "rustdl",
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Explained:
    """Ask the reasoner whether a statement follows from the ontology, and why. Each justification is a minimal
    set of axioms that proves it, in reading order. `entailed` false means that it does not follow, not that
    its opposite does; null means that the reasoner can't tell, and `reason` says why.

    To undo an entailment, remove an axiom from every justification with preview_change. For an unsatisfiable
    class, suggest_repairs finds the smallest such set.
    """
    from axiomlens.logic import entailment
    from axiomlens.logic.dl.reasoners import automatic_hermit

    loaded = workspace.get(ontology)
    loaded.refuse_thesaurus("explain")
    asked, views = _statement(loaded, statement), Views(loaded, syntax)
    report("reasoning")
    found = entailment.explain(loaded, asked, limit, reasoner=reasoner)
    result = Explained(statement=views.axiom(asked), entailed=found.entailed)
    if found.reason:
        result.reason = f"{found.reason[0].upper()}{found.reason[1:]}."
        if reasoner != "hermit" and found.reason not in (entailment.UNREAD, entailment.NOT_ASKABLE):
            result.reason += ' With the [hermit] extra, reasoner="hermit" may settle it.' * (
                not automatic_hermit()
            )
    result.answer = _answer(loaded, asked, result.entailed)
    if found.entailed is not False and asked != m.INCONSISTENCY and entailment.consistency(loaded) is False:
        result.entailed, result.answer, result.reason = True, _EVERYTHING_FOLLOWS, None
    if result.entailed:
        result.notes += _remarks(asked, found.justifications, views)
        if found.justifications and not found.exhaustive and [asked] not in found.justifications:
            result.notes.append("There may be further justifications.")
    else:
        result.notes += _hints(loaded, asked, views)
    result.notes += caveats(loaded)
    result.justifications = cast(list[list[AxiomView]], _PagedJustifications(found.justifications, views))
    return result


def _statement(ontology: Ontology, text: str) -> m.LogicalAxiom:
    if text.strip(" .?`'\"").lower() == "inconsistent":
        return m.INCONSISTENCY
    axiom = parse_axiom(ontology, text)
    if type(axiom) not in LOGICAL_TYPES:
        raise AxiomlensError(
            "A declaration or an annotation has no logical content to explain. Give a logical axiom, or read "
            "annotations with describe_concept."
        )
    return cast(m.LogicalAxiom, axiom)


def _answer(ontology: Ontology, asked: m.LogicalAxiom, entailed: bool | None) -> str:
    if entailed is None:
        return "The reasoner can't tell."
    is_partial = bool(ontology.missing_imports)
    scope = "the part of the ontology that was loaded" if is_partial else "the ontology"
    if asked == m.INCONSISTENCY:
        yes, no = "the ontology is inconsistent", f"{scope} is consistent"
    elif isinstance(asked, m.SubClassOf) and asked.sup == m.NOTHING:
        yes, no = "the class is unsatisfiable", f"{scope} lets the class have instances"
    else:
        yes = "the ontology states this" if ontology.holds(asked) else "this follows from the ontology"
        no = f"this does not follow from {scope}"
    if entailed:
        return f"Yes: {yes}."
    return f"No: {no}." + " With the missing imports the answer could be yes." * is_partial


def _remarks(asked: m.LogicalAxiom, justifications: list[list[m.LogicalAxiom]], views: Views) -> list[str]:
    """What a reader could easily take for an ordinary proof."""
    from axiomlens.logic import entailment

    def shows(axioms: list[m.LogicalAxiom], claim: m.SubClassOf) -> bool:
        return claim != asked and bool(entailment.explain(Ontology.of(axioms), claim, 0, seconds=1).entailed)

    if justifications == [[]]:
        return ["This holds in any ontology, so it needs no axiom."]
    notes = []
    for number, axioms in enumerate(justifications, 1):
        if len(axioms) > _LONGEST_WHOLE:
            notes.append(f"Justification {number} has {len(axioms)} axioms, and may go on at `next_offset`.")
        if axioms == [asked] or number > _MOST_CHECKED:
            continue
        if shows(axioms, m.INCONSISTENCY):
            notes.append(f"Justification {number} shows an inconsistency, from which anything follows.")
        elif isinstance(asked, m.SubClassOf) and shows(axioms, m.SubClassOf(asked.sub, m.NOTHING)):
            empty = views.owl(asked.sub)
            notes.append(
                f"Justification {number} shows that {empty} is unsatisfiable, and so below any class."
            )
    return notes


def _hints(ontology: Ontology, asked: m.LogicalAxiom, views: Views) -> list[str]:
    from axiomlens.logic.justifications import justify
    from axiomlens.logic.modules import close_by

    unknown = [e for e in signature(asked) if e not in ontology.mentions and not is_builtin(e.iri)]
    if unknown:
        names = sorted(f"{type(entity).__name__} <{entity.iri}>" for entity in unknown)
        return [f"The ontology has no {', '.join(names[:3])}. Check the spelling."]
    if isinstance(asked, m.SubClassOf) and asked.sup != m.NOTHING and asked.sub != m.THING:
        for other in (
            m.SubClassOf(asked.sup, asked.sub),
            m.DisjointClasses(frozenset([asked.sub, asked.sup])),
        ):
            if justify(ontology, other, 1, seconds=1, among=close_by):
                return [f"What does follow is: {views.owl(other)}."]
    return []


class _PagedJustifications:
    """Justifications as `page` needs them: long ones in parts, which join again when they share a page."""

    def __init__(self, justifications: list[list[m.LogicalAxiom]], views: Views) -> None:
        self._views = views
        self._parts = [
            (number, axioms[start : start + _LONGEST_WHOLE])
            for number, axioms in enumerate(justifications)
            for start in range(0, len(axioms) or 1, _LONGEST_WHOLE)
        ]

    def __len__(self) -> int:
        return len(self._parts)

    def __getitem__(self, places: slice) -> list[list[AxiomView]]:
        groups = groupby(self._parts[places], key=lambda part: part[0])
        return [[self._views.axiom(axiom) for _, axioms in group for axiom in axioms] for _, group in groups]
