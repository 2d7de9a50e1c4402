"""Families that hold a distinct group, which an intermediate class could gather."""

from collections.abc import Iterator
from math import exp

from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.groups import DISTINCT, groups, is_gathered
from axiomlens.quality.placement.placer import class_index
from axiomlens.quality.problem import Problem, quoted
from axiomlens.runtime.progress import track

_LOWEST, _RANGE = 0.25, 0.35  # Of the severity. Editors seldom want a group, however distinct.


def splits(ontology: Ontology) -> Iterator[Problem]:
    index, own = class_index(ontology), own_classes(ontology)
    for parent in track(index.families.tolist(), "looking for groups of siblings"):
        for group in groups(index, parent, 1):
            members = [index.class_at(each) for each in group.members]
            if (
                group.strength > DISTINCT
                and all(each in own for each in members)
                and not is_gathered(index, group)
            ):
                evidence = (
                    f"{len(members)} of its {index.family_sizes[parent]} children form a group: "
                    f"{quoted(ontology, members, 6)}. {group.evidence}"
                )
                severity = _LOWEST + _RANGE * (1 - exp(DISTINCT - group.strength))
                yield Problem("split", severity, index.class_at(parent), evidence)
