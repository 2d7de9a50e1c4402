"""An ontology's classes as the arrays that the placement model reads. A class is a row number."""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from axiomlens.owl import model as m
from axiomlens.quality.placement.bags import Bags, Matrix
from axiomlens.quality.placement.profiles import Profile, Wording, Words, words
from axiomlens.ranking.ragged import Floats, Ints, Ragged
from axiomlens.ranking.top import largest
from axiomlens.runtime.lazy import gc_paused, lazy

MOST_LEVELS = 15  # Ancestors further up say nothing of a class, and a long chain would take quadratic memory.
OPENING = 6  # The words of a definition in which its genus is expected.
LINK_FEATURES = ("cosine", "label_ends_in_parent", "definition_opens_with_parent", "shared_words")
_CHUNK = 8192  # Links whose vectors are gathered at a time, to bound memory.
_MOST_NAMESAKES = 20  # A name that more classes have tells none of them apart.
_BLOCK = 512  # In a larger family, a child is compared with those near it in alphabetical order.
_PREFIX, _SUFFIX = 5, 4  # Letters of a long word that count as terms too, as in "neuro-" and "-itis".
_LARGEST_FAMILIES = 4  # These are on every shortlist, since a class that fits nowhere often goes there.
LINKING = frozenset(words("of in to with from for by via on at due involved during as and or that which is"))


def head(label: Words) -> str:
    """The noun that a label is about.

    >>> head(("regulation", "of", "growth")), head(("spastic", "ataxia", "2"))
    ('regulation', 'ataxia')
    """
    end = next((at for at, word in enumerate(label) if at and word in LINKING), len(label))
    return next((word for word in reversed(label[:end]) if len(word) > 2 and word.isalpha()), "")


def _name_terms(profile: Profile, wording: Wording) -> list[Hashable]:
    label = wording.label
    long = (word for word in label if len(word) > _PREFIX)
    affixes = [part for word in long for part in (word[:_PREFIX] + "-", "-" + word[-_SUFFIX:])]
    return [*label, *pairwise(label), *affixes, *(word for name in wording.synonyms for word in name)]


def _text_terms(profile: Profile, wording: Wording) -> list[Hashable]:
    return [*wording.label, *wording.definition]


def _opening_terms(profile: Profile, wording: Wording) -> list[Hashable]:
    opening = wording.definition[:OPENING]
    return [*opening, *pairwise(("", *opening))]


def _relation_terms(profile: Profile, wording: Wording) -> list[Hashable]:
    return [term for relation in profile.relations for term in (relation, *relation)]


def _head_terms(profile: Profile, wording: Wording) -> list[Hashable]:
    word = head(wording.label)
    return [word, "-" + word[-3:]] if word else []


TERMS: tuple[Callable[[Profile, Wording], list[Hashable]], ...] = (
    _name_terms, _text_terms, _opening_terms, _relation_terms, _head_terms,
)  # fmt: skip


class NearestSiblings(NamedTuple):
    """The nearest sibling of each entry of `ClassIndex.children`. An only child is its own, with likeness 0."""

    sibling: Ints
    likeness: Floats


class WordIndex:
    """The part of a class index that rests on names and definitions alone, and so outlives most edits."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        with gc_paused():
            self.wordings = [Wording.of(profile) for profile in profiles]
            self.bags = {
                terms: Bags(map(terms, profiles, self.wordings))
                for terms in TERMS
                if terms is not _relation_terms
            }
            self.label_words = Bags(wording.label for wording in self.wordings)
            self.defined = np.array([bool(wording.definition) for wording in self.wordings])
            self.called: dict[Words, tuple[int, ...]] = {}  # The first few classes that have each name.
            for row, wording in enumerate(self.wordings):
                for name in (wording.label, *wording.synonyms):
                    if row not in (rows := self.called.get(name, ())) and len(rows) < _MOST_NAMESAKES:
                        self.called[name] = (*rows, row)


class ClassIndex:
    """`names` and `texts` hold unit vectors: of each label, and of each definition or else the label."""

    def __init__(
        self,
        iris: Sequence[str],
        profiles: Sequence[Profile],
        edges: Sequence[tuple[int, int]],
        names: Floats,
        texts: Floats,
        word_index: WordIndex | None = None,
    ) -> None:
        self.size = len(profiles)
        self.iris, self.profiles, self.names, self.texts = iris, profiles, names, texts
        self.rows = {iri: row for row, iri in enumerate(iris)}
        word_index = word_index or WordIndex(profiles)
        self.wordings, self.label_words = word_index.wordings, word_index.label_words
        self.defined, self.called = word_index.defined, word_index.called
        with gc_paused():
            self.bags = [
                word_index.bags.get(terms) or Bags(map(terms, profiles, self.wordings)) for terms in TERMS
            ]
            self._index_hierarchy(edges)
            self.link_features = self._link_features()

    def class_at(self, row: int) -> m.Class:
        return m.Class(self.iris[row])

    def likeness(self, rows: Ints, beyond: int | None = None) -> Floats:
        """For each two classes, the mean cosine of labels and of definitions, or of labels where one is undefined.

        What they share with the class `beyond`, such as their parent, does not count.
        """

        def cosines(vectors: Floats) -> Floats:
            own = vectors[rows]
            if beyond is not None:
                own = own - np.outer(own @ vectors[beyond], vectors[beyond])
                own /= np.maximum(np.linalg.norm(own, axis=1, keepdims=True), 0.1)
            return own @ own.T

        by_name = cosines(self.names)
        if self.texts is self.names:
            return by_name
        return np.where(
            np.outer(self.defined[rows], self.defined[rows]), (by_name + cosines(self.texts)) / 2, by_name
        )

    @lazy
    def nearest_siblings(self) -> NearestSiblings:
        return self.nearest_in(self.families)

    def nearest_in(self, parents: Ints) -> NearestSiblings:
        """The nearest siblings within these families. Any other child counts as an only child."""
        children, starts = self.children.values, self.children.bounds
        found = NearestSiblings(children.copy(), np.zeros(len(children), np.float32))
        for parent in parents[self.family_sizes[parents] > 1].tolist():
            places = np.arange(starts[parent], starts[parent + 1])
            blocks = [places]
            if len(places) > _BLOCK:
                labels = [self.wordings[child].label for child in children[places].tolist()]
                order = sorted(range(len(places)), key=labels.__getitem__)
                blocks = np.array_split(places[order], -(-len(places) // _BLOCK))
            for block in blocks:
                alike = self.likeness(children[block])
                np.fill_diagonal(alike, -1)
                found.sibling[block] = children[block][alike.argmax(axis=1)]
                found.likeness[block] = alike.max(axis=1)
        return found

    def _index_hierarchy(self, edges: Sequence[tuple[int, int]]) -> None:
        parents = _links(edges, self.size)
        self.parents, self.children = Ragged.of_matrix(parents), Ragged.of_matrix(parents.T.tocsr())
        self.family_sizes = self.children.sizes
        self.families = np.flatnonzero(self.family_sizes)
        sizes = self.family_sizes[self.families].astype(np.float32)
        self.largest_families = self.families[largest(sizes, _LARGEST_FAMILIES)]
        counts = self.parents.sizes
        self.has_one_parent = counts == 1
        self.share_with_one_parent = float(self.has_one_parent[counts > 0].mean()) if counts.any() else 0.0
        lineage = itself = eye_array(self.size, dtype=np.float32, format="csr")
        for _ in range(MOST_LEVELS):
            known, lineage = lineage.nnz, _binary(itself + parents @ lineage)
            if lineage.nnz == known:
                break
        self.lineage = Ragged.of_matrix(lineage)  # Each class and its ancestors.
        self.branch = Ragged.of_matrix(lineage.T.tocsr())  # Each class and its descendants.
        related = [
            (row, self.rows[filler])
            for row, profile in enumerate(self.profiles)
            for _, filler in profile.relations
            if filler in self.rows
        ]
        self.fillers = Ragged.of_matrix(_links(related, self.size))
        parent_words = _binary(parents @ self.label_words.matrix)
        self.parent_words = Ragged.of_matrix(parent_words)
        # How many classes with one word in their label have a parent with another.
        associations = self.label_words.matrix.T.tocsr() @ parent_words
        self.associations, self.association_counts = Ragged.of_matrix(associations), associations.data

    def _link_features(self) -> Floats:
        """The `LINK_FEATURES` of each entry of `children`: how that child resembles that parent."""
        parents, children = self.children.owners, self.children.values
        table = np.zeros((len(LINK_FEATURES), len(parents)), np.float32)
        cosine, label_ends_in_parent, definition_opens_with_parent, shared_words = table
        for start in range(0, len(parents), _CHUNK):
            part = slice(start, start + _CHUNK)
            cosine[part] = np.vecdot(self.names[parents[part]], self.names[children[part]])
        for at, (parent, child) in enumerate(zip(parents.tolist(), children.tolist(), strict=True)):
            name, below = self.wordings[parent].label, self.wordings[child]
            if name:
                label_ends_in_parent[at] = below.label[-len(name) :] == name
                definition_opens_with_parent[at] = below.definition[: len(name)] == name
                shared_words[at] = sum(word in below.label for word in name) / len(name)
        return table


def _links(pairs: Sequence[tuple[int, int]], size: int) -> Matrix:
    sources, targets = np.array(pairs, np.int32).reshape(-1, 2).T
    return _binary(csr_array((np.ones(len(sources), np.float32), (sources, targets)), (size, size)))


def _binary(matrix: Matrix) -> Matrix:
    matrix.data[:] = 1
    return matrix
