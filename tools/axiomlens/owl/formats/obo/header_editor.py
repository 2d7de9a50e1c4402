"""Changing the lines above an OBO file's first stanza."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Header, Patch
from axiomlens.owl.formats.common.constructors import Import, header_parts
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.formats.common.parsing import Unreadable, declared_in, missing_declarations
from axiomlens.owl.formats.common.spelling import checked_text
from axiomlens.owl.formats.functional import editor as functional_editor
from axiomlens.owl.formats.functional import reader as functional_reader
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.blocks import LineBlock, OboLine
from axiomlens.owl.formats.obo.file import OboFile
from axiomlens.owl.formats.obo.header import OboHeader
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.line_writer import LineWriter, unquoted
from axiomlens.owl.formats.obo.syntax import clause_on, escape, unescape
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import OBO
from axiomlens.owl.model.signature import signature

_DATE = re.compile(r"\d\d:\d\d:\d{4} \d\d:\d\d")
_DEFINING = {tags.tag_iri(tag): tag for tag in tags.DESCRIBED_BY}


class HeaderEditor:
    """Marks `block` with the changes. What no tag can say goes into an `owl-axioms` line, as the OWL API does it."""

    def __init__(self, file: OboFile, line_writer: LineWriter) -> None:
        self.file, self.line_writer = file, line_writer
        self.block = LineBlock.of(file.text, file.head, tags.HEADER_ORDER)

    def set_header(self, old: Header, new: Header, prefixes: Mapping[str, str]) -> None:
        block, before, after = self.block, header_parts(old), header_parts(new)
        gone = set(before).difference(after)
        for line in block.lines:
            header = self.read(line.text)[0]
            said = {*map(Import, header.imports), *header.annotations}
            line.removed = line.tag != "owl-axioms" and not gone.isdisjoint(said)
        name = OboIds.of(new.iri, {}).ontology
        if new.iri != old.iri:
            self._set("ontology", new.iri and name)
        if (new.iri, new.version_iri) != (old.iri, old.version_iri):
            short = re.fullmatch(
                f"{re.escape(OBO + name)}/(.+)/{re.escape(name)}\\.owl", new.version_iri or ""
            )
            self._set("data-version", new.iri and (short[1] if short else new.version_iri))
        block.added += [f"idspace: {prefix} {iri}" for prefix, iri in prefixes.items() if prefix]
        block.added += [f"import: {unquoted(iri)}" for iri in new.imports if iri not in old.imports]
        others = [each for each in ordered(new.annotations - old.annotations) if not self._annotate(each)]
        self.edit_owl_axioms(others, gone)

    def define_names(self, add: Sequence[m.Statement], gone: Set[m.Node]) -> list[m.Statement]:
        """Write, rewrite and remove `subsetdef` and `synonymtypedef` lines. Returns what is still to be added."""
        about: dict[str | None, list[m.Statement]] = defaultdict(list)
        lines: dict[str | None, OboLine] = {}
        pending = dict.fromkeys(add)
        for line in (line for line in self.block.lines if line.tag in tags.DESCRIBED_BY):
            if said := self.read(line.text)[1]:
                line.removed = not gone.isdisjoint(said)
                staying = [each for each in said if each not in gone]
                if line.removed:
                    pending |= dict.fromkeys(staying)
                else:
                    lines[home_iri(said[0])] = line
                    about[home_iri(said[0])] += staying
        for statement in pending:
            about[home_iri(statement)].append(statement)
        for iri, statements in about.items():
            text = self._definition(statements)
            if text and (covered := pending.keys() & self.read(text)[1]):
                self.block.added.append(text)
                pending = {each: None for each in pending if each not in covered}
                if iri in lines:
                    lines[iri].removed = True
        return list(pending)

    def edit_owl_axioms(self, add: Sequence[m.Node], gone: Set[m.Node]) -> None:
        """Remove statements from every `owl-axioms` line, and add new ones to the first."""
        for line in self.block.lines:
            if line.tag == "owl-axioms" and not line.removed and (add or gone):
                with suppress(Unreadable):
                    self._edit_embedded(line, add, gone)
                    add = []
        if add:
            self.block.added.append(_owl_axioms_line("\n".join(["Ontology(", *map(checked_text, add), ")"])))

    def _edit_embedded(self, line: OboLine, add: Sequence[m.Node], gone: Set[m.Node]) -> None:
        data = unescape(line.text.partition(":")[2].strip()).encode()
        try:
            document = functional_reader.read(data, ()).finish(frozenset())
        except ParseError as error:
            raise Unreadable from error
        patch = _embedded_patch(document, add, gone)
        if patch.add or patch.remove or patch.header != document.header:
            line.removed = True
            is_empty = len(patch.remove) == len(document.statements) and not (patch.add or document.unread)
            if not is_empty or header_parts(patch.header or Header()):
                self.block.added.append(
                    _owl_axioms_line(functional_editor.edit(data, document, patch).decode())
                )

    def read(self, line: str) -> tuple[OboHeader, list[m.Statement]]:
        """What one line says on its own."""
        header = OboHeader(self.file.mapping, self.file.header.base)
        with suppress(Unreadable):
            if (clause := clause_on(line)) and "\r" not in line.rstrip():
                return header, header.read(clause)
        return header, []

    def _set(self, tag: str, value: str | None) -> None:
        for line in self.block.lines:
            line.removed |= line.tag == tag
        self.block.added += [f"{tag}: {unquoted(value)}"] if value else []

    def _annotate(self, annotation: m.Annotation) -> bool:
        """Add a line for an ontology annotation, if one can say it."""
        is_date = isinstance(annotation.value, m.Literal) and _DATE.fullmatch(annotation.value.lexical)
        free = tags.DESCRIBING_THE_HEADER - (set() if is_date else {"date"})
        for line in self.line_writer.annotation_lines(annotation, free):
            line = re.sub("^comment:", "remark:", line)
            tag = line.partition(":")[0]
            is_taken = tag in tags.SINGLE and tag in self.block.tags()
            if not is_taken and self.read(line)[0].annotations == {annotation}:
                self.block.added.append(line)
                return True
        return False

    def _definition(self, statements: list[m.Statement]) -> str | None:
        """The line that says most of these statements about one subset or synonym type, and no other."""
        for statement in statements:
            axiom = m.bare(statement)
            if isinstance(axiom, m.SubAnnotationPropertyOf) and (tag := _DEFINING.get(axiom.sup.iri)):
                values = list(_values(statements, tags.DESCRIBED_BY[tag]))
                text = next((v.lexical for v in values if v == m.Literal(getattr(v, "lexical", ""))), "")
                stated = set(_values(statements, "scope")) if tag == "synonymtypedef" else ()
                scopes = [scope for scope in tags.SCOPES if tags.tag_iri(scope) in stated][:1]
                line = self.line_writer.definition_line(tag, statement, text, scopes)
                return line if statement in self.read(line)[1] else None
        return None


def _values(statements: Iterable[m.Statement], tag: str) -> Iterator[Any]:
    notes = (each for each in statements if isinstance(each, m.AnnotationAssertion))
    return (note.value for note in notes if note.property.iri == tags.tag_iri(tag))


def _owl_axioms_line(text: str) -> str:
    return "owl-axioms: " + escape(text, '{}!"')


def _embedded_patch(document: Document, add: Sequence[Any], gone: Set[m.Node]) -> Patch:
    """The patch to an `owl-axioms` line. If the line declares what it uses, as the OWL API does, it stays so."""
    statements = [each for each in add if not isinstance(each, m.Annotation)]
    axioms = (each for each in document.statements if not isinstance(each, m.Declaration))
    if not signature(*axioms).isdisjoint(declared_in(document.statements)):
        used = ordered(signature(*statements))
        statements += missing_declarations(used, [*document.statements, *statements])
    header = document.header._replace(
        imports=tuple(iri for iri in document.imports if Import(iri) not in gone),
        annotations=document.annotations.difference(gone).union(
            e for e in add if isinstance(e, m.Annotation)
        ),
    )
    return Patch(statements, [each for each in document.statements if each in gone], header)
