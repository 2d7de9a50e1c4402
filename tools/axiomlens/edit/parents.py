"""The stated parents of a class, a property or an individual, handled alike."""

from functools import partial

from axiomlens.edit.plan import ChangePlan
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts, inclusion, told_superclasses
from axiomlens.runtime.iterables import reach


def parent_kind(entity: m.Entity) -> type[m.Entity]:
    return m.Class if isinstance(entity, m.NamedIndividual) else type(entity)


def link(child: m.Entity, parent: m.Entity) -> m.Axiom:
    """The axiom that puts an entity under a parent of its `parent_kind`."""
    if isinstance(child, m.NamedIndividual):
        return m.ClassAssertion(m.Class(parent.iri), child)
    return inclusion(child, parent.iri)


def parents_in(axiom: m.Axiom, child: m.Entity) -> list[m.Entity]:
    """The named parents that one axiom gives an entity. The genus of a logical definition is one."""
    found: list[m.Node] = []
    match axiom:
        case m.ClassAssertion(cls, individual) if individual == child:
            found += conjuncts(cls)
        case m.SubObjectPropertyOf() | m.SubDataPropertyOf() | m.SubAnnotationPropertyOf():
            found += [axiom.sup] if axiom.sub == child else []
        case m.SubClassOf() | m.EquivalentClasses():
            found += [sup for sub, sup in told_superclasses(axiom) if sub == child]
    return [each for each in found if isinstance(each, m.Entity)]


def parents(plan: ChangePlan, child: m.Entity) -> list[m.Entity]:
    return list(dict.fromkeys(p for each in plan.about(child.iri) for p in parents_in(each.axiom, child)))


def ancestors(plan: ChangePlan, child: m.Entity) -> set[m.Entity]:
    return set(reach(parents(plan, child), partial(parents, plan)))
