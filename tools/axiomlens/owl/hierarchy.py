"""The told class hierarchy: what the axioms state outright, with no reasoner. It may have loops."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.runtime.iterables import reach
from axiomlens.runtime.lazy import gc_paused


def conjuncts(expression: m.ClassExpression) -> list[m.ClassExpression]:
    if type(expression) is m.ObjectIntersectionOf:
        named, others = _names_and_expressions(expression.operands)
        return [*named, *(part for operand in others for part in conjuncts(operand))]
    return [expression]


def told_superclasses(axiom: m.Axiom) -> list[tuple[m.Class, m.ClassExpression]]:
    """Each named class with each conjunct that the axiom puts directly above it."""
    if type(axiom) is m.SubClassOf and type(sub := axiom.sub) is m.Class:
        sup = axiom.sup
        return (
            [(sub, part) for part in conjuncts(sup)] if type(sup) is m.ObjectIntersectionOf else [(sub, sup)]
        )
    if type(axiom) is m.EquivalentClasses:
        named, others = _names_and_expressions(axiom.operands)
        return [(cls, part) for cls in named for member in others for part in conjuncts(member)]
    if type(axiom) is m.DisjointUnion:
        return [(member, axiom.cls) for member in _names_and_expressions(axiom.operands)[0]]
    return []


def inclusion(sub: m.Entity, sup: str) -> m.Axiom:
    """The axiom that puts a class or a property below the one of its kind with the IRI `sup`."""
    match sub:
        case m.ObjectProperty():
            return m.SubObjectPropertyOf(sub, m.ObjectProperty(sup))
        case m.DataProperty():
            return m.SubDataPropertyOf(sub, m.DataProperty(sup))
        case m.AnnotationProperty():
            return m.SubAnnotationPropertyOf(sub, m.AnnotationProperty(sup))
    return m.SubClassOf(m.Class(sub.iri), m.Class(sup))


def _names_and_expressions(
    operands: Iterable[m.ClassExpression],
) -> tuple[list[m.Class], list[m.ClassExpression]]:
    """The class names and the other operands, each in order. Ordering is slow, so a lone member skips it."""
    named, others = [], []
    for operand in operands:
        if type(operand) is m.Class:
            named.append(operand)
        else:
            others.append(operand)
    return ordered(named) if len(named) > 1 else named, ordered(others) if len(others) > 1 else others


class Hierarchy:
    """Stated parents and children. A parent is a named superclass or a definition's genus, and never owl:Thing."""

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

    def edited(
        self, axioms: Iterable[m.Axiom], mentions: Mapping[m.Entity, Sequence[m.Axiom]]
    ) -> "Hierarchy":
        """The hierarchy once `axioms` have come or gone. `mentions` is that of the edited ontology."""
        changed, new = Hierarchy(axioms), Hierarchy(())
        new._parents, new._children = dict(self._parents), dict(self._children)
        for cls in {*changed._parents, *changed._children}:
            around = Hierarchy(mentions.get(cls, ()))
            for edges, local in ((new._parents, around._parents), (new._children, around._children)):
                if cls in local:
                    edges[cls] = local[cls]
                else:
                    edges.pop(cls, None)
        return new

    @property
    def families(self) -> Mapping[m.Class, Sequence[m.Class]]:
        """The children of each class that has any."""
        return self._children

    def parents(self, cls: m.Class) -> Sequence[m.Class]:
        return self._parents.get(cls, ())

    def children(self, cls: m.Class) -> Sequence[m.Class]:
        return self._children.get(cls, ())

    def ancestors(self, *classes: m.Class) -> list[m.Class]:
        """The classes above these, nearest first."""
        return list(reach(classes, self.parents))[len(set(classes)) :]

    def descendants(self, *classes: m.Class) -> list[m.Class]:
        """The classes below these, nearest first."""
        return list(reach(classes, self.children))[len(set(classes)) :]
