"""The mentions of an ontology's concepts in a text, each with the chance that it is one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.ranking.features import Features
from axiomlens.ranking.network import Network, sigmoid
from axiomlens.ranking.ragged import Floats
from axiomlens.search.concepts.index import Index, index_of
from axiomlens.search.concepts.matching import Matcher
from axiomlens.search.concepts.shortlist import Allowed
from axiomlens.search.concepts.spans import Words
from axiomlens.search.mentions.candidates import GENERIC, Dictionary, MentionCandidates
from axiomlens.search.mentions.features import mention_features

LIKELY = 0.4  # F1 is highest where the least chance is about half of that F1.
_SPELT_OUT = 0.5  # The least chance of a label, or of an exact synonym of several words.
_SECTION = 200_000  # Characters that are read together. Abbreviations hold within a section.


class Span(NamedTuple):
    start: int  # In characters.
    end: int
    concept: int
    name: int
    chance: float


def mentions_in(matcher: Matcher, text: str, allowed: Allowed, least: float = LIKELY) -> list[Span]:
    """The text's mentions in reading order. One that lies within a longer or a likelier one is left out."""
    index, network, found = matcher.index, matcher.model.mentions, []
    for offset, section in _sections(text):
        words = Words.of(section, index.lexicon)
        candidates = dictionary_of(matcher.ontology).candidates(words)
        if not len(candidates.name):
            continue
        concepts = index.lexicon.concept[candidates.name]
        chances = _chances(network, candidate_table(index, words, candidates)) * allowed[concepts]
        for row in sorted(_apart(candidates, chances, least), key=lambda row: (candidates.start[row], row)):
            start, end = words.spans[candidates.start[row]][0], words.spans[candidates.end[row] - 1][1]
            name = int(candidates.name[row])
            found.append(Span(offset + start, offset + end, int(concepts[row]), name, float(chances[row])))
    return found


@indexed()
def dictionary_of(ontology: Ontology) -> Dictionary:
    return Dictionary(index_of(ontology))


def candidate_table(index: Index, words: Words, candidates: MentionCandidates) -> Features:
    return Features.of(mention_features(index, words, candidates), len(candidates.name))


def _chances(network: Network, table: Features) -> Floats:
    """Each candidate's chance. A name that is spelt out counts, though the corpora leave some unmarked."""
    is_spelt, is_other_case, is_inside = table.select(
        ["spelling.inflected", "spelling.other_case", "rivals.inside_plain"]
    ).T
    is_label, is_loose, length, rarity = table.select(
        ["name.label", "name.loose", "name.words", "name.rarest"]
    ).T
    is_telling = np.where(length > 1, 1 - is_loose, is_label * (rarity > GENERIC))
    is_sure = is_spelt * is_telling * (1 - is_other_case) * (1 - is_inside)
    is_sure += is_telling * table.select(["run.conjunct"])[:, 0]
    floored: Floats = np.maximum(sigmoid(network.score(table)), _SPELT_OUT * is_sure.clip(max=1))
    return floored


def _apart(candidates: MentionCandidates, chances: Floats, least: float) -> Iterator[int]:
    """The rows of likely candidates that each have a word of their own, the longest first."""
    rows = np.flatnonzero(chances > least)
    sizes = (candidates.end - candidates.start - candidates.gap_size)[rows]
    taken: set[int] = set()
    for row in rows[np.lexsort((-chances[rows], -sizes * (chances[rows] > LIKELY)))].tolist():
        start, end, gap_start, gap_size = (column[row] for column in candidates[:4])
        own = {*range(start, gap_start), *range(gap_start + gap_size, end)}
        if not own <= taken:
            taken |= own
            yield row


def _sections(text: str) -> Iterator[tuple[int, str]]:
    """The text's sections, each with its offset. They end at line breaks or spaces where there are any."""
    start = 0
    while start < len(text):
        end = start + _SECTION
        if end < len(text):
            end = (text.rfind("\n", end - _SECTION // 2, end) + 1) or (text.rfind(" ", start, end) + 1) or end
        yield start, text[start:end]
        start = end
