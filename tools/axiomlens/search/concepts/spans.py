"""The places where a text spells out a concept's name."""

import re
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from axiomlens.owl.names.words import fold
from axiomlens.ranking.ragged import Ints
from axiomlens.search.concepts.lexicon import ConceptLexicon
from axiomlens.search.concepts.tokens import STOP, TOKEN, stems

_LONGEST = 40  # Words.
_MOST_HOMONYMS = 12
_BREAK = re.compile(r"[.,;:?!]\s|[()\[\]\"“”]|\n\s*\n")
_NUMBER_ENDING = re.compile(r"(?:ies|es|ae|us|um|is|on|[sayie])\b")


class Fidelity(IntEnum):
    """How closely the text follows the name."""

    REORDERED = 0  # "valve of the heart" for "heart valve"
    DERIVED = 1  # "retinal" for "retina"
    INFLECTED = 2
    VERBATIM = 3


class Words(NamedTuple):
    """A text's stems, their numbers in the lexicon (-1 where it lacks one), and where each stands."""

    text: str
    stems: list[str]
    numbers: Ints
    spans: list[tuple[int, int]]

    @classmethod
    def of(cls, text: str, lexicon: ConceptLexicon) -> "Words":
        found = [(stem, token.span()) for token in TOKEN.finditer(text) for stem in stems(token[0])]
        numbers = np.array([lexicon.stems.get(stem, -1) for stem, _ in found], np.intp)
        return cls(text, [stem for stem, _ in found], numbers, [span for _, span in found])

    def written(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]

    def is_content(self, place: int) -> bool:
        return not self.stems[place].startswith(STOP)


class ExactMention(NamedTuple):
    start: int  # In words.
    end: int
    concept: int
    name: int
    fidelity: Fidelity
    nested: bool  # Inside a longer mention.


def find_mentions(words: Words, lexicon: ConceptLexicon) -> list[ExactMention]:
    """The text's mentions in reading order. For one run of words, a concept has only its closest name."""
    count = len(words.stems)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(lexicon.codes[words.numbers])])
    starts, extra = np.nonzero(np.arange(count)[:, None] + np.arange(_LONGEST) < count)
    ends = starts + extra + 1
    called = lexicon.phrases.find(sums[ends] - sums[starts], _MOST_HOMONYMS)
    found: dict[tuple[int, int, int], tuple[Fidelity, int]] = {}
    for span in np.flatnonzero(called.sizes).tolist():
        start, end = int(starts[span]), int(ends[span])
        if end - start == count or any(map(words.is_content, range(start, end))):
            for name in called.row(span).tolist():
                key = (start, end, int(lexicon.concept[name]))
                fidelity = fidelity_of(words, start, end, name, lexicon)
                if fidelity is not None and (key not in found or _is_closer(fidelity, found[key][0])):
                    found[key] = (fidelity, name)

    mentions, reach, longest = [], 0, (0, 0)
    for (start, end, concept), (fidelity, name) in sorted(found.items(), key=lambda f: (f[0][0], -f[0][1])):
        if end > reach:
            reach, longest = end, (start, end)
        mentions.append(ExactMention(start, end, concept, name, fidelity, (start, end) != longest))
    return mentions


def _is_closer(new: Fidelity, old: Fidelity) -> bool:
    """Whether a later name should replace an earlier one. A label in the plural beats a synonym."""
    return new > old and old < Fidelity.INFLECTED


def fidelity_of(words: Words, start: int, end: int, name: int, lexicon: ConceptLexicon) -> Fidelity | None:
    """How closely the words follow the name, or None if they are no use of it, as across two sentences."""
    text, written = lexicon.texts[name], words.written(start, end)
    wording = lexicon.wording.row(name).tolist()
    if not wording or len(_BREAK.findall(written)) > len(_BREAK.findall(text)):
        return None
    for edge, own in ((start, wording[0]), (end - 1, wording[-1])):
        if not words.is_content(edge) and words.numbers[edge] != own:
            return None
    if fold(written) == fold(text):
        return Fidelity.VERBATIM
    if words.numbers[start:end].tolist() != wording:
        return Fidelity.REORDERED
    bare = [fold(_NUMBER_ENDING.sub("", each.lower().strip("()[].\"'"))) for each in (written, text)]
    return (
        Fidelity.INFLECTED
        if bare[0] == bare[1] or fold(written) in (fold(text) + "s", fold(text) + "es")
        else Fidelity.DERIVED
    )
