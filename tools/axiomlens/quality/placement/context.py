"""One concept set against a class index: its similarity to every class, its neighbours, the classes it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from axiomlens.quality.placement.class_index import TERMS, ClassIndex
from axiomlens.quality.placement.profiles import Profile, Wording, Words, singulars
from axiomlens.ranking.ragged import Floats, Ints, Ragged
from axiomlens.ranking.top import largest

# The ways to compare a concept with a class: three cosines, then the `TERMS`. Each has its weight in the
# blend, which is the last measure. The networks are trained on the blend as it is, and on the sizes below.
_BLEND = {
    "name": 0.25, "text": 0.2, "text_to_name": 0.1,
    "name_words": 0.15, "text_words": 0.1, "opening_words": 0.08, "relations": 0.08, "head_word": 0.04,
}  # fmt: skip
MEASURES = (*_BLEND, "blend")
BLEND = MEASURES.index("blend")
_NEIGHBOURS = 16  # The nearest classes by each measure.
_CROWD = 150  # The nearest classes by the blend, which stand for the concept's wider neighbourhood.
# The shortlist takes the nearest classes by the first measures, the parents of those by any measure, the
# grandparents of the very nearest, and the families that hold most of the wider neighbourhood.
_LISTED_MEASURES, _LISTED_NEIGHBOURS, _WITH_GRANDPARENTS = 4, 8, 5
_FAMILIES, _FAMILY_SHARPNESS = 24, 8
_HIGHEST_USUAL = 0.9  # A mean cosine. Keeps the rescaling defined where all names are alike.
_MOST_DROPPED = 3  # Words in a row that a parent's name may lack.
LONGEST_NAME = 10  # In words.
_MOST_NAMESAKES = 5
_BATCH = 48  # Queries whose cosines are computed together.


class PlacementQuery(NamedTuple):
    profile: Profile
    name: Floats
    text: Floats
    row: int | None = None  # Where the concept is in the index: it and its descendants are then left out.

    @classmethod
    def of(cls, index: ClassIndex, row: int) -> "PlacementQuery":
        return cls(index.profiles[row], index.names[row], index.texts[row], row)


class NamedClass(NamedTuple):
    """A run of words that is a name of the class in `row`."""

    row: int
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


class PlacementContext:
    def __init__(self, index: ClassIndex, query: PlacementQuery, cosines: Sequence[Floats]) -> None:
        self.index, self.query = index, query
        self.wording = wording = Wording.of(query.profile)
        self.hidden: Ints = np.zeros(0, np.int64) if query.row is None else index.branch.row(query.row)
        self.visible = np.ones(index.size, np.bool_)
        self.visible[self.hidden] = False
        # How many of the hidden classes each class is above.
        self.hidden_below = np.bincount(index.lineage.take(self.hidden).values, minlength=index.size)
        self.similarities = self._similarities(cosines)
        self.neighbours = np.stack([largest(each, _NEIGHBOURS) for each in self.similarities])
        self.nearness = np.take_along_axis(self.similarities, self.neighbours, 1)
        crowd = largest(self.similarities[BLEND], _CROWD)
        self.crowd = crowd[self.visible[crowd]]
        self.in_label = list(self._mentions(wording.label))
        self.in_synonyms = [
            (mention, len(name)) for name in wording.synonyms for mention in self._mentions(name)
        ]
        # Stems would take "a hardness quality" to name the class 'hard'.
        said = singulars(query.profile.definition or "")
        self.in_definition = [
            each
            for each in self._mentions(wording.definition)
            if any(singulars(name) <= said for name in index.profiles[each.row].names)
        ]
        self.generalized = self._generalized()
        self.shortened = self._shortened()
        related = (index.rows.get(filler) for _, filler in query.profile.relations)
        self.fillers = np.array([each for each in related if each is not None], np.int64)

    def shortlist(self) -> Ints:
        """The classes that could be a parent: look-alikes, their parents, and those that the wording names."""
        index, blended = self.index, self.neighbours[BLEND]
        listed = self.neighbours[:, :_LISTED_NEIGHBOURS]
        near = np.concatenate([listed[self.nearness[:, :_LISTED_NEIGHBOURS] > 0], blended])
        shares = self.neighbourhood(index.parents, _FAMILY_SHARPNESS)
        named = [mention.row for mention in (*self.in_label, *self.in_definition)]
        named += [mention.row for mention, _ in self.in_synonyms]
        parts = [
            listed[:_LISTED_MEASURES].ravel(),
            blended,
            index.parents.take(near).values,
            index.parents.take(index.parents.take(blended[:_WITH_GRANDPARENTS]).values).values,
            np.array([*named, *self.generalized, *self.shortened], np.int64),
            index.largest_families,
            index.families[largest(shares[index.families], _FAMILIES)],
        ]
        rows: Ints = np.unique(np.concatenate(parts))
        return rows[self.visible[rows]]

    def child_links(self, rows: Ints) -> Ragged:
        """The places in `ClassIndex.children` of these classes' visible children."""
        links = self.index.children.positions(rows)
        return links.where(self.visible[self.index.children.values[links.values]])

    def children(self, rows: Ints) -> Ragged:
        found = self.index.children.take(rows)
        return found.where(self.visible[found.values])

    def neighbourhood(self, upward: Ragged, sharpness: float) -> Floats:
        """For every class, the share of the concept's wider neighbourhood that `upward` links to it."""
        weights = np.exp(sharpness * self.similarities[BLEND, self.crowd])
        above = upward.take(self.crowd)
        shares = np.bincount(above.values, (weights / weights.sum())[above.owners], self.index.size)
        return shares.astype(np.float64, copy=False)

    def _similarities(self, cosines: Sequence[Floats]) -> Floats:
        found = np.empty((len(MEASURES), self.index.size), np.float32)
        for measure, raw in zip(found, cosines, strict=False):
            # Unrelated names have a cosine that depends on the encoder and the domain. Here it becomes zero.
            usual = min(raw.mean(), _HIGHEST_USUAL)
            np.subtract(raw, usual, out=measure)
            measure *= 1 / (1 - usual)
        for measure, terms, bags in zip(found[len(cosines) : BLEND], TERMS, self.index.bags, strict=True):
            bags.similarities(terms(self.query.profile, self.wording), measure)
        np.matmul(np.array(list(_BLEND.values()), np.float32), found[:BLEND], out=found[BLEND])
        found[:, self.hidden] = -1
        return found

    def _called(self, name: Words) -> list[int]:
        return [each for each in self.index.called.get(name, ())[:_MOST_NAMESAKES] if self.visible[each]]

    def _mentions(self, words: Words) -> Iterator[NamedClass]:
        """The classes that these words name, by where each name starts, the longest first."""
        called = self.index.called
        for start in range(len(words)):
            for end in range(min(len(words), start + LONGEST_NAME), start, -1):
                if words[start:end] in called:
                    yield from (NamedClass(each, start, end) for each in self._called(words[start:end]))

    def _generalized(self) -> dict[int, float]:
        """Classes named as this one is, but for a broader concept: "lung cancer" for "bronchus cancer".

        The value is 1 where that concept is one step up, and a half where it is further.
        """
        index, label = self.index, self.wording.label
        found: dict[int, float] = {}
        for mention in self.in_label:
            direct = {*index.parents.row(mention.row).tolist(), *index.fillers.row(mention.row).tolist()}
            for broader in (*direct, *index.lineage.row(mention.row).tolist()):
                name = label[: mention.start] + index.wordings[broader].label + label[mention.end :]
                if name != label and mention.length < len(label):
                    for each in self._called(name):
                        found[each] = max(found.get(each, 0), 1 if broader in direct else 0.5)
        return found

    def _shortened(self) -> dict[int, float]:
        """Classes named as this one is, but for a few words in a row. The fewer, the higher the value."""
        found: dict[int, float] = {}
        for name in (self.wording.label, *self.wording.synonyms):
            for length in range(1, _MOST_DROPPED + 1):
                for start in range(len(name) - length + 1):
                    for each in self._called(name[:start] + name[start + length :]):
                        found[each] = max(found.get(each, 0), 1 / length)
        return found


def contexts(index: ClassIndex, queries: Sequence[PlacementQuery]) -> Iterator[PlacementContext]:
    """A context for each query. A product with a batch of queries costs little more than with one."""
    for start in range(0, len(queries), _BATCH):
        batch = queries[start : start + _BATCH]
        names = np.stack([query.name for query in batch])
        texts = np.stack([query.text for query in batch])
        by_name = names @ index.names.T
        across = by_name if np.array_equal(names, texts) else texts @ index.names.T
        by_text = across if index.texts is index.names else texts @ index.texts.T
        for query, *cosines in zip(batch, by_name, by_text, across, strict=True):
            yield PlacementContext(index, query, cosines)
