"""Which of the terms that name no class are really absent, and which of those matter most."""

from collections.abc import Sequence
from itertools import combinations
from math import inf, prod
from typing import NamedTuple

import numpy as np

from axiomlens.corpus.domain import Domain, Term
from axiomlens.corpus.terms.lexicon import lexicon
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.nearest import Nearest, nearest_concepts
from axiomlens.quality.placement.profiles import Words, words
from axiomlens.quality.synonyms import synonym_of
from axiomlens.search.concepts import ConceptHit, match_phrases
from axiomlens.search.vectors import embed

VETTED = 400  # The first terms, which take the ranker a few seconds. Any others keep their order.
# The ranker's score and the names' cosine, where both say that a class is meant.
_LIKELY, _SAME_MEANING = 0.4, 0.85
_SAME_NAME = 0.93  # A cosine that says so alone.
# By its cosine to the nearest label, the weight of a term: a far one is off the subject, and a close one may be there.
_BY_NEARNESS = {0: 0, 0.6: 1, 0.75: 1, 0.9: 0.3}
_MOSTLY = 0.6  # Of a fragment's documents.
_EVERYDAY = -10.5  # The log probability in formal English of a word such as "deficiency" or "sector".
# What is left of the importance of a term that is seldom a class to add.
_WEIGHTS = {
    "one word": 0.6, "everyday word": 0.5, "word of a label": 0.5, "vague head": 0.25, "near paraphrase": 0.4,
    "proper name": 0.1, "loose synonym": 0.2, "fragment": 0.3, "no noun": 0.3,
}  # fmt: skip
_PARAPHRASE = 0.75  # The cosine from which a name that differs in one word may mean the same.
# A "coastal area" is a coast, and "marine species" are no kind of thing.
_VAGUE = {*words("area zone region environment species system site location condition type activity factor")}


class VettedTerms(NamedTuple):
    missing: list[Term]  # The most important first.
    reworded: list[tuple[Term, m.Class]]  # Those that the ontology has in other words.


def gaps(ontology: Ontology, domain: Domain, unnamed: Sequence[Term]) -> VettedTerms:
    """`unnamed` are the terms that are no class's label or exact synonym. It needs the encoder."""
    terms = unnamed[:VETTED]
    texts = [term.term for term in terms]
    hits = [next(iter(each.concepts), None) for each in match_phrases(ontology, texts, k=1)]
    vectors = embed([*texts, *(hit.matched if hit else text for hit, text in zip(hits, texts, strict=True))])
    cosines = (vectors[: len(texts)] * vectors[len(texts) :]).sum(axis=1).tolist()
    fragments = _fragments(domain.terms[: 2 * VETTED])
    weighed, reworded = [], []
    for term, hit, cosine, near in zip(terms, hits, cosines, nearest_concepts(ontology, texts), strict=True):
        is_loose = bool(synonym_of(ontology, term))  # Its editors have said that it is not quite that class.
        if not is_loose and (cls := _same_class(ontology, term.term, hit, cosine, near)):
            reworded.append((term, cls))
        else:
            absence = (1 - hit.score * max(cosine, 0)) ** 2 if hit else 1
            subject = float(np.interp(near[1], [*_BY_NEARNESS], [*_BY_NEARNESS.values()])) if near else 0
            names = [(hit.matched, cosine)] if hit else []
            names += [(ontology.vocabulary.label(near[0].iri), near[1])] if near else []
            weight = _weight(term, names, is_loose, term in fragments)
            weighed.append((term.score * absence * subject * weight, term))
    weighed.sort(key=lambda each: -each[0])
    return VettedTerms([*(term for _, term in weighed), *unnamed[VETTED:]], reworded)


def _same_class(
    ontology: Ontology, text: str, hit: ConceptHit | None, cosine: float, near: Nearest | None
) -> m.Class | None:
    """The class that the text means. A name with a word more or less is another concept, however close."""
    options = []
    if hit:
        options.append(
            (m.Class(hit.entity.iri), hit.matched, hit.score >= _LIKELY and cosine >= _SAME_MEANING)
        )
    if near:
        options.append((near[0], ontology.vocabulary.label(near[0].iri), near[1] >= _SAME_NAME))
    own = words(text)
    for cls, name, is_close in options:
        theirs = words(name)
        is_turned = own != theirs and set(own) == set(theirs)  # "Energy potential" is no "potential energy".
        if (own == theirs and len(own) > 1) or (is_close and len(own) == len(theirs) and not is_turned):
            return cls
    return None


def _fragments(terms: Sequence[Term]) -> set[Term]:
    """The terms that are part of a more important one in most of their documents, as "laundering" is."""
    found, documents = set(), dict[Words, int]()
    for term in terms:
        own = words(term.term)
        if documents.get(own, 0) >= _MOSTLY * (term.documents or inf):
            found.add(term)
        for start, end in combinations(range(len(own) + 1), 2):
            documents[own[start:end]] = max(documents.get(own[start:end], 0), term.documents or 0)
    return found


def _weight(term: Term, names: Sequence[tuple[str, float]], is_loose: bool, is_fragment: bool) -> float:
    """How likely a term is to be a class to add. `names` are the closest in the ontology, with their cosines."""
    known, own = lexicon(), words(term.term)
    close = [words(name) for name, cosine in names if cosine >= _PARAPHRASE]
    applies = {
        "one word": len(own) == 1,
        "everyday word": known.formal_frequencies[known.rows([term.term])[0]] > _EVERYDAY,
        "word of a label": len(own) == 1 and any(own[0] in words(name) for name, _ in names),
        "vague head": not _VAGUE.isdisjoint(own[-1:]),
        "near paraphrase": any(len(each) >= len(own) and len({*own} - {*each}) <= 1 for each in close),
        "proper name": term.term.istitle(),
        "loose synonym": is_loose,
        "fragment": is_fragment,
        "no noun": not term.is_noun,
    }
    return prod(weight for name, weight in _WEIGHTS.items() if applies[name])
