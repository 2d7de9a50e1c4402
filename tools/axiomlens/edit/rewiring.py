"""What becomes of a statement when an entity in it is replaced, or has to go."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import astuple, replace

from axiomlens.edit.statements import mentioned
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts

N = TypeVar("N", bound=m.Node)

_GROUPS = m.Equivalence | m.Disjointness | m.SameIndividual | m.DifferentIndividuals
_DIFFERENCES = m.Disjointness | m.DisjointUnion | m.DifferentIndividuals


def with_iri(node: N, old: str, new: str) -> N:
    """A copy with `new` wherever `old` is an IRI."""

    def visit(part: Any) -> Any:
        if type(part) is m.Literal:
            return replace(part, datatype=visit(part.datatype))
        if isinstance(part, m.Node):
            return type(part)(*map(visit, astuple(part)))
        if isinstance(part, frozenset | tuple):
            return type(part)(map(visit, part))
        return new if part == old else part

    copy: N = visit(node)
    return copy


def says_nothing(axiom: m.Axiom) -> bool:
    """Whether putting one entity for another has left an axiom that relates it only to itself."""
    if isinstance(axiom, m.Inclusion):
        return axiom.sub == axiom.sup
    if isinstance(axiom, m.AnnotationAssertion):
        return axiom.subject == axiom.value
    return isinstance(axiom, _GROUPS) and len(axiom.operands) < 2


def is_member(iri: str, axiom: m.Axiom) -> bool:
    """Whether an axiom lists the entity among those that are equivalent, or disjoint."""
    members = axiom.operands if isinstance(axiom, _GROUPS | m.InverseObjectProperties) else ()
    return any(isinstance(each, m.Entity) and each.iri == iri for each in members)


def tells_apart(axiom: m.Axiom, *iris: str) -> bool:
    """Whether an axiom says that these entities are disjoint, or different."""
    members = axiom.operands if isinstance(axiom, _DIFFERENCES) else ()
    return set(iris) <= {each.iri for each in members if isinstance(each, m.Entity)}


def without(axiom: m.Axiom, iri: str, parents: Sequence[str], generalise: bool) -> list[m.Axiom]:
    """What an axiom says of other entities that still follows once one is gone.

    What was under that entity is under its `parents`. With `generalise` they also take its place in restrictions,
    domains and ranges, wherever that only weakens the axiom.
    """

    def is_free(node: m.Node) -> bool:
        return iri not in mentioned(node)

    def weakened(expression: m.ClassExpression, is_nested: bool = False) -> list[m.ClassExpression]:
        found: list[m.ClassExpression] = []
        for part in conjuncts(expression):
            if is_free(part):
                found.append(part)
            elif isinstance(part, m.Class) and (generalise or not is_nested):
                found += map(m.Class, parents)
            elif generalise and isinstance(part, m.ObjectSomeValuesFrom) and not is_free(part.property):
                found += [with_iri(part, iri, each) for each in parents if is_free(part.filler)]
            elif generalise and isinstance(part, m.ObjectSomeValuesFrom | m.ObjectAllValuesFrom):
                fillers = weakened(part.filler, True) if is_free(part.property) else []
                found += [replace(part, filler=each) for each in fillers]
        return found

    match axiom:
        case m.SubClassOf(sub, sup) if is_free(sub):
            return [m.SubClassOf(sub, each) for each in weakened(sup)]
        case m.ClassAssertion(cls, individual) if is_free(individual):
            return [m.ClassAssertion(each, individual) for each in weakened(cls)]
        case m.ObjectPropertyDomain(prop, domain) | m.DataPropertyDomain(prop, domain) if is_free(prop):
            return [replace(axiom, domain=each) for each in weakened(domain, True)]
        case m.ObjectPropertyRange(prop, range_) if is_free(prop):
            return [replace(axiom, range=each) for each in weakened(range_, True)]
        case m.ObjectPropertyAssertion(_, source, target) | m.DataPropertyAssertion(_, source, target):
            is_of_property = generalise and is_free(source) and is_free(target)
            return [with_iri(axiom, iri, each) for each in parents if is_of_property]
        case m.DisjointUnion(cls, operands):
            members = frozenset(filter(is_free, operands))
            below = [
                each for member in members for each in without(m.SubClassOf(member, cls), iri, parents, False)
            ]
            return [*below, *([m.DisjointClasses(members)] if len(members) > 1 else [])]
    if isinstance(axiom, m.Inclusion):
        return [with_iri(axiom, iri, each) for each in parents if is_free(axiom.sub)]
    if not isinstance(axiom, _GROUPS):
        return []
    free = frozenset(filter(is_free, axiom.operands))
    kept: list[m.Axiom] = [replace(axiom, operands=free)] if len(free) > 1 else []
    if isinstance(axiom, m.EquivalentClasses):
        # A definition that has lost a part only says what is necessary.
        named = [each for each in axiom.operands if isinstance(each, m.Class) and is_free(each)]
        parts = [part for each in axiom.operands if not is_free(each) for part in weakened(each)]
        kept += [m.SubClassOf(cls, part) for cls in named for part in parts if part != cls]
    return kept
