"""New `[Typedef]` stanzas whose shorthand or flags decide how other lines read."""

import re
from collections.abc import Container, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import declared_in
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.model import well_known
from axiomlens.owl.model.canonical import ordered


def governing_typedefs(
    add: Sequence[m.Statement], present: Container[m.Entity], ids: OboIds
) -> tuple[str, set[m.Statement]]:
    """The text of such stanzas for the properties that `add` declares, and the statements that it makes."""
    notes = {each for each in add if isinstance(each, m.AnnotationAssertion)}
    shorthands = {
        note.subject: note.value.lexical
        for note in ordered(note for note in notes if note.property.iri == well_known.SHORTHAND)
        if isinstance(note.value, m.Literal) and re.fullmatch(r"[\w-]+", note.value.lexical)
    }
    text, said = "", set[m.Statement]()
    for entity in ordered(
        e for e in declared_in(add) if isinstance(e, m.ObjectProperty | m.AnnotationProperty)
    ):
        name, shorthand = ids.id(entity.iri), shorthands.get(entity.iri, "")
        lines = {f"{tag}: true": _note(entity, tag, m.TRUE) for tag in ("is_metadata_tag", "is_class_level")}
        lines = {line: note for line, note in lines.items() if note in notes}
        if entity in present or isinstance(entity, m.AnnotationProperty) != (
            "is_metadata_tag: true" in lines
        ):
            continue
        naming = [_note(entity, "xref", m.Literal(name)), _note(entity, "shorthand", m.Literal(shorthand))]
        if notes.issuperset(naming):
            lines = {f"id: {shorthand}": naming[1], f"xref: {name}": naming[0], **lines}
        if lines:
            opening = [] if naming[1] in lines.values() else [f"id: {name}"]
            text += "\n".join(["", "[Typedef]", *opening, *lines, ""])
            said.update(lines.values())
    return text, said


def _note(entity: m.Entity, tag: str, value: m.Literal) -> m.AnnotationAssertion:
    return m.AnnotationAssertion(m.AnnotationProperty(tags.tag_iri(tag)), entity.iri, value)
