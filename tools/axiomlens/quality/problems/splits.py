"""Families that hold a distinct group, which an intermediate class could gather."""

from collections.abc import Iterator
from math import exp

from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.groups import DISTINCT, groups, is_gathered
from axiomlens.quality.placement.placer import atlas_of, class_at
from axiomlens.quality.problem import Problem, quoted
from axiomlens.runtime.progress import track


def splits(ontology: Ontology) -> Iterator[Problem]:
    atlas, own = atlas_of(ontology), own_classes(ontology)
    for parent in track(atlas.families.tolist(), "looking for groups of siblings"):
        for group in groups(atlas, parent, 1):
            members = [class_at(atlas, each) for each in group.members]
            if (
                group.strength > DISTINCT
                and all(each in own for each in members)
                and not is_gathered(atlas, group)
            ):
                evidence = (
                    f"{len(members)} of its {atlas.family_sizes[parent]} children form a group: "
                    f"{quoted(ontology, members, 6)}. {group.evidence}"
                )
                severity = 0.25 + 0.35 * (1 - exp(DISTINCT - group.strength))
                yield Problem("split", severity, class_at(atlas, parent), evidence)
