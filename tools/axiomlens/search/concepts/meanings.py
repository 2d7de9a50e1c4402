"""Vectors of the concepts' labels and definitions."""

import numpy as np

from axiomlens.language.encoders import Encoder, Vectors
from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.ragged import Ints
from axiomlens.search.concepts.lexicon import Lexicon
from axiomlens.search.nearest import Pool, family_of

_SAMPLE = 12_000
_SHRINKAGE = 20  # A small ontology's mean label says little about its domain.


class Meanings:
    """Cosines are taken around the ontology's mean label, so that what all its labels share counts for nothing."""

    def __init__(self, ontology: Ontology, lexicon: Lexicon, encoder: Encoder) -> None:
        self.encoder = encoder
        self.labels = Pool(lexicon.labels, encoder, "embedding labels", family_of(ontology, "labels"))
        self.defined = np.flatnonzero([bool(text) for text in lexicon.definitions])
        definitions = [text for text in lexicon.definitions if text]
        self.definitions = Pool(
            definitions, encoder, "embedding definitions", family_of(ontology, "definitions")
        )
        self.definition_row = np.full(len(lexicon.labels), -1)
        self.definition_row[self.defined] = np.arange(len(self.defined))

        sample = self.labels.vectors[:: len(lexicon.labels) // _SAMPLE + 1]
        self.centre = sample.sum(axis=0) / np.float32(len(sample) + _SHRINKAGE)
        spread = sample - self.centre
        variances, axes = np.linalg.eigh(spread.T @ spread / np.float32(len(sample) + 1))
        floor = variances.mean() * (0.5 + len(variances) / (len(sample) + 1)) + 1e-9
        self._whitening = (axes / np.sqrt(variances.clip(0) + floor)).astype(np.float32)

    def centred(self, vectors: Vectors) -> Vectors:
        return unit(vectors - self.centre)

    def whitened(self, vectors: Vectors) -> Vectors:
        """With the ontology's broad topics turned down, which leaves what tells near concepts apart."""
        return unit((vectors - self.centre) @ self._whitening)

    def probe(self, vector: Vectors) -> Vectors:
        """The direction whose dot products with plain labels rank them as whitening would."""
        return unit(self.whitened(vector) @ self._whitening.T)

    def of(self, concepts: Ints) -> Vectors:
        return self.labels.vectors[concepts]


def unit(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Vectors = vectors / (lengths[..., None] + np.float32(1e-6))
    return scaled
