"""Finding the annotations, subsets and synonym types that an edit means."""

from axiomlens.edit import values
from axiomlens.edit.change import Change
from axiomlens.edit.header import THIS_ONTOLOGY
from axiomlens.edit.schema import Edit
from axiomlens.edit.statements import Stated
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.names.words import fold


def member_iri(change: Change, group: m.AnnotationProperty, name: str) -> str:
    """The IRI of a subset or synonym type. The check refuses one that is not declared."""
    ontology = change.scope.ontology
    declared = ontology.vocabulary.sub_properties(group.iri)
    named = (iri for iri in declared if fold(name) in (fold(local_name(iri)), fold(change.near.label(iri))))
    if found := change.near.spelt_iri(name) or next(named, None):
        return found
    namespace = f"{(ontology.root.document.iri or 'urn:ontology').removesuffix('.owl').rstrip('#/')}#"
    new = (each.iri for each in change.near.find(name, m.AnnotationProperty))
    return next(new, namespace + "_".join(name.split()))


def chosen_annotations(
    change: Change, edit: Edit, entity: m.Entity | None, what: str, properties: list[str]
) -> list[Stated]:
    """The annotations that an edit changes: those with its `old` value, or else those in its language."""
    vocabulary = change.scope.ontology.vocabulary
    if entity:
        change.scope.include_importers(change.plan.file_for(entity))
    stated = change.plan.annotations(entity.iri if entity else THIS_ONTOLOGY, properties)
    if edit.old is None:
        return change.within_file(edit, values.speaking(stated, edit.language, vocabulary))
    found = change.within_file(edit, values.matching(stated, edit.old, vocabulary))
    if not found:
        owner = change.name(entity) if entity else "The ontology"
        stated = stated if entity else change.within_file(edit, stated)
        has = f"It has {values.listed(stated)}." if stated else "It has none: leave out `old` to add one."
        raise AxiomlensError(f"{owner} has no {what} {values.quoted(edit.old)}. {has}")
    return values.speaking(found, edit.language, vocabulary) or found
