"""Saying what is wrong with a word in the namespace of OWL or RDFS that has no meaning where it stands."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from axiomlens.owl.model.iris import OWL, RDF, RDFS, SKOS

# The namespaces of OWL and RDFS, and that of RDF too as people mistype it: with https, or without the #.
RESERVED = re.compile(
    rf"(?!{RDF})https?://(?:www\.)?w3\.org/(?:2002/07/owl|2000/01/rdf-schema|1999/02/22-rdf-syntax-ns)[#/]?"
)

_NAMESPACES = {"owl": OWL, "rdfs": RDFS, "rdf": RDF, "skos": SKOS}
_LOGICAL = """
    rdf:type rdf:first rdf:rest rdfs:subClassOf rdfs:subPropertyOf rdfs:domain rdfs:range rdfs:Class rdfs:Datatype
    owl:equivalentClass owl:equivalentProperty owl:disjointWith owl:disjointUnionOf owl:propertyDisjointWith
    owl:propertyChainAxiom owl:inverseOf owl:hasKey owl:sameAs owl:differentFrom owl:members owl:distinctMembers
    owl:intersectionOf owl:unionOf owl:complementOf owl:oneOf owl:onProperty owl:onClass owl:onDataRange
    owl:onDatatype owl:withRestrictions owl:someValuesFrom owl:allValuesFrom owl:hasValue owl:hasSelf
    owl:cardinality owl:minCardinality owl:maxCardinality owl:qualifiedCardinality owl:minQualifiedCardinality
    owl:maxQualifiedCardinality owl:sourceIndividual owl:assertionProperty owl:targetIndividual owl:targetValue
    owl:annotatedSource owl:annotatedProperty owl:annotatedTarget owl:imports owl:Class owl:Restriction
    owl:ObjectProperty owl:DatatypeProperty owl:NamedIndividual owl:FunctionalProperty owl:TransitiveProperty
    owl:InverseFunctionalProperty owl:SymmetricProperty owl:AsymmetricProperty owl:ReflexiveProperty
    owl:IrreflexiveProperty owl:AllDifferent owl:AllDisjointClasses owl:AllDisjointProperties owl:Thing owl:Nothing
""".split()
_DESCRIPTIVE = """
    rdfs:label rdfs:comment rdfs:seeAlso rdfs:isDefinedBy owl:deprecated owl:versionInfo owl:versionIRI
    owl:priorVersion owl:backwardCompatibleWith owl:incompatibleWith owl:Ontology owl:AnnotationProperty
    skos:prefLabel skos:altLabel skos:definition skos:example skos:note
""".split()
_BY_NAME = {word.partition(":")[2].lower(): word for word in (*_LOGICAL, *_DESCRIPTIVE)}


class Diagnosis(NamedTuple):
    cause: str  # It follows the word in a sentence.
    is_logical: bool | None  # Whether the word that was meant builds axioms. None if that word is unknown.


@lru_cache(1 << 10)
def diagnose(iri: str) -> Diagnosis:
    """The cause for an IRI that `RESERVED` matches.

    >>> diagnose(RDFS + "subclassOf").cause
    'is misspelt: the word is rdfs:subClassOf'
    """
    name = RESERVED.sub("", iri, 1)
    if not (near := get_close_matches(name[:40].lower(), _BY_NAME, 1, 0.8)):
        return Diagnosis("is not a word of OWL or RDFS, though it is in their namespace", None)
    word = _BY_NAME[near[0]]
    prefix, _, right_name = word.partition(":")
    if iri == _NAMESPACES[prefix] + right_name:
        place = "the ontology's own header" if right_name == "versionIRI" else "another kind of triple"
        cause = f"has no meaning in this place: it belongs in {place}"
    elif name == right_name:
        cause = f"has a misspelt or wrong namespace: the word is {word}, in <{_NAMESPACES[prefix]}>"
    else:
        cause = f"is misspelt: the word is {word}"
    return Diagnosis(cause, word in _LOGICAL)
