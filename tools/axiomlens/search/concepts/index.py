"""All that the ranker keeps for one ontology. Building it takes no run of the default encoder."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from axiomlens.language.encoders import Encoder, Vectors, get_encoder, models, unit
from axiomlens.language.encoders.onnx import OnnxEncoder
from axiomlens.language.encoders.tuned import UPDATE, TunedEncoder
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Delta, Ontology, indexed, reads_vocabulary
from axiomlens.ranking.ragged import Ragged
from axiomlens.runtime.lazy import Memo
from axiomlens.search.concepts.graph import Graph
from axiomlens.search.concepts.lexicon import ConceptLexicon
from axiomlens.search.vectors import embed

_BLOCK = 10_000  # Concepts.
_word_encoders = Memo()


class WordEncoder(Protocol):
    """Gives unit vectors to texts, and quicker ones to single words."""

    def encode(self, texts: Sequence[str]) -> Vectors: ...

    def encode_words(self, words: Sequence[str]) -> Vectors: ...

    def as_words(self, vectors: Vectors) -> Vectors: ...


class WordVectors(NamedTuple):
    encoder: WordEncoder
    words: Vectors  # For each stem.
    concepts: Vectors  # For each concept, a weighted sum of its words' vectors.


class Index(NamedTuple):
    graph: Graph
    lexicon: ConceptLexicon
    meanings: WordVectors | None  # None where there is no encoder.


def index_of(ontology: Ontology, encoder: WordEncoder | None = None) -> Index:
    """The ontology's index. Without an encoder, it has words alone."""
    return Index(_graph(ontology), _lexicon(ontology), _meanings(ontology, encoder) if encoder else None)


def word_encoder(update: Path = UPDATE) -> WordEncoder:
    """The user's encoder, with the ranker's fine-tuning if it is the default one."""
    encoder = get_encoder()
    return _word_encoders.get((encoder.identity, update), lambda: _word_encoder(encoder, update))


def text_weights(lexicon: ConceptLexicon, texts: Ragged) -> csr_array:
    """Texts by stems. Each row has length 1, before repeated words are added up."""
    values = lexicon.weight[texts.values] / lexicon.norms(texts)[texts.owners]
    return csr_array((values, texts.values, texts.bounds), (len(texts.sizes), len(lexicon.stems)))


def _word_encoder(encoder: Encoder, update: Path) -> WordEncoder:
    if not isinstance(encoder, OnnxEncoder) or encoder.identity != models.DEFAULT_IDENTITY:
        return _CachedEncoder(encoder)
    with np.load(update, allow_pickle=False) as arrays:
        return TunedEncoder(encoder, arrays)


class _CachedEncoder(NamedTuple):
    """Any other encoder. Its vectors of words and texts alike go through the vector cache."""

    encoder: Encoder

    def encode(self, texts: Sequence[str]) -> Vectors:
        return embed(texts, self.encoder)

    def encode_words(self, words: Sequence[str]) -> Vectors:
        return self.as_words(embed(words, self.encoder, "embedding words"))

    def as_words(self, vectors: Vectors) -> Vectors:
        # Encoded words have much in common, which the vector of a word without meaning shows.
        (common,) = embed(["the"], self.encoder)
        return unit(vectors - np.outer(vectors @ common, common))


def reads_names(value: object, ontology: Ontology, delta: Delta) -> object:
    """Marks an index of names, definitions and the literals in axioms, which outlives most edits of axioms."""
    has_data = any(type(entity) is m.DataProperty for entity in signature(*delta.added, *delta.removed))
    return None if has_data else reads_vocabulary(value, ontology, delta)


_graph = indexed()(Graph)


@indexed(reads_names)
def _lexicon(ontology: Ontology) -> ConceptLexicon:
    return ConceptLexicon(ontology, _graph(ontology))


@indexed(reads_names)
def _words(ontology: Ontology, encoder: WordEncoder) -> Vectors:
    return encoder.encode_words(_lexicon(ontology).stems.spellings)


@indexed()
def _meanings(ontology: Ontology, encoder: WordEncoder) -> WordVectors:
    graph, lexicon, words = _graph(ontology), _lexicon(ontology), _words(ontology, encoder)
    labels, names = lexicon.words.take(np.arange(len(lexicon.labels))), lexicon.names.then(lexicon.words)
    fields = [(labels, 1.0), (names, 0.7), (lexicon.defining, 1.0), (graph.parents.then(labels), 0.4)]
    concepts = sum(np.float32(share) * text_weights(lexicon, texts) for texts, share in fields) @ words
    for start in range(0, len(concepts), _BLOCK):  # In place, as there may be hundreds of megabytes.
        concepts[start : start + _BLOCK] = unit(concepts[start : start + _BLOCK])
    return WordVectors(encoder, words, concepts)
