"""Siblings that are much more like each other than like the rest of their family."""

from typing import NamedTuple

import numpy as np

from axiomlens.quality.placement.class_index import ClassIndex

SMALLEST, LARGEST = 3, 60
DISTINCT = 0.3  # The strength from which a group is worth pointing out.
_MOST_CHILDREN = 2000  # Clustering is quadratic, so a larger family is judged by its first children.


class Group(NamedTuple):
    parent: int
    members: list[int]
    within: float  # The mean likeness of two members.
    across: float  # The mean likeness of a member and another child.
    strength: float

    @property
    def evidence(self) -> str:
        return (
            f"Apart from what they share with the parent, their likeness is {self.within:.2f} to each other "
            f"and {self.across:.2f} to its other children."
        )


def is_gathered(index: ClassIndex, group: Group) -> bool:
    """Whether most members already share another parent, or an ancestor that is not above this parent."""
    above = index.lineage.take(np.array(group.members)).values
    shared, times = np.unique(above[~np.isin(above, index.lineage.row(group.parent))], return_counts=True)
    return bool(len(shared) and 2 * times.max() > len(group.members))


def groups(index: ClassIndex, parent: int, count: int = 3) -> list[Group]:
    """The strongest clusters, by average linkage, that share no member and leave two children out."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    children = index.children.row(parent)[:_MOST_CHILDREN]
    size = len(children)
    if size < SMALLEST + 2:
        return []
    alike = index.likeness(children, beyond=parent).astype(np.float64)
    np.fill_diagonal(alike, 0)
    merges = linkage(squareform(np.maximum(1 - alike, 0), checks=False), "average")
    # Each cluster's members, and the sums of likeness among them and from them to every child.
    clusters = {at: ([at], 0.0, float(total)) for at, total in enumerate(alike.sum(axis=1))}
    found = []
    for at, (left, right, distance, _) in enumerate(merges.tolist(), size):
        one, inner_one, all_one = clusters.pop(int(left))
        two, inner_two, all_two = clusters.pop(int(right))
        members, inner = one + two, inner_one + inner_two + 2 * len(one) * len(two) * (1 - distance)
        clusters[at] = members, inner, all_one + all_two
        if SMALLEST <= (taken := len(members)) <= min(size - 2, LARGEST):
            within = inner / (taken * (taken - 1))
            across = (all_one + all_two - inner) / (taken * (size - taken))
            # Nearly the whole family is no group: the few others are then outliers.
            strength = (within - across) * np.log(min(taken, 2 * (size - taken) + 1))
            found.append(Group(parent, children[members].tolist(), within, across, float(strength)))
    chosen: list[Group] = []
    for group in sorted(found, key=lambda each: -each.strength):
        if len(chosen) < count and all(set(each.members).isdisjoint(group.members) for each in chosen):
            chosen.append(group._replace(members=sorted(group.members)))
    return chosen
