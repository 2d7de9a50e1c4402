"""Classes arranged under their stated parents, so that reasoning about each can start from its parent."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple, TypeVar

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin
from axiomlens.runtime.iterables import reach

E = TypeVar("E", bound=m.Entity)


class ClassForest(NamedTuple):
    roots: list[m.Class]
    children: dict[m.Class, list[m.Class]]

    def top_down(self) -> list[m.Class]:
        return list(reach(self.roots, lambda cls: self.children.get(cls, ())))


def forest(classes: Collection[m.Class], parents: Callable[[m.Class], Iterable[m.Class]]) -> ClassForest:
    """Each of the classes under one of its parents among them, if it has one that closes no loop."""
    members = set(classes)
    parent = {cls: next((each for each in parents(cls) if each in members), None) for cls in classes}
    found = ClassForest([], defaultdict(list))
    started_from: dict[m.Class, m.Class] = {}
    for start in parent:
        cls: m.Class | None = start
        while cls is not None and cls not in started_from:
            started_from[cls] = start
            above = parent[cls]
            if above is None or started_from.get(above) is start:
                found.roots.append(cls)
            else:
                found.children[above].append(cls)
            cls = above
    return found


def nearest_above(
    size: int, sizes: Mapping[m.Class, int], subsumers: Callable[[m.Class], Iterable[object]]
) -> tuple[list[m.Class], list[m.Class]]:
    """The equivalents and the direct parents of a class with `size` subsumers. `sizes` counts each superclass's.

    A class has more subsumers than any that is strictly above it, so the nearest ones come first.
    """
    equivalents, parents, covered = [], [], set[object]()
    for cls in sorted(sizes, key=lambda cls: (-sizes[cls], cls.iri)):
        if sizes[cls] == size:
            equivalents.append(cls)
        elif cls not in covered:
            parents.append(cls)
            covered.update(each for each in sizes.keys() & subsumers(cls) if sizes[each] < sizes[cls])
    return equivalents, parents


def sorted_names(items: Iterable[object], kind: type[E]) -> list[E]:
    """The entities of one kind that are not built in, each once, by IRI."""
    return sorted({e for e in items if type(e) is kind and not is_builtin(e.iri)}, key=lambda e: e.iri)
