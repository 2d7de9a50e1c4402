"""The `find_problems` operation."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, get_args

from pydantic import BaseModel, Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, FilePath, K, Offset, OntologyPath
from axiomlens.operations.definition import operation
from axiomlens.operations.names import Named
from axiomlens.operations.paging import deferred
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats, clipped
from axiomlens.owl.ontology import Ontology

if TYPE_CHECKING:
    from axiomlens.quality.problem import Problem

Kind = Literal[
    "inconsistent", "unsatisfiable", "cycle", "obsolete_use", "misplaced", "duplicate",
    "label", "definition", "missing_term", "split", "redundant",
]  # fmt: skip

_NEED_AXIOMS = {"inconsistent", "unsatisfiable"}
_MOST_SHOWN = 20


class ProblemView(BaseModel):
    kind: str
    severity: float
    concept: Named
    evidence: str
    axioms: list[AxiomView]
    related: Sometimes[list[Concept]] = None


class Problems(Result):
    paged = ("problems",)
    budget: ClassVar[int] = 8000

    counts: dict[str, int] = {}
    problems: list[ProblemView] = []


@operation("problems")
def find_problems(
    ontology: OntologyPath,
    corpus: Annotated[
        FilePath | None, Field(description="Documents of the domain, to find missing terms")
    ] = None,
    kinds: Annotated[list[Kind] | None, Field(description="Default: all")] = None,
    k: K = 20,
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Problems:
    """List what an editor should look at, worst first. Logical faults are certain; `misplaced`, `split`,
    `duplicate` and `missing_term` are a model's guesses, so weigh their evidence. `counts` has the number of
    each kind. Next: suggest_repairs on a problem's concept (for a missing term, its label).
    """
    from axiomlens.quality.problems import detect, ranked

    if corpus is None and kinds == ["missing_term"]:
        raise AxiomlensError(
            "Missing terms are found in a corpus. Give `corpus`: a folder or file of documents."
        )
    loaded = workspace.get(ontology)
    wanted: set[str] = set(kinds or get_args(Kind))
    notes = []
    if loaded.is_thesaurus and wanted & _NEED_AXIOMS:
        if not (wanted := wanted - _NEED_AXIOMS):
            loaded.refuse_thesaurus("finding contradictions")
        notes.append(
            "This is a SKOS thesaurus: it has no axioms to contradict, and it can't be repaired here."
        )
    found: list[Problem] = []
    if corpus is not None and "missing_term" in wanted:
        from axiomlens.corpus.domain import domain_of
        from axiomlens.quality.problems.missing import missing_terms

        domain = domain_of(corpus)
        found += missing_terms(loaded, domain)
        notes += domain.notes
    problems = ranked([*found, *detect(loaded, wanted)])
    result = Problems(counts=Counter(each.kind for each in problems), total=len(problems))
    result.notes = [*notes, *_limits(loaded, wanted), *caveats(loaded)]
    views = Views(loaded, syntax)
    result.problems = deferred(problems[: offset + k], lambda problem: _view(views, problem))
    return result


def _view(views: Views, problem: "Problem") -> ProblemView:
    concept = views.concept(problem.concept) if problem.concept else None
    evidence = clipped(problem.evidence, 1000)
    if len(problem.axioms) > _MOST_SHOWN:
        evidence += f" Only {_MOST_SHOWN} of the {len(problem.axioms)} axioms are shown."
    return ProblemView(
        kind=problem.kind,
        severity=round(problem.severity, 3),
        concept=Named(**dict(concept)) if concept else Named(iri=None, label=problem.term or ""),
        evidence=evidence,
        axioms=[views.axiom(axiom) for axiom in problem.axioms[:_MOST_SHOWN]],
        related=[views.concept(each) for each in problem.related[:5]] or None,
    )


def _limits(ontology: Ontology, kinds: set[str]) -> list[str]:
    from axiomlens.logic.classification import classify

    if ontology.is_thesaurus or not kinds & {*_NEED_AXIOMS, "cycle"}:
        return []
    classification = classify(ontology)
    if classification.consistent is False:
        return ["While the ontology is inconsistent, unsatisfiable and equivalent classes can't be told."]
    if classification.complete:
        return []
    return [f"There may be more contradictions or equivalences than these. {classification.reason}."]
