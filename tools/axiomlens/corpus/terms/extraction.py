"""From a corpus to its ranked terms. Each document's tally is cached, and so is the finished list."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from axiomlens.corpus.documents import Corpus
from axiomlens.corpus.quotes import sentence_with
from axiomlens.corpus.term import Term
from axiomlens.corpus.terms import scoring
from axiomlens.corpus.terms.candidates import Tally, tally
from axiomlens.corpus.terms.merging import Candidates, merge
from axiomlens.corpus.terms.pipelines import Pipeline, find_pipeline
from axiomlens.corpus.terms.variants import headword
from axiomlens.runtime import cache
from axiomlens.runtime.executor import spread
from axiomlens.runtime.iterables import group_by
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import report, track

_CHARACTERS_A_SECOND, _SPACY_CHARACTERS_A_SECOND = 900_000, 100_000


def extract_terms(corpus: Corpus, min_documents: int, pipeline: str | None = None) -> list[Term]:
    """The corpus's terms, best first. A spaCy pipeline's are all kept, as in Zaitoun et al., and only ranked."""
    chosen = find_pipeline(pipeline)
    key = f"terms {corpus.fingerprint} {min_documents} {chosen}"
    terms = corpus.store.get(key, list[Term])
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
            terms = _terms(corpus, candidates, ranked.tolist(), scores.astype(float).round(2).tolist())
        corpus.store.put(key, terms)
        cache.trim()
    return terms


def candidates_of(corpus: Corpus, min_documents: int, pipeline: Pipeline | None = None) -> Candidates:
    count_all(corpus, pipeline)
    report("ranking terms")

    def tallies() -> Iterator[Tally]:
        texts = enumerate(corpus.texts())  # Read only as far as the cache has lost a tally.
        for number, digest in enumerate(corpus.digests):
            kept = corpus.store.get(_key(digest, pipeline), Tally)
            yield kept or _tally(pipeline, next(text for n, (_, text) in texts if n == number))

    with gc_paused():
        return merge(tallies, min_documents)


def count_all(corpus: Corpus, pipeline: Pipeline | None = None) -> None:
    """Put the tally of each document in the cache, using every core."""
    pace = _SPACY_CHARACTERS_A_SECOND if pipeline else _CHARACTERS_A_SECOND
    new = {
        digest: length / pace
        for digest, length in zip(corpus.digests, corpus.lengths, strict=True)
        if not corpus.store.holds(_key(digest, pipeline))
    }
    if new:
        texts = (document.text for document in corpus if document.digest in new)
        tallies = spread(partial(_tally, pipeline), texts, list(new.values()))
        for digest, counted in zip(track(new, "finding terms"), tallies, strict=True):
            corpus.store.put(_key(digest, pipeline), counted)


def _key(digest: str, pipeline: Pipeline | None) -> str:
    return f"tally {digest} {pipeline}"


def _tally(pipeline: Pipeline | None, text: str) -> Tally:
    with gc_paused():
        return tally(text, pipeline.spans) if pipeline else tally(text)


def _terms(corpus: Corpus, candidates: Candidates, ranked: list[int], scores: list[float]) -> list[Term]:
    starts, documents = candidates.starts.tolist(), candidates.counts["documents"].tolist()
    is_noun = scoring.is_noun(candidates).tolist()
    is_name = (candidates.counts["capital"] > candidates.counts["small"]).tolist()
    firsts = candidates.starts[:-1]
    spelt_out = np.add.reduceat(~candidates.sightings["abbreviation"], firsts).tolist()
    quoted_from, places = (candidates.sightings[name][firsts].tolist() for name in ("document", "place"))
    to_quote = group_by(ranked, quoted_from.__getitem__)
    terms = {}
    for position, document in enumerate(corpus):
        for number in to_quote.get(position, ()):
            forms = tuple(candidates.forms[starts[number] : starts[number + 1]])
            long = spelt_out[number] or len(forms)
            name, short = headword(forms[:long], is_name[number]), forms[long:]
            example = sentence_with(document.text, forms[0], places[number])
            source = example and document.name
            terms[number] = Term(
                name, forms, documents[number], scores[number], example, source, is_noun[number], short
            )
    return [terms[number] for number in ranked]
