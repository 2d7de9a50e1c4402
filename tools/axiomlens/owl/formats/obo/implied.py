"""Where an OBO file holds a little more, or a little less, than the statements that were written to it."""

from collections.abc import Iterable, Set

from axiomlens.owl import model as m
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.mapping import alternative_id
from axiomlens.owl.model import well_known

_BY_ID = {tags.tag_iri("replaced_by"), tags.tag_iri("consider")}
_OF_A_STANZA = {tags.tag_iri(tag) for tag in ("id", "namespace", "shorthand")}


def as_written(statement: m.Statement, ids: OboIds) -> m.Statement:
    """The statement as an OBO line says it: English text has no language tag, and a replacement is an id."""
    axiom = m.bare(statement)
    if not isinstance(axiom, m.AnnotationAssertion):
        return statement
    value = axiom.value
    if isinstance(value, str) and axiom.property.iri in _BY_ID:
        value = m.Literal(ids.id(value))
    elif isinstance(value, m.Literal) and value.language in ("", "en"):
        datatype = m.XSD_STRING if value.language else value.datatype
        value = m.Literal(value.lexical.replace("\r\n", "\n"), datatype)
    annotations = m.annotations_of(statement)
    return m.annotated(m.AnnotationAssertion(axiom.property, axiom.subject, value), annotations)


def merged_ids(statements: Iterable[m.Statement], ids: OboIds) -> set[m.Statement]:
    """What the alternative ids among `statements` imply, if their subjects are classes."""
    return {
        implied
        for axiom in m.annotation_assertions(statements)
        if axiom.property.iri == well_known.ALTERNATIVE_ID and isinstance(axiom.subject, str)
        for implied in alternative_id(m.Class(axiom.subject), axiom, ids)
    }


def is_bookkeeping(statement: m.Statement, iris: Set[str] | None) -> bool:
    """Whether OBO adds the statement by itself, because a tag is used or because one of `iris` has a stanza.

    If `iris` is None, the id and namespace of every stanza count, but not the declaration of its term.
    """
    match statement:
        case m.Declaration(entity):
            return entity.iri in (iris or ()) or isinstance(entity, m.AnnotationProperty)
        case m.AnnotationAssertion(prop, subject) if prop.iri in _OF_A_STANZA:
            return iris is None or subject in iris
        case m.AnnotationAssertion(_, subject, m.Literal("")):  # A `subsetdef` must have a description.
            return subject in (iris or ())
    return statement in tags.VOCABULARY_LABELS


def is_stanza_id(statement: m.Statement) -> bool:
    return isinstance(statement, m.AnnotationAssertion) and statement.property.iri == well_known.OBO_ID
