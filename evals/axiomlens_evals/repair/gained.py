"""Place the classes that a later release of an ontology gained in the earlier one."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.nearest import nearest_concepts
from axiomlens.suggest.placing import places

CONFIDENT = 0.7


class Placed(NamedTuple):
    """For one gained class."""

    rank: int | None  # Of a true parent among the first five places, from 1.
    score: float  # Of the first place.
    baseline: bool  # Whether the class with the nearest label is a true parent, or has one.


def gained_classes(old: Ontology, new: Ontology) -> dict[m.Class, set[m.Class]]:
    """Those with a name that `old` lacks, each with its nearest ancestors that `old` has."""
    live, found = set(old.live_classes), {}
    for cls in own_classes(new):
        if cls not in old.mentions and not old.vocabulary.find(new.vocabulary.label(cls.iri), m.Class):
            above = [cls]
            for each in above:
                above += [] if each in live else [p for p in new.hierarchy.parents(each) if p not in above]
            found[cls] = live.intersection(above)
    return {cls: parents for cls, parents in found.items() if parents}


def measure(earlier: Path, later: Path, most: int, seed: int) -> dict[str, list[Placed]]:
    old, new = load(earlier), load(later)
    gained = list(gained_classes(old, new).items())
    outcomes: dict[str, list[Placed]] = {"name": [], "name and definition": []}
    for cls, parents in Random(seed).sample(gained, min(most, len(gained))):
        label, definition = new.vocabulary.label(cls.iri), new.vocabulary.definition(cls.iri)
        outcomes["name"].append(_placed(old, label, None, parents))
        if definition:
            outcomes["name and definition"].append(_placed(old, label, definition, parents))
    return outcomes


def _placed(ontology: Ontology, label: str, definition: str | None, parents: set[m.Class]) -> Placed:
    offered = list(places(ontology, label, definition))[:5]
    rank = next((at for at, each in enumerate(offered, 1) if each.parent in parents), None)
    (near,) = nearest_concepts(ontology, [label])
    guesses = [near[0], *ontology.hierarchy.parents(near[0])[:1]] if near else []
    return Placed(rank, offered[0].score or 0 if offered else 0, not parents.isdisjoint(guesses))
