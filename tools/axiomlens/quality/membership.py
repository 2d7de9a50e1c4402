"""Whether concepts, old or new, belong to a family that exists or is proposed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.families import scores
from axiomlens.quality.member import Member
from axiomlens.quality.placement.class_index import ClassIndex
from axiomlens.quality.placement.context import PlacementQuery
from axiomlens.quality.placement.placer import class_index, new_queries, place, with_family
from axiomlens.quality.placement.profiles import Profile
from axiomlens.runtime.progress import track
from axiomlens.search.vectors import embed

BELONGS = 0.5


class Membership(NamedTuple):
    chance: float
    combined_change: float | None  # How the paper's Eq. 7 moves when the candidate joins.
    better_parent: m.Class | None

    @property
    def belongs(self) -> bool:
        return self.chance >= BELONGS


def verdicts(
    ontology: Ontology,
    parent: Member,
    children: Sequence[Member],
    is_proposed: bool,
    candidates: Sequence[Member],
) -> list[Membership]:
    """A candidate that is in the ontology is judged as if it had been taken out."""
    index = class_index(ontology)
    (head,), asking = _queries(index, [parent]), _queries(index, candidates)
    target = head.row
    if is_proposed or target is None:
        index, target, asking = with_family(index, head, _queries(index, children), asking)
    family = embed([child.label for child in children])
    placements = track(place(index, asking, [[target]] * len(asking)), "placing candidates", len(asking))
    found = []
    for candidate, placement in zip(candidates, placements, strict=True):
        query = placement.context.query
        parents = [] if query.row is None else index.parents.row(query.row).tolist()
        chance = 0.0  # For a class under itself or its own descendant.
        if placement.context.visible[target]:
            chance = placement.chance(target, besides=parents if target in parents else ())
        best = next((each for each, _ in placement.parents() if each < len(index.iris)), target)
        others = family[[at for at, child in enumerate(children) if child != candidate]]
        better = index.class_at(best) if best != target and chance < BELONGS else None
        found.append(Membership(chance, _combined_change(head.name, others, query.name), better))
    return found


def _queries(index: ClassIndex, members: Sequence[Member]) -> list[PlacementQuery]:
    rows = [index.rows.get(each.cls.iri) if each.cls else None for each in members]
    unknown = [Profile(each.label) for each, at in zip(members, rows, strict=True) if at is None]
    fresh = iter(new_queries(unknown))
    return [next(fresh) if at is None else PlacementQuery.of(index, at) for at in rows]


def _combined_change(parent: Vectors, children: Vectors, candidate: Vectors) -> float | None:
    before, after = scores(parent, children), scores(parent, np.vstack([children, candidate]))
    return after.combined - before.combined if before and after else None
