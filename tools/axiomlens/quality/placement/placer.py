"""The placement model applied to an ontology."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from axiomlens.language.encoders import DEFAULT_ENCODER, get_encoder
from axiomlens.owl.ontology import Ontology, reads_vocabulary
from axiomlens.quality.labels import labelled, per_encoder
from axiomlens.quality.placement.class_index import ClassIndex, WordIndex, head
from axiomlens.quality.placement.context import PlacementContext, PlacementQuery, contexts
from axiomlens.quality.placement.features import features, kinship
from axiomlens.quality.placement.networks import judge_inputs, networks
from axiomlens.quality.placement.profiles import Profile, profiles
from axiomlens.ranking.features import Feature, Features
from axiomlens.ranking.network import sigmoid, softmax
from axiomlens.ranking.ragged import Floats
from axiomlens.ranking.top import largest
from axiomlens.runtime.progress import report
from axiomlens.search.vectors import embed

# Past this many, embedding the definitions would take tens of minutes, so only their words are compared.
MOST_DEFINITIONS = 60_000
_SURROUNDINGS = 3000  # The nearest classes to a proposed family, among which it is judged.
_SEEDS = 100  # The most members of that family that are used to find them.
_CANDIDATES = 10  # Further places are almost never right.
_CERTAINTY = 1e-4  # Keeps log-odds finite.
_HEAD_NOUN, _SMALL = 8, 10  # The log-odds for a label's head noun, and the classes at which they have halved.
_RAREST_SHARE = 0.05  # However seldom a class is an only parent, its odds fall no further than this.


@per_encoder(reads_vocabulary)
def _word_index(ontology: Ontology) -> WordIndex:
    return WordIndex(_profiles(ontology))


@per_encoder()
def _profiles(ontology: Ontology) -> list[Profile]:
    return profiles(ontology, labelled(ontology).classes)


@per_encoder()
def class_index(ontology: Ontology) -> ClassIndex:
    """The ontology's class index, whose rows are those of `labelled`."""
    classes, rows, names = labelled(ontology)
    known = _profiles(ontology)
    texts = names
    if 0 < sum(bool(each.definition) for each in known) <= MOST_DEFINITIONS:
        texts = embed([each.definition or each.label for each in known], stage="embedding definitions")
    report("indexing the hierarchy")
    parents = ontology.hierarchy.parents
    edges = [(rows[cls], rows[parent]) for cls in classes for parent in parents(cls) if parent in rows]
    return ClassIndex([cls.iri for cls in classes], known, edges, names, texts, _word_index(ontology))


def calibration_notes() -> list[str]:
    if (name := get_encoder().name) == DEFAULT_ENCODER:
        return []
    return [f"Chances of belonging are calibrated for {DEFAULT_ENCODER}, and are rough with {name}."]


def new_queries(concepts: Sequence[Profile]) -> list[PlacementQuery]:
    """Queries for concepts that the ontology lacks."""
    texts = list(dict.fromkeys(text for each in concepts for text in (each.label, each.definition) if text))
    vectors = dict(zip(texts, get_encoder().encode(texts), strict=True))
    return [
        PlacementQuery(each, vectors[each.label], vectors[each.definition or each.label]) for each in concepts
    ]


def with_family(
    index: ClassIndex,
    parent: PlacementQuery,
    children: Sequence[PlacementQuery],
    others: Sequence[PlacementQuery],
) -> tuple[ClassIndex, int, list[PlacementQuery]]:
    """The part of the index around a proposed family, with that family in it.

    Also returns the parent's row there, and `others` as queries of the new index.
    """
    everyone = [parent, *children, *others]
    nearness = np.max([index.names @ each.name for each in everyone[:_SEEDS]], axis=0)
    wanted = [*largest(nearness, _SURROUNDINGS), *(each.row for each in everyone if each.row is not None)]
    old = np.unique(index.lineage.take(np.array(wanted, np.int64)).values).tolist()
    rows = {each: at for at, each in enumerate(old)}
    queries = [PlacementQuery.of(index, each) for each in old]
    family = []
    for each in (parent, *children):
        family.append(len(queries) if each.row is None else rows[each.row])
        queries += [each] if each.row is None else []
    top, *members = family
    edges = [(member, top) for member in members if member != top]
    edges += [
        (rows[each], rows[above])
        for each in old
        for above in index.parents.row(each).tolist()
        if above in rows and rows[above] != top and rows[each] not in members
    ]
    changed = ClassIndex(
        [index.iris[each] for each in old],
        [each.profile for each in queries],
        edges,
        np.stack([each.name for each in queries]),
        np.stack([each.text for each in queries]),
    )
    return changed, top, [each if each.row is None else each._replace(row=rows[each.row]) for each in others]


class ParentRanking:
    """Where one concept belongs. `asked` are classes to score besides those on the shortlist."""

    def __init__(self, context: PlacementContext, asked: Collection[int] = ()) -> None:
        self.context = context
        shortlist = context.shortlist()
        self._rows = np.union1d(shortlist, np.array(list(asked), np.int64))
        self._listed = np.isin(self._rows, shortlist)
        self._table = features(context, self._rows)
        self._scores = networks().ranker.score(self._table)

    def parents(self) -> list[tuple[int, float]]:
        """The likely parents, best first, each with its chance of being the best."""
        allowed = self.context.visible[self._rows]
        if not allowed.any():
            return []
        odds = self._scores + self._as_only_parent() + self._as_head_noun()
        belief = softmax(np.where(allowed, odds, -np.inf))
        order = np.argsort(-belief, kind="stable")
        return [(int(self._rows[at]), float(belief[at])) for at in order if allowed[at]]

    def candidates(self) -> tuple[list[int], Features]:
        """The likeliest parents, with what the calibrator may read of each."""
        likeliest = self.parents()[:_CANDIDATES]
        rows = [row for row, _ in likeliest]
        belief = np.clip([share for _, share in likeliest], _CERTAINTY, 1 - _CERTAINTY)
        # "Vortex theory" only names a vortex, where "ataxia 2" and "spastic ataxia" are ataxias.
        own, labels = self.context.wording.label, [self.context.index.wordings[row].label for row in rows]
        more: list[Feature] = [
            ("belief_odds", np.log(belief / (1 - belief))),
            ("judge_odds", list(map(self.odds, rows))),
            ("is_modifier", [{*each} < {*own} and head(own) not in each for each in labels]),
        ]
        return rows, self._table.joined(np.searchsorted(self._rows, rows), more)

    def places(self) -> list[tuple[int, float]]:
        """The likeliest parents of a new concept, best first, each with its chance of being right."""
        rows, table = self.candidates()
        # The ranker orders them better than the calibrator, so no later place gets a higher chance.
        chances = np.minimum.accumulate(sigmoid(networks().calibrator.score(table)))
        return list(zip(rows, chances.tolist(), strict=True))

    def odds(self, parent: int, besides: Collection[int] = ()) -> float:
        """The log-odds that the concept is a child of `parent`, as it may also be of those `besides`."""
        rivals = self._listed & ~np.isin(self._rows, list(besides))
        kin = kinship(self.context, self._rows, np.array([parent]))
        belief = softmax(np.where(rivals | (self._rows == parent), self._scores, -np.inf))
        return float(networks().judge.score(judge_inputs(self._table, belief, kin))[0])

    def chance(self, parent: int, besides: Collection[int] = ()) -> float:
        return float(sigmoid(np.array(self.odds(parent, besides))))

    def _as_head_noun(self) -> Floats | float:
        """A small ontology says little of how it names parents, so there a "water pump" is taken for a pump."""
        if self.context.query.row is not None or self.context.in_definition:
            return 0
        strength = _HEAD_NOUN * _SMALL / (_SMALL + self.context.index.size)
        odds: Floats = strength * self._table.select(["is_label_ending"])[:, 0]
        return odds

    def _as_only_parent(self) -> Floats | float:
        """A facet such as "mesoderm-derived structure" has many children, but is seldom the only parent of one."""
        index, own = self.context.index, self.context.query.row
        if own is None or not index.has_one_parent[own]:
            return 0
        children = self.context.children(self._rows)
        alone = children.sum(index.has_one_parent[children.values])
        share: Floats = (alone + index.share_with_one_parent) / (children.sizes + 1)
        return np.log(np.maximum(share, _RAREST_SHARE))


def place(
    index: ClassIndex, queries: Sequence[PlacementQuery], asked: Sequence[Collection[int]]
) -> Iterator[ParentRanking]:
    return map(ParentRanking, contexts(index, queries), asked)
