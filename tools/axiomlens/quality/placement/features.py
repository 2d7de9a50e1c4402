"""The evidence that each of some classes is a parent of a concept, as named features."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from axiomlens.quality.placement.class_index import LINK_FEATURES, OPENING
from axiomlens.quality.placement.context import BLEND, MEASURES, NamedClass, PlacementContext
from axiomlens.ranking.features import Feature, Features
from axiomlens.ranking.ragged import Floats, Ints, Ragged

KIN = ("itself", "descendants", "siblings", "ancestors")
# How much more a nearer class counts: its weight is exp(sharpness * similarity). Training adapts to these.
_VOTE_SHARPNESS = 12
_REGION_SHARPNESS = {"wide": 6, "narrow": 20}
_TINY = 1e-6  # Keeps a division defined.
_SMALLEST_SHARE = 1e-3  # Keeps a logarithm finite.


def features(context: PlacementContext, candidates: Ints) -> Features:
    """`candidates` holds distinct rows. Changing a feature needs `axiomlens eval families --train`."""
    view = _CandidateParents(context, candidates)
    groups = (_likeness, _votes, _family, _analogies, _shared_words, _names, _relations, _region)
    return Features.of((feature for group in groups for feature in group(view)), len(candidates))


def kinship(context: PlacementContext, candidates: Ints, asked: Ints) -> NDArray[np.bool_]:
    """For each row in `asked` and each of `KIN`: which candidates are that to it."""
    index, view = context.index, _CandidateParents(context, candidates)
    table = np.zeros((len(asked), len(KIN), len(candidates)), np.bool_)
    itself, descendants, siblings, ancestors = table.swapaxes(0, 1)
    ancestors[:] = view.reached(index.lineage, asked)
    for at, each in enumerate(asked.tolist()):
        itself[at] = candidates == each
        descendants[at] = view.lineage.max(view.lineage.values == each)
        siblings[at] = view.parents.max(_among(view.parents, index.parents.row(each), index.size))
    table[:, 1:] &= ~itself[:, None]
    return table


class _CandidateParents:
    def __init__(self, context: PlacementContext, rows: Ints) -> None:
        self.context, self.index, self.rows = context, context.index, rows
        self.place = np.full(self.index.size, -1, np.int32)
        self.place[rows] = np.arange(len(rows))
        self.parents = self.index.parents.take(rows)
        self.lineage = self.index.lineage.take(rows)
        self.links = context.child_links(rows)
        self.children = Ragged(self.links.bounds, self.index.children.values[self.links.values])

    def branch_sizes(self, rows: Ints) -> Ints:
        sizes: Ints = np.maximum(self.index.branch.sizes_of(rows) - self.context.hidden_below[rows], 1)
        return sizes

    def reached(self, links: Ragged, sources: Ints) -> Floats:
        """A row for each source, with a 1 for each candidate that it links to."""
        found = links.take(sources)
        found = found.where(self.place[found.values] >= 0)
        table = np.zeros((len(sources), len(self.rows)), np.float32)
        table[found.owners, self.place[found.values]] = 1
        return table

    def marked(self, values: Iterable[tuple[int, float]]) -> Floats:
        """The largest value given for each candidate's row."""
        column = np.zeros(len(self.rows), np.float32)
        for each, value in values:
            if (at := self.place[each]) >= 0:
                column[at] = max(column[at], value)
        return column

    def around(self, name: str, mentions: Sequence[NamedClass]) -> Iterator[Feature]:
        """Where a candidate stands to the classes that the first of these mentions names."""
        rows = np.array([each.row for each in mentions if each[1:] == mentions[0][1:]], np.int64)
        yield f"is_{name}", self.marked((each, 1) for each in rows.tolist())
        yield f"child_of_{name}", self.parents.max(_among(self.parents, rows, self.index.size))
        yield f"below_{name}", self.lineage.max(_among(self.lineage, rows, self.index.size))
        yield f"above_{name}", self.reached(self.index.lineage, rows).max(axis=0, initial=0)


def _among(found: Ragged, members: Ints, size: int) -> NDArray[np.bool_]:
    mask = np.zeros(size, np.bool_)
    mask[members] = True
    return mask[found.values]


def _by_measure(name: str, table: Floats) -> Iterator[Feature]:
    return zip((f"{name}.{measure}" for measure in MEASURES), table, strict=True)


def _likeness(view: _CandidateParents) -> Iterator[Feature]:
    """How like the concept the candidate is, and its children and parents, and the nearest class of all."""
    similarities = view.context.similarities
    of_children = similarities.take(view.children.values, axis=1)
    yield from _by_measure("likeness", similarities[:, view.rows])
    yield from _by_measure("nearest_child", view.children.max(of_children, -1))
    yield from _by_measure("mean_child", view.children.mean(of_children))
    yield from _by_measure("nearest_parent", view.parents.max(similarities[:, view.parents.values], -1))
    yield from _by_measure("nearest_class", view.context.nearness[:, 0])


def _votes(view: _CandidateParents) -> Iterator[Feature]:
    """How many of the nearest classes are the candidate's children, or its descendants."""
    neighbours, nearness = view.context.neighbours, view.context.nearness
    weights = np.exp(_VOTE_SHARPNESS * (nearness - nearness[:, :1])) * (nearness > 0)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), _TINY)
    for name, links in (("child_votes", view.index.parents), ("descendant_votes", view.index.lineage)):
        table = view.reached(links, neighbours.ravel()).reshape(*weights.shape, -1)
        yield from _by_measure(name, np.sqrt(np.einsum("mn,mnc->mc", weights, table)))
    yield "nearest_descendant", (table[BLEND] * nearness[BLEND, :, None]).max(axis=0)


def _region(view: _CandidateParents) -> Iterator[Feature]:
    """Whether the concept's wider neighbourhood lies in the candidate's part of the hierarchy."""
    context, index, lineage = view.context, view.index, view.lineage
    breadth = np.log(view.branch_sizes(lineage.values) / index.size + _SMALLEST_SHARE)
    is_itself = lineage.values == view.rows[lineage.owners]
    for name, sharpness in _REGION_SHARPNESS.items():
        in_family = context.neighbourhood(index.parents, sharpness)[view.rows]
        share = context.neighbourhood(index.lineage, sharpness)[lineage.values]
        enrichment = np.log(share + _SMALLEST_SHARE) - breadth
        yield f"share_in_family.{name}", np.log(in_family + _SMALLEST_SHARE)
        yield f"share_in_branch.{name}", lineage.sum(np.log(share + _SMALLEST_SHARE) * is_itself)
        yield f"branch_enrichment.{name}", lineage.sum(enrichment * is_itself)
        yield f"most_ancestor_enrichment.{name}", lineage.max(share * enrichment)
        yield f"mean_ancestor_enrichment.{name}", lineage.mean(enrichment)
        yield f"mean_ancestor_share.{name}", lineage.mean(share)
    parents, each = np.unique(view.parents.values, return_inverse=True)
    siblings = context.children(parents)
    likeness = context.similarities[BLEND].take(siblings.values)
    yield "nearest_sibling", view.parents.max(siblings.max(likeness)[each])
    yield "mean_sibling", view.parents.max(siblings.mean(likeness)[each])
    yield "siblings", view.parents.max(np.log1p(siblings.sizes)[each])


def _family(view: _CandidateParents) -> Iterator[Feature]:
    """The candidate's size and depth, and how its children, above all the nearest ones, resemble it."""
    index, children = view.index, view.children
    yield "is_leaf", children.sizes == 0
    yield "children", np.log1p(children.sizes)
    yield "descendants", np.log(view.branch_sizes(view.rows))
    yield "ancestors", np.log(view.lineage.sizes)
    yield "is_defined", index.defined[view.rows]
    yield "concept_is_defined", bool(view.context.wording.definition)
    weights = np.exp(_VOTE_SHARPNESS * view.context.similarities[BLEND].take(children.values))
    yield "near_children", np.log1p(children.sum(weights))
    for name, values in zip(LINK_FEATURES, index.link_features.take(view.links.values, axis=1), strict=True):
        yield f"children.{name}", children.mean(values)
        yield f"near_children.{name}", children.mean(values, weights)


def _analogies(view: _CandidateParents) -> Iterator[Feature]:
    """Whether the candidate is to the concept as the nearest classes' parents are to them."""
    context, index = view.context, view.index
    nearest = context.neighbours[BLEND]
    nearest = nearest[context.visible[nearest]]
    edges = index.parents.take(nearest)
    below = nearest[edges.owners]
    weights = np.exp(_VOTE_SHARPNESS * context.similarities[BLEND, below])
    weights /= max(weights.sum(), _TINY)
    query = context.query
    for name, vectors, own in (("name", index.names, query.name), ("text", index.texts, query.text)):
        parents, candidates = vectors[edges.values], vectors[view.rows].T
        expected = own + parents - vectors[below]
        cosines = expected @ candidates / np.maximum(np.linalg.norm(expected, axis=1, keepdims=True), _TINY)
        yield f"best_analogy.{name}", cosines.max(axis=0, initial=0)
        yield f"mean_analogy.{name}", weights @ cosines
        yield f"like_neighbours_parents.{name}", weights @ parents @ candidates
    yield "is_generalized_label", view.marked(context.generalized.items())
    yield "is_shortened_label", view.marked(context.shortened.items())


def _shared_words(view: _CandidateParents) -> Iterator[Feature]:
    """How much of the candidate's label the concept's wording has, or implies by how parents are named here."""
    wording, bags = view.context.wording, view.index.label_words
    theirs = bags.terms.take(view.rows)
    idf = bags.idf[theirs.values]
    own = bags.known(wording.label)
    everything = [*wording.label, *wording.definition, *(word for name in wording.synonyms for word in name)]
    in_label, in_opening, anywhere = (
        _among(theirs, bags.known(words), len(bags.idf))
        for words in (wording.label, wording.definition[:OPENING], everything)
    )
    yield "words_in_label", theirs.mean(in_label, idf)
    yield "label_covered", theirs.sum(in_label * idf) / max(bags.idf[own].sum(), _TINY)
    yield "words_in_opening", theirs.mean(in_opening, idf)
    yield "words_anywhere", theirs.mean(anywhere, idf)
    yield "rarest_absent_word", theirs.max(~anywhere * idf) / bags.idf.max()
    yield "words", np.log1p(theirs.sizes)
    yield "concept_words", np.log1p(len(wording.label))
    kept, implied = _word_statistics(view, own)
    explained = np.maximum(anywhere, np.sqrt(implied[theirs.values]))
    keeps = theirs.sum(in_label * kept[theirs.values])
    yield "words_explained", theirs.mean(explained, idf)
    yield "least_explained_word", theirs.max(1 - explained)
    yield "usual_words_kept", keeps / max(kept.sum(), 0.1)
    yield "usual_words_dropped", kept.sum() - keeps


def _word_statistics(view: _CandidateParents, own: Ints) -> tuple[Floats, Floats]:
    """Of classes that share a word with the concept: how often a parent keeps it, and has each other word."""
    index, left_out, size = view.index, view.context.query.row, len(view.index.label_words.idf)
    found = index.associations.take(own)
    counts = index.association_counts[index.associations.positions(own).values]
    totals = index.label_words.classes.sizes_of(own) + 1
    if left_out is not None:
        counts, totals = counts - _among(found, index.parent_words.row(left_out), size), totals - 1
    shares = counts / totals[found.owners]
    kept, implied = np.zeros((2, size))
    np.maximum.at(implied, found.values, shares)
    same = found.values == own[found.owners]
    kept[found.values[same]] = shares[same]
    return kept, implied


def _names(view: _CandidateParents) -> Iterator[Feature]:
    """Where the concept's names and definition name the candidate."""
    context, marked = view.context, view.marked
    length = len(context.wording.label)
    endings = [each for each in context.in_label if each.end == length and each.start]
    yield from view.around("label_ending", endings)
    yield "ends_label", marked((each.row, each.length / length) for each in endings)
    yield "in_label", marked((each.row, each.length / length) for each in context.in_label)
    yield "starts_label", marked((e.row, 1) for e in context.in_label if not e.start and e.end < length)
    yield "in_synonym", marked((each.row, each.length / size) for each, size in context.in_synonyms)
    yield "label_ends_in_a_class", bool(endings)
    openings = [each for each in context.in_definition if each.start < OPENING]
    yield from view.around("genus", openings)
    yield "genus_earliness", 1 / (1 + openings[0].start) if openings else 0
    yield "genus_words", np.log1p(openings[0].length) if openings else 0
    yield "earliness_in_definition", marked((e.row, 1 / (1 + e.start)) for e in context.in_definition)
    yield "words_in_definition", marked((each.row, np.log1p(each.length)) for each in context.in_definition)


def _relations(view: _CandidateParents) -> Iterator[Feature]:
    """Whether the concept has the relations that the candidate gives its children, or broader ones."""
    own, index = view.context.fillers, view.index
    theirs = index.fillers.take(view.rows)
    close = np.concatenate([own, index.parents.take(own).values, index.fillers.take(own).values])
    yield "concept_has_relations", len(own) > 0
    yield "has_relations", theirs.sizes > 0
    yield "is_filler", view.marked((each, 1) for each in own.tolist())
    yield "same_fillers", theirs.mean(_among(theirs, own, index.size))
    yield "close_fillers", theirs.mean(_among(theirs, close, index.size))
    yield "broader_fillers", theirs.mean(_among(theirs, index.lineage.take(close).values, index.size))
