"""The `describe_concept` operation."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import astuple
from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.language.verbalizer import verbalizer
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, Offset, OntologyPath, Text
from axiomlens.operations.definition import operation
from axiomlens.operations.inputs import parse_class_expression
from axiomlens.operations.overview import roots
from axiomlens.operations.paging import deferred
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats, clipped
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home, rank
from axiomlens.owl.model.iris import OBO_IN_OWL
from axiomlens.owl.names import vocabulary as v
from axiomlens.owl.names.words import words_of
from axiomlens.owl.ontology import Ontology

_EXPRESSION = re.compile(r"(?i)(?:^|[\s)])(?:some|only|value|min|max|exactly|self|and|or|that|not)\b|[({]")
_SHOWN_ELSEWHERE = {*v.LABELS, *v.SYNONYMS, *v.REPLACED_BY, v.CONSIDER, v.DEPRECATED, OBO_IN_OWL + "id"}
_MOST_VALUES = 10
_MOST_NAMES = 60


class Description(Result):
    paged = ("children", "axioms", "uses", "subclasses", "instances", "superclasses", "parents")

    concept: Sometimes[Concept] = None
    id: Sometimes[str] = None
    kind: str = ""
    meaning: Sometimes[str] = None
    names: Sometimes[list[str]] = None
    definition: str | None = None
    obsolete: Sometimes[bool] = None
    replaced_by: Sometimes[list[Concept]] = None
    consider: Sometimes[list[Concept]] = None
    unsatisfiable: Sometimes[bool] = None
    equivalents: Sometimes[list[Concept]] = None
    parents: list[Concept] = []
    inferred_parents: Sometimes[list[Concept]] = None
    children: list[Concept] = []
    superclasses: Sometimes[list[Concept]] = None
    subclasses: Sometimes[list[Concept]] = None
    instances: Sometimes[list[Concept]] = None
    axioms: Sometimes[list[AxiomView]] = None
    uses: Sometimes[list[AxiomView]] = None
    annotations: Sometimes[dict[str, list[str]]] = None


@operation("describe")
def describe_concept(
    ontology: OntologyPath,
    concept: Annotated[
        Text, Field(description="Label, synonym, CURIE or IRI, or a Manchester class expression")
    ],
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Description:
    """Look up a class, property or individual: names, definition, stated and inferred parents, children, its
    axioms and uses, or an obsolete one's replacement. For a class expression ('part of' some heart): its
    inferred subclasses, superclasses and instances. Next: explain, for why a parent is inferred.
    """
    loaded = workspace.get(ontology)
    views = Views(loaded, syntax)
    subject = _subject(loaded, concept)
    if isinstance(subject, m.Entity):
        result = _names(loaded, views, subject)
        _add_axioms(result, loaded, views, subject)
        if isinstance(subject, m.Class) and not (result.obsolete or loaded.is_thesaurus):
            _add_inferences(result, loaded, views, subject)
    else:
        result = _query(loaded, views, subject)
    result.notes += caveats(loaded)
    return result


def _subject(ontology: Ontology, text: str) -> m.Entity | m.ClassExpression:
    """Labels hold words such as "and" too, so a name comes before an expression."""
    if ontology.vocabulary.find(text) or not _EXPRESSION.search(text):
        return ontology.vocabulary.resolve(text)
    try:
        return parse_class_expression(ontology, text)
    except AxiomlensError as error:
        if "'" in text or re.search(r"(?i)\b(?:some|only|value|min|max|exactly)\b|\w\(", text):
            raise
        raise ontology.vocabulary.lookup.unknown(text) from error


def _names(ontology: Ontology, views: Views, entity: m.Entity) -> Description:
    vocabulary, iri = ontology.vocabulary, entity.iri
    names = [name.text for name in vocabulary.names(iri)]
    definition = vocabulary.definition(iri)
    result = Description(
        concept=views.concept(entity),
        id=vocabulary.curie(iri),
        kind=_kind(type(entity)),
        names=[clipped(name, 200) for name in names[:_MOST_NAMES]],
        definition=definition and clipped(definition, 3000),
        annotations=_annotations(ontology, iri, definition) or None,
    )
    if len(names) > _MOST_NAMES:
        result.notes.append(f"It has {len(names) - _MOST_NAMES} more names.")
    if iri in vocabulary.obsolete:
        result.obsolete = True
        result.replaced_by = [views.concept(m.Class(new)) for new in vocabulary.replacements(iri)]
        result.consider = [views.concept(m.Class(new)) for new in vocabulary.considered.get(iri, ())] or None
    kinds = (
        kind for kind in m.Entity.__subclasses__() if kind(iri) in ontology.mentions and kind(iri) != entity
    )
    for kind in kinds:
        result.notes.append(
            f"The same IRI is also a separate {_kind(kind)}: ask for {kind.__name__}(<{iri}>)."
        )
    return result


def _kind(kind: type[m.Entity]) -> str:
    return words_of(kind.__name__).removeprefix("named ")


def _annotations(ontology: Ontology, iri: str, definition: str | None) -> dict[str, list[str]]:
    """Comments, cross-references and the like, the first few of each."""
    found: dict[str, list[str]] = defaultdict(list)
    for note in map(m.bare, ontology.annotations.get(iri, ())):
        if isinstance(note, m.AnnotationAssertion) and note.property.iri not in _SHOWN_ELSEWHERE:
            value = note.value
            if isinstance(value, m.Literal) and not ontology.vocabulary.is_foreign(value):
                if value.lexical.strip() not in (definition or ""):
                    found[ontology.vocabulary.label(note.property.iri)].append(clipped(value.lexical, 500))
            elif isinstance(value, str):
                found[ontology.vocabulary.label(note.property.iri)].append(
                    ontology.vocabulary.curie(value) or value
                )
    return {
        name: values if len(values) <= _MOST_VALUES else [*values[:_MOST_VALUES], f"… {len(values)} in all"]
        for name, values in found.items()
    }


def _add_axioms(result: Description, ontology: Ontology, views: Views, entity: m.Entity) -> None:
    own: list[m.LogicalAxiom] = []
    uses: list[m.LogicalAxiom] = []
    for axiom in ontology.mentions.get(entity, ()):
        first = astuple(axiom)[0]
        (
            own if (entity in first if isinstance(first, frozenset) else home(axiom) == entity) else uses
        ).append(axiom)
    # The axioms that only repeat the list of children come last.
    uses.sort(key=lambda axiom: isinstance(axiom, m.SubClassOf) and axiom.sup == entity)
    result.axioms = deferred(sorted(own, key=rank), views.axiom)
    result.uses = deferred(uses, views.axiom)
    if isinstance(entity, m.Class):
        parents: Sequence[m.Node] = ontology.hierarchy.parents(entity)
        children: Sequence[m.Node] = (
            roots(ontology) if entity == m.THING else ontology.hierarchy.children(entity)
        )
        members = [a.individual for a in uses if isinstance(a, m.ClassAssertion) and a.cls == entity]
        result.instances = _concepts(ontology, views, members) or None
    else:
        inclusions = (m.SubObjectPropertyOf, m.SubDataPropertyOf)
        parents = [
            *(a.sup for a in own if isinstance(a, inclusions) and a.sub == entity),
            *(a.cls for a in own if isinstance(a, m.ClassAssertion)),
        ]
        children = [a.sub for a in uses if isinstance(a, inclusions) and a.sup == entity]
    result.parents = _concepts(ontology, views, parents)
    result.children = _concepts(ontology, views, children)


def _add_inferences(result: Description, ontology: Ontology, views: Views, cls: m.Class) -> None:
    from axiomlens.logic.queries import inferred_parents

    inferred = inferred_parents(ontology, cls)
    result.inferred_parents = [views.concept(parent) for parent in inferred.parents]
    result.equivalents = [views.concept(same) for same in inferred.equivalents if same != cls] or None
    if inferred.unsatisfiable:
        result.unsatisfiable = True
        result.notes.append(
            f"It can have no instance. To see why: explain {views.owl(m.SubClassOf(cls, m.NOTHING))}"
        )
    if not inferred.complete:
        result.notes.append(f"There may be more inferred parents: {inferred.reason}")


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
    result.parents = _concepts(ontology, views, found.parents)
    result.children = _concepts(ontology, views, found.direct_subclasses)
    result.superclasses = _concepts(ontology, views, found.superclasses)
    result.subclasses = _concepts(ontology, views, found.subclasses)
    result.instances = _concepts(ontology, views, found.instances)
    return result


def _concepts(ontology: Ontology, views: Views, nodes: Sequence[m.Node]) -> list[Concept]:
    """The named, live ones."""
    obsolete = ontology.vocabulary.obsolete
    return deferred([n for n in nodes if isinstance(n, m.Entity) and n.iri not in obsolete], views.concept)
