"""The `describe_concept` operation."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import astuple
from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.language.verbalizer import verbalizer
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, Offset, OntologyPath, Text
from axiomlens.operations.entity_annotations import (
    LONGEST_TEXT,
    AnnotationView,
    EntityRecord,
    SynonymView,
    annotation_uses,
    annotation_views,
)
from axiomlens.operations.inputs import parse_class_expression
from axiomlens.operations.operation import operation
from axiomlens.operations.overview import roots
from axiomlens.operations.paging import Deferred
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.unknown_names import unknown
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home, rank
from axiomlens.owl.hierarchy import conjuncts
from axiomlens.owl.names import peers
from axiomlens.owl.names.conventions import conventions
from axiomlens.owl.names.words import words_of
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.iterables import multimap
from axiomlens.runtime.messages import clipped

_EXPRESSION = re.compile(r"(?i)(?:^|[\s)])(?:some|only|value|min|max|exactly|self|and|or|that|not)\b|[({]")
_LONGEST_NAME = 200


class StatedAxiom(AxiomView):
    annotations: Sometimes[list[AnnotationView]] = None


class Description(Result):
    paged = (
        *("children", "axioms", "uses", "subclasses", "instances", "superclasses", "parents"),
        *("names", "synonyms", "xrefs", "annotation_details"),
    )

    concept: Sometimes[Concept] = None
    id: Sometimes[str] = None
    kind: str = ""
    meaning: Sometimes[str] = None
    names: Sometimes[list[str]] = None
    definition: str | None = None
    definition_language: Sometimes[str] = None
    definition_xrefs: Sometimes[list[str]] = None
    synonyms: Sometimes[list[SynonymView]] = None
    codes: Sometimes[list[str]] = None
    xrefs: Sometimes[list[str]] = None
    subsets: Sometimes[list[str]] = None
    annotations: Sometimes[dict[str, list[str]]] = None
    annotation_details: Sometimes[list[AnnotationView]] = None
    obsolete: Sometimes[bool] = None
    replaced_by: Sometimes[list[Concept]] = None
    consider: Sometimes[list[Concept]] = None
    unsatisfiable: Sometimes[bool] = None
    equivalents: Sometimes[list[Concept]] = None
    parents: Sequence[Concept] = []
    inferred_parents: Sometimes[list[Concept]] = None
    children: Sequence[Concept] = []
    superclasses: Sometimes[Sequence[Concept]] = None
    subclasses: Sometimes[Sequence[Concept]] = None
    instances: Sometimes[Sequence[Concept]] = None
    axioms: Sometimes[Sequence[StatedAxiom]] = None
    uses: Sometimes[Sequence[StatedAxiom]] = None


@operation("describe")
def describe_concept(
    ontology: OntologyPath,
    concept: Annotated[Text, Field(description="Name, id or xref, or a Manchester class expression")],
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Description:
    """The whole record of a class, property or individual: definition, synonyms, references, annotations, stated
    and inferred parents, children, instances, axioms and uses. For a class expression ('part of' some heart): its
    inferred subclasses, superclasses and instances. Next: explain, for why a parent is inferred.
    """
    loaded = workspace.get(ontology)
    views = Views(loaded, syntax)
    subject = _subject(loaded, concept)
    if isinstance(subject, m.Entity):
        result = _record(loaded, views, subject)
        _add_axioms(result, loaded, views, subject)
        _add_relatives(result, loaded, views, subject)
        if isinstance(subject, m.Class) and not (result.obsolete or loaded.is_thesaurus):
            _add_inferences(result, loaded, views, subject)
    else:
        result = _query(loaded, views, subject)
    result.notes += caveats(loaded)
    return result


def _subject(ontology: Ontology, text: str) -> m.Entity | m.ClassExpression:
    """Labels hold words such as "and" too, so a name comes before an expression."""
    if ontology.vocabulary.find(text):
        return ontology.vocabulary.resolve(text)
    if not _EXPRESSION.search(text):
        raise unknown(ontology, text)
    try:
        return parse_class_expression(ontology, text)
    except AxiomlensError as error:
        if "'" in text or re.search(r"(?i)\b(?:some|only|value|min|max|exactly)\b|\w\(", text):
            raise
        raise unknown(ontology, text) from error


def _record(ontology: Ontology, views: Views, entity: m.Entity) -> Description:
    vocabulary, iri = ontology.vocabulary, entity.iri
    record, definition = EntityRecord(ontology, iri), vocabulary.definition(iri)
    result = Description(
        concept=views.concept(entity),
        id=vocabulary.curie(iri),
        kind=_kind(type(entity)),
        names=[clipped(name.text, _LONGEST_NAME) for name in vocabulary.names(iri)],
        definition=definition and clipped(definition, LONGEST_TEXT),
        definition_language=record.definition_language,
        definition_xrefs=conventions(ontology).definition_xrefs(iri),
        synonyms=record.synonyms,
        codes=vocabulary.codes.get(iri),
        xrefs=record.xrefs,
        subsets=record.subsets,
        annotations=record.annotations or None,
        annotation_details=record.details or None,
    )
    if iri in vocabulary.obsolete:
        result.obsolete = True
        result.replaced_by = [views.concept(type(entity)(new)) for new in vocabulary.replacements(iri)]
        result.consider = [views.concept(m.Class(new)) for new in vocabulary.considered.get(iri, ())] or None
    for kind in (type(each) for each in ontology.entities_of(iri) if each != entity):
        result.notes.append(
            f"The same IRI is also a separate {_kind(kind)}: ask for {kind.__name__}(<{iri}>)."
        )
    return result


def _kind(kind: type[m.Entity]) -> str:
    return words_of(kind.__name__).removeprefix("named ")


def _add_axioms(result: Description, ontology: Ontology, views: Views, entity: m.Entity) -> None:
    own: list[m.Axiom] = []
    uses: list[m.Axiom] = []
    for axiom in ontology.mentions.get(entity, ()):
        first = astuple(axiom)[0]
        is_own = entity in first if isinstance(first, frozenset) else home(axiom) == entity
        (own if is_own else uses).append(axiom)
    annotated = annotation_uses(ontology)
    for pointing in dict.fromkeys(map(m.bare, annotated.pointing_at.get(entity.iri, ()))):
        is_about = isinstance(pointing, m.AnnotationPropertyDomain | m.AnnotationPropertyRange)
        (own if is_about and home(pointing) == entity else uses).append(pointing)
    if isinstance(entity, m.AnnotationProperty):
        uses += ontology.vocabulary.by_property.get(entity.iri, ())
    # The axioms that only repeat the list of children come last.
    uses.sort(key=lambda axiom: isinstance(axiom, m.SubClassOf) and axiom.sup == entity)

    def view(axiom: m.Axiom) -> StatedAxiom:
        notes = annotation_views(ontology, annotated.on_axioms.get(axiom, ()))
        return StatedAxiom(**views.fields(axiom), annotations=notes or None)

    result.axioms = Deferred(sorted(own, key=rank), view)
    result.uses = Deferred(uses, view)


def _add_relatives(result: Description, ontology: Ontology, views: Views, entity: m.Entity) -> None:
    """An individual's parents are its classes. A class's instances include those of its subclasses."""
    if isinstance(entity, m.Class):
        parents: Sequence[m.Node] = ontology.hierarchy.parents(entity)
        children: Sequence[m.Node] = (
            roots(ontology) if entity == m.THING else ontology.hierarchy.children(entity)
        )
        if instances := _instances(ontology):
            classes = instances if entity == m.THING else (entity, *ontology.hierarchy.descendants(entity))
            members = dict.fromkeys(each for cls in classes for each in instances.get(cls, ()))
            result.instances = _concepts(ontology, views, list(members)) or None
    else:
        parents, children = peers.parents(ontology, entity), peers.children(ontology, entity)
    result.parents = _concepts(ontology, views, parents)
    result.children = _concepts(ontology, views, children)


@indexed()
def _instances(ontology: Ontology) -> dict[m.Class, list[m.Individual]]:
    facts = (axiom for axiom in ontology.logical_axioms if type(axiom) is m.ClassAssertion)
    types = ((cls, fact.individual) for fact in facts for cls in conjuncts(fact.cls))
    return dict(multimap((cls, individual) for cls, individual in types if isinstance(cls, m.Class)))


def _add_inferences(result: Description, ontology: Ontology, views: Views, cls: m.Class) -> None:
    from axiomlens.logic.queries import inferred_parents

    inferred = inferred_parents(ontology, cls)
    result.inferred_parents = [views.concept(parent) for parent in inferred.parents]
    result.equivalents = [views.concept(same) for same in inferred.equivalents if same != cls] or None
    if inferred.unsatisfiable:
        result.unsatisfiable = True
        result.notes.append(_why_empty(ontology, views, cls))
    if not inferred.complete:
        result.notes.append(f"There may be more inferred parents: {inferred.reason}")


def _why_empty(ontology: Ontology, views: Views, cls: m.ClassExpression) -> str:
    from axiomlens.logic.entailment import consistency

    if consistency(ontology) is False:
        return "The whole ontology is inconsistent, so no class can have an instance. To see why: explain inconsistent"
    return f"It can have no instance. To see why: explain {views.owl(m.SubClassOf(cls, m.NOTHING))}"


def _query(ontology: Ontology, views: Views, expression: m.ClassExpression) -> Description:
    from axiomlens.logic.queries import query

    ontology.refuse_thesaurus("a class expression")
    found = query(ontology, expression)
    result = Description(
        kind="class expression",
        meaning=verbalizer(ontology).phrase(expression),
        unsatisfiable=found.unsatisfiable or None,
        equivalents=[views.concept(same) for same in found.equivalents] or None,
        notes=[] if found.complete else [f"These lists may be incomplete: {found.reason}"],
    )
    if found.unsatisfiable:
        result.notes.append(_why_empty(ontology, views, expression))
    result.parents = _concepts(ontology, views, found.parents)
    result.children = _concepts(ontology, views, found.direct_subclasses)
    result.superclasses = _concepts(ontology, views, found.superclasses)
    result.subclasses = _concepts(ontology, views, found.subclasses)
    result.instances = _concepts(ontology, views, found.instances)
    return result


def _concepts(ontology: Ontology, views: Views, nodes: Sequence[m.Node]) -> Sequence[Concept]:
    """The named, live entities among the nodes."""
    obsolete = ontology.vocabulary.obsolete
    return Deferred([n for n in nodes if isinstance(n, m.Entity) and n.iri not in obsolete], views.concept)
