"""Reading an ontology from any syntax of RDF."""

from collections.abc import Sequence, Set

from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Draft, Syntax
from axiomlens.owl.formats.rdf import skos
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.kinds import declared_entities
from axiomlens.owl.formats.rdf.mapping import GraphMapping, header_node
from axiomlens.owl.formats.rdf.terms import is_blank, text_of
from axiomlens.owl.formats.rdf.triples import parse
from axiomlens.owl.formats.rdf.xml_chunks import parse_again
from axiomlens.owl.model.iris import OWL


def read(data: bytes, base: str, syntax: Syntax, earlier: Sequence[Chunk] | None = None) -> Draft:
    """Parse a file. Only one with an `earlier` version, which is being edited, gets chunks, since they take memory."""
    if earlier is not None and syntax is Syntax.RDFXML:
        (triples, prefixes), chunks = parse_again(data, base, earlier)
    else:
        (triples, prefixes), chunks = parse(data, base, syntax), []
    graph = TripleGraph(triples)
    if thesaurus := skos.is_thesaurus(graph):
        graph = TripleGraph(skos.as_classes(graph))
    header = header_node(graph)
    imports = tuple(dict.fromkeys(text_of(value) for _, _, value in graph.using.get(OWL + "imports", ())))
    declared = declared_entities(graph)
    iri = None if header is None or is_blank(header) else header
    version_iri = next(map(text_of, graph.values(header or "", OWL + "versionIRI")), None)

    def finish(imported: Set[m.Entity]) -> Document:
        mapping = GraphMapping(graph, declared if thesaurus else [*imported, *declared], header)
        statements = list({statement: None for statement, _ in mapping})
        unread = list(mapping.unread)
        if unread and syntax in (Syntax.RDFXML, Syntax.TURTLE):
            from axiomlens.owl.formats.rdf.locating import with_lines

            unread = with_lines(mapping.unread, graph, data, base, syntax)
        annotations = mapping.ontology_annotations
        return Document(
            statements, iri, version_iri, imports, annotations, prefixes, unread, thesaurus, chunks
        )

    def used() -> set[str]:
        triples = (triple for listed in graph.using.values() for triple in listed)
        return {*graph.about, *graph.using, *(value for _, _, value in triples if isinstance(value, str))}

    return Draft((iri, version_iri), imports, declared, finish, used)
