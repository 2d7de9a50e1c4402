"""Basic axioms in place of OWL's abbreviations, and of the forms that reasoners overlook."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from axiomlens.owl import model as m

T = TypeVar("T")

FRESH = "urn:axiomlens:fresh:"  # The start of the names that reasoning makes up.

# The axioms that `spelled_out` turns into inclusions between object properties.
PROPERTY_HIERARCHY = (
    m.SubObjectPropertyOf
    | m.EquivalentObjectProperties
    | m.InverseObjectProperties
    | m.SymmetricObjectProperty
    | m.TransitiveObjectProperty
)
# What the built-in properties mean, for a reasoner that takes them for ordinary ones.
BUILT_IN_PROPERTIES: dict[m.Node, list[m.LogicalAxiom]] = {
    m.TOP_OBJECT_PROPERTY: [
        m.SymmetricObjectProperty(m.TOP_OBJECT_PROPERTY),
        m.TransitiveObjectProperty(m.TOP_OBJECT_PROPERTY),
        m.SubClassOf(m.THING, m.ObjectHasValue(m.TOP_OBJECT_PROPERTY, m.AnonymousIndividual(FRESH + "hub"))),
    ],
    m.BOTTOM_OBJECT_PROPERTY: [m.ObjectPropertyDomain(m.BOTTOM_OBJECT_PROPERTY, m.NOTHING)],
    m.BOTTOM_DATA_PROPERTY: [m.DataPropertyDomain(m.BOTTOM_DATA_PROPERTY, m.NOTHING)],
}


def without_repeats(axiom: m.LogicalAxiom) -> m.LogicalAxiom:
    """An axiom such as `DisjointClasses(A A)` said another way, since reasoners drop the repeat and so its meaning."""
    match axiom:
        case m.DisjointClasses(classes) if len(classes) == 1:
            return m.SubClassOf(next(iter(classes)), m.NOTHING)
        case m.DifferentIndividuals(individuals) if len(individuals) == 1:
            return m.ClassAssertion(m.NOTHING, *individuals)
        case m.DisjointObjectProperties(properties) if len(properties) == 1:
            return m.ObjectPropertyDomain(next(iter(properties)), m.NOTHING)
        case m.DisjointDataProperties(data_properties) if len(data_properties) == 1:
            return m.DataPropertyDomain(next(iter(data_properties)), m.NOTHING)
        case m.DisjointUnion(cls, classes) if len(classes) == 1:
            return m.EquivalentClasses(frozenset([cls, *classes, m.NOTHING]))
    return axiom


def spelled_out(axiom: m.LogicalAxiom) -> list[m.LogicalAxiom]:
    """The basic axioms that an abbreviation stands for, or else the axiom itself."""
    match axiom:
        case m.DisjointUnion(cls, classes):
            return [
                m.EquivalentClasses(frozenset([cls, m.ObjectUnionOf(classes)])),
                m.DisjointClasses(classes),
            ]
        case m.EquivalentObjectProperties(properties):
            return [m.SubObjectPropertyOf(*pair) for pair in ring(properties)]
        case m.EquivalentDataProperties(data_properties):
            return [m.SubDataPropertyOf(*pair) for pair in ring(data_properties)]
        case m.InverseObjectProperties(properties):
            return [m.SubObjectPropertyOf(one, m.inverse(other)) for one, other in ring(properties)]
        case m.SymmetricObjectProperty(prop):
            return [m.SubObjectPropertyOf(prop, m.inverse(prop))]
        case m.TransitiveObjectProperty(prop):
            return [m.SubObjectPropertyOf(m.ObjectPropertyChain((prop, prop)), prop)]
        case m.AsymmetricObjectProperty(prop):
            return [m.DisjointObjectProperties(frozenset([prop, m.inverse(prop)]))]
        case m.InverseFunctionalObjectProperty(prop):
            return [m.FunctionalObjectProperty(m.inverse(prop))]
        case m.ReflexiveObjectProperty(prop):
            return [m.SubClassOf(m.THING, m.ObjectHasSelf(prop))]
        case m.IrreflexiveObjectProperty(prop):
            return [m.SubClassOf(m.ObjectHasSelf(prop), m.NOTHING)]
        case m.ObjectPropertyRange(prop, values):
            return [m.ObjectPropertyDomain(m.inverse(prop), values)]
        case m.HasKey():
            return [_as_rule(axiom)]
    return [axiom]


def ring(members: Iterable[T]) -> Iterable[tuple[T, T]]:
    """Each member with the next, and the last with the first."""
    listed = list(members)
    return pairwise(listed + listed[:1])


def _as_rule(key: m.HasKey) -> m.DLSafeRule:
    pair = m.Variable(FRESH + "one"), m.Variable(FRESH + "other")
    body: list[m.Atom] = [m.ClassAtom(key.cls, each) for each in pair]
    for number, prop in enumerate(key.object_properties):
        body += [m.ObjectPropertyAtom(prop, each, m.Variable(f"{FRESH}object{number}")) for each in pair]
    for number, data in enumerate(key.data_properties):
        body += [m.DataPropertyAtom(data, each, m.Variable(f"{FRESH}value{number}")) for each in pair]
    return m.DLSafeRule(frozenset(body), frozenset([m.SameIndividualAtom(*pair)]))
