"""The told class hierarchy: what the axioms state outright, with no reasoner. It may have loops."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.canonical import ordered
from axiomlens.runtime.lazy import gc_paused


def conjuncts(expression: m.ClassExpression) -> list[m.ClassExpression]:
    if isinstance(expression, m.ObjectIntersectionOf):
        return [part for operand in ordered(expression.operands) for part in conjuncts(operand)]
    return [expression]


def told_superclasses(axiom: m.Axiom) -> Iterator[tuple[m.Class, m.ClassExpression]]:
    """Each named class with each conjunct that the axiom puts directly above it."""
    match axiom:
        case m.SubClassOf(m.Class() as sub, sup):
            yield from ((sub, part) for part in conjuncts(sup))
        case m.EquivalentClasses(operands):
            members = ordered(operands)
            parts = [part for member in members if type(member) is not m.Class for part in conjuncts(member)]
            yield from ((cls, part) for cls in members if type(cls) is m.Class for part in parts)
        case m.DisjointUnion(cls, operands):
            yield from ((member, cls) for member in ordered(operands) if type(member) is m.Class)


class Hierarchy:
    """A parent is a named superclass, or the genus of a logical definition. owl:Thing is left out."""

    def __init__(self, axioms: Iterable[m.Axiom]) -> None:
        parents: dict[m.Class, list[m.Class]] = defaultdict(list)
        children: dict[m.Class, list[m.Class]] = defaultdict(list)
        with gc_paused():
            for axiom in axioms:
                for sub, sup in told_superclasses(axiom):
                    if type(sup) is m.Class and sup not in (m.THING, sub) and sup not in parents[sub]:
                        parents[sub].append(sup)
                        children[sup].append(sub)
        self._parents = dict(parents)
        self._children = dict(children)

    @property
    def families(self) -> Mapping[m.Class, Sequence[m.Class]]:
        """The children of each class that has any."""
        return self._children

    def parents(self, cls: m.Class) -> Sequence[m.Class]:
        return self._parents.get(cls, ())

    def children(self, cls: m.Class) -> Sequence[m.Class]:
        return self._children.get(cls, ())

    def ancestors(self, *classes: m.Class) -> list[m.Class]:
        """Nearest first, without the classes themselves."""
        return _reach(classes, self._parents)

    def descendants(self, *classes: m.Class) -> list[m.Class]:
        """Nearest first, without the classes themselves."""
        return _reach(classes, self._children)


def _reach(start: Sequence[m.Class], edges: Mapping[m.Class, Sequence[m.Class]]) -> list[m.Class]:
    found, seen = list(start), set(start)
    for cls in found:
        for neighbour in edges.get(cls, ()):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found[len(start) :]
