"""The runs of words in a text that may name a concept.

A run has the roots of a name's words, in any order and with any stop words. It may also skip a few words ("rod and
cone cells"), leave off the name's last word ("cone"), use an equivalent word, or use an abbreviation of the text's.
"""

import re
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.abbreviations import abbreviations
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.search.concepts.lexicon import ConceptLexicon, NameKind, PhraseTable
from axiomlens.search.concepts.spans import Words
from axiomlens.search.concepts.tokens import STOP

Codes = NDArray[np.uint64]

_LONGEST = 10  # Words.
_LONGEST_WITH_GAP, _WIDEST_GAP = 6, 3
_MOST_HOMONYMS = 6
_LEAST_STRENGTH = 0.25  # Of an equivalent.
_CLAUSE_END = re.compile(r"[.;:?!]\s|[\[\]\"“”]|\n\s*\n")
_DERIVING = re.compile(r"(?<=.{4})(?:at|[ao]?[nl]|[oaiu]?[st]|ar|ic|ac|[aeioy])(?:i|ic|al|ar)?$")


class MentionCandidates(NamedTuple):
    """Arrays with an entry for each pair of a run and a name. Places count words, and ends are excluded."""

    start: Ints
    end: Ints
    gap_start: Ints
    gap_size: Ints
    swap: Floats  # The strength of the equivalent that is used, or 0.
    name: Ints
    is_shortened: NDArray[np.bool_]
    is_abbreviated: NDArray[np.bool_]


class Dictionary:
    """An ontology's names, whole and without their last word, by the sum of their roots' codes."""

    def __init__(self, lexicon: ConceptLexicon) -> None:
        self.lexicon, words = lexicon, lexicon.words
        self.codes = np.array([*map(_code, lexicon.stems)], np.uint64)
        whole = lexicon.wording.sum(self.codes[lexicon.wording.values])
        named = np.flatnonzero((words.sizes > 0) & (lexicon.kind < NameKind.VALUE))
        named = named[np.argsort(lexicon.kind[named], kind="stable")]
        short = named[np.isin(words.sizes[named], (2, 3, 4))]
        last = words.values[words.bounds[short + 1] - 1]
        order = np.argsort(lexicon.weight[last], kind="stable")  # A common last word is the likeliest to go.
        self._names, self._whole = np.append(named, short[order]), len(named)
        self._table = PhraseTable.of(np.append(whole[named], (whole[short] - self.codes[last])[order]))

    def candidates(self, words: Words) -> MentionCandidates:
        codes, is_abbreviation = self._text_codes(words)
        sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(codes)])
        runs = _runs(words, codes != 0)
        start, end, gap_start, gap_size = runs
        keys = sums[end] - sums[start] - (sums[gap_start + gap_size] - sums[gap_start])
        swapped, changes, strengths = self._swaps(words, codes, start, np.where(gap_size, start, end))
        found = self._table.find(np.append(keys, keys[swapped] + changes), _MOST_HOMONYMS)
        run = np.append(np.arange(len(keys)), swapped)[found.owners]
        swap = np.append(np.zeros(len(keys)), strengths)[found.owners]
        is_shortened, abbreviated = found.values >= self._whole, np.append(0, np.cumsum(is_abbreviation))
        kept = ~is_shortened | ((swap == 0) & (gap_size[run] == 0))  # One liberty at a time.
        columns = (*runs[:, run], swap, self._names[found.values], is_shortened)
        return MentionCandidates(
            *(each[kept] for each in (*columns, abbreviated[end[run]] > abbreviated[start[run]]))
        )

    def _text_codes(self, words: Words) -> tuple[Codes, NDArray[np.bool_]]:
        """Each word's code, and whether it is an abbreviation, which has the code of all that it stands for."""
        known = {stem: _code(stem) for stem in set(words.stems)}
        codes = np.array([known[stem] for stem in words.stems], np.uint64)
        is_abbreviation, defined = np.zeros(len(codes), bool), abbreviations(words.text)
        for place, (start, end) in enumerate(words.spans if defined else ()):
            if long := defined.get(words.text[start:end]):
                is_first = not place or words.spans[place - 1][0] != start  # "IL2" is two stems.
                codes[place] = sum(map(_code, Words.of(long, self.lexicon).stems)) % 2**64 if is_first else 0
                is_abbreviation[place] = True
        return codes, is_abbreviation

    def _swaps(self, words: Words, codes: Codes, start: Ints, end: Ints) -> tuple[Ints, Codes, Floats]:
        """For each equivalent of each word of each run: the run, the change to its code, and the strength."""
        partners, strengths = self.lexicon.equivalents
        options = partners.positions(words.numbers.clip(0))
        options = options.where(
            (strengths[options.values] >= _LEAST_STRENGTH) & (words.numbers >= 0)[options.owners]
        )
        counts = (options.bounds[end] - options.bounds[start]) * (end - start <= _LONGEST_WITH_GAP)
        runs = np.repeat(np.arange(len(start)), counts)
        chosen = np.arange(len(runs)) + np.repeat(options.bounds[start] - np.cumsum(counts) + counts, counts)
        changes = self.codes[partners.values[options.values[chosen]]] - codes[options.owners[chosen]]
        return runs[changes != 0], changes[changes != 0], strengths[options.values[chosen]][changes != 0]


def _runs(words: Words, counts: NDArray[np.bool_]) -> Ints:
    """Rows of starts, ends, gap starts and gap sizes. A run is of whole words within one clause."""
    size, (starts, ends) = len(counts), np.array(words.spans, np.intp).reshape(-1, 2).T
    clause = np.searchsorted([each.start() for each in _CLAUSE_END.finditer(words.text)], starts)
    opens, closes = np.diff(starts, prepend=-1) != 0, np.diff(ends, append=-1) != 0
    # A letter ends the name in "hepatitis A", and a stem that stands for nothing ends an abbreviation in "IL2".
    closes &= counts | ~opens
    runs = [np.zeros((4, 0), np.intp)]
    for length in range(1, min(_LONGEST, size) + 1):
        first, last = slice(size - length + 1), slice(length - 1, size)
        start = np.flatnonzero((opens & counts)[first] & closes[last] & (clause[first] == clause[last]))
        gaps = [(at, wide) for at in range(1, length) for wide in range(1, min(_WIDEST_GAP + 1, length - at))]
        for at, wide in [(0, 0), *(gaps if length <= _LONGEST_WITH_GAP else ())]:
            own = start[counts[start + at] & counts[start + at + wide - 1]] if wide else start
            runs.append(np.array([own, own + length, own + at, np.full(len(own), wide)]))
    return np.hstack(runs)


def _code(stem: str) -> int:
    """A hash of the stem's root, which "embryo" and "embryonic" share. A stop word has 0."""
    if stem.startswith(STOP):
        return 0
    root = _DERIVING.sub("", stem.removesuffix("on") if len(stem) > 6 else stem) if stem.isalpha() else stem
    return int.from_bytes(blake2b(root.encode(errors="replace"), digest_size=8).digest())
