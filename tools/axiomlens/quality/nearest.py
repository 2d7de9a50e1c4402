"""The existing concept that is closest in meaning to a term."""

from collections.abc import Sequence

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.labels import LARGE, label_vectors, labelled
from axiomlens.search.concepts import match_phrases
from axiomlens.search.text import words
from axiomlens.search.vectors import embed

_BLOCK = 256  # Texts compared at a time, to bound the matrix of cosines.
_SHORTLIST = 12  # Labels that are embedded for each text, in a large ontology.
_ALIKE, _ALIKE_WITH_A_WORD = 0.75, 0.6  # Cosines. Below these, the nearest label says nothing of a term.
_SHORTEST_PART = 4  # Letters, as "hail" in "hailstorm".

Nearest = tuple[m.Class, float]


def nearest_concepts(ontology: Ontology, texts: Sequence[str]) -> list[Nearest | None]:
    """For each text, the live class with the closest label, and their cosine.

    In a large ontology, only the labels of the classes that the concept ranker finds for the texts are compared.
    """
    if not texts:
        return []
    vectors = embed(texts, stage="embedding terms")
    if len(ontology.classes) > LARGE:
        matches = match_phrases(ontology, texts, _SHORTLIST, encode=False)
        classes = list(dict.fromkeys(m.Class(hit.entity.iri) for match in matches for hit in match.concepts))
        labels = label_vectors(ontology, classes)
    else:
        classes, _, labels = labelled(ontology)
    if not classes:
        return [None] * len(texts)
    found: list[Nearest | None] = []
    for start in range(0, len(texts), _BLOCK):
        cosines = vectors[start : start + _BLOCK] @ labels.T
        best = zip(cosines.argmax(axis=1).tolist(), cosines.max(axis=1).tolist(), strict=True)
        found += [(classes[row], cosine) for row, cosine in best]
    return found


def is_close(ontology: Ontology, text: str, nearest: Nearest) -> bool:
    """Whether that class is worth showing. An encoder puts unknown words close just for how they begin."""
    cls, cosine = nearest
    own, theirs = (set(words(each)) for each in (text, ontology.vocabulary.label(cls.iri)))
    is_compound = any(len(part) >= _SHORTEST_PART and part in word for word in own for part in theirs)
    return cosine >= _ALIKE or (cosine >= _ALIKE_WITH_A_WORD and (is_compound or not own.isdisjoint(theirs)))
