"""The `find_problems` operation."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import BaseModel, Field

from axiomlens.edit.schema import Edit
from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, FilePath, K, Offset, OntologyPath
from axiomlens.operations.names import Named
from axiomlens.operations.operation import operation
from axiomlens.operations.paging import Deferred
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats, shown_path
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.messages import clipped

if TYPE_CHECKING:
    from axiomlens.language.encoders import Encoder
    from axiomlens.quality.problem import Problem

Kind = Literal[
    "inconsistent", "unsatisfiable", "cycle", "profile", "obsolete_use", "label", "definition", "synonym",
    "spelling", "annotation", "metadata", "structure", "redundant", "duplicate", "misplaced", "split",
    "missing_term",
]  # fmt: skip

_NEED_AXIOMS = {"inconsistent", "unsatisfiable"}
# Classes. Embedding more takes most of the time, for guesses that then hardly ever reach the default list.
_MOST_PLACED = 5000
_JUSTIFIED = {*_NEED_AXIOMS, "cycle"}
_MOST_AXIOMS, _MOST_RELATED, _LONGEST_EVIDENCE = 20, 5, 1000  # These keep a page of problems readable.


class ProblemView(BaseModel):
    kind: str
    rule: str
    level: str
    severity: float
    concept: Named
    file: Sometimes[str] = None
    evidence: str
    axioms: list[AxiomView]
    related: Sometimes[list[Concept]] = None
    repair: Sometimes[str] = None
    edits: Sometimes[list[Edit]] = None


class Problems(Result):
    paged = ("problems",)

    counts: dict[str, int] = {}
    left_out: Sometimes[dict[str, int]] = None
    problems: Sequence[ProblemView] = []


@operation("problems")
def find_problems(
    ontology: OntologyPath,
    corpus: Annotated[
        FilePath | None, Field(description="Documents of the domain, to find missing terms")
    ] = None,
    kinds: Annotated[list[Kind] | None, Field(description="List all of these, weak guesses too")] = None,
    k: K = 20,
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Problems:
    """List what is worth an editor's time, worst first. `spelling`, `duplicate`, `misplaced`, `split` and
    `missing_term` are guesses, so weigh their evidence. `left_out` counts what `kinds` would add.
    Next: pass a problem's `edits` to preview_change, or its concept to suggest_repairs.
    """
    from axiomlens.quality.problems import detect
    from axiomlens.quality.problems.ranking import ranked, worthwhile

    if corpus is None and kinds == ["missing_term"]:
        raise AxiomlensError(
            "Missing terms are found in a corpus. Give `corpus`: a folder or file of documents."
        )
    loaded = workspace.get(ontology)
    wanted = set[str](kinds or set(get_args(Kind)) - {"split"})
    result = Problems()
    if loaded.is_thesaurus and wanted & _NEED_AXIOMS:
        if not (wanted := wanted - _NEED_AXIOMS):
            loaded.refuse_thesaurus("finding contradictions")
        result.notes.append("This is a SKOS thesaurus, so it has no axioms to contradict.")
    is_huge = not kinds and len(loaded.classes) > _MOST_PLACED
    if is_huge:
        result.notes.append(
            "In an ontology of this size, misplaced classes are looked for only through `kinds`."
        )
    encoder = None
    if corpus or (wanted & {"misplaced", "split"} and not is_huge):
        encoder = optional_encoder(
            result.notes, "Misplaced classes, groups and missing terms need a model, and were not looked for."
        )
    found = detect(loaded, wanted, None if is_huge else encoder)
    if corpus is not None and encoder and "missing_term" in wanted:
        from axiomlens.corpus.domain import domain_of
        from axiomlens.quality.problems.missing import missing_terms
        from axiomlens.quality.rules.policy import configured

        domain = domain_of(corpus)
        found += configured(loaded, missing_terms(loaded, domain))
        result.notes += domain.notes
    problems, left_out = (ranked(loaded, found), None) if kinds else worthwhile(loaded, found)
    result.counts, result.total = Counter(each.kind for each in problems), len(problems)
    result.left_out = left_out or None
    result.notes += [*reasoning_limits(loaded, wanted), *caveats(loaded)]
    result.problems = Deferred(problems[: offset + k], lambda problem: problem_view(loaded, problem, syntax))
    return result


def optional_encoder(notes: list[str], loss: str) -> "Encoder | None":
    """The encoder or, where it can't be had, None and a note of the loss."""
    from axiomlens.language.encoders import get_encoder

    try:
        return get_encoder()
    except AxiomlensError as error:
        notes.append(f"{loss} {error}")
        return None


def problem_view(ontology: Ontology, problem: "Problem", syntax: str = "manchester") -> ProblemView:
    views = Views(ontology, syntax)
    concept = Named(iri=None, label=problem.term or "the ontology")
    if problem.concept:
        concept = Named(**views.concept_fields(problem.concept))
    evidence = clipped(problem.evidence, _LONGEST_EVIDENCE)
    if len(problem.axioms) > _MOST_AXIOMS:
        evidence += f" Only {_MOST_AXIOMS} of the {len(problem.axioms)} axioms are shown."
    axioms = [views.axiom(axiom) for axiom in problem.axioms[:_MOST_AXIOMS]]
    # A justification is spread over files, so the class at fault tells the file better.
    stated_in = [each.file for each in axioms[:1] if problem.kind not in _JUSTIFIED]
    files = [
        shown_path(ontology, problem.file) if problem.file else None,
        *stated_in,
        concept.file,
        *(a.file for a in axioms),
    ]
    return ProblemView(
        kind=problem.kind,
        rule=problem.rule,
        level=problem.level,
        severity=round(problem.severity, 3),
        concept=concept,
        file=next(filter(None, files), None) if len(ontology.sources) > 1 else None,
        evidence=evidence,
        axioms=axioms,
        related=[views.concept(each) for each in problem.related[:_MOST_RELATED]] or None,
        repair=problem.fix.summary if problem.fix else None,
        edits=list(problem.fix.edits) if problem.fix else None,
    )


def reasoning_limits(ontology: Ontology, kinds: Set[str]) -> list[str]:
    """Notes on what the reasoner could not rule out, if these kinds rest on it."""
    from axiomlens.logic.classification import classify

    if ontology.is_thesaurus or not kinds & _JUSTIFIED:
        return []
    classification = classify(ontology)
    if classification.consistent is False:
        return ["While the ontology is inconsistent, unsatisfiable and equivalent classes can't be told."]
    if classification.complete:
        return []
    return [f"There may be more contradictions or equivalences than these. {classification.reason}."]
