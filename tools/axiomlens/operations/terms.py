"""The terms of a corpus, for the command line and the library."""

from pathlib import Path

from pydantic import BaseModel

from axiomlens.operations.results import Result
from axiomlens.runtime.bar import progress_bar


class TermView(BaseModel):
    term: str
    forms: list[str]
    documents: int | None
    score: float
    example: str | None
    source: str | None


class SkippedFile(BaseModel):
    name: str
    cause: str


class CorpusTerms(Result):
    documents: int = 0
    min_documents: int = 1
    terms: list[TermView] = []
    skipped: list[SkippedFile] = []


def corpus_terms(
    corpus: str | Path, min_documents: int | None = None, pipeline: str | None = None
) -> CorpusTerms:
    """The domain terms of a folder, zip or file of texts, the most important first."""
    from axiomlens.corpus.domain import domain_of

    with progress_bar():
        domain = domain_of(corpus, None, min_documents, pipeline)
    return CorpusTerms(
        documents=domain.documents,
        min_documents=domain.min_documents,
        terms=[TermView.model_validate(term, from_attributes=True) for term in domain.terms],
        skipped=[SkippedFile(**file._asdict()) for file in domain.skipped],
        notes=domain.notes,
    )
