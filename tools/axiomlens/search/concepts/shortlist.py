"""The concepts that are worth a closer look, by shared words and by the sum of their words' vectors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import unit
from axiomlens.ranking.ragged import Floats, Ints, Ragged
from axiomlens.ranking.top import largest
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.query import Query

Allowed = NDArray[np.bool_]  # For each concept, whether it may be an answer.

# These weigh the evidence against the cosine of the vectors. They decide only what the networks get to see.
_BY_NAME, _BY_DEFINITION, _BY_GENUS, _BY_MENTION, _BY_INITIALS = 0.5, 0.4, 0.25, 0.2, 0.4
_FOR_PHRASE, _FOR_DESCRIPTION = 48, 200  # Concepts.
_NAMES_PER_CONCEPT = 8  # The names that are looked at, for each concept that is wanted.


class Shortlist(NamedTuple):
    concepts: Ints  # The best first.
    scores: Floats
    cosines: Floats


def shortlists(index: Index, queries: Sequence[Query], allowed: Sequence[Allowed]) -> Iterator[Shortlist]:
    graph, lexicon, meanings = index
    if meanings and queries:
        cosines = unit(np.array([query.vector + query.reading for query in queries])) @ meanings.concepts.T
    else:
        cosines = np.zeros((len(queries), len(lexicon.labels)), np.float32)
    for query, is_allowed, own in zip(queries, allowed, cosines, strict=True):
        count = _FOR_DESCRIPTION if query.is_description else _FOR_PHRASE
        terms, weights = _expanded(index, query)
        by_name = _matches(lexicon.names_with, terms, weights, lexicon.name_norm)
        names = largest(by_name, _NAMES_PER_CONCEPT * count)[::-1]
        scores = (
            _BY_DEFINITION * _matches(lexicon.defined_with, terms, weights, lexicon.definition_norm) + own
        )
        scores[lexicon.concept[names]] += _BY_NAME * by_name[names]  # Of a concept's names, the last counts.
        for mention in query.mentions:
            scores[mention.concept] += _BY_MENTION * query.share(mention.start, mention.end)
        for acronym in query.acronyms if query.length <= 2 else ():
            scores[lexicon.concept[lexicon.with_initials(acronym)]] += _BY_INITIALS
        # A description tends to open with its subject's parent.
        opening = [
            each.concept for each in query.mentions if query.before[each.start] <= 1 and not each.nested
        ]
        scores[graph.children.take(np.array(opening, np.intp)).values] += _BY_GENUS
        best = largest(scores * is_allowed, count)
        best = best[(scores[best] > 0) & is_allowed[best]]
        yield Shortlist(best, scores[best], own[best])


def _expanded(index: Index, query: Query) -> tuple[Ints, Floats]:
    """The query's known terms and their equivalents, each with its part in a cosine."""
    lexicon, is_known = index.lexicon, query.terms >= 0
    terms, weights = query.terms[is_known], query.weights[is_known] / (np.linalg.norm(query.weights) + 1e-6)
    swaps = lexicon.equivalents.partners.positions(terms)
    strengths = lexicon.equivalents.strengths[swaps.values]
    kept = largest(strengths, 2 * len(terms))
    terms = np.append(terms, lexicon.equivalents.partners.values[swaps.values[kept]])
    weights = np.append(weights, (weights[swaps.owners] * strengths**2)[kept])
    return terms, (weights * lexicon.weight[terms]).astype(np.float32)


def _matches(postings: Ragged, terms: Ints, weights: Floats, norms: Floats) -> Floats:
    """The TF-IDF cosine of the terms to each text."""
    scores = np.zeros(len(norms), np.float32)
    for term, weight in zip(terms.tolist(), weights, strict=True):
        np.add.at(scores, postings.row(term), weight)
    scores /= norms
    return scores
