"""The W3C's mapping between OWL 2 and RDF, as tables that both the reader and the writer follow."""

from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.terms import SWRL
from axiomlens.owl.model.iris import OWL, RDFS


def _in(namespace: str, shapes: dict[type, str]) -> dict[type, list[str]]:
    return {kind: [namespace + name for name in names.split()] for kind, names in shapes.items()}


# A shape is the type of a node, then a predicate for each of its fields.
ATOM_SHAPES = _in(SWRL, {
    m.ClassAtom: "ClassAtom classPredicate argument1",
    m.DataRangeAtom: "DataRangeAtom dataRange argument1",
    m.ObjectPropertyAtom: "IndividualPropertyAtom propertyPredicate argument1 argument2",
    m.DataPropertyAtom: "DatavaluedPropertyAtom propertyPredicate argument1 argument2",
    m.BuiltInAtom: "BuiltinAtom builtin arguments",
    m.SameIndividualAtom: "SameIndividualAtom argument1 argument2",
    m.DifferentIndividualsAtom: "DifferentIndividualsAtom argument1 argument2",
})  # fmt: skip
_NEGATIVE = "NegativePropertyAssertion assertionProperty sourceIndividual "
SHAPES = ATOM_SHAPES | _in(SWRL, {m.DLSafeRule: "Imp body head"}) | _in(OWL, {
    m.ObjectIntersectionOf: "Class intersectionOf",
    m.ObjectUnionOf: "Class unionOf",
    m.ObjectComplementOf: "Class complementOf",
    m.ObjectOneOf: "Class oneOf",
    **dict.fromkeys([m.ObjectSomeValuesFrom, m.DataSomeValuesFrom], "Restriction onProperty someValuesFrom"),
    **dict.fromkeys([m.ObjectAllValuesFrom, m.DataAllValuesFrom], "Restriction onProperty allValuesFrom"),
    **dict.fromkeys([m.ObjectHasValue, m.DataHasValue], "Restriction onProperty hasValue"),
    m.NegativeObjectPropertyAssertion: _NEGATIVE + "targetIndividual",
    m.NegativeDataPropertyAssertion: _NEGATIVE + "targetValue",
}) | {
    m.DataIntersectionOf: [RDFS + "Datatype", OWL + "intersectionOf"],
    m.DataUnionOf: [RDFS + "Datatype", OWL + "unionOf"],
    m.DataComplementOf: [RDFS + "Datatype", OWL + "datatypeComplementOf"],
    m.DataOneOf: [RDFS + "Datatype", OWL + "oneOf"],
    m.DatatypeRestriction: [RDFS + "Datatype", OWL + "onDatatype", OWL + "withRestrictions"],
}  # fmt: skip

# The axioms that each predicate states between two terms. Those of properties: object, data, annotation.
TRIPLE_AXIOMS: dict[str, list[type]] = {
    RDFS + "subClassOf": [m.SubClassOf],
    OWL + "equivalentClass": [m.EquivalentClasses, m.DatatypeDefinition],
    OWL + "disjointWith": [m.DisjointClasses],
    RDFS + "subPropertyOf": [m.SubObjectPropertyOf, m.SubDataPropertyOf, m.SubAnnotationPropertyOf],
    OWL + "equivalentProperty": [m.EquivalentObjectProperties, m.EquivalentDataProperties],
    OWL + "propertyDisjointWith": [m.DisjointObjectProperties, m.DisjointDataProperties],
    OWL + "inverseOf": [m.InverseObjectProperties],
    RDFS + "domain": [m.ObjectPropertyDomain, m.DataPropertyDomain, m.AnnotationPropertyDomain],
    RDFS + "range": [m.ObjectPropertyRange, m.DataPropertyRange, m.AnnotationPropertyRange],
    OWL + "sameAs": [m.SameIndividual],
    OWL + "differentFrom": [m.DifferentIndividuals],
}
