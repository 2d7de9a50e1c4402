"""The `domain_coverage` operation."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from axiomlens.operations import workspace
from axiomlens.operations.arguments import FilePath, K, Offset, OntologyPath, OutputPath, Overwrite
from axiomlens.operations.operation import operation
from axiomlens.operations.paging import Deferred
from axiomlens.operations.problems import optional_encoder
from axiomlens.operations.results import Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl.model import Class
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.saving import output_for

if TYPE_CHECKING:
    from axiomlens.corpus.domain import Term

_BLOCK = 160  # Missing terms that are embedded together.
_SYNONYMS_SHOWN, _REWORDED_SHOWN = 10, 15
_QUOTE_REACH = 110  # Characters on each side of the term.


class Counts(BaseModel):
    domain: int
    ontology: int
    shared: int
    sub_ontology: int


class NearestConcept(Concept):
    similarity: Sometimes[float] = None
    synonym: Sometimes[str] = None  # `related`, `narrow` or `broad`, if the class has the term as one.


class MissingTerm(BaseModel):
    term: str
    documents: int | None
    example: str | None
    source: Sometimes[str] = None
    nearest: NearestConcept | None


class SynonymMatches(BaseModel):
    terms: int
    domain_coverage: float  # Were these counted as shared.
    examples: dict[str, str]  # Terms, with the labels of their classes.


class DomainCoverage(Result):
    paged = ("missing",)
    budget = 6000

    important_terms: float | None = None
    domain_coverage: float | None = None
    ontology_relevance: float | None = None
    sub_ontology_relevance: float | None = None
    counts: Counts | None = None
    documents: Sometimes[int] = None
    min_documents: Sometimes[int] = None
    by_synonym: Sometimes[SynonymMatches] = None
    reworded: Sometimes[dict[str, str]] = None  # Terms left out of `missing`, with their classes' labels.
    output: Sometimes[str] = None
    missing: Sequence[MissingTerm] = []


@operation("coverage", read_only=False, destructive=True)
def domain_coverage(
    ontology: OntologyPath,
    corpus: Annotated[
        FilePath | None,
        Field(description="Folder, zip or file: text, Markdown, HTML, JATS, PDF, Word, JSONL, CSV"),
    ] = None,
    terms: Annotated[
        FilePath | None, Field(description="Instead, a file of terms: text, CSV or JSON")
    ] = None,
    min_documents: Annotated[
        int | None,
        Field(ge=1, description="Documents a term must be in; by default it grows with the corpus"),
    ] = None,
    include_obsolete: Annotated[bool, Field(description="Count obsolete classes too")] = False,
    output: OutputPath = None,
    overwrite: Overwrite = False,
    pipeline: Annotated[FilePath | None, Field(description="A spaCy pipeline to find the terms with")] = None,
    k: Annotated[K | None, Field(description="How many missing terms")] = None,
    offset: Offset = 0,
) -> DomainCoverage:
    """Measure how well an ontology fits a field, from its texts or its terms. `important_terms` is the
    weighted share of terms that it has by any name, `domain_coverage` the share that are labels,
    `ontology_relevance` the share of classes that are terms. `missing` lists those it lacks, most important first.
    `output` saves the sub-ontology: matched classes, their ancestors and children. Next: suggest_repairs.
    """
    from axiomlens.corpus.domain import domain_of
    from axiomlens.quality.coverage import coverage, sub_ontology_document
    from axiomlens.quality.gaps import gaps

    loaded = workspace.get(ontology)
    destination = None if output is None or offset else output_for(loaded, output, overwrite)
    domain = domain_of(corpus, terms, min_documents, pipeline)
    covered = coverage(loaded, domain, include_obsolete)
    result = DomainCoverage(
        important_terms=round(covered.important_terms, 4),
        domain_coverage=round(covered.domain_coverage, 4),
        ontology_relevance=round(covered.ontology_relevance, 4),
        sub_ontology_relevance=round(covered.sub_ontology_relevance, 4),
        counts=Counts(**covered.counts._asdict()),
        documents=domain.documents or None,
        min_documents=domain.min_documents if domain.documents else None,
        notes=[*domain.notes, *caveats(loaded)],
    )
    if matches := covered.by_synonym:
        result.by_synonym = SynonymMatches(
            terms=len(matches),
            domain_coverage=round((covered.counts.shared + len(matches)) / covered.counts.domain, 4),
            examples={term.term: loaded.vocabulary.label(cls.iri) for term, cls in matches[:_SYNONYMS_SHOWN]},
        )
    if destination:
        omitted = destination.save(sub_ontology_document(loaded, covered.sub_ontology))
        result.output = str(destination.path)
        if omitted:
            result.notes.append(f"{len(omitted)} statement(s) have no form in that syntax and were left out.")
    missing = covered.missing
    has_encoder = bool(missing and optional_encoder(result.notes, "No nearest concepts."))
    if has_encoder:
        missing, reworded = gaps(loaded, domain, missing)
        shown = reworded[:_REWORDED_SHOWN]
        result.reworded = {term.term: loaded.vocabulary.label(cls.iri) for term, cls in shown} or None
    result.total = len(missing)
    missing = missing[: offset + k if k else None]
    result.missing = Deferred(range(len(missing)), _viewer(loaded, missing, has_encoder))
    return result


def _viewer(ontology: Ontology, missing: "list[Term]", has_encoder: bool) -> Callable[[int], MissingTerm]:
    """Terms are embedded only as far as they are shown. Without an encoder the rest of the answer stands."""
    from axiomlens.corpus.quotes import around
    from axiomlens.quality.nearest import is_close, nearest_concepts
    from axiomlens.quality.synonyms import synonym_of

    @cache
    def block(start: int) -> list[tuple[Class, float] | None]:
        return nearest_concepts(ontology, [term.term for term in missing[start : start + _BLOCK]])

    def nearest(number: int) -> NearestConcept | None:
        if name := synonym_of(ontology, missing[number]):
            return NearestConcept(**Views(ontology).concept_fields(name.entity), synonym=name.kind)
        found = block(number - number % _BLOCK)[number % _BLOCK] if has_encoder else None
        if found is None or not is_close(ontology, missing[number].term, found):
            return None
        return NearestConcept(**Views(ontology).concept_fields(found[0]), similarity=round(found[1], 2))

    def view(number: int) -> MissingTerm:
        term = missing[number]
        return MissingTerm(
            term=term.term,
            documents=term.documents,
            example=term.example and around(term.example, term.forms, _QUOTE_REACH),
            source=term.source,
            nearest=nearest(number),
        )

    return view
