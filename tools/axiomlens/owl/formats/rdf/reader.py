"""Reading an ontology from RDF/XML, Turtle or JSON-LD."""

from collections.abc import Set

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Draft, Syntax
from axiomlens.owl.formats.rdf import skos
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.kinds import declared_entities
from axiomlens.owl.formats.rdf.mapping import GraphMapping, linked_ontologies
from axiomlens.owl.formats.rdf.terms import Term, is_blank
from axiomlens.owl.formats.rdf.triples import parse
from axiomlens.owl.model.iris import OWL


def read(data: bytes, base: str, syntax: Syntax) -> Draft:
    """`base` is the IRI that relative ones resolve against, normally the file's own."""
    triples, prefixes = parse(data, base, syntax)
    graph = TripleGraph(triples)
    if thesaurus := skos.is_thesaurus(graph):
        graph = TripleGraph(skos.as_classes(graph))
    header = _header(graph)
    imports = tuple(dict.fromkeys(_text(value) for _, _, value in graph.using.get(OWL + "imports", ())))
    declared = declared_entities(graph)
    iri = None if header is None or is_blank(header) else header
    version_iri = next(map(_text, graph.values(header or "", OWL + "versionIRI")), None)

    def finish(imported: Set[m.Entity]) -> Document:
        mapping = GraphMapping(graph, declared if thesaurus else [*imported, *declared], header)
        return Document(
            statements=list({statement: None for statement, _ in mapping}),
            iri=iri,
            version_iri=version_iri,
            imports=imports,
            annotations=mapping.ontology_annotations,
            prefixes=prefixes,
            unread=mapping.unread,
            thesaurus=thesaurus,
        )

    def used() -> set[str]:
        triples = (triple for listed in graph.using.values() for triple in listed)
        return {*graph.about, *graph.using, *(value for _, _, value in triples if isinstance(value, str))}

    return Draft((iri, version_iri), imports, declared, finish, used)


def _header(graph: TripleGraph) -> str | None:
    nodes = list(graph.instances.get(OWL + "Ontology", ()))
    linked = linked_ontologies(graph)
    return next((node for node in nodes if node not in linked), nodes[0] if nodes else None)


def _text(term: Term) -> str:
    return term.lexical if isinstance(term, m.Literal) else term
