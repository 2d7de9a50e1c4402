"""The terms that stand for a domain, from a corpus or from a user's list."""

from pathlib import Path
from typing import NamedTuple

from axiomlens.corpus.documents import Skipped, read_corpus
from axiomlens.corpus.term import Term
from axiomlens.corpus.termlists import read_terms
from axiomlens.errors import AxiomlensError

__all__ = ["Domain", "Term", "default_min_documents", "domain_of"]


class Domain(NamedTuple):
    terms: list[Term]  # The most important first.
    documents: int  # 0 for a term list.
    min_documents: int
    notes: list[str]
    skipped: tuple[Skipped, ...] = ()


def default_min_documents(documents: int) -> int:
    """The fourth root of the corpus's size: 1 below 16 documents, 3 for 100, Zaitoun et al.'s 10 for 10,000."""
    return max(1, int(documents**0.25 + 1e-9))


def domain_of(
    corpus: str | Path | None = None,
    terms: str | Path | None = None,
    min_documents: int | None = None,
    pipeline: str | None = None,
) -> Domain:
    """The terms of a corpus or a term list. `pipeline` names a spaCy pipeline to find them with."""
    if terms is not None and corpus is None:
        return _listed(terms, min_documents or 1)
    if corpus is None or terms is not None:
        raise AxiomlensError(
            "Give either `corpus` (a folder, zip or file of texts) or `terms` (a list of terms)."
        )
    from axiomlens.corpus.terms.extraction import extract_terms

    documents = read_corpus(corpus)
    least = min_documents or default_min_documents(documents.documents)
    found = extract_terms(documents, least, pipeline)
    if not found:
        advice = "Lower `min_documents`." if least > 1 else "Term extraction needs running text in English."
        cause = f"No term occurs in {least} or more of the {documents.documents} document(s) of {corpus}."
        raise AxiomlensError(" ".join([cause, *documents.notes, advice]))
    return Domain(found, documents.documents, least, documents.notes, tuple(documents.skipped))


def _listed(given: str | Path, min_documents: int) -> Domain:
    terms, notes = read_terms(given)
    if min_documents > 1 and all(term.documents is None for term in terms):
        notes.append("`min_documents` was ignored, since the list has no `documents` column.")
        min_documents = 1
    kept = [t for t in terms if min_documents == 1 or t.documents is None or t.documents >= min_documents]
    if not kept:
        raise AxiomlensError(
            f"No term of {given} is in {min_documents} or more documents. Lower `min_documents`."
        )
    return Domain(kept, 0, min_documents, notes)
