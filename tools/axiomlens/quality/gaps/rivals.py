"""For a term that names no class, the class that it is likeliest to mean all the same."""

from collections.abc import Sequence
from typing import NamedTuple

from axiomlens.corpus.term import Term
from axiomlens.corpus.terms.variants import is_abbreviation
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.nearest import nearest_concepts
from axiomlens.quality.placement.profiles import words
from axiomlens.quality.synonyms import synonym_of
from axiomlens.search.concepts import match_phrases
from axiomlens.search.vectors import embed

# The cosine from which two names of one length mean the same. In the lists that `axiomlens eval gaps` learns
# from, nearly all pairs above it do, and under half of those just below it.
_SAME_MEANING = 0.9


class Rival(NamedTuple):
    cls: m.Class | None = None
    name: str = ""  # Of its names, the one that is most like the term.
    cosine: float = 0  # Between that name and the term.
    chance: float = 0  # That the term means some class, by the concept ranker.
    is_loose_synonym: bool = False  # Whether a class has the term as a related, broad or narrow synonym.

    def is_meant_by(self, text: str) -> bool:
        """A name with a word more or less is another concept, however close, and so is a loose synonym."""
        own, theirs = words(text), words(self.name)
        if (
            self.is_loose_synonym
            or len(own) != len(theirs)
            or (is_abbreviation(self.name) and text != self.name)
        ):
            return False
        if len(own) > 1 and set(own) == set(theirs):
            return own == theirs  # "Energy potential" is no "potential energy".
        return self.cosine >= _SAME_MEANING


def rivals(ontology: Ontology, terms: Sequence[Term]) -> list[Rival]:
    """For each term, the ranker's first class or the one with the closest label, whichever name is closer."""
    texts = [term.term for term in terms]
    hits = [next(iter(each.concepts), None) for each in match_phrases(ontology, texts, k=1, encode=False)]
    matched = embed([hit.matched if hit else text for hit, text in zip(hits, texts, strict=True)])
    cosines = (embed(texts) * matched).sum(axis=1).tolist()
    found = []
    for term, hit, cosine, near in zip(terms, hits, cosines, nearest_concepts(ontology, texts), strict=True):
        options = [Rival(m.Class(hit.entity.iri), hit.matched, cosine)] if hit else []
        if near:
            options.append(Rival(near[0], ontology.vocabulary.label(near[0].iri), near[1]))
        closest = max(options, key=lambda option: option.cosine, default=Rival())
        is_loose = bool(synonym_of(ontology, term))
        found.append(closest._replace(chance=hit.score if hit else 0, is_loose_synonym=is_loose))
    return found
