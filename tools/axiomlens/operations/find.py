"""The `find_ontologies` operation."""

from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, FilePath, Offset, Text
from axiomlens.operations.locating import DEPTH, files_in
from axiomlens.operations.operation import operation
from axiomlens.operations.results import AxiomView, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.formats.syntaxes import sniff
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.id_ranges import is_id_range_file
from axiomlens.owl.project.origins import FileRole
from axiomlens.owl.project.project import Project, projects_of
from axiomlens.runtime import access
from axiomlens.runtime.progress import report

if TYPE_CHECKING:
    from axiomlens.corpus.domain import Domain

_EVIDENCE, _MISSING = 3, 8  # The axioms and the missing terms that are shown for each ontology.
_POOR_FIT = 0.35  # Unrelated texts score below this.


class OntologyFile(BaseModel):
    path: str
    format: str
    bytes: int
    role: FileRole
    imports: list[str]
    generated_from: Sometimes[str] = None
    score: Sometimes[float] = None
    classes: Sometimes[int] = None
    domain_coverage: Sometimes[float] = None
    ontology_relevance: Sometimes[float] = None
    missing_terms: Sometimes[list[str]] = None
    axioms: Sometimes[list[AxiomView]] = None
    note: Sometimes[str] = None


class Ontologies(Result):
    paged = ("ontologies",)

    ontologies: list[OntologyFile] = []


@operation("find")
def find_ontologies(
    text: Annotated[Text | None, Field(description="Rank by fit to this topic or passage")] = None,
    corpus: Annotated[FilePath | None, Field(description="Rank by these documents' important terms")] = None,
    folder: Annotated[FilePath | None, Field(description="Look only in this folder")] = None,
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Ontologies:
    """List the ontology files at hand. With `text` or `corpus` it loads and ranks them, with evidence enough
    to choose one. Roots come first. Search a `copy` or `generated` file, but don't edit it.
    """
    folders = [access.readable(folder)] if folder else access.current().folders or [Path.cwd()]
    found = _listed(list(dict.fromkeys(files_in(*folders))))
    result = Ontologies(ontologies=found)
    text = text and text.strip()
    if not found:
        result.notes.append(
            f"No ontology file is in {', '.join(map(str, folders))}, down to {DEPTH} folders deep."
        )
    elif text or corpus:
        domain = _domain(corpus) if corpus else None
        for done, candidate in enumerate(found):
            report("comparing ontologies", done, len(found))
            try:
                ontology = workspace.get(candidate.path)
            except AxiomlensError as error:
                candidate.note = str(error)
            else:
                _score(candidate, ontology, text, domain, syntax)
        result.ontologies = sorted(found, key=lambda each: -(each.score if each.score is not None else -1))
        result.notes += domain.notes if domain else []
        if not domain and (result.ontologies[0].score or 0) < _POOR_FIT:
            result.notes.append("None of these ontologies matches the text well.")
    return result


def _listed(paths: list[Path]) -> list[OntologyFile]:
    """The files by role, those that import most first. Those that git ignores go, unless all would."""
    syntaxes = {path: syntax for path in paths if not is_id_range_file(path) and (syntax := sniff(path))}
    projects = projects_of(syntaxes)
    kept = [path for path, project in projects.items() if not project.ignores(path)] or list(projects)
    roles = list(FileRole)
    found = {path: _candidate(path, syntaxes[path].shown, projects[path]) for path in kept}
    kept.sort(key=lambda path: (roles.index(found[path].role), -len(projects[path].closure(path))))
    return [found[path] for path in kept]


def _candidate(path: Path, syntax: str, project: Project) -> OntologyFile:
    role = project.role(path)
    return OntologyFile(
        path=str(path),
        format=syntax,
        bytes=path.stat().st_size,
        role=role,
        imports=[str(found or iri) for iri, found in project.closure(path)[path].items()],
        generated_from=project.origin(path) if role is FileRole.GENERATED else None,
    )


def _domain(corpus: str) -> "Domain":
    from axiomlens.corpus.domain import domain_of

    return domain_of(corpus)


def _score(
    candidate: OntologyFile, ontology: Ontology, text: str | None, domain: "Domain | None", syntax: str
) -> None:
    scores, evidence = [], []
    if text:
        from axiomlens.search.fit import fit

        score, hits = fit(ontology, text)
        scores.append(score)
        evidence += [hit.axiom for hit in hits]
    if domain:
        from axiomlens.quality.coverage import coverage

        covered = coverage(ontology, domain)
        scores.append(covered.important_terms)
        candidate.domain_coverage = round(covered.domain_coverage, 4)
        candidate.ontology_relevance = round(covered.ontology_relevance, 4)
        candidate.missing_terms = (
            [term.term for term in covered.missing[:_MISSING]] if covered.shared else None
        )
        for cls in sorted(covered.shared, key=lambda cls: -covered.shared[cls].score)[: _EVIDENCE * 3]:
            evidence += [axiom for axiom in ontology.mentions[cls] if home(axiom) == cls][:1]
    candidate.score = round(fmean(scores), 4)
    candidate.classes = len(ontology.live_classes)
    candidate.axioms = [
        Views(ontology, syntax).axiom(axiom) for axiom in list(dict.fromkeys(evidence))[:_EVIDENCE]
    ]
    candidate.note = " ".join(caveats(ontology)) or None
