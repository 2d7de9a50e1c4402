"""Writes a whole OBO file, by editing an empty one."""

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, WrittenText
from axiomlens.owl.formats.common.spelling import checked_text
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.editor import edit
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.implied import as_written, merged_ids

_VERSION = m.Annotation(m.AnnotationProperty(tags.tag_iri("format-version")), m.Literal("1.2"))


def write(document: Document) -> WrittenText:
    """The document as OBO. Whatever has no tag is kept in the `owl-axioms` line."""
    ids = OboIds.of(document.iri, {})
    merged = merged_ids(document.statements, ids)
    statements = dict.fromkeys(
        each if each in merged else as_written(each, ids) for each in document.statements
    )
    omitted = {each: None for each in statements if not _is_writable(each)}
    header = document.header
    if not any(annotation.property == _VERSION.property for annotation in header.annotations):
        header = header._replace(annotations=header.annotations | {_VERSION})
    empty = Document([], annotations=frozenset([_VERSION]))
    patch = Patch([each for each in statements if each not in omitted], header=header)
    return WrittenText(edit(b"format-version: 1.2\n", "", empty, patch).decode(), tuple(omitted))


def _is_writable(statement: m.Statement) -> bool:
    """Whether the `owl-axioms` line can hold it. A statement that broke that line would lose all the others."""
    try:
        return "\r" not in checked_text(statement)
    except AxiomlensError:
        return False
