"""The IRIs of the annotation properties, and their values, that the library asks for by name."""

from axiomlens.owl.model.iris import OBO, OBO_IN_OWL, OWL, RDFS, SKOS

# RDFS, OWL and SKOS
LABEL = RDFS + "label"
COMMENT = RDFS + "comment"
SEE_ALSO = RDFS + "seeAlso"
DEPRECATED = OWL + "deprecated"
PREF_LABEL = SKOS + "prefLabel"

# The Information Artifact Ontology, which OBO ontologies use
OBO_DEFINITION = OBO + "IAO_0000115"
REPLACED_BY = OBO + "IAO_0100001"
OBSOLESCENCE_REASON = OBO + "IAO_0000231"
TERMS_MERGED = OBO + "IAO_0000227"

# The tags of OBO format
OBO_ID = OBO_IN_OWL + "id"
OBO_NAMESPACE = OBO_IN_OWL + "hasOBONamespace"
SHORTHAND = OBO_IN_OWL + "shorthand"
ALTERNATIVE_ID = OBO_IN_OWL + "hasAlternativeId"
XREF = OBO_IN_OWL + "hasDbXref"
EXACT_SYNONYM = OBO_IN_OWL + "hasExactSynonym"
NARROW_SYNONYM = OBO_IN_OWL + "hasNarrowSynonym"
BROAD_SYNONYM = OBO_IN_OWL + "hasBroadSynonym"
RELATED_SYNONYM = OBO_IN_OWL + "hasRelatedSynonym"
HAS_SYNONYM_TYPE = OBO_IN_OWL + "hasSynonymType"
IN_SUBSET = OBO_IN_OWL + "inSubset"
SUBSET_PROPERTY = OBO_IN_OWL + "SubsetProperty"
SYNONYM_TYPE_PROPERTY = OBO_IN_OWL + "SynonymTypeProperty"
