"""The runs of words in a text that may name a concept.

A run has the roots of a name's words, in any order and with any stop words. It may also skip a few words ("rod and
cone cells"), leave out some of the name's words ("cone cell" for "retinal cone cell"), use an equivalent word, or use
an abbreviation that the text defines.
"""

import re
from functools import cache, partial, reduce
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.abbreviations import abbreviations
from axiomlens.ranking.ragged import Floats, Ints, Ragged, distinct
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import NameKind, PhraseTable
from axiomlens.search.concepts.spans import Words
from axiomlens.search.concepts.tokens import STOP

Codes = NDArray[np.uint64]

_LONGEST = 10  # Words.
_LONGEST_WITH_GAP, _WIDEST_GAP = 6, 3
_MOST_HOMONYMS = 6
# For names of each length, the sets of words that may be left out, as bits: any one word, or the first and the last.
# A lone modifier is no mention: "muscle" seldom means "muscle cell".
_OMISSIONS = {2: (0b01,), 3: (0b001, 0b010, 0b100), 4: (0b0001, 0b0010, 0b0100, 0b1000, 0b1001)}
GENERIC = 0.12  # A word no rarer than this is in a third of all concepts, like "cell" in a cell ontology.
_LEAST_CLAIM = 0.1  # Of a shortened name.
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
    omitted: Ints  # A bit for each of the name's words that the run leaves out.
    claim: Floats  # Of the concepts with the run's words in a name, the share that are this one or below it.
    is_abbreviated: NDArray[np.bool_]

    @property
    def is_shortened(self) -> NDArray[np.bool_]:
        return self.omitted > 0


class Dictionary:
    """An ontology's names, whole and shortened, by the sum of their roots' codes. An entry is one such form."""

    def __init__(self, index: Index) -> None:
        self.graph, self.lexicon, _ = graph, lexicon, _ = index
        self.codes = np.array([*map(_code, lexicon.stems)], np.uint64)
        whole, sizes = lexicon.wording.sum(self.codes[lexicon.wording.values]), lexicon.words.sizes
        named = np.flatnonzero((sizes > 0) & (lexicon.kind < NameKind.VALUE))
        named = named[np.argsort(lexicon.kind[named], kind="stable")]
        forms = [(named[sizes[named] == size], bits) for size, each in _OMISSIONS.items() for bits in each]
        short = np.concatenate([names for names, _ in forms])
        omitted = np.concatenate([np.full(len(names), bits) for names, bits in forms])
        words = lexicon.words.take(short)
        lost = words.where(is_omitted(words, omitted))
        # Of the names with one short form, those that lose common words and have many children come first.
        breadth = np.log1p(graph.children.sizes_of(lexicon.concept[short]))
        order = np.argsort(lost.sum(lexicon.weight[lost.values]) - breadth / 4, kind="stable")
        self._names, self._omitted = np.append(named, short[order]), np.append(named * 0, omitted[order])
        shortened = whole[short] - lost.sum(self.codes[lost.values])
        self._table = PhraseTable.of(np.append(whole[named], shortened[order]))
        self._claim = cache(self._claim_of)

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
        entries, each = np.unique(found.values, return_inverse=True)
        omitted, claim = self._omitted[found.values], np.array([*map(self._claim, entries.tolist())])[each]
        # A run takes one liberty at a time, and none if its words are all generic.
        is_telling = (codes != 0) & ((words.numbers < 0) | (self.lexicon.weight[words.numbers] > GENERIC))
        telling = np.append(0, np.cumsum(is_telling))
        kept = (omitted == 0) | ((swap == 0) & (gap_size[run] == 0) & (claim >= _LEAST_CLAIM))
        kept &= (telling[end[run]] > telling[start[run]]) | ((omitted == 0) & (swap == 0))
        abbreviated = np.append(0, np.cumsum(is_abbreviation))
        columns = (*runs[:, run], swap, self._names[found.values], omitted, claim)
        return MentionCandidates(
            *(column[kept] for column in (*columns, abbreviated[end[run]] > abbreviated[start[run]]))
        )

    def _claim_of(self, entry: int) -> float:
        """Nearly all the names with "cone cell" are of retinal cone cells, so those words alone mean one."""
        lexicon, name, omitted = self.lexicon, self._names[entry], int(self._omitted[entry])
        stems = [stem for place, stem in enumerate(lexicon.words.row(name)) if not omitted >> place & 1]
        names = reduce(
            partial(np.intersect1d, assume_unique=True), sorted(map(lexicon.names_with.row, stems), key=len)
        )
        concepts = distinct(lexicon.concept[names])
        below = self.graph.reached([lexicon.concept[name]], self.graph.children)
        return float(below[concepts].sum() / (len(concepts) + 1))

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


def is_omitted(words: Ragged, omitted: Ints) -> NDArray[np.bool_]:
    """For each word of each name, whether its bit is set in that name's `omitted`."""
    bits: Ints = omitted[words.owners] >> words.places
    return bits % 2 > 0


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
