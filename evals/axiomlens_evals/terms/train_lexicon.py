"""Building the lexicon from spaCy's lookup tables, the default encoder and ontology labels."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import DEFAULT_ENCODER, Vectors, get_encoder, models
from axiomlens.language.lemmas import lemma, lookup_table, singular
from axiomlens.search.vectors import embed

_ANY_WORD, _DICTIONARY_WORD, _UNSEEN = -13.5, -17.0, -20.0  # Log probabilities that a word must reach.
_DIMENSIONS = 96
_LEVELS = 7  # On each side of zero. More would double the file and change no score.
_LABELS_PER_ONTOLOGY = 4000  # The weight of a larger ontology's labels is scaled down to this.
_MOST_KEYNESS = 30
_ZIPF_BEND = 6000  # Past this rank, frequencies fall faster.
_SHORT_PHRASE = re.compile(r"[a-z]+( [a-z]+){1,2}")


def train_lexicon(labels: Sequence[set[str]], phrases: Iterable[str]) -> dict[str, NDArray[Any]]:
    """`labels` holds the lower-case names of each ontology, and `phrases` the noun phrases of some prose."""
    probability: dict[str, float] = defaultdict(float)
    for word, log in lookup_table("lexeme_prob").items():
        if word.isascii() and word.isalpha():
            probability[word.lower()] += math.exp(log)
    wordnet = [set(words) for words in lookup_table("lemma_index").values()]
    dictionary = {word for names in labels for name in names for word in name.split()}.union(*wordnet)
    words = sorted(
        word
        for word, p in probability.items()
        if math.log(p) > (_DICTIONARY_WORD if {word, lemma(word)} & dictionary else _ANY_WORD)
    )
    inflected: dict[str, float] = defaultdict(float)
    for word in words:
        inflected[lemma(word)] += probability[word]
    clusters = lookup_table("lexeme_cluster")
    singulars = [row for row, word in enumerate(words) if singular(word) == word]
    vectors = embed([words[row] for row in singulars], get_encoder(DEFAULT_ENCODER))
    vectors -= vectors.mean(axis=0)

    def for_singulars(values: NDArray[Any]) -> NDArray[Any]:
        table = np.zeros((len(words) + 1, values.shape[1]), values.dtype)
        table[np.array(singulars) + 1] = values
        return table

    common = {words[row]: inflected[lemma(words[row])] for row in singulars}
    return {
        "words": np.frombuffer("\n".join(["", *words]).encode(), np.uint8),
        "clusters": np.array([0, *(clusters.get(w) or clusters.get(w.title(), 0) for w in words)], np.uint32),
        "parts": np.array([0, *(_parts(word, wordnet) for word in words)], np.uint8),
        "frequencies": np.array([_UNSEEN, *(math.log(inflected[lemma(w)]) for w in words)], np.float16),
        "formal_frequencies": formal_frequencies(["", *words]),
        "vectors": for_singulars(_compressed(vectors)),
        "label_odds": for_singulars(_label_odds(common, vectors, labels, phrases)),
    }


def formal_frequencies(words: list[str]) -> NDArray[np.float16]:
    """BERT's vocabulary is in order of frequency in Wikipedia and books, so Zipf's law gives probabilities."""
    tokenizer = json.loads((models.locate(DEFAULT_ENCODER) / "tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    inflected: dict[str, float] = defaultdict(float)
    for word, number in numbers.items():
        if word.isalpha() and (rank := number - numbers["the"] + 1) > 0:
            inflected[lemma(word)] += 0.1 / rank / (1 + rank / _ZIPF_BEND)
    return np.array([math.log(inflected[lemma(word)] or math.exp(_UNSEEN)) for word in words], np.float16)


def _parts(word: str, wordnet: list[set[str]]) -> int:
    """Two bits for each part of speech: whether WordNet lists the word, and whether it lists its lemma."""
    return sum((word in words) + 2 * (lemma(word) in words) << 2 * k for k, words in enumerate(wordnet))


def _compressed(vectors: Vectors) -> NDArray[np.int8]:
    main = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -_DIMENSIONS:]
    rounded: NDArray[np.int8] = np.rint(main / np.abs(main).max(axis=1, keepdims=True) * _LEVELS).astype(
        np.int8
    )
    return rounded


def _label_odds(
    words: dict[str, float], vectors: Vectors, labels: Sequence[set[str]], phrases: Iterable[str]
) -> NDArray[np.float16]:
    """How much more often a word starts, or ends, a label than a noun phrase.

    `words` gives their probabilities in general English. A word counts for the prose only up to a multiple of
    that, or else the terms of the prose's own domain would look unlike labels.
    A ridge regression on the word vectors spreads that to words that neither holds.
    """
    in_prose = [phrase.split() for phrase in phrases if _SHORT_PHRASE.fullmatch(phrase)]
    in_labels = [[name.split() for name in names if _SHORT_PHRASE.fullmatch(name)] for names in labels]
    columns = []
    for place in (0, -1):
        prose = Counter(singular(phrase[place]) for phrase in in_prose)
        named: dict[str, float] = defaultdict(float)
        for names in in_labels:
            for name in names:
                named[singular(name[place])] += min(1, _LABELS_PER_ONTOLOGY / len(names))
        most = _MOST_KEYNESS * len(in_prose)
        counts = np.array([(named[word], min(prose[word], most * chance)) for word, chance in words.items()])
        odds = np.log((counts[:, 0] + 0.5) / (counts[:, 1] * counts[:, 0].sum() / counts[:, 1].sum() + 0.5))
        weights = np.log1p(counts.sum(axis=1))
        seen = weights > 0
        inputs = np.column_stack([vectors[seen], np.ones(seen.sum())])
        weighted = inputs.T * weights[seen]
        fitted = np.linalg.solve(weighted @ inputs + 3 * np.eye(inputs.shape[1]), weighted @ odds[seen])
        columns.append(vectors @ fitted[:-1] + fitted[-1])
    return np.round(np.column_stack(columns), 1).astype(np.float16)
