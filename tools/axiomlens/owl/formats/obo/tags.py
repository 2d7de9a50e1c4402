"""OBO's tags, and the OWL vocabulary that they stand for."""

from collections.abc import Callable

from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import OBO, OBO_IN_OWL

STANZAS = TERM, TYPEDEF, INSTANCE = "Term", "Typedef", "Instance"
# Those that have stanzas.
ENTITY_KINDS = (m.Class, m.ObjectProperty, m.AnnotationProperty, m.NamedIndividual)

LABEL = m.AnnotationProperty(well_known.LABEL)
DEPRECATED = m.AnnotationProperty(well_known.DEPRECATED)
REPLACED_BY = m.AnnotationProperty(well_known.REPLACED_BY)
OBSOLESCENCE_REASON = m.AnnotationProperty(well_known.OBSOLESCENCE_REASON)
REVERSIBLE_CHAIN = m.Annotation(
    m.AnnotationProperty(OBO_IN_OWL + "is_reversiblePropertyChain"), m.Literal("true")
)

# Tag: the IRI of its annotation property, and that property's label. Any other tag is oboInOwl:<tag>.
PROPERTIES = {
    "name": (LABEL.iri, ""),
    "comment": (well_known.COMMENT, ""),
    "is_obsolete": (DEPRECATED.iri, ""),
    "def": (well_known.OBO_DEFINITION, "definition"),
    "expand_expression_to": (OBO + "IAO_0000424", "expand expression to"),
    "expand_assertion_to": (OBO + "IAO_0000425", "expand assertion to"),
    "is_anti_symmetric": (OBO + "IAO_0000427", "antisymmetric property"),
    "replaced_by": (REPLACED_BY.iri, "term replaced by"),
    "shorthand": (well_known.SHORTHAND, "shorthand"),
    "consider": (OBO_IN_OWL + "consider", "consider"),
    "format-version": (OBO_IN_OWL + "hasOBOFormatVersion", "has_obo_format_version"),
    "namespace": (well_known.OBO_NAMESPACE, "has_obo_namespace"),
    "xref": (well_known.XREF, "database_cross_reference"),
    "alt_id": (well_known.ALTERNATIVE_ID, "has_alternative_id"),
    "subset": (well_known.IN_SUBSET, "in_subset"),
    "scope": (OBO_IN_OWL + "hasScope", "has_scope"),
    "BROAD": (well_known.BROAD_SYNONYM, "has_broad_synonym"),
    "NARROW": (well_known.NARROW_SYNONYM, "has_narrow_synonym"),
    "EXACT": (well_known.EXACT_SYNONYM, "has_exact_synonym"),
    "RELATED": (well_known.RELATED_SYNONYM, "has_related_synonym"),
    "has_synonym_type": (well_known.HAS_SYNONYM_TYPE, "has_synonym_type"),
    "subsetdef": (well_known.SUBSET_PROPERTY, "subset_property"),
    "synonymtypedef": (well_known.SYNONYM_TYPE_PROPERTY, "synonym_type_property"),
    "namespace-id-rule": (OBO_IN_OWL + "NamespaceIdRule", "namespace-id-rule"),
}
VOCABULARY_LABELS = {
    m.AnnotationAssertion(LABEL, iri, m.Literal(label)) for iri, label in PROPERTIES.values() if label
}

RELATION_SPACES = ("RO", "BFO")  # A shorthand stands for its cross-reference in one of these, if it has one.
SCOPES = ("EXACT", "NARROW", "BROAD", "RELATED")

CHARACTERISTICS: dict[str, Callable[[m.ObjectProperty], m.Axiom]] = {
    "is_reflexive": m.ReflexiveObjectProperty,
    "is_symmetric": m.SymmetricObjectProperty,
    "is_asymmetric": m.AsymmetricObjectProperty,
    "is_transitive": m.TransitiveObjectProperty,
    "is_functional": m.FunctionalObjectProperty,
    "is_inverse_functional": m.InverseFunctionalObjectProperty,
}

# Tags by the shape of their value. The value of any other tag is the rest of its line.
BOOLEAN = {
    *CHARACTERISTICS, "is_obsolete", "is_anonymous", "builtin", "is_anti_symmetric", "is_cyclic",
    "is_metadata_tag", "is_class_level",
}  # fmt: skip
IDS = {
    "id", "is_a", "relationship", "intersection_of", "union_of", "equivalent_to", "disjoint_from", "alt_id",
    "subset", "instance_of", "domain", "range", "inverse_of", "transitive_over", "holds_over_chain",
    "equivalent_to_chain", "disjoint_over", *BOOLEAN,
}  # fmt: skip
QUOTED = {"def", "synonym", "expand_expression_to", "expand_assertion_to"}
NAMED_VALUE = {"property_value", "subsetdef", "synonymtypedef", "idspace"}

# All the lines of one of these in a term make one axiom.
DEFINING: dict[str, type[m.ObjectIntersectionOf | m.ObjectUnionOf]] = {
    "intersection_of": m.ObjectIntersectionOf,
    "union_of": m.ObjectUnionOf,
}

# Qualifiers that shape an axiom. The others annotate it.
LOGICAL_QUALIFIERS = {
    "gci_relation", "gci_filler", "cardinality", "minCardinality", "maxCardinality", "all_some", "all_only",
}  # fmt: skip

# The order in which the OWL API writes the lines of each kind of stanza, and of the header.
_OPENING = "id is_anonymous name namespace alt_id def comment subset synonym xref".split()
_CLASS_AXIOMS = ("is_a", "intersection_of", "union_of", "equivalent_to", "disjoint_from")
_CLOSING = ("is_obsolete", "replaced_by", "consider", "created_by", "creation_date")
ORDER = {
    TERM: (*_OPENING, "builtin", *_CLASS_AXIOMS, "relationship", "property_value", *_CLOSING),
    INSTANCE: (*_OPENING, "instance_of", "property_value", "relationship", *_CLOSING),
    TYPEDEF: (
        *_OPENING, "property_value", "domain", "range", "builtin", "holds_over_chain", "is_anti_symmetric",
        "is_cyclic", *CHARACTERISTICS, *_CLASS_AXIOMS, "inverse_of", "transitive_over", "equivalent_to_chain",
        "disjoint_over", "relationship", *_CLOSING, "expand_assertion_to", "expand_expression_to",
        "is_metadata_tag", "is_class_level",
    ),
}  # fmt: skip
_XREF_MACROS = tuple(
    f"treat-xrefs-as-{name}"
    for name in "equivalent genus-differentia reverse-genus-differentia relationship is_a has-subclass".split()
)
HEADER_ORDER = (
    "format-version", "data-version", "date", "saved-by", "auto-generated-by", "subsetdef", "synonymtypedef",
    "default-namespace", "namespace-id-rule", "idspace", *_XREF_MACROS, "remark", "import", "ontology",
    "property_value", "owl-axioms",
)  # fmt: skip
# The header tags that define a name, each with the tag of the annotation that its quoted text makes.
DESCRIBED_BY = {"subsetdef": "comment", "synonymtypedef": "name"}
HEADER_ONLY = {
    "format-version", "ontology", "import", "idspace", "default-namespace", "subsetdef", "synonymtypedef",
    "owl-axioms",
}  # fmt: skip
# The annotations that have a tag of their own in any stanza, and in a typedef. The OWL API refuses others.
DESCRIBING = {
    "id", "is_anonymous", "name", "namespace", "alt_id", "def", "comment", "subset", "xref", "builtin",
    "is_obsolete", "replaced_by", "consider", "created_by", "creation_date", *SCOPES,
}  # fmt: skip
DESCRIBING_A_TYPEDEF = (
    DESCRIBING | BOOLEAN | {"domain", "range", "expand_assertion_to", "expand_expression_to"}
)
DESCRIBING_THE_HEADER = {
    "format-version", "date", "saved-by", "auto-generated-by", "default-namespace", "namespace-id-rule", "comment",
    *_XREF_MACROS,
}  # fmt: skip
ONE_WORD = {"namespace", "replaced_by", "consider", "creation_date", "default-namespace"}
# It also refuses a `property_value` with a datatype outside OWL 2, up to its version 5.1.9 at least.
DATATYPES = {
    "string", "boolean", "anyURI", "dateTime", "dateTimeStamp", "decimal", "float", "double", "integer", "int",
    "long", "short", "byte", "nonNegativeInteger", "positiveInteger", "nonPositiveInteger", "negativeInteger",
}  # fmt: skip
# Tags that a stanza, or the header, may hold only once.
SINGLE = {
    "id", "name", "namespace", "def", "comment", "created_by", "creation_date", "domain", "range", *BOOLEAN,
    "format-version", "date", "saved-by", "auto-generated-by", "default-namespace",
}  # fmt: skip

# Spellings of format 1.0 that files still use.
OLD_TAGS = {
    "xref_analog": "xref",
    "xref_unknown": "xref",
    "xref_unk": "xref",
    "use_term": "consider",
    "typeref": "import",
    "inverse_of_on_instance_level": "inverse_of",
    "instance_level_is_transitive": "is_transitive",
}
OLD_SYNONYMS = {f"{scope.lower()}_synonym": scope for scope in SCOPES}


def tag_iri(tag: str) -> str:
    return PROPERTIES[tag][0] if tag in PROPERTIES else OBO_IN_OWL + tag
