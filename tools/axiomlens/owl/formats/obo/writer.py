"""Writes a whole OBO file: a header and the typedefs that others depend on, which the editor then fills."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, Written
from axiomlens.owl.formats.common.spelling import checked_text
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.blocks import LineBlock
from axiomlens.owl.formats.obo.editor import edit, owl_axioms_line
from axiomlens.owl.formats.obo.header import OboHeader
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.implied import as_written, merged_ids
from axiomlens.owl.formats.obo.line_writer import LineWriter, quoted, unquoted
from axiomlens.owl.formats.obo.mapping import LineMapping
from axiomlens.owl.formats.obo.reader import read
from axiomlens.owl.formats.obo.syntax import BadLine, clause_on
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import OBO

_HEADER_TAGS = ("format-version", "saved-by", "auto-generated-by", "default-namespace", "comment")
_Notes = dict[tuple[object, str], list[str | m.AnonymousIndividual | m.Literal]]


def write(document: Document) -> Written:
    """Whatever has no tag is kept in the `owl-axioms` line."""
    ids = OboIds.of(document.iri, {})
    merged = merged_ids(document.statements, ids)
    statements = [each if each in merged else as_written(each, ids) for each in document.statements]
    omitted = {each: None for each in statements if not _is_writable(each)}
    statements = [each for each in dict.fromkeys(statements) if each not in omitted]
    skeleton = _skeleton(document, statements).encode()

    # What the stanzas imply, such as the declarations of tags, is known only once they are written.
    def filled(skipped: set[m.Statement]) -> bytes:
        return edit(skeleton, "", document, Patch([each for each in statements if each not in skipped]))

    doubtful = merged | {each for each in statements if _may_be_implied(each)}
    said = _statements(skeleton)
    data = filled(said | doubtful)
    implied = doubtful & _statements(data)
    if doubtful.intersection(statements) - implied:
        data = filled(said | implied)
    return Written(data.decode(), tuple(omitted))


def _is_writable(statement: m.Statement) -> bool:
    """One statement that broke the `owl-axioms` line would take all the others along."""
    try:
        return "\r" not in checked_text(statement)
    except AxiomlensError:
        return False


def _statements(data: bytes) -> set[m.Statement]:
    return set(read(data, "").finish(frozenset()).statements)


def _may_be_implied(statement: m.Statement) -> bool:
    if isinstance(statement, m.Declaration):
        return isinstance(statement.entity, m.AnnotationProperty)
    return statement in tags.VOCABULARY_LABELS


def _skeleton(document: Document, statements: list[m.Statement]) -> str:
    notes: _Notes = defaultdict(list)
    for axiom in statements:
        if isinstance(axiom, m.AnnotationAssertion):
            notes[axiom.subject, axiom.property.iri].append(axiom.value)
    ids = OboIds.of(document.iri, {})
    typedefs = list(_typedefs(statements, notes, ids))
    line_writer = LineWriter(LineMapping(ids), "", lambda _: None)
    lines = [*_identity(document, ids.ontology), *_defined_names(statements, notes, line_writer)]
    others = []
    for annotation in ordered(document.annotations):
        line = _header_line(annotation, line_writer)
        if line and not (line.partition(":")[0] in tags.SINGLE and _has_tag(lines, line)):
            lines.append(line)
        else:
            others.append(annotation)
    lines += [owl_axioms_line(others)] if others else []
    lines += [] if _has_tag(lines, "format-version:") else ["format-version: 1.2"]
    return "\n".join([*LineBlock(tags.HEADER_ORDER, added=lines).in_order(), *typedefs, ""])


def _has_tag(lines: list[str], like: str) -> bool:
    return any(line.partition(":")[0] == like.partition(":")[0] for line in lines)


def _identity(document: Document, name: str) -> Iterator[str]:
    if document.iri:
        yield f"ontology: {unquoted(name)}"
    if document.iri and document.version_iri:
        short = re.fullmatch(f"{re.escape(OBO + name)}/(.+)/{re.escape(name)}\\.owl", document.version_iri)
        yield f"data-version: {unquoted(short[1] if short else document.version_iri)}"
    yield from (f"import: {unquoted(iri)}" for iri in document.imports)


def _header_line(annotation: m.Annotation, line_writer: LineWriter) -> str | None:
    for line in line_writer.annotation_lines(
        annotation, (*_HEADER_TAGS, "date") if _is_header_date(annotation) else _HEADER_TAGS
    ):
        line = re.sub("^comment:", "remark:", line)
        header = OboHeader(line_writer.mapping, "")
        with suppress(BadLine):
            if (clause := clause_on(line)) and "\r" not in line:
                header.read(clause)
        if header.annotations == {annotation}:
            return line
    return None


def _is_header_date(annotation: m.Annotation) -> bool:
    value = annotation.value
    return isinstance(value, m.Literal) and bool(re.fullmatch(r"\d\d:\d\d:\d{4} \d\d:\d\d", value.lexical))


def _texts(notes: _Notes, iri: str, tag: str) -> list[str]:
    values = notes.get((iri, tags.tag_iri(tag)), ())
    return sorted(v.lexical for v in values if isinstance(v, m.Literal) and v.datatype == m.XSD_STRING)


def _defined_names(statements: list[m.Statement], notes: _Notes, line_writer: LineWriter) -> Iterator[str]:
    """The `subsetdef` and `synonymtypedef` lines."""
    describing = {"subsetdef": "comment", "synonymtypedef": "name"}
    defining = {tags.tag_iri(tag): tag for tag in describing}
    for axiom in statements:
        if isinstance(axiom, m.SubAnnotationPropertyOf) and (tag := defining.get(axiom.sup.iri)):
            scopes = notes.get((axiom.sub.iri, tags.tag_iri("scope")), ()) if tag == "synonymtypedef" else ()
            scope = [scope for scope in tags.SCOPES if tags.tag_iri(scope) in scopes][:1]
            for text in _texts(notes, axiom.sub.iri, describing[tag])[:1]:
                yield " ".join([f"{tag}:", line_writer.name(axiom.sub.iri), quoted(text), *scope])


def _typedefs(statements: list[m.Statement], notes: _Notes, ids: OboIds) -> Iterator[str]:
    """Stanzas for the relations that have a shorthand or a flag that decides how other lines read."""
    declared = [each.entity for each in statements if isinstance(each, m.Declaration)]
    for entity in ordered(e for e in declared if isinstance(e, m.ObjectProperty | m.AnnotationProperty)):
        name = OboIds(ids.ontology).id(entity.iri)
        is_metadata = isinstance(entity, m.AnnotationProperty)
        if is_metadata and tags.TRUE not in notes.get((entity.iri, tags.tag_iri("is_metadata_tag")), ()):
            continue
        lines = [f"id: {name}"]
        shorthands = _texts(notes, entity.iri, "shorthand")
        if (
            shorthands
            and re.fullmatch(r"[\w-]+", shorthands[0])
            and name in _texts(notes, entity.iri, "xref")
        ):
            ids.shorthands[shorthands[0]] = name
            lines = [f"id: {shorthands[0]}", f"xref: {name}"]
        flags = ("is_metadata_tag", "is_class_level") if is_metadata else ("is_class_level",)
        lines += [
            f"{tag}: true" for tag in flags if tags.TRUE in notes.get((entity.iri, tags.tag_iri(tag)), ())
        ]
        if len(lines) > 1:
            yield "\n".join(["", "[Typedef]", *lines])
