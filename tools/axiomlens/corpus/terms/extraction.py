"""From a corpus to its ranked terms. Each document's tally is cached, and so is the finished list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace

from axiomlens.corpus.quotes import sentence_at
from axiomlens.corpus.reading import LIGHT_BYTES, Corpus, Document
from axiomlens.corpus.term import Term
from axiomlens.corpus.terms import scoring
from axiomlens.corpus.terms.candidates import Tally, tally
from axiomlens.corpus.terms.merging import Candidates, merge
from axiomlens.corpus.terms.pipelines import Pipeline, find_pipeline
from axiomlens.corpus.terms.variants import headword
from axiomlens.runtime import cache
from axiomlens.runtime.executor import spread
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import report

_BATCH_CHARACTERS = 100_000
_LIGHT_FOR_SPACY = 100_000
_NOUN_SHARE = 0.04  # An adjective stands alone this often by the tagger's mistakes.


def extract_terms(corpus: Corpus, min_documents: int, pipeline: str | None = None) -> list[Term]:
    """A spaCy pipeline's terms are all kept, as in Zaitoun et al., and only ranked by the score."""
    chosen = find_pipeline(pipeline)
    key = f"terms {corpus.fingerprint} {min_documents} {chosen}"
    terms = corpus.shelf.get(key, list[Term])
    if terms is None:
        candidates = candidates_of(corpus, min_documents, chosen)
        if not candidates.forms:
            return []
        with gc_paused():
            margins = scoring.margins(scoring.evidence(candidates))
            scores = scoring.importance(candidates, margins)
            kept = np.flatnonzero(
                (candidates.counts["documents"] >= min_documents) & ((margins > 0) | bool(chosen))
            )
            ranked = kept[np.argsort(-scores[kept], kind="stable")]
            terms = _terms(corpus, candidates, ranked.tolist(), scores.tolist())
        corpus.shelf.put(key, terms)
        cache.trim()
    return terms


def candidates_of(corpus: Corpus, min_documents: int, pipeline: Pipeline | None = None) -> Candidates:
    count_all(corpus, pipeline)
    report("ranking terms")

    def tallies() -> Iterator[Tally]:
        for document in corpus:
            yield corpus.shelf.get(_key(document.digest, pipeline), Tally) or _tally(pipeline, document.text)

    return merge(tallies, min_documents)


def count_all(corpus: Corpus, pipeline: Pipeline | None = None) -> None:
    """Put the tally of each document in the cache, using every core."""
    new = {digest for digest in corpus.digests if not corpus.shelf.holds(_key(digest, pipeline))}
    if not new:
        return
    light = corpus.characters * len(new) / corpus.documents < (_LIGHT_FOR_SPACY if pipeline else LIGHT_BYTES)
    batches = _batches(document for document in corpus if document.digest in new)
    done = 0
    for batch in spread(partial(_count_batch, pipeline), batches, light=light):
        for digest, counted in batch:
            corpus.shelf.put(_key(digest, pipeline), counted)
        done += len(batch)
        report("finding terms", done, len(new))


def _key(digest: str, pipeline: Pipeline | None) -> str:
    return f"tally {digest} {pipeline}"


def _batches(documents: Iterable[Document]) -> Iterator[list[tuple[str, str]]]:
    batch, size = [], 0
    for document in documents:
        batch.append((document.digest, document.text))
        size += len(document.text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _count_batch(pipeline: Pipeline | None, batch: list[tuple[str, str]]) -> list[tuple[str, Tally]]:
    with gc_paused():
        return [(digest, _tally(pipeline, text)) for digest, text in batch]


def _tally(pipeline: Pipeline | None, text: str) -> Tally:
    return tally(text, pipeline.spans) if pipeline else tally(text)


def _terms(corpus: Corpus, candidates: Candidates, ranked: list[int], scores: list[float]) -> list[Term]:
    starts, documents = candidates.starts.tolist(), candidates.counts["documents"].tolist()
    is_noun = (candidates.counts["alone"] > _NOUN_SHARE * candidates.counts["occurrences"]).tolist()
    spelt_out = np.add.reduceat(~candidates.sightings["abbreviation"], candidates.starts[:-1]).tolist()
    terms: list[Term] = []
    to_quote = defaultdict(list)
    for number in ranked:
        start = starts[number]
        forms = candidates.forms[start : starts[number + 1]]
        name = headword(forms[: spelt_out[number] or None])
        to_quote[candidates.sightings["document"][start]].append(
            (len(terms), candidates.sightings["place"][start])
        )
        terms.append(
            Term(name, tuple(forms), documents[number], round(scores[number], 2), is_noun=is_noun[number])
        )
    for number, document in enumerate(corpus):
        for row, place in to_quote.get(number, ()):
            terms[row] = replace(
                terms[row], example=sentence_at(document.text, int(place)), source=document.name
            )
    return terms
