"""Place the classes that a later release of an ontology gained in the earlier one."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.member import Member
from axiomlens_evals.repair.moves import rank


class Placed(NamedTuple):
    gained: int
    placeable: int  # Under a parent that the earlier release has, and by a name that it lacks.
    by_name: list[int | None]  # The rank of a true parent among the first five repairs.
    with_definition: list[int | None]


def measure(earlier: Path, later: Path, most: int, seed: int) -> Placed:
    old, new = load(earlier), load(later)
    live, vocabulary = set(old.live_classes), new.vocabulary
    gained = [cls for cls in own_classes(new) if cls not in old.mentions]
    cases = [
        (vocabulary.label(cls.iri), vocabulary.definition(cls.iri), parents)
        for cls in gained
        if (parents := live.intersection(new.hierarchy.parents(cls)))
        if not old.vocabulary.find(vocabulary.label(cls.iri), m.Class)
    ]
    chosen = Random(seed).sample(cases, min(most, len(cases)))
    return Placed(
        len(gained),
        len(cases),
        [rank(old, Member(label), None, parents) for label, _, parents in chosen],
        [
            rank(old, Member(label), definition, parents)
            for label, definition, parents in chosen
            if definition
        ],
    )
