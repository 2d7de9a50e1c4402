"""The words of Manchester syntax, and the model types that they stand for."""

import re

from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OWL, RDF, RDFS, XSD

FRAMES: dict[str, type[m.Entity]] = {
    "Class:": m.Class,
    "ObjectProperty:": m.ObjectProperty,
    "DataProperty:": m.DataProperty,
    "Individual:": m.NamedIndividual,
    "AnnotationProperty:": m.AnnotationProperty,
    "Datatype:": m.Datatype,
}
FRAME_OF = {kind: keyword for keyword, kind in FRAMES.items()}

# For each n-ary axiom: its section when it has two operands, its keyword when it stands alone, and
# the kind of its operands.
NARY: dict[type, tuple[str, str, type[m.Entity]]] = {
    m.EquivalentClasses: ("EquivalentTo:", "EquivalentClasses:", m.Class),
    m.DisjointClasses: ("DisjointWith:", "DisjointClasses:", m.Class),
    m.EquivalentObjectProperties: ("EquivalentTo:", "EquivalentProperties:", m.ObjectProperty),
    m.DisjointObjectProperties: ("DisjointWith:", "DisjointProperties:", m.ObjectProperty),
    m.InverseObjectProperties: ("InverseOf:", "", m.ObjectProperty),
    m.EquivalentDataProperties: ("EquivalentTo:", "EquivalentProperties:", m.DataProperty),
    m.DisjointDataProperties: ("DisjointWith:", "DisjointProperties:", m.DataProperty),
    m.SameIndividual: ("SameAs:", "SameIndividual:", m.NamedIndividual),
    m.DifferentIndividuals: ("DifferentFrom:", "DifferentIndividuals:", m.NamedIndividual),
}

# For each axiom of a subject and one more part: its section, and the kinds of the two (`str` is an IRI).
BINARY: dict[type, tuple[str, type[m.Entity], type]] = {
    m.SubClassOf: ("SubClassOf:", m.Class, m.Class),
    m.SubObjectPropertyOf: ("SubPropertyOf:", m.ObjectProperty, m.ObjectProperty),
    m.ObjectPropertyDomain: ("Domain:", m.ObjectProperty, m.Class),
    m.ObjectPropertyRange: ("Range:", m.ObjectProperty, m.Class),
    m.SubDataPropertyOf: ("SubPropertyOf:", m.DataProperty, m.DataProperty),
    m.DataPropertyDomain: ("Domain:", m.DataProperty, m.Class),
    m.DataPropertyRange: ("Range:", m.DataProperty, m.Datatype),
    m.SubAnnotationPropertyOf: ("SubPropertyOf:", m.AnnotationProperty, m.AnnotationProperty),
    m.AnnotationPropertyDomain: ("Domain:", m.AnnotationProperty, str),
    m.AnnotationPropertyRange: ("Range:", m.AnnotationProperty, str),
    m.DatatypeDefinition: ("EquivalentTo:", m.Datatype, m.Datatype),
}

# Over an object property, and over a data property.
RESTRICTIONS: dict[str, tuple[type, type]] = {
    "some": (m.ObjectSomeValuesFrom, m.DataSomeValuesFrom),
    "only": (m.ObjectAllValuesFrom, m.DataAllValuesFrom),
    "value": (m.ObjectHasValue, m.DataHasValue),
    "min": (m.ObjectMinCardinality, m.DataMinCardinality),
    "max": (m.ObjectMaxCardinality, m.DataMaxCardinality),
    "exactly": (m.ObjectExactCardinality, m.DataExactCardinality),
}
CARDINALITIES = ("min", "max", "exactly")

FACETS = {
    "<=": XSD + "maxInclusive",
    "<": XSD + "maxExclusive",
    ">=": XSD + "minInclusive",
    ">": XSD + "minExclusive",
    "langRange": RDF + "langRange",
    **{
        word: XSD + word
        for word in ("length", "minLength", "maxLength", "pattern", "totalDigits", "fractionDigits")
    },
}

OPERATORS = frozenset({*RESTRICTIONS, "and", "that", "or", "not", "inverse", "Self", "o"})
ALONE = frozenset({alone for _, alone, _ in NARY.values() if alone} | {"Rule:"})
# As Protégé writes them. The last two are extensions that the OWL API reads.
SECTION_ORDER = (
    "Annotations:", "EquivalentTo:", "SubClassOf:", "SubPropertyOf:", "DisjointWith:", "DisjointUnionOf:", "HasKey:",
    "SubPropertyChain:", "Characteristics:", "Domain:", "Range:", "InverseOf:",
    "Types:", "Facts:", "SameAs:", "DifferentFrom:", "SuperClassOf:", "Individuals:",
)  # fmt: skip
SECTIONS = frozenset(SECTION_ORDER)
ONE_ITEM = ("DisjointUnionOf:", "HasKey:", "SubPropertyChain:")  # Each of these sections is one axiom.
HEADINGS = frozenset({*FRAMES, *ALONE, *SECTIONS, "Prefix:", "Ontology:", "Import:"})

_XSD_NAMES = (
    "string integer decimal float double boolean dateTime dateTimeStamp date time duration anyURI int long short "
    "byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger unsignedInt unsignedLong "
    "unsignedShort unsignedByte normalizedString token language hexBinary base64Binary"
)
# What a name without a prefix means when the ontology has nothing of that name.
SHORT_NAMES: dict[str, m.Entity] = {
    "Thing": m.THING,
    "Nothing": m.NOTHING,
    "Literal": m.RDFS_LITERAL,
    **{name: m.Datatype(XSD + name) for name in _XSD_NAMES.split()},
}

BUILT_IN_DATATYPES = frozenset(
    {RDFS + "Literal", OWL + "real", OWL + "rational", m.PLAIN_LITERAL, m.LANG_STRING, RDF + "XMLLiteral"}
)

VARIABLES = "urn:swrl:var#"

_NUMBER = re.compile(r"[+-]?(?:[0-9]+(\.[0-9]*)?|(\.[0-9]+))([eE][+-]?[0-9]+)?([fF])?")


def bare_literal(token: str) -> m.Literal | None:
    """A number or a truth value, which need no quotes.

    >>> bare_literal("1.5f").lexical
    '1.5'
    """
    if token in ("true", "false"):
        return m.Literal(token, XSD + "boolean")
    if not (found := _NUMBER.fullmatch(token)):
        return None
    datatype = (
        "float" if found[4] else "double" if found[3] else "decimal" if found[1] or found[2] else "integer"
    )
    return m.Literal(token.rstrip("fF"), XSD + datatype)
