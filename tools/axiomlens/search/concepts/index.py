"""All that the ranker keeps for one ontology. Building it takes no run of the default encoder."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from axiomlens.language.encoders import Encoder, Vectors, get_encoder, models, unit
from axiomlens.language.encoders.onnx import OnnxEncoder
from axiomlens.language.encoders.tuned import UPDATE, TunedEncoder
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.ranking.ragged import Ragged
from axiomlens.runtime.lazy import Memo
from axiomlens.search.concepts.graph import Graph
from axiomlens.search.concepts.lexicon import ConceptLexicon
from axiomlens.search.vectors import embed

_word_encoders = Memo()


class WordEncoder(Protocol):
    """Gives unit vectors to texts, and quicker ones to single words."""

    def encode(self, texts: Sequence[str]) -> Vectors: ...

    def encode_words(self, words: Sequence[str]) -> Vectors: ...


class Meanings(NamedTuple):
    encoder: WordEncoder
    words: Vectors  # For each stem.
    concepts: Vectors  # For each concept, a weighted sum of its words' vectors.


class Index(NamedTuple):
    graph: Graph
    lexicon: ConceptLexicon
    meanings: Meanings | None  # None where there is no encoder.


def index_of(ontology: Ontology, encoder: WordEncoder | None = None) -> Index:
    """The ontology's index. Without an encoder, it has words alone."""
    index = _word_index(ontology)
    return index._replace(meanings=_meanings(ontology, encoder)) if encoder else index


def word_encoder(tuned: bool = True) -> WordEncoder:
    """The user's encoder, with the ranker's fine-tuning if it is the default one."""
    encoder = get_encoder()
    return _word_encoders.get((encoder.identity, tuned), lambda: _word_encoder(encoder, tuned))


def _word_encoder(encoder: Encoder, tuned: bool) -> WordEncoder:
    if not isinstance(encoder, OnnxEncoder) or encoder.identity != models.DEFAULT_IDENTITY:
        return _CachedEncoder(encoder)
    with np.load(UPDATE, allow_pickle=False) as update:
        return TunedEncoder(
            encoder, update if tuned else {key: update[key] for key in ("offsets", "projection")}
        )


class _CachedEncoder(NamedTuple):
    """Any other encoder. Its vectors of words and texts alike go through the vector cache."""

    encoder: Encoder

    def encode(self, texts: Sequence[str]) -> Vectors:
        return embed(texts, self.encoder)

    def encode_words(self, words: Sequence[str]) -> Vectors:
        # Encoded words have much in common, which the vector of a word without meaning shows.
        vectors = embed(["the", *words], self.encoder, "embedding words")
        return unit(vectors[1:] - np.outer(vectors[1:] @ vectors[0], vectors[0]))


@indexed()
def _word_index(ontology: Ontology) -> Index:
    graph = Graph(ontology)
    return Index(graph, ConceptLexicon(ontology, graph), None)


@indexed()
def _meanings(ontology: Ontology, encoder: WordEncoder) -> Meanings:
    graph, lexicon, _ = _word_index(ontology)
    words = encoder.encode_words(lexicon.stems.spellings)

    def weights(texts: Ragged) -> csr_array:
        """A row of length 1 for each concept, before repeated words are added up."""
        values = lexicon.weight[texts.values] / lexicon.norms(texts)[texts.owners]
        return csr_array((values, texts.values, texts.bounds), (len(lexicon.labels), len(words)))

    labels, names = lexicon.words.take(np.arange(len(lexicon.labels))), lexicon.names.then(lexicon.words)
    fields = [(labels, 1.0), (names, 0.7), (lexicon.defining, 1.0), (graph.parents.then(labels), 0.4)]
    combined = sum(np.float32(share) * weights(texts) for texts, share in fields)
    return Meanings(encoder, words, unit(combined @ words))
