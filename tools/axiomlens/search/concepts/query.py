"""A text, read against one ontology."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from axiomlens.language.encoders import Vectors, unit
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.search.concepts.index import Index, WordVectors
from axiomlens.search.concepts.lexicon import ConceptLexicon
from axiomlens.search.concepts.spans import Words, find_mentions

_MOST_TERMS = 48
_LONGEST_NAME = 7  # Content words.
_UNKNOWN_WEIGHT = 0.7  # Of a word that the ontology lacks: that of a fairly rare one.
_MOST_TYPED_WORDS = 8  # Longer texts are pasted rather than typed, and their rare words are no slips.
_ENDS_HEAD = re.compile(
    r"that|which|whose|who|where|when|during|with|in|from|by|for|is|are|found|made|"
    r"(?:characteri[sz]|locat|compos|caus|form|us|deriv|produc|situat)ed|(?:consist|contain|result|aris|hav|involv)ing"
)
_ACRONYM = re.compile(r"[a-z]?[A-Z]{2,7}s?")
_ASIDE = re.compile(r"https?://\S+|(?<=\s)\[[^\]]*\]")


def encodable(text: str, most_words: int | None = None) -> str:
    """The text without links and citations."""
    return " ".join(_ASIDE.sub(" ", text).replace("_", " ").split()[:most_words]) or text


class Query:
    """A term is a distinct stem of a content word. `terms` has -1 for one that the ontology lacks."""

    def __init__(self, index: Index, text: str) -> None:
        lexicon = index.lexicon
        typed = Words.of(text, lexicon)
        self.words = words = _corrected(typed, lexicon)
        for place in np.flatnonzero(words.numbers != typed.numbers)[::-1].tolist():
            start, end = words.spans[place]
            text = text[:start] + lexicon.stems.spellings[words.numbers[place]] + text[end:]
        self.plain = encodable(text)
        self.mentions = find_mentions(words, lexicon)
        self.content = np.array([words.is_content(place) for place in range(len(words.stems))], bool)
        self.before = np.concatenate([[0], np.cumsum(self.content)])  # Content words before each place.
        self.length = int(self.before[-1])
        # Long names have few stop words, and are found in a short list.
        self.is_description = self.length > _LONGEST_NAME or (
            self.length > 2 and len(words.stems) - self.length > 1
        )

        first = {words.stems[place]: place for place in reversed(np.flatnonzero(self.content).tolist())}
        self.places = np.array(sorted(first.values())[:_MOST_TERMS], np.intp)
        self.spellings = [words.written(place, place + 1).lower() for place in self.places]
        self.terms: Ints = words.numbers[self.places]
        self.in_names = (self.terms >= 0) & (self.terms < lexicon.name_stems)
        self.weights: Floats = np.full(len(self.terms), _UNKNOWN_WEIGHT, np.float32)
        self.weights[self.terms >= 0] = lexicon.weight[self.terms[self.terms >= 0]]
        typed_words = (words.written(place, place + 1) for place in range(len(words.stems)))
        is_cased = len(words.stems) == 1 or not text.isupper()
        self.acronyms = [
            word.removesuffix("s").lower() for word in typed_words if is_cased and _ACRONYM.fullmatch(word)
        ]
        self.term_vectors = self._term_vectors(index.meanings)
        self.vector = unit(np.dot(self.weights, self.term_vectors))  # Comparable with those of concepts.
        self.reading = self.vector  # The same, but from the encoder once `read` has run.
        self.is_read = False

    def _term_vectors(self, meanings: WordVectors | None) -> Vectors:
        if not meanings:
            return np.zeros((len(self.terms), 0), np.float32)
        is_known, vectors = self.terms >= 0, np.empty((len(self.terms), meanings.words.shape[1]), np.float32)
        vectors[is_known] = meanings.words[self.terms[is_known]]
        if unknown := [word for word, term in zip(self.spellings, self.terms, strict=True) if term < 0]:
            vectors[~is_known] = meanings.encoder.encode_words(unknown)
        return vectors

    @property
    def head(self) -> int:
        """How many words the opening noun phrase has: two in "A bone that ...", and all in a bare name."""
        words = self.words
        for place in range(1, len(words.stems)):
            if self.before[place] and _ENDS_HEAD.fullmatch(words.written(place, place + 1).lower()):
                return place
        return len(words.stems)

    def share(self, start: int, end: int) -> float:
        """The share of the content words that lie between two places."""
        return float(self.before[end] - self.before[start]) / self.length if self.length else 1.0


def read(meanings: WordVectors, queries: Sequence[Query]) -> None:
    """Run the encoder on the queries. It knows what their words say together, where a sum of words does not."""
    if worded := [query for query in queries if query.length]:
        vectors = meanings.encoder.as_words(meanings.encoder.encode([query.plain for query in worded]))
        for query, vector in zip(worded, vectors, strict=True):
            query.reading, query.is_read = vector, True


def _corrected(words: Words, lexicon: ConceptLexicon) -> Words:
    """In a short text, a long word that the ontology lacks is read as the one that is a slip away."""
    if len(words.stems) > _MOST_TYPED_WORDS:
        return words
    numbers = words.numbers.copy()
    for place in np.flatnonzero(numbers < 0).tolist():
        typed = words.written(place, place + 1).lower()
        if len(typed) > 6 and typed.isalpha():
            slips = 1 if len(typed) < 11 else 2
            stems = lexicon.stems.keys() if len(words.stems[place]) > 6 else ()
            if near := (
                process.extractOne(typed, lexicon.stems.spellings, scorer=OSA.distance, score_cutoff=slips)
                or process.extractOne(words.stems[place], stems, scorer=OSA.distance, score_cutoff=1)
            ):
                numbers[place] = near[2]
    return words._replace(numbers=numbers)
