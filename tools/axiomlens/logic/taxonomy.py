"""Classes arranged under their stated parents, so that reasoning about each can start from its parent."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from axiomlens.owl import model as m


class Forest(NamedTuple):
    roots: list[m.Class]
    children: dict[m.Class, list[m.Class]]

    def top_down(self) -> list[m.Class]:
        found = list(self.roots)
        for cls in found:
            found += self.children.get(cls, ())
        return found


def forest(classes: Collection[m.Class], parents: Callable[[m.Class], Iterable[m.Class]]) -> Forest:
    """Each of the classes under one of its parents among them, if it has one that closes no loop."""
    members = set(classes)
    parent = {cls: next((each for each in parents(cls) if each in members), None) for cls in classes}
    found = Forest([], defaultdict(list))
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


def lemmas(axioms, reasoner, deadline):  # type: ignore[no-untyped-def]
    from types import SimpleNamespace

    from axiomlens.logic.lemmas import lemmas
    from axiomlens.owl.model.signature import signature

    found = lemmas(axioms, {e for a in axioms for e in signature(a) if type(e) is m.Class}, deadline).above
    return SimpleNamespace(
        contradictions=[], subsumptions=[m.SubClassOf(c, s) for c in found for s in found[c]]
    )


def with_lemmas(rules, proved):  # type: ignore[no-untyped-def]
    for lemma in proved:
        rules.heads[lemma.sub].append(lemma.sup)
