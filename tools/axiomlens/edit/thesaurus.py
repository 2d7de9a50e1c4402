"""Keeping a SKOS scheme's top concepts in step with a change to its hierarchy."""

from axiomlens.edit.annotation_properties import annotation_properties
from axiomlens.edit.header import THIS_ONTOLOGY
from axiomlens.edit.parents import parents
from axiomlens.edit.plan import ChangePlan
from axiomlens.edit.statements import Stated
from axiomlens.edit.values import assertion
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import SKOS

_TOP_CONCEPT_OF = m.AnnotationProperty(SKOS + "topConceptOf")
_HAS_TOP_CONCEPT = m.AnnotationProperty(SKOS + "hasTopConcept")


def update_top_concepts(plan: ChangePlan) -> None:
    """Browsers start from these, so a concept with no broader one must be among them, and no other."""
    ontology = plan.scope.ontology
    used, changed = annotation_properties(ontology), [*plan.added, *plan.removed]
    placed = [each.subject for each in changed if isinstance(each.axiom, m.SubClassOf | m.Declaration)]
    for iri in dict.fromkeys(filter(None, [*placed, *map(_top_concept, plan.added)])):
        concept = m.Class(iri)
        stated = [each for each in plan.mentioning(iri) if _top_concept(each) == iri]
        if parents(plan, concept) or _is_retired(plan, iri):
            for each in stated:
                plan.remove(each)
        elif not stated and plan.copies(m.Declaration(concept)) and (scheme := _scheme(plan, iri)):
            if _TOP_CONCEPT_OF.iri in used:
                plan.add(plan.file_for(concept), m.AnnotationAssertion(_TOP_CONCEPT_OF, iri, scheme))
            if _HAS_TOP_CONCEPT.iri in used and scheme == ontology.root.document.iri:  # That is the header.
                plan.add(ontology.path, m.AnnotationAssertion(_HAS_TOP_CONCEPT, THIS_ONTOLOGY, iri))
            elif _HAS_TOP_CONCEPT.iri in used:
                plan.add(plan.file_for(concept), m.AnnotationAssertion(_HAS_TOP_CONCEPT, scheme, iri))


def _top_concept(stated: Stated) -> str:
    """The concept that a statement makes a top concept, if it does."""
    named = {_TOP_CONCEPT_OF.iri: stated.subject, _HAS_TOP_CONCEPT.iri: stated.value}.get(stated.prop)
    return named if isinstance(named, str) else ""


def _is_retired(plan: ChangePlan, iri: str) -> bool:
    is_flag, notes = plan.scope.ontology.vocabulary.obsolescence.is_flag, plan.annotations(iri)
    return any(each.prop.endswith("#deprecated") or is_flag(assertion(each.statement)) for each in notes)


def _scheme(plan: ChangePlan, iri: str) -> str | None:
    """The concept's own scheme, or else the only one that has top concepts."""
    used, own = plan.scope.ontology.vocabulary.by_property, plan.scope.ontology.root.document.iri
    schemes = {each.value for each in used.get(_TOP_CONCEPT_OF.iri, ())}
    schemes.update(each.subject for each in used.get(_HAS_TOP_CONCEPT.iri, ()))
    if own and plan.annotations(THIS_ONTOLOGY, [_HAS_TOP_CONCEPT.iri]):
        schemes.add(own)
    options = schemes & {each.value for each in plan.annotations(iri, [SKOS + "inScheme"])} or schemes
    return next((each for each in options if isinstance(each, str) and len(options) == 1), None)
