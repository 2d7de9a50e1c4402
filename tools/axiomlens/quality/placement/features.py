"""The evidence that each of some classes is a parent of a concept, as one row of numbers for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.quality.placement.class_index import OPENING
from axiomlens.quality.placement.context import Context, Mention
from axiomlens.quality.placement.sparse import Entries, Floats, Ints, Links, entries, row

Columns = Iterator[NDArray[Any] | float]

_VOTE_SHARPNESS = 12


def features(context: Context, candidates: Ints) -> Floats:
    """`candidates` holds distinct rows. Changing what this returns needs `axiomlens eval families --train`."""
    view = _Candidates(context, candidates)
    groups = (_likeness, _votes, _family, _analogies, _shared_words, _names, _relations, _region)
    columns = [column for group in groups for column in group(view)]
    table = np.empty((len(columns), len(candidates)), np.float32)
    for at, column in enumerate(columns):
        table[at] = column
    return table.T


def kinship(context: Context, candidates: Ints, asked: Ints) -> NDArray[np.bool_]:
    """For each row in `asked`: which candidates are it, its descendants, its siblings, and its ancestors."""
    index, view = context.index, _Candidates(context, candidates)
    table = np.zeros((len(asked), 4, len(candidates)), np.bool_)
    table[:, 3] = view.reached(index.lineage, asked)
    for at, each in enumerate(asked.tolist()):
        table[at, 0] = candidates == each
        table[at, 1] = view.lineage.max(view.lineage.column == each)
        table[at, 2] = view.parents.max(_among(view.parents, row(index.parents, each), index.size))
    table[:, 1:] &= ~table[:, :1]
    return table


class _Candidates:
    def __init__(self, context: Context, rows: Ints) -> None:
        self.context, self.index, self.rows = context, context.index, rows
        self.place = np.full(self.index.size, -1, np.int32)
        self.place[rows] = np.arange(len(rows))
        self.parents = entries(self.index.parents, rows)
        self.lineage = entries(self.index.lineage, rows)

    @cached_property
    def children(self) -> Entries:
        return self.context.children(self.rows)

    def branch_sizes(self, rows: Ints) -> Ints:
        starts, hidden = self.index.branch.indptr, self.context.hidden_below
        sizes: Ints = np.maximum(starts[rows + 1] - starts[rows] - hidden[rows], 1)
        return sizes

    def reached(self, matrix: Links, sources: Ints) -> Floats:
        """A row for each source, with a 1 for each candidate that `matrix` links it to."""
        found = entries(matrix, sources)
        found = found.where(self.place[found.column] >= 0)
        table = np.zeros((len(sources), len(self.rows)), np.float32)
        table[found.owner, self.place[found.column]] = 1
        return table

    def marked(self, values: Iterable[tuple[int, float]] | Mapping[int, float]) -> Floats:
        """The largest value given for each candidate's row."""
        column = np.zeros(len(self.rows), np.float32)
        for each, value in values.items() if isinstance(values, Mapping) else values:
            if (at := self.place[each]) >= 0:
                column[at] = max(column[at], value)
        return column

    def around(self, rows: Sequence[int]) -> Columns:
        """Whether a candidate is one of `rows`, is just below one, anywhere below one, or above one."""
        sources = np.array(rows, np.int64)
        yield self.marked((each, 1) for each in rows)
        yield self.parents.max(_among(self.parents, sources, self.index.size))
        yield self.lineage.max(_among(self.lineage, sources, self.index.size))
        yield self.reached(self.index.lineage, sources).max(axis=0, initial=0)


def _among(found: Entries, members: Ints, size: int) -> NDArray[np.bool_]:
    mask = np.zeros(size, np.bool_)
    mask[members] = True
    return mask[found.column]


def _likeness(view: _Candidates) -> Columns:
    """By each measure: to the candidate, its children, its parents, and the nearest class of all."""
    context = view.context
    of_children = context.similarities.take(view.children.column, axis=1)
    yield from context.similarities[:, view.rows]
    yield from view.children.max(of_children)
    yield from view.children.mean(of_children)
    yield from view.parents.max(context.similarities[:, view.parents.column])
    yield from np.take_along_axis(context.similarities, context.neighbours[:, :1], 1)[:, 0]


def _votes(view: _Candidates) -> Columns:
    """By each measure: how many of the nearest classes are the candidate's children, or its descendants."""
    context, index = view.context, view.index
    nearness = np.take_along_axis(context.similarities, context.neighbours, 1)
    weights = np.exp(_VOTE_SHARPNESS * (nearness - nearness[:, :1])) * (nearness > 0)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-6)
    for matrix in (index.parents, index.lineage):
        table = view.reached(matrix, context.neighbours.ravel()).reshape(*weights.shape, -1)
        yield from np.sqrt(np.einsum("mn,mnc->mc", weights, table))
    yield (table[-1] * nearness[-1, :, None]).max(axis=0)


def _region(view: _Candidates) -> Columns:
    """Whether the concept's wider neighbourhood lies in the candidate's part of the hierarchy."""
    context, index, lineage = view.context, view.index, view.lineage
    breadth = np.log(view.branch_sizes(lineage.column) / index.size)
    is_itself = lineage.column == view.rows[lineage.owner]
    for sharpness in (6, 20):
        yield np.log(context.pull(index.parents, sharpness)[view.rows] + 1e-3)
        share = context.pull(index.lineage, sharpness)[lineage.column]
        enrichment = np.log(share + 1e-3) - np.logaddexp(breadth, np.log(1e-3))
        yield lineage.sum(np.log(share + 1e-3) * is_itself)
        yield lineage.sum(enrichment * is_itself)
        yield lineage.max(share * enrichment)
        yield lineage.mean(enrichment)
        yield lineage.mean(share)
    parents, each = np.unique(view.parents.column, return_inverse=True)
    siblings = context.children(parents)
    likeness = context.similarities[-1].take(siblings.column)
    yield view.parents.max(siblings.max(likeness)[each])
    yield view.parents.max(siblings.mean(likeness)[each])
    yield view.parents.max(np.log1p(siblings.sizes)[each])


def _family(view: _Candidates) -> Columns:
    """The candidate's size and depth, and how its children, above all the nearest ones, resemble it."""
    index, children = view.index, view.children
    sizes = children.sizes
    yield sizes == 0
    yield np.log1p(sizes)
    yield np.log(view.branch_sizes(view.rows))
    yield np.log(view.lineage.sizes)
    yield index.defined[view.rows]
    yield bool(view.context.wording.definition)
    likeness = view.context.similarities[-1].take(children.column)
    weights = np.exp(_VOTE_SHARPNESS * likeness)
    yield np.log1p(children.sum(weights))
    links = index.link_features.take(children.position, axis=1)
    for plain, weighted in zip(children.mean(links), children.mean(links, weights), strict=True):
        yield from (plain, weighted)


def _analogies(view: _Candidates) -> Columns:
    """Whether the candidate is to the concept as the nearest classes' parents are to them."""
    context, index = view.context, view.index
    nearest = context.neighbours[-1]
    nearest = nearest[context.visible[nearest]]
    edges = entries(index.parents, nearest)
    nearness = context.similarities[-1, nearest[edges.owner]]
    weights = np.exp(_VOTE_SHARPNESS * nearness)
    weights /= max(weights.sum(), 1e-6)
    for vectors, own in ((index.names, context.query.name), (index.texts, context.query.text)):
        parents, candidates = vectors[edges.column], vectors[view.rows].T
        expected = own + parents - vectors[nearest[edges.owner]]
        cosines = expected @ candidates / np.maximum(np.linalg.norm(expected, axis=1, keepdims=True), 1e-6)
        yield cosines.max(axis=0, initial=0)
        yield weights @ cosines
        yield weights @ parents @ candidates
    yield view.marked(context.generalized)
    yield view.marked(context.shortened)


def _shared_words(view: _Candidates) -> Columns:
    """How much of the candidate's label the concept's wording holds, or implies by how this ontology names parents."""
    wording, bags = view.context.wording, view.index.label_words
    theirs = entries(bags.terms, view.rows)
    idf = bags.idf[theirs.column]
    own = bags.known(wording.label)
    in_label = _among(theirs, own, len(bags.idf))
    everything = [*wording.label, *wording.definition, *(word for name in wording.synonyms for word in name)]
    anywhere = _among(theirs, bags.known(everything), len(bags.idf))
    yield theirs.mean(in_label, idf)
    yield theirs.sum(in_label * idf) / max(bags.idf[own].sum(), 1e-6)
    yield theirs.mean(_among(theirs, bags.known(wording.definition[:OPENING]), len(bags.idf)), idf)
    yield theirs.mean(anywhere, idf)
    yield theirs.max(~anywhere * idf) / bags.idf.max()
    yield np.log1p(theirs.sizes)
    yield np.log1p(len(wording.label))
    kept, implied = _word_statistics(view, own)
    explained = np.maximum(anywhere, np.sqrt(implied[theirs.column]))
    yield theirs.mean(explained, idf)
    yield theirs.max(1 - explained)
    yield theirs.sum(in_label * kept[theirs.column]) / max(kept.sum(), 0.1)
    yield kept.sum() - theirs.sum(in_label * kept[theirs.column])


def _word_statistics(view: _Candidates, own: Ints) -> tuple[Floats, Floats]:
    """Of classes that share a word with the concept: how often a parent keeps it, and has each other word."""
    index, left_out = view.index, view.context.query.row
    found = entries(index.associations, own)
    counts = index.associations.data[found.position]
    holders = index.label_words.holders.indptr
    totals = holders[own + 1] - holders[own] + 1
    if left_out is not None:
        counts = counts - _among(found, row(index.parent_words, left_out), len(index.label_words.idf))
        totals = totals - 1
    shares = counts / totals[found.owner]
    kept, implied = np.zeros((2, len(index.label_words.idf)))
    np.maximum.at(implied, found.column, shares)
    same = found.column == own[found.owner]
    kept[found.column[same]] = shares[same]
    return kept, implied


def _names(view: _Candidates) -> Columns:
    """Where the concept's names and definition name the candidate."""
    context = view.context
    length = len(context.wording.label)
    endings = [each for each in context.in_label if each.end == length and each.start]
    yield from view.around(_first(endings))
    yield view.marked((each.row, (each.end - each.start) / length) for each in endings)
    yield view.marked((each.row, (each.end - each.start) / length) for each in context.in_label)
    yield view.marked((each.row, 1) for each in context.in_label if not each.start and each.end < length)
    yield view.marked((each.row, (each.end - each.start) / size) for each, size in context.in_synonyms)
    yield bool(endings)
    openings = [each for each in context.in_definition if each.start < OPENING]
    yield from view.around(_first(openings))
    yield 1 / (1 + openings[0].start) if openings else 0
    yield np.log1p(openings[0].end - openings[0].start) if openings else 0
    yield view.marked((each.row, 1 / (1 + each.start)) for each in context.in_definition)
    yield view.marked((each.row, np.log1p(each.end - each.start)) for each in context.in_definition)


def _first(mentions: Sequence[Mention]) -> list[int]:
    return [each.row for each in mentions if each[1:] == mentions[0][1:]]


def _relations(view: _Candidates) -> Columns:
    """Whether the concept has the relations that the candidate gives its children, or broader ones."""
    context, index = view.context, view.index
    theirs = entries(index.fillers, view.rows)
    next_to = [entries(matrix, context.fillers).column for matrix in (index.parents, index.fillers)]
    close = np.concatenate([context.fillers, *next_to])
    yield len(context.fillers) > 0
    yield theirs.sizes > 0
    yield view.marked((each, 1) for each in context.fillers.tolist())
    yield theirs.mean(_among(theirs, context.fillers, index.size))
    yield theirs.mean(_among(theirs, close, index.size))
    yield theirs.mean(_among(theirs, entries(index.lineage, close).column, index.size))
