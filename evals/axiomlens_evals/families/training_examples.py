"""What the placement model learns from: classes taken out of an index, with right and wrong parents."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.quality.placement.class_index import ClassIndex
from axiomlens.quality.placement.context import PlacementContext, PlacementQuery, contexts
from axiomlens.quality.placement.features import features, kinship
from axiomlens.quality.placement.profiles import Profile
from axiomlens.ranking.features import Features
from axiomlens.ranking.ragged import Floats, Ints

_STRANGERS = 8
_LARGEST_BRANCH = 20
# How often a concept comes as a bare name, with its definition, and with synonyms and relations too.
_FORMS = (0.5, 0.2, 0.3)


class PlacementExample(NamedTuple):
    table: Features  # Of each candidate, at half precision to save memory.
    is_parent: NDArray[np.bool_]
    listed: NDArray[np.bool_]  # On the shortlist, which is all that the model sees in use.
    stands_for: Floats  # How many classes each candidate represents in the softmax.
    kin: NDArray[np.bool_]  # Of the classes asked about: a parent, a random family, and maybe a cousins' one.
    family_size: int


def examples(index: ClassIndex, count: int, random: np.random.Generator) -> Iterator[PlacementExample]:
    """From classes low in the hierarchy: taking out a high one would take much of the index with it."""
    is_low = (index.parents.sizes > 0) & (index.branch.sizes <= _LARGEST_BRANCH)
    rows = random.permutation(np.flatnonzero(is_low))[:count].tolist()
    for context in contexts(index, [_query(index, each, random) for each in rows]):
        if example := _example(context, random):
            yield example


def _query(index: ClassIndex, concept: int, random: np.random.Generator) -> PlacementQuery:
    whole = PlacementQuery.of(index, concept)
    label, definition, *_ = whole.profile
    bare = whole._replace(profile=Profile(label), text=whole.name)
    return (bare, whole._replace(profile=Profile(label, definition)), whole)[random.choice(3, p=_FORMS)]


def _example(context: PlacementContext, random: np.random.Generator) -> PlacementExample | None:
    index, concept = context.index, context.query.row
    assert concept is not None
    parents = index.parents.row(concept)
    wrong = context.visible.copy()
    wrong[index.lineage.row(concept)] = False
    parent = int(random.choice(parents))
    families = index.families[wrong[index.families]]
    if not context.visible[parents].all() or not len(families):
        return None
    uncles = index.children.take(index.parents.row(parent)).values
    uncles = uncles[wrong[uncles]]
    asked = [parent, _wrong_parent(index, np.flatnonzero(wrong), random)]
    asked += [_wrong_parent(index, uncles, random)] if len(uncles) else []

    shortlist = context.shortlist()
    strangers = np.setdiff1d(random.choice(families, _STRANGERS), [*shortlist, *asked])
    candidates = np.unique([*shortlist, *parents, *asked, *strangers])
    is_parent, listed = np.isin(candidates, parents), np.isin(candidates, shortlist)
    stands_for = (is_parent | listed) + np.isin(candidates, strangers) * max(1, len(families) / _STRANGERS)
    names, values = features(context, candidates)
    table = Features(names, values.astype(np.float16))
    kin = kinship(context, candidates, np.array(asked))
    return PlacementExample(table, is_parent, listed, stands_for, kin, int(index.family_sizes[parent]))


def _wrong_parent(index: ClassIndex, options: Ints, random: np.random.Generator) -> int:
    """Any class, any family, or a family by its size, so that size alone does not give a wrong parent away."""
    sizes = index.family_sizes[options]
    weights = (np.ones(len(sizes)), sizes > 0, sizes)[random.choice(3, p=(0.1, 0.55, 0.35))] + 1e-9
    return int(random.choice(options, p=weights / weights.sum()))
