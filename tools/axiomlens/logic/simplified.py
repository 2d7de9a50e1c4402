"""Plain axioms in place of the forms that reasoners overlook."""

from axiomlens.logic.questions import FRESH
from axiomlens.owl import model as m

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
    """Reasoners drop the repeat in `DisjointClasses(A A)`, and with it the meaning."""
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
