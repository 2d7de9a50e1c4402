"""The existing concept that is closest in meaning to a term."""

from collections.abc import Sequence

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.labels import labelled
from axiomlens.search.vectors import embed

_BLOCK = 256  # Texts compared at a time, to bound the matrix of cosines.


def nearest_concepts(ontology: Ontology, texts: Sequence[str]) -> list[tuple[m.Class, float] | None]:
    """For each text, the live class with the closest label, and their cosine."""
    classes, _, labels = labelled(ontology)
    if not classes or not texts:
        return [None] * len(texts)
    vectors = embed(texts, stage="embedding terms")
    found: list[tuple[m.Class, float] | None] = []
    for start in range(0, len(texts), _BLOCK):
        cosines = vectors[start : start + _BLOCK] @ labels.T
        best = zip(cosines.argmax(axis=1).tolist(), cosines.max(axis=1).tolist(), strict=True)
        found += [(classes[row], cosine) for row, cosine in best]
    return found
