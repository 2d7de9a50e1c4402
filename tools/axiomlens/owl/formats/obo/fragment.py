"""OBO stanzas that are given as text, to be added to an ontology in any syntax or removed from it."""

import textwrap

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.file import OboFile
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.mapping import LineMapping
from axiomlens.owl.formats.obo.reader import stated_in


def parse_stanzas(text: str, document: Document) -> list[m.Statement]:
    """What the lines say, with the declaration of each stanza. Lines that start with `id:` are taken for a term's."""
    text = textwrap.dedent(text).strip() + "\n"
    has_heading = not text.startswith("id:")
    file = OboFile(text if has_heading else f"[{tags.TERM}]\n{text}", "", _mapping_of(document))
    if not file.stanzas or any(file.clauses(file.head)):
        raise ParseError("an OBO stanza starts with [Term], [Typedef] or [Instance]", 1)
    statements, unread = stated_in(file)
    for part in unread:
        raise ParseError(f"{part.text!r} can't be read: {part.reason}", (part.line or 1) - (not has_heading))
    return statements


def _mapping_of(document: Document) -> LineMapping:
    """The shorthands and the flags of relations, which the typedefs of an OBO file would set."""
    ids = OboIds.of(document.iri, document.prefixes)
    metadata, class_level = set[str](), set[str]()
    shorthand, class_level_flag = tags.tag_iri("shorthand"), tags.tag_iri("is_class_level")
    for statement in document.statements:
        match statement:
            case m.Declaration(m.AnnotationProperty(iri)):
                metadata.add(iri)
            case m.AnnotationAssertion(prop, str(iri), m.Literal(name)) if prop.iri == shorthand:
                ids.shorthands[name] = OboIds(ids.ontology, ids.idspaces).id(iri)
            case m.AnnotationAssertion(prop, str(iri), m.TRUE) if prop.iri == class_level_flag:
                class_level.add(iri)
    return LineMapping(ids, metadata, class_level)
