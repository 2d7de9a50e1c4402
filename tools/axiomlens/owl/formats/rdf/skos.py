"""A SKOS thesaurus, recast so that search and the scores can treat its concepts as classes."""

from collections.abc import Iterator

from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.terms import TYPE, Term, Triple, is_blank
from axiomlens.owl.model.iris import DCTERMS, OWL, RDF, RDFS, SKOS, is_builtin

_XL = "http://www.w3.org/2008/05/skos-xl#"
_LABELS = {_XL + name: SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel")}
_NOTES = {SKOS + name for name in ("definition", "scopeNote", "note", "example")}
_CONCEPTS_PER_CLASS = 10


def is_thesaurus(graph: TripleGraph) -> bool:
    """Whether SKOS concepts are the content. An ontology that has a code list among its classes is none."""
    if not (concepts := _concepts(graph)) or OWL + "onProperty" in graph.using:
        return False
    classes = {
        iri
        for kind in (OWL + "Class", RDFS + "Class")
        for iri in graph.instances.get(kind, ())
        if not iri.startswith((SKOS, _XL))
    }
    individuals = graph.instances.get(OWL + "NamedIndividual", {}).keys() - concepts
    return len(concepts) > max(_CONCEPTS_PER_CLASS * len(classes), len(individuals))


def as_classes(graph: TripleGraph) -> Iterator[Triple]:
    """The graph with concepts as classes, `broader` as subclass, and all else about them as annotations."""
    concepts = _concepts(graph)
    schemes = list(graph.instances.get(SKOS + "ConceptScheme", ()))
    if len(schemes) == 1 and OWL + "Ontology" not in graph.instances:
        yield schemes[0], TYPE, OWL + "Ontology"
    for subject, triples in graph.about.items():
        for _, predicate, value in triples:
            if predicate == SKOS + "broader" and subject in concepts and value in concepts:
                yield subject, RDFS + "subClassOf", value
            elif predicate == SKOS + "narrower" and subject in concepts and value in concepts:
                yield str(value), RDFS + "subClassOf", subject
            elif predicate == TYPE and isinstance(value, str):
                yield from _type(subject, value, subject in concepts)
            elif predicate in _LABELS and (texts := graph.values(value, _XL + "literalForm")):
                yield from ((subject, _LABELS[predicate], text) for text in texts)
            elif predicate in _NOTES and (texts := graph.values(value, RDF + "value")):
                yield from ((subject, predicate, text) for text in texts)
            elif predicate == OWL + "sameAs":
                yield subject, SKOS + "exactMatch", value
            else:
                yield subject, predicate, value
    yield from ((concept, TYPE, OWL + "Class") for concept in concepts)


def _type(subject: str, kind: str, is_concept: bool) -> Iterator[Triple]:
    if kind in (OWL + "ObjectProperty", OWL + "DatatypeProperty"):
        yield subject, TYPE, OWL + "AnnotationProperty"
    elif is_builtin(kind) and not is_concept:
        yield subject, TYPE, kind
    elif not is_builtin(kind) and kind != SKOS + "Concept":
        yield subject, DCTERMS + "type", kind


def _concepts(graph: TripleGraph) -> dict[str, None]:
    links = [triple for name in ("broader", "narrower") for triple in graph.using.get(SKOS + name, ())]
    terms: list[Term] = [*graph.instances.get(SKOS + "Concept", ())]
    terms += [term for subject, _, value in links for term in (subject, value)]
    return {term: None for term in terms if not isinstance(term, m.Literal) and not is_blank(term)}
