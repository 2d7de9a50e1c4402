"""The existing concept that is closest in meaning to a term."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.quality.labels import LARGE, is_comparable, label_vectors, labelled
from axiomlens.quality.placement.bags import Bags
from axiomlens.ranking.top import largest
from axiomlens.search.text import words
from axiomlens.search.vectors import embed

_BLOCK = 256  # Texts compared at a time, to bound the matrix of cosines.
_SHORTLIST = 12  # Labels that are embedded for each text, in a large ontology.
_ALIKE, _ALIKE_WITH_A_WORD = 0.75, 0.6  # Cosines. Below these, the nearest label says nothing of a term.
_SHORTEST_PART = 4  # Letters, as "hail" in "hailstorm".
_STEM = re.compile(r"([^\W_]{1,5})[^\W_]*")

Nearest = tuple[m.Class, float]


def nearest_concepts(ontology: Ontology, texts: Sequence[str]) -> list[Nearest | None]:
    """For each text, the live class with the closest label, and their cosine.

    In a large ontology, only the labels that share the most words with the text are compared.
    """
    if not texts:
        return []
    vectors = embed(texts, stage="embedding terms")
    if len(ontology.classes) > LARGE:
        return list(_among_shortlists(ontology, texts, vectors))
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


def _among_shortlists(ontology: Ontology, texts: Sequence[str], vectors: Vectors) -> Iterator[Nearest | None]:
    shortlists = [_shortlist(ontology, text) for text in texts]
    rows = {cls: row for row, cls in enumerate(dict.fromkeys(cls for each in shortlists for cls in each))}
    labels = label_vectors(ontology, rows)
    for shortlist, vector in zip(shortlists, vectors, strict=True):
        cosines = labels[[rows[cls] for cls in shortlist]] @ vector
        yield (shortlist[cosines.argmax()], float(cosines.max())) if shortlist else None


def _shortlist(ontology: Ontology, text: str) -> list[m.Class]:
    classes, bags = _label_stems(ontology)
    cosines = np.empty(bags.size, np.float32)
    bags.similarities(_stems(text), cosines)
    return [classes[row] for row in largest(cosines, _SHORTLIST) if cosines[row]]


def _stems(text: str) -> list[str]:
    """The first letters of each word."""
    return [stem.removesuffix("s") for stem in _STEM.findall(text.lower())]


@indexed(reads_vocabulary)
def _label_stems(ontology: Ontology) -> tuple[list[m.Class], Bags]:
    classes = [cls for cls in ontology.classes if is_comparable(ontology, cls)]
    return classes, Bags(_stems(ontology.vocabulary.label(cls.iri)) for cls in classes)
