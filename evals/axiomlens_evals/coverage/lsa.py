"""The baseline of Brewster et al. (2004), as Zaitoun et al. rebuilt it: LSA's words and their WordNet hypernyms."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.linalg import svds

from axiomlens.errors import AxiomlensError
from axiomlens.language.lemmas import lemma
from axiomlens_evals.wordnet import nouns

_CLUSTERS = 20
_LEVELS = 2


def dominant_words(texts: Iterable[str], per_cluster: int) -> set[str]:
    """The words with most weight in each of the main components of the documents' TF-IDF vectors."""
    from spacy.lang.en.stop_words import STOP_WORDS

    index: dict[str, int] = {}
    entries = [
        (document, index.setdefault(word, len(index)), count)
        for document, text in enumerate(texts)
        for word, count in Counter(re.findall(r"\b[a-z]{2,}\b", text.lower())).items()
        if word not in STOP_WORDS
    ]
    documents, words, counts = np.array(entries).reshape(-1, 3).T
    if len(set(documents)) < 2 or len(index) < 2:
        raise AxiomlensError("LSA needs at least two documents in English.")
    weights = counts * (1 + np.log((documents.max() + 1) / np.bincount(words)))[words]
    weights /= np.sqrt(np.bincount(documents, weights**2))[documents]
    matrix = coo_array((weights, (documents, words))).tocsr()
    components: NDArray[np.float64] = svds(matrix, min(_CLUSTERS, min(matrix.shape) - 1), random_state=0)[2]
    names = list(index)
    return {names[word] for component in components for word in np.argsort(-np.abs(component))[:per_cluster]}


def with_hypernyms(words: set[str], wordnet: Path) -> set[str]:
    """The words, and the names of the nouns up to two levels above any of their senses."""
    synsets, lemmas = nouns(wordnet), words | set(map(lemma, words))
    level, found = {key for key, synset in synsets.items() if lemmas.intersection(synset.names)}, set(words)
    for _ in range(_LEVELS):
        level = {parent for key in level for parent in synsets[key].hypernyms}
        found.update(name for key in level for name in synsets[key].names)
    return found
