"""A text, read against one ontology."""

import re

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from axiomlens.language.encoders import Vectors
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import Lexicon
from axiomlens.search.concepts.mentions import Words, find_mentions

MOST_TERMS = 64  # One bit each in a mask.
_OPENING_WORDS = 10
_UNKNOWN_WEIGHT = 0.6
_MOST_TYPED_WORDS = 8  # Longer texts are pasted rather than typed, and their rare words are no slips.
_ENDS_HEAD = re.compile(
    r"that|which|whose|who|where|when|during|with|in|from|by|for|is|are|found|made|"
    r"(?:characteri[sz]|locat|compos|caus|form|us|deriv|produc|situat)ed|(?:consist|contain|result|aris|hav|involv)ing"
)
_ASIDE = re.compile(r"https?://\S+|\[[^\]]*\]")


def probes(text: str) -> list[str]:
    """What is embedded: the whole text, and its opening, where a description says what kind of thing it means."""
    plain = _ASIDE.sub(" ", text).replace("_", " ").split() or [text]
    return [" ".join(plain), " ".join(plain[:_OPENING_WORDS])]


class Query:
    """A term is a distinct stem of a content word. `terms` has -1 for one that the ontology lacks."""

    def __init__(self, index: Index, text: str, vectors: Vectors | None = None) -> None:
        """`vectors` are those of the text's `probes`, if the caller has them."""
        lexicon = index.lexicon
        typed = Words.of(text, lexicon)
        self.words = words = _corrected(typed, lexicon)
        for place in np.flatnonzero(words.numbers != typed.numbers)[::-1].tolist():
            (start, end), meant = words.spans[place], lexicon.stems.spellings[words.numbers[place]]
            text, vectors = text[:start] + meant + text[end:], None
        self.plain = probes(text)[0]
        self.mentions = find_mentions(words, lexicon)
        self.content = np.array([words.is_content(place) for place in range(len(words.stems))], bool)
        self.before = np.concatenate([[0], np.cumsum(self.content)])  # Content words before each place.

        first = {words.stems[place]: place for place in reversed(np.flatnonzero(self.content).tolist())}
        self.places = np.array(sorted(first.values())[:MOST_TERMS], np.intp)
        self.stems = [words.stems[place] for place in self.places]
        self.spellings = [words.written(place, place + 1).lower() for place in self.places]
        self.terms: Ints = words.numbers[self.places]
        self.in_names = (self.terms >= 0) & (self.terms < lexicon.name_stems)
        self.weights: Floats = np.full(len(self.terms), _UNKNOWN_WEIGHT)
        self.weights[self.in_names] = lexicon.weight[self.terms[self.in_names]]

        if index.meanings and vectors is None:
            vectors = index.meanings.encoder.encode(probes(text))
        self.vectors = vectors

    @property
    def head(self) -> int:
        """How many words the opening noun phrase has: two in "A bone that ...", and all in a bare name."""
        words = self.words
        for place in range(1, len(words.stems)):
            if self.before[place] and _ENDS_HEAD.fullmatch(words.written(place, place + 1).lower()):
                return place
        return len(words.stems)


def _corrected(words: Words, lexicon: Lexicon) -> Words:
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
