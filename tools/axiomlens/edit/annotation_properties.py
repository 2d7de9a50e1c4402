"""The annotation properties of the usual vocabularies, and the ones that an ontology has."""

from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import DC, DCTERMS, OBO_IN_OWL, OWL, RDFS, SKOS, local_name
from axiomlens.owl.names.roles import OBO_LABELS
from axiomlens.owl.names.words import fold
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.iterables import multimap

SUBSET_PROPERTY = m.AnnotationProperty(well_known.SUBSET_PROPERTY)
SYNONYM_TYPE_PROPERTY = m.AnnotationProperty(well_known.SYNONYM_TYPE_PROPERTY)
HAS_SYNONYM_TYPE = m.AnnotationProperty(well_known.HAS_SYNONYM_TYPE)

_DC_ELEMENTS = (
    "contributor coverage creator date description format identifier language publisher relation rights source "
    "subject title type"
)
# Where two vocabularies have one name, the earlier is meant.
_TERMS = {
    RDFS: "label comment seeAlso isDefinedBy",
    OWL: "deprecated versionInfo priorVersion backwardCompatibleWith incompatibleWith",
    DCTERMS: f"{_DC_ELEMENTS} abstract accessRights accrualMethod accrualPeriodicity accrualPolicy alternative "
    "audience available bibliographicCitation conformsTo created dateAccepted dateCopyrighted dateSubmitted "
    "educationLevel extent hasFormat hasPart hasVersion instructionalMethod isFormatOf isPartOf isReferencedBy "
    "isReplacedBy isRequiredBy issued isVersionOf license mediator medium modified provenance references "
    "replaces requires rightsHolder spatial tableOfContents temporal valid",
    SKOS: "prefLabel altLabel hiddenLabel note changeNote definition editorialNote example historyNote scopeNote "
    "notation exactMatch closeMatch broadMatch narrowMatch relatedMatch mappingRelation broader narrower related "
    "broaderTransitive narrowerTransitive semanticRelation inScheme hasTopConcept topConceptOf member memberList",
    OBO_IN_OWL: "hasExactSynonym hasNarrowSynonym hasBroadSynonym hasRelatedSynonym hasSynonym hasSynonymType "
    "hasDbXref hasAlternativeId hasOBONamespace hasOBOFormatVersion hasScope inSubset consider created_by "
    "creation_date id shorthand source is_inferred SubsetProperty SynonymTypeProperty default-namespace "
    "saved-by auto-generated-by date is_metadata_tag is_class_level is_cyclic is_anonymous builtin",
    DC: _DC_ELEMENTS,
}
VOCABULARIES = tuple(_TERMS)
WELL_KNOWN = dict.fromkeys(
    [*(base + name for base, names in _TERMS.items() for name in names.split()), *OBO_LABELS]
)
_OBO_TAGS = {
    "alt_id": well_known.ALTERNATIVE_ID,
    "namespace": well_known.OBO_NAMESPACE,
    "is_obsolete": well_known.DEPRECATED,
    "replaced_by": well_known.REPLACED_BY,
    "remark": well_known.COMMENT,
}


@indexed()
def annotation_properties(ontology: Ontology) -> list[str]:
    """The IRIs of those that the ontology declares or uses, the most used first."""
    used = ontology.vocabulary.by_property
    declared = (each.iri for each in ontology.declared if isinstance(each, m.AnnotationProperty))
    of_headers = (each.property.iri for source in ontology.sources for each in source.document.annotations)
    return sorted({*used, *declared, *of_headers}, key=lambda iri: (-len(used.get(iri, ())), iri))


def properties_called(ontology: Ontology, name: str) -> list[str]:
    """The ontology's annotation properties that have a name, the most used first, and then the well-known ones."""
    return _by_name(ontology).get(fold(name), [])


def nearest_property(ontology: Ontology, name: str) -> str | None:
    """The annotation property whose name is closest to a misspelt one, if any is close."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(fold(name[:200]), list(_by_name(ontology)), scorer=fuzz.ratio, score_cutoff=80)
    return _by_name(ontology)[found[0]][0] if found else None


@indexed()
def _by_name(ontology: Ontology) -> dict[str, list[str]]:
    options = dict.fromkeys([*annotation_properties(ontology), *WELL_KNOWN])
    labels = ontology.vocabulary.labels
    names = [
        (text, iri) for iri in options for text in (local_name(iri), labels.get(iri), OBO_LABELS.get(iri))
    ]
    return multimap((fold(text), iri) for text, iri in [*names, *_OBO_TAGS.items()] if text)
