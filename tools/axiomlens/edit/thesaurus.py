"""Keeping a SKOS scheme's top concepts in step with a change to its hierarchy."""

from axiomlens.edit.annotation_properties import annotation_properties
from axiomlens.edit.header import THIS_ONTOLOGY
from axiomlens.edit.parents import parents
from axiomlens.edit.plan import ChangePlan
from axiomlens.edit.statements import subject_of
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import SKOS

_TOP_CONCEPT_OF = m.AnnotationProperty(SKOS + "topConceptOf")
_HAS_TOP_CONCEPT = m.AnnotationProperty(SKOS + "hasTopConcept")


def update_top_concepts(plan: ChangePlan) -> None:
    """Browsers start from these, so a concept with no broader one must be among them, and no other."""
    ontology = plan.scope.ontology
    used = annotation_properties(ontology)
    placed = (
        each for each in [*plan.added, *plan.removed] if isinstance(each.axiom, m.SubClassOf | m.Declaration)
    )
    listed = (each.axiom for each in plan.added if isinstance(each.axiom, m.AnnotationAssertion))
    iris = [subject_of(each.statement) for each in placed] + [_top_concept(each) for each in listed]
    for iri in dict.fromkeys(each for each in iris if isinstance(each, str)):
        concept = m.Class(iri)
        stated = [each for each in plan.mentioning(iri) if _top_concept(each.axiom) == iri]
        if parents(plan, concept) or _is_retired(plan, iri):
            for each in stated:
                plan.remove(each)
        elif not stated and plan.copies(m.Declaration(concept)) and (scheme := _scheme(plan, iri)):
            # The file's own scheme is its header.
            path, holder = (
                (ontology.path, THIS_ONTOLOGY)
                if scheme == ontology.root.document.iri
                else (plan.file_for(concept), scheme)
            )
            if _TOP_CONCEPT_OF.iri in used:
                plan.add(plan.file_for(concept), m.AnnotationAssertion(_TOP_CONCEPT_OF, iri, scheme))
            if _HAS_TOP_CONCEPT.iri in used:
                plan.add(path, m.AnnotationAssertion(_HAS_TOP_CONCEPT, holder, iri))


def _top_concept(axiom: m.Axiom) -> object:
    if not isinstance(axiom, m.AnnotationAssertion):
        return None
    return {_TOP_CONCEPT_OF: axiom.subject, _HAS_TOP_CONCEPT: axiom.value}.get(axiom.property)


def _is_retired(plan: ChangePlan, iri: str) -> bool:
    vocabulary = plan.scope.ontology.vocabulary
    notes = (each.axiom for each in plan.annotations(iri))
    flags = (each for each in notes if isinstance(each, m.AnnotationAssertion))
    return any(
        each.property.iri.endswith("#deprecated") or vocabulary.obsolescence.is_flag(each) for each in flags
    )


def _scheme(plan: ChangePlan, iri: str) -> str | None:
    """The concept's own scheme, or else the only one that has top concepts."""
    used = plan.scope.ontology.vocabulary.by_property
    schemes = {each.value for each in used.get(_TOP_CONCEPT_OF.iri, ())}
    schemes.update(each.subject for each in used.get(_HAS_TOP_CONCEPT.iri, ()))
    if plan.annotations(THIS_ONTOLOGY, [_HAS_TOP_CONCEPT.iri]) and (
        own := plan.scope.ontology.root.document.iri
    ):
        schemes.add(own)
    notes = (each.axiom for each in plan.annotations(iri, [SKOS + "inScheme"]))
    options = {each.value for each in notes if isinstance(each, m.AnnotationAssertion)} & schemes or schemes
    return next((each for each in options if isinstance(each, str) and len(options) == 1), None)
