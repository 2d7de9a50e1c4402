"""Hypothesis strategies for every axiom and expression type.

Each kind of entity has names of its own, so that nothing is punned. `documents` declares every entity.
"""

from hypothesis import strategies as st

from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.model.iris import OBO, RDFS, XSD, is_builtin
from axiomlens.owl.model.signature import signature

EX = "http://example.org/test#"
PREFIXES = {"": EX, "obo": OBO}


def _named(kind, *names):
    return st.sampled_from([kind(name if "://" in name else EX + name) for name in names])


def _sets(members, least=2, most=3):
    return st.frozensets(members, min_size=least, max_size=most)


classes = _named(m.Class, "A", "B", "C", "Café", OBO + "ENVO_00000150", "http://other.org/x/D", m.THING.iri)
object_properties = _named(m.ObjectProperty, "r", "s", "has-part", OBO + "BFO_0000050")
data_properties = _named(m.DataProperty, "d", "e", "age")
annotation_properties = _named(m.AnnotationProperty, "note", RDFS + "label", RDFS + "comment")
defined_datatypes = _named(m.Datatype, "Small", "Large")
datatypes = _named(m.Datatype, XSD + "integer", XSD + "string", XSD + "dateTime", EX + "Small")
named_individuals = _named(m.NamedIndividual, "i", "j", "k", "http://other.org/x/1")
anonymous_individuals = st.sampled_from([m.AnonymousIndividual("b1"), m.AnonymousIndividual("b2")])
iris = st.sampled_from([EX + "A", EX + "r", EX + "i", "https://example.org/page?a=1&b=2"])

texts = st.text("ab \n\t\"'\\<>&#@^(),:é海", max_size=8)
integers = st.integers(-5, 200).map(lambda number: m.Literal(str(number), XSD + "integer"))
literals = st.one_of(
    st.builds(m.literal, texts),
    st.builds(m.literal, texts, language=st.sampled_from(["en", "pt-br"])),
    integers,
    st.sampled_from(
        [
            m.Literal("true", XSD + "boolean"),
            m.Literal("1.5", XSD + "decimal"),
            m.Literal("2.5", XSD + "float"),
            m.Literal("2020-01-01T00:00:00Z", XSD + "dateTime"),
        ]
    ),
)

facets = st.builds(
    m.FacetRestriction,
    st.sampled_from([XSD + name for name in ("minInclusive", "maxExclusive", "minLength", "totalDigits")]),
    integers,
)
data_ranges = st.recursive(
    datatypes
    | st.builds(m.DataOneOf, _sets(literals, 1))
    | st.builds(m.DatatypeRestriction, st.just(m.Datatype(XSD + "integer")), _sets(facets, 1)),
    lambda inner: st.one_of(
        st.builds(m.DataIntersectionOf, _sets(inner)),
        st.builds(m.DataUnionOf, _sets(inner)),
        st.builds(m.DataComplementOf, inner),
    ),
    max_leaves=3,
)

property_expressions = object_properties | st.builds(m.ObjectInverseOf, object_properties)
_counts = st.integers(0, 3)
_data_fillers = data_ranges | st.just(m.RDFS_LITERAL)


def _class_expressions(individuals):
    return st.recursive(
        classes
        | st.one_of(
            st.builds(m.ObjectOneOf, _sets(individuals, 1)),
            st.builds(m.ObjectHasValue, property_expressions, individuals),
            st.builds(m.ObjectHasSelf, property_expressions),
            st.builds(m.DataSomeValuesFrom, data_properties, data_ranges),
            st.builds(m.DataAllValuesFrom, data_properties, data_ranges),
            st.builds(m.DataHasValue, data_properties, literals),
            st.builds(m.DataMinCardinality, _counts, data_properties, _data_fillers),
            st.builds(m.DataMaxCardinality, _counts, data_properties, _data_fillers),
            st.builds(m.DataExactCardinality, _counts, data_properties, _data_fillers),
        ).map(lambda expression: expression),  # One branch, so that half of the leaves are classes.
        lambda inner: st.one_of(
            st.builds(m.ObjectIntersectionOf, _sets(inner)),
            st.builds(m.ObjectUnionOf, _sets(inner)),
            st.builds(m.ObjectComplementOf, inner),
            st.builds(m.ObjectSomeValuesFrom, property_expressions, inner),
            st.builds(m.ObjectAllValuesFrom, property_expressions, inner),
            st.builds(m.ObjectMinCardinality, _counts, property_expressions, inner),
            st.builds(m.ObjectMaxCardinality, _counts, property_expressions, inner),
            st.builds(m.ObjectExactCardinality, _counts, property_expressions, inner),
        ),
        max_leaves=4,
    )


class_expressions = _class_expressions(named_individuals)

_variables = st.sampled_from([m.Variable("urn:swrl:var#x"), m.Variable("urn:swrl:var#y")])
_subjects = _variables | named_individuals
_values = _variables | literals
atoms = st.one_of(
    st.builds(m.ClassAtom, class_expressions, _subjects),
    st.builds(m.DataRangeAtom, data_ranges, _values),
    st.builds(m.ObjectPropertyAtom, object_properties, _subjects, _subjects),
    st.builds(m.DataPropertyAtom, data_properties, _subjects, _values),
    st.builds(
        m.BuiltInAtom, st.just("http://www.w3.org/2003/11/swrlb#lessThan"), st.tuples(_values, _values)
    ),
    st.builds(m.SameIndividualAtom, _subjects, _subjects),
    st.builds(m.DifferentIndividualsAtom, _subjects, _subjects),
)


def axioms_by_type(individuals=named_individuals):
    """A strategy for each axiom type. Pass `named_individuals | anonymous_individuals` for blank nodes."""
    expressions, properties = _class_expressions(individuals), property_expressions
    chains = st.builds(m.ObjectPropertyChain, st.lists(properties, min_size=2, max_size=3).map(tuple))
    entities = st.one_of(
        classes,
        object_properties,
        data_properties,
        annotation_properties,
        defined_datatypes,
        named_individuals,
    )
    arguments = {
        m.SubClassOf: (expressions, expressions),
        m.EquivalentClasses: (_sets(expressions),),
        m.DisjointClasses: (_sets(expressions),),
        m.DisjointUnion: (classes, _sets(expressions)),
        m.SubObjectPropertyOf: (properties | chains, properties),
        m.EquivalentObjectProperties: (_sets(properties),),
        m.DisjointObjectProperties: (_sets(properties),),
        m.InverseObjectProperties: (_sets(properties, 1, 2),),
        m.ObjectPropertyDomain: (properties, expressions),
        m.ObjectPropertyRange: (properties, expressions),
        m.FunctionalObjectProperty: (properties,),
        m.InverseFunctionalObjectProperty: (properties,),
        m.ReflexiveObjectProperty: (properties,),
        m.IrreflexiveObjectProperty: (properties,),
        m.SymmetricObjectProperty: (properties,),
        m.AsymmetricObjectProperty: (properties,),
        m.TransitiveObjectProperty: (properties,),
        m.SubDataPropertyOf: (data_properties, data_properties),
        m.EquivalentDataProperties: (_sets(data_properties),),
        m.DisjointDataProperties: (_sets(data_properties),),
        m.DataPropertyDomain: (data_properties, expressions),
        m.DataPropertyRange: (data_properties, data_ranges),
        m.FunctionalDataProperty: (data_properties,),
        m.SameIndividual: (_sets(individuals),),
        m.DifferentIndividuals: (_sets(individuals),),
        m.ClassAssertion: (expressions, individuals),
        m.ObjectPropertyAssertion: (properties, individuals, individuals),
        m.NegativeObjectPropertyAssertion: (properties, individuals, individuals),
        m.DataPropertyAssertion: (data_properties, individuals, literals),
        m.NegativeDataPropertyAssertion: (data_properties, individuals, literals),
        m.DatatypeDefinition: (defined_datatypes, data_ranges),
        m.HasKey: (expressions, _sets(properties, 1, 2), _sets(data_properties, 0, 2)),
        m.DLSafeRule: (_sets(atoms, 1), _sets(atoms, 1, 2)),
        m.Declaration: (entities,),
        m.AnnotationAssertion: (annotation_properties, iris, literals | iris),
        m.SubAnnotationPropertyOf: (annotation_properties, annotation_properties),
        m.AnnotationPropertyDomain: (annotation_properties, iris),
        m.AnnotationPropertyRange: (annotation_properties, iris),
    }
    return {kind: st.builds(kind, *parts) for kind, parts in arguments.items()}


AXIOMS = axioms_by_type()
axioms = st.one_of(*AXIOMS.values())
logical_axioms = st.one_of(*(each for kind, each in AXIOMS.items() if issubclass(kind, m.LogicalAxiom)))

_plain_annotations = st.builds(m.Annotation, annotation_properties, literals | iris, st.just(frozenset()))
annotations = st.builds(m.Annotation, annotation_properties, literals | iris, _sets(_plain_annotations, 0, 1))


def statements_of(axioms):
    return axioms.map(lambda axiom: axiom) | st.builds(m.Annotated, axioms, _sets(annotations, 1, 2))


statements = statements_of(axioms)


def declared(statements):
    """The statements after a declaration of each of their entities that is not built in."""
    entities = {entity for statement in statements for entity in signature(statement)}
    needed = sorted((entity for entity in entities if not is_builtin(entity.iri)), key=repr)
    return list(dict.fromkeys([*map(m.Declaration, needed), *statements]))


def documents(statements=statements, max_size=6):
    def build(listed, notes, version):
        notes_declared = [m.Declaration(m.AnnotationProperty(EX + "note"))]
        return Document(declared(notes_declared + listed), EX[:-1], version, (), notes, dict(PREFIXES))

    versions = st.sampled_from([None, "http://example.org/test/1.0"])
    return st.builds(build, st.lists(statements, max_size=max_size), _sets(annotations, 0, 2), versions)
