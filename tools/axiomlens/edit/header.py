"""A file's header as statements, so that imports and the ontology's own annotations are edited like any other."""

from collections.abc import Iterable

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Header
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import OWL

THIS_ONTOLOGY = "urn:axiomlens:this-ontology"  # The subject of those statements, in any file.
IMPORTS = m.AnnotationProperty(OWL + "imports")
VERSION_IRI = m.AnnotationProperty(OWL + "versionIRI")
ONTOLOGY_IRI = m.AnnotationProperty(OWL + "ontologyIRI")
STRUCTURAL = IMPORTS, VERSION_IRI, ONTOLOGY_IRI  # These stand for parts of a header that are no annotations.


def is_of_header(statement: m.Statement) -> bool:
    axiom = m.bare(statement)
    return type(axiom) is m.AnnotationAssertion and axiom.subject == THIS_ONTOLOGY


def with_header(document: Document) -> list[m.Statement]:
    """The statements that stand for the document's header, and then its own."""
    header = document.header
    entries = [m.Annotation(IMPORTS, iri) for iri in header.imports]
    names = ((ONTOLOGY_IRI, header.iri), (VERSION_IRI, header.version_iri))
    entries += [m.Annotation(prop, iri) for prop, iri in names if iri]
    return [
        m.annotated(m.AnnotationAssertion(each.property, THIS_ONTOLOGY, each.value), each.annotations)
        for each in [*entries, *ordered(header.annotations)]
    ] + document.statements


def header_of(statements: Iterable[m.Statement]) -> Header:
    """The header that some of those statements stand for."""
    entries = [
        m.Annotation(axiom.property, axiom.value, m.annotations_of(statement))
        for statement in statements
        if isinstance(axiom := m.bare(statement), m.AnnotationAssertion)
    ]
    return Header(
        next((str(each.value) for each in entries if each.property == ONTOLOGY_IRI), None),
        next((str(each.value) for each in entries if each.property == VERSION_IRI), None),
        tuple(str(each.value) for each in entries if each.property == IMPORTS),
        frozenset(each for each in entries if each.property not in STRUCTURAL),
    )
