"""One concept set against an index: its similarity to every class, its neighbours, the classes it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from axiomlens.quality.placement.class_index import TERMS, ClassIndex
from axiomlens.quality.placement.profiles import Profile, Wording, Words
from axiomlens.quality.placement.sparse import Entries, Floats, Ints, Links, entries, row, top

NEIGHBOURS = 16
CROWD = 150
LONGEST_NAME = 10
_MOST_NAMESAKES = 5
_BATCH = 48
# Of the measures in `Context.similarities`, in its order. The last measure is this blend of the others.
_BLEND = np.array([0.25, 0.2, 0.1, 0.15, 0.1, 0.08, 0.08, 0.04], np.float32)


class Query(NamedTuple):
    profile: Profile
    name: Floats
    text: Floats
    row: int | None = None  # Where the concept is in the index: it and its descendants are then left out.

    @classmethod
    def of(cls, index: ClassIndex, row: int) -> "Query":
        return cls(index.profiles[row], index.names[row], index.texts[row], row)


class Mention(NamedTuple):
    row: int
    start: int
    end: int


class Context:
    def __init__(self, index: ClassIndex, query: Query, cosines: Sequence[Floats]) -> None:
        self.index, self.query = index, query
        self.wording = wording = Wording.of(query.profile)
        self.hidden: Ints = np.zeros(0, np.int64) if query.row is None else row(index.branch, query.row)
        self.visible = np.ones(index.size, np.bool_)
        self.visible[self.hidden] = False
        # How many of the hidden classes each class is above.
        self.hidden_below = np.bincount(entries(index.lineage, self.hidden).column, minlength=index.size)
        self.similarities = self._similarities(cosines)
        self.neighbours = np.stack([top(each, NEIGHBOURS) for each in self.similarities])
        crowd = top(self.similarities[-1], CROWD)
        self.crowd = crowd[self.visible[crowd]]
        self.in_label = list(self._mentions(wording.label))
        self.in_synonyms = [
            (mention, len(name)) for name in wording.synonyms for mention in self._mentions(name)
        ]
        self.in_definition = list(self._mentions(wording.definition))
        self.generalized = self._generalized()
        self.shortened = self._shortened()
        related = (index.rows.get(filler) for _, filler in query.profile.relations)
        self.fillers = np.array([each for each in related if each is not None], np.int64)

    def shortlist(self) -> Ints:
        """The classes that could be a parent: look-alikes, their parents, and those that the wording names."""
        index, blended = self.index, self.neighbours[-1]
        resembling = np.take_along_axis(self.similarities, self.neighbours, 1) > 0
        near = np.concatenate([self.neighbours[:, :8][resembling[:, :8]], blended])
        named = [mention.row for mention in (*self.in_label, *self.in_definition)]
        named += [mention.row for mention, _ in self.in_synonyms]
        parts = [
            self.neighbours[:4, :8].ravel(),
            blended,
            entries(index.parents, near).column,
            entries(index.parents, entries(index.parents, blended[:5]).column).column,
            np.array([*named, *self.generalized, *self.shortened], np.int64),
            index.largest_families,
            index.families[top(self.pull(index.parents, 8)[index.families], 24)],
        ]
        rows: Ints = np.unique(np.concatenate(parts))
        return rows[self.visible[rows]]

    def children(self, rows: Ints) -> Entries:
        found = entries(self.index.children, rows)
        return found.where(self.visible.take(found.column))

    def pull(self, upward: Links, sharpness: float) -> Floats:
        """For every class, the share of the concept's wider neighbourhood that `upward` links to it."""
        weights = np.exp(sharpness * self.similarities[-1, self.crowd])
        above = entries(upward, self.crowd)
        shares = np.bincount(above.column, (weights / weights.sum())[above.owner], self.index.size)
        return shares.astype(np.float64, copy=False)

    def _similarities(self, cosines: Sequence[Floats]) -> Floats:
        found = np.empty((len(_BLEND) + 1, self.index.size), np.float32)
        for measure, raw in zip(found, cosines, strict=False):
            # Unrelated names have a cosine that depends on the encoder and the domain. Here it becomes zero.
            usual = min(raw.mean(), 0.9)
            np.subtract(raw, usual, out=measure)
            measure *= 1 / (1 - usual)
        for measure, terms, bags in zip(found[len(cosines) : -1], TERMS, self.index.bags, strict=True):
            bags.similarities(terms(self.query.profile, self.wording), measure)
        np.matmul(_BLEND, found[:-1], out=found[-1])
        found[:, self.hidden] = -1
        return found

    def _called(self, name: Words) -> list[int]:
        return [each for each in self.index.called.get(name, ())[:_MOST_NAMESAKES] if self.visible[each]]

    def _mentions(self, words: Words) -> Iterator[Mention]:
        """By their start, the longest first."""
        called = self.index.called
        for start in range(len(words)):
            for end in range(min(len(words), start + LONGEST_NAME), start, -1):
                if words[start:end] in called:
                    yield from (Mention(each, start, end) for each in self._called(words[start:end]))

    def _generalized(self) -> dict[int, float]:
        """Classes named as this one is, but for a broader concept: "lung cancer" for "bronchus cancer"."""
        index, label = self.index, self.wording.label
        found: dict[int, float] = {}
        for mention in self.in_label:
            direct = {*row(index.parents, mention.row).tolist(), *row(index.fillers, mention.row).tolist()}
            for broader in (*direct, *row(index.lineage, mention.row).tolist()):
                name = label[: mention.start] + index.wordings[broader].label + label[mention.end :]
                if name != label and mention.end - mention.start < len(label):
                    for each in self._called(name):
                        found[each] = max(found.get(each, 0), 1 if broader in direct else 0.5)
        return found

    def _shortened(self) -> dict[int, float]:
        """Classes named as this one is, but for a few words in a row. The fewer, the higher the value."""
        found: dict[int, float] = {}
        for name in (self.wording.label, *self.wording.synonyms):
            for length in (1, 2, 3):
                for start in range(len(name) - length + 1):
                    for each in self._called(name[:start] + name[start + length :]):
                        found[each] = max(found.get(each, 0), 1 / length)
        return found


def contexts(index: ClassIndex, queries: Sequence[Query]) -> Iterator[Context]:
    """In batches, since one product with many queries costs little more than a product with one."""
    for start in range(0, len(queries), _BATCH):
        batch = queries[start : start + _BATCH]
        names = np.stack([query.name for query in batch])
        texts = np.stack([query.text for query in batch])
        by_name = names @ index.names.T
        across = by_name if np.array_equal(names, texts) else texts @ index.names.T
        by_text = across if index.texts is index.names else texts @ index.texts.T
        for query, *cosines in zip(batch, by_name, by_text, across, strict=True):
            yield Context(index, query, cosines)
