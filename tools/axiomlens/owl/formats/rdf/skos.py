"""A SKOS thesaurus, recast so that its concepts can be searched, scored and edited as classes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair
from axiomlens.owl.formats.rdf.graph import TripleGraph
from axiomlens.owl.formats.rdf.terms import TYPE, Term, Triple, is_blank
from axiomlens.owl.model.iris import DCTERMS, OWL, RDF, RDFS, SKOS, SKOS_XL, is_builtin
from axiomlens.runtime.iterables import group_by

_BROADER, _NARROWER, _LITERAL_FORM = SKOS + "broader", SKOS + "narrower", SKOS_XL + "literalForm"
_LABELS = {SKOS_XL + name: SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel")}
_XL_LABELS = {plain: extended for extended, plain in _LABELS.items()}
_NOTES = {SKOS + name for name in ("definition", "scopeNote", "note", "example")}
TELLING_PREDICATES = (_BROADER, _NARROWER, _LITERAL_FORM)  # Their use shows how a thesaurus is written.

# A file is a thesaurus with more concepts than this for each class, or more links for each class in an axiom.
_CONCEPTS_PER_CLASS = 10
_LINKS_PER_MODELLED_CLASS = 5
_LINKS_PER_RESTRICTION = 50
_FEWEST_LINKS = 100
_CLASS_AXIOMS = (
    RDFS + "subClassOf",
    OWL + "equivalentClass",
    OWL + "disjointWith",
    RDFS + "domain",
    RDFS + "range",
)


def is_thesaurus(graph: TripleGraph) -> bool:
    """Whether SKOS concepts are the content. An ontology that has a code list among its classes is none.

    Classes that no axiom uses, and kinds of concept, describe a thesaurus and are not its content.
    """
    if not (concepts := _concepts(graph)):
        return False
    links = max(len(graph.using.get(predicate, ())) for predicate in (_BROADER, _NARROWER))
    individuals = graph.instances.get(OWL + "NamedIndividual", {}).keys() - concepts
    if links < _FEWEST_LINKS:  # So few may only relate some of the things in a file of data.
        kinds = (
            kind
            for kind in graph.instances
            if not (is_builtin(str(kind)) or str(kind).startswith((SKOS, SKOS_XL)))
        )
        things = {each for kind in kinds for each in graph.instances[kind]}
        individuals |= things - graph.instances.get(SKOS + "Concept", {}).keys()
    restrictions = len(graph.using.get(OWL + "onProperty", ()))
    if restrictions * _LINKS_PER_RESTRICTION > links or len(concepts) <= len(individuals):
        return False
    declared = (iri for kind in (OWL + "Class", RDFS + "Class") for iri in graph.instances.get(kind, ()))
    classes = {
        iri
        for iri in declared
        if not any(
            str(term).startswith((SKOS, SKOS_XL)) for term in (iri, *graph.values(iri, RDFS + "subClassOf"))
        )
    }
    modelled = classes & {term for p in _CLASS_AXIOMS for triple in graph.using.get(p, ()) for term in triple}
    has_hierarchy = links > max(len(classes), _LINKS_PER_MODELLED_CLASS * len(modelled))
    return has_hierarchy or len(concepts) > _CONCEPTS_PER_CLASS * len(classes)


def as_classes(graph: TripleGraph) -> dict[Triple, list[Triple]]:
    """The graph with concepts as classes, `broader` as subclass, and all else about them as annotations.

    Each triple comes with those of `graph` that it stands for.
    """
    concepts = _concepts(graph)
    recast: dict[Triple, list[Triple]] = defaultdict(list)
    schemes = list(graph.instances.get(SKOS + "ConceptScheme", ()))
    if len(schemes) == 1 and OWL + "Ontology" not in graph.instances:
        recast[schemes[0], TYPE, OWL + "Ontology"] = []
    labels = {value for predicate in _LABELS for _, _, value in graph.using.get(predicate, ())}
    for subject, triples in graph.about.items():
        for triple in triples:
            _, predicate, value = triple
            if predicate == _BROADER and subject in concepts and value in concepts:
                recast[subject, RDFS + "subClassOf", value].append(triple)
            elif predicate == _NARROWER and subject in concepts and value in concepts:
                recast[str(value), RDFS + "subClassOf", subject].append(triple)
            elif subject in labels and _is_label_text(triple):
                continue
            elif predicate == TYPE and isinstance(value, str):
                recast[subject, *_type(value, subject in concepts)].append(triple)
            elif predicate in _LABELS and (texts := graph.values(value, _LITERAL_FORM)):
                for text in texts:
                    recast[subject, _LABELS[predicate], text] += [
                        triple,
                        *filter(_is_label_text, graph.about[str(value)]),
                    ]
            elif predicate in _NOTES and (texts := graph.values(value, RDF + "value")):
                for text in texts:
                    recast[subject, predicate, text].append(triple)
            else:
                link = SKOS + "exactMatch" if predicate == OWL + "sameAs" else predicate
                recast[subject, link, value].append(triple)
    for concept in concepts:
        recast.setdefault((concept, TYPE, OWL + "Class"), [])
    return recast


def can_state(statement: m.Statement) -> bool:
    match m.bare(statement):
        case m.SubClassOf(m.Class(), m.Class()):
            return not isinstance(statement, m.Annotated)
        case m.Declaration(entity):
            return isinstance(entity, m.Class | m.AnnotationProperty)
    return isinstance(m.bare(statement), m.NonLogicalAxiom)


def as_concepts(
    additions: Mapping[str | None, Sequence[NodeDescription]], sample: TripleGraph
) -> dict[str | None, list[NodeDescription]]:
    """Descriptions of classes in the terms of the thesaurus that `sample` is from, by the entity to stand beside."""
    recast: dict[str | None, list[NodeDescription]] = defaultdict(list)
    for home, descriptions in additions.items():
        for subject, pairs in descriptions:
            recast[home].append(
                NodeDescription(subject, [new for pair in pairs for new in _in_skos(pair, sample)])
            )
            for predicate, value in pairs if _NARROWER in sample.using else ():
                if predicate == RDFS + "subClassOf" and subject and isinstance(value, str):
                    recast[value].append(NodeDescription(value, [(_NARROWER, subject)]))
    return recast


def keep_label_resources(additions: dict[str | None, list[NodeDescription]], removed: set[Triple]) -> None:
    """Where one text takes the place of another, a label that has an IRI stays and gets the new text."""
    forms = {subject: text for subject, predicate, text in removed if predicate == _LITERAL_FORM}
    links = group_by((each for each in removed if each[1] in _LABELS), lambda each: each[:2])
    for subject, pairs in [each for listed in additions.values() for each in listed]:
        for pair in list(pairs):
            predicate, node = pair
            old = links.get((subject or "", predicate), [])
            if len(old) != 1 or not isinstance(node, NodeDescription):
                continue
            label, form = str(old[0][2]), node.pairs[-1]
            if not is_blank(label) and label in forms and _language(forms[label]) == _language(form[1]):
                removed.difference_update([old.pop(), (label, TYPE, SKOS_XL + "Label")])
                pairs.remove(pair)
                additions.setdefault(label, []).append(NodeDescription(label, [form]))


def _language(text: object) -> str | None:
    return text.language if isinstance(text, m.Literal) else None


def _in_skos(pair: Pair, sample: TripleGraph) -> Iterator[Pair]:
    predicate, value = pair
    if pair == (TYPE, OWL + "Class"):
        yield TYPE, SKOS + "Concept"
    elif predicate == RDFS + "subClassOf":
        yield from [(_BROADER, value)] if _BROADER in sample.using or _NARROWER not in sample.using else []
    elif predicate == DCTERMS + "type" and isinstance(value, str) and value in sample.instances:
        yield TYPE, value
    elif predicate in _XL_LABELS and _LITERAL_FORM in sample.using:
        yield (
            _XL_LABELS[predicate],
            NodeDescription(None, [(TYPE, SKOS_XL + "Label"), (_LITERAL_FORM, value)]),
        )
        yield from [pair] if predicate in sample.using else []
    else:
        yield pair


def _is_label_text(triple: Triple) -> bool:
    return triple[1] == _LITERAL_FORM or triple[1:] == (TYPE, SKOS_XL + "Label")


def _type(kind: str, is_concept: bool) -> tuple[str, str]:
    if kind in (OWL + "ObjectProperty", OWL + "DatatypeProperty"):
        return TYPE, OWL + "AnnotationProperty"
    if is_concept and (is_builtin(kind) or kind == SKOS + "Concept"):
        return TYPE, OWL + "Class"
    return TYPE if is_builtin(kind) else DCTERMS + "type", kind


def _concepts(graph: TripleGraph) -> dict[str, None]:
    links = [triple for predicate in (_BROADER, _NARROWER) for triple in graph.using.get(predicate, ())]
    terms: list[Term] = [*graph.instances.get(SKOS + "Concept", ())]
    terms += [term for subject, _, value in links for term in (subject, value)]
    return {term: None for term in terms if not isinstance(term, m.Literal) and not is_blank(term)}
