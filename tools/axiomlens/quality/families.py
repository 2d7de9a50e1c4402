"""The scores of a concept family, which is a parent with its direct children (Zaitoun, Sagi and Hose, 2023).

CSS is the mean cosine between two children and PSS the mean cosine between a child and the parent. PDA is one
minus the standard deviation of the latter. All are taken over the vectors of labels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import Vectors
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.labels import LARGE, is_comparable, label_vectors, labelled, live_children, per_encoder
from axiomlens.runtime.lazy import lazy

# Of a large ontology. This many families give a percentile to within three points, 19 times in 20.
_SAMPLED_FAMILIES, _SAMPLED_CHILDREN = 1000, 30


class Scores(NamedTuple):
    css: float
    pss: float
    pda: float

    @property
    def combined(self) -> float:
        """The paper's Eq. 7."""
        return 0.9 * self.css + 0.1 * self.pda


def scores(parent: Vectors, children: Vectors) -> Scores | None:
    """A family's scores from unit vectors, in linear time. None for fewer than two children."""
    count = len(children)
    if count < 2:
        return None
    total = children.sum(axis=0, dtype=np.float64)
    css = (total @ total - float(np.vdot(children, children))) / (count * (count - 1))
    to_parent = children @ parent
    return Scores(float(css), float(to_parent.mean()), 1 - float(to_parent.std(ddof=1)))


class ChildCosines(NamedTuple):
    child: int  # Its row among the children.
    fit: float  # The mean of the two below.
    to_parent: float
    to_siblings: float | None


def fits(parent: Vectors, children: Vectors) -> list[ChildCosines]:
    """Each child's cosine to the parent and mean cosine to its siblings, the worst fit first."""
    to_parent = (children @ parent).tolist()
    if len(children) < 2:
        return [ChildCosines(0, cosine, cosine, None) for cosine in to_parent]
    to_siblings = (children @ children.sum(axis=0) - np.vecdot(children, children)) / (len(children) - 1)
    pairs = enumerate(zip(to_parent, to_siblings.tolist(), strict=True))
    return sorted(
        (ChildCosines(at, (up + across) / 2, up, across) for at, (up, across) in pairs), key=lambda f: f.fit
    )


def extremes(ranked: Sequence[ChildCosines], count: int) -> list[int]:
    """The children to show of a family too large to show whole: its worst fits beside its best."""
    worst = (count + 1) // 2
    shown = ranked if len(ranked) <= count else [*ranked[:worst], *ranked[len(ranked) - count + worst :]]
    return [each.child for each in shown]


def family_scores(ontology: Ontology, parent: m.Class) -> Scores | None:
    """One family's scores, embedding its labels alone."""
    members = (parent, *live_children(ontology, parent))
    if len(members) < 3:
        return None
    vectors = label_vectors(ontology, members)
    return scores(vectors[0], vectors[1:])


@dataclass(frozen=True)
class Survey:
    """Families of two or more children whose members have names."""

    families: dict[m.Class, Scores]
    sizes: dict[m.Class, int]
    is_sample: bool = False

    @property
    def means(self) -> Scores | None:
        return Scores(*self._table.mean(axis=0).tolist()) if self.families else None

    def percentiles(self, family: Scores) -> Scores:
        """For each measure, the percentage of families that score lower."""
        return Scores(*(100 * (self._table < np.array(family) - 1e-6).mean(axis=0)).tolist())

    def worst(self) -> Sequence[m.Class]:
        """The parents by Eq. 7, drawn toward the mean where few children make it a matter of chance."""
        usual = self.means.combined if self.means else 0

        def expected(parent: m.Class) -> float:
            weight = (self.sizes[parent] - 1) / (self.sizes[parent] + 1)
            return usual + weight * (self.families[parent].combined - usual)

        return sorted(self.families, key=expected)

    @lazy
    def _table(self) -> NDArray[np.float64]:
        return np.array(list(self.families.values()))


@per_encoder()
def survey(ontology: Ontology) -> Survey:
    named = labelled(ontology)
    families, sizes = {}, {}
    for parent in filter(ontology.hierarchy.families.__contains__, named.classes):
        children = [named.rows[child] for child in ontology.hierarchy.children(parent) if child in named.rows]
        if found := len(children) > 1 and scores(named.vectors[named.rows[parent]], named.vectors[children]):
            families[parent], sizes[parent] = found, len(children)
    return Survey(families, sizes)


def peers(ontology: Ontology) -> Survey:
    """The families to compare one with: all of them or, so that few labels need embedding, a random sample."""
    return _sample(ontology) if len(ontology.classes) > LARGE else survey(ontology)


@per_encoder()
def _sample(ontology: Ontology) -> Survey:
    random, parents = Random(0), sorted(ontology.hierarchy.families, key=lambda cls: cls.iri)
    random.shuffle(parents)
    members: dict[m.Class, list[m.Class]] = {}
    for parent in parents:
        if is_comparable(ontology, parent) and len(children := live_children(ontology, parent)) > 1:
            members[parent] = random.sample(children, min(len(children), _SAMPLED_CHILDREN))
        if len(members) == _SAMPLED_FAMILIES:
            break
    classes = list({*members}.union(*members.values()))
    vectors = dict(zip(classes, label_vectors(ontology, classes), strict=True))
    families = {
        parent: found
        for parent, children in members.items()
        if (found := scores(vectors[parent], np.array([vectors[child] for child in children])))
    }
    return Survey(families, {parent: len(children) for parent, children in members.items()}, is_sample=True)
