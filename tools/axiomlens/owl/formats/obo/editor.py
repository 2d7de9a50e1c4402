"""Edits an OBO file in place. What no tag can say goes into an `owl-axioms` line, as the OWL API does it."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch
from axiomlens.owl.formats.common.parsing import decode
from axiomlens.owl.formats.common.spelling import checked_text
from axiomlens.owl.formats.common.splice import Splice, insertion, splice_text
from axiomlens.owl.formats.functional.reader import FunctionalReader
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.blocks import LineBlock, OboLine
from axiomlens.owl.formats.obo.file import OboFile
from axiomlens.owl.formats.obo.line_writer import LineWriter, StanzaLines
from axiomlens.owl.formats.obo.mapping import Operand, definition
from axiomlens.owl.formats.obo.syntax import BadLine, Stanza, clause_on, escape, escaped_position, unescape
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import signature

_NEW_STANZAS: dict[type[m.Entity], str] = {m.Class: tags.TERM, m.ObjectProperty: tags.TYPEDEF}
_BLANK_LINE = re.compile(r"(?<=\n)\r?\n\Z")
_KINDS = (m.Class, m.ObjectProperty, m.AnnotationProperty, m.NamedIndividual)


def edit(data: bytes, base: str, document: Document, patch: Patch) -> bytes:
    """A stanza brings statements of its own along: see `conventions`."""
    add, remove = patch.add, patch.remove
    if b"\r" in data and b"\n" not in data:
        return edit(data.replace(b"\r", b"\n"), base, document, patch).replace(b"\n", b"\r")
    if not data.endswith(b"\n"):
        ending = b"\r\n" if b"\r\n" in data else b"\n"
        return edit(data + ending, base, document, patch).removesuffix(ending)
    editor = _OboEditor(OboFile(decode(data), base), document)
    editor.remove(remove)
    editor.add(add)
    return splice_text(data, editor.edits())


def owl_axioms_line(nodes: Sequence[m.Node]) -> str:
    return "owl-axioms: " + escape("\n".join(["Ontology(", *map(checked_text, nodes), ")"]), '{}!"')


class _OboEditor:
    def __init__(self, file: OboFile, document: Document) -> None:
        self.file, self.document = file, document
        self.header = LineBlock.of(file.text, file.head, tags.HEADER_ORDER)
        self.stanzas: dict[m.Entity, list[Stanza]] = defaultdict(list)
        self.by_kind: dict[str, list[tuple[str, Stanza]]] = defaultdict(list)
        for stanza in file.stanzas:
            if stanza.kind in tags.STANZAS and (name := file.id_of(stanza)):
                self.stanzas[file.mapping.entity(stanza.kind, name)].append(stanza)
                self.by_kind[stanza.kind].append((name, stanza))
        self.opened: dict[m.Entity, list[LineBlock]] = {}
        self.new: dict[m.Entity, LineBlock] = {}
        self.cuts: list[Splice] = []  # Other removals than of a block's lines
        self.new_labels: dict[str, str] = {}
        self.line_writer = LineWriter(file.mapping, file.text, self._label)

    def remove(self, statements: Sequence[m.Statement]) -> None:
        doomed = set(statements)
        if not doomed:
            return
        for entity in {entity for statement in doomed for entity in self._concerned(statement)}:
            for statement, lines in self._statements(entity):
                for line in lines if statement in doomed else ():
                    line.removed = line.tag != "id"
        for line in self.header.lines:
            self._remove_from_header(line, doomed)
        for statement in statements:
            if isinstance(statement, m.Declaration):
                self._remove_stanzas(statement.entity)

    def add(self, statements: Sequence[m.Statement]) -> None:
        kinds = {entity.iri: entity for statement in statements for entity in ordered(signature(statement))}
        for axiom in map(m.bare, statements):
            match axiom:
                case m.AnnotationAssertion(prop, str(iri), m.Literal(text)) if prop == tags.LABEL:
                    self.new_labels.setdefault(iri, text)
                case m.Declaration(entity):
                    kinds[entity.iri] = entity
        if others := [statement for statement in statements if not self._add(statement, kinds)]:
            self.header.added.append(owl_axioms_line(others))

    def edits(self) -> Iterator[Splice]:
        yield from self.cuts
        yield from self.header.edits()
        for blocks in self.opened.values():
            for block in blocks:
                yield from block.edits()
        for kind in (tags.TERM, tags.TYPEDEF):
            existing = sorted(self.by_kind[kind])
            blocks_by_id = {
                self.line_writer.name(e.iri): b for e, b in self.new.items() if _NEW_STANZAS[type(e)] == kind
            }
            for name, block in sorted(blocks_by_id.items()):
                text = "\n".join([f"[{kind}]", *block.in_order(), ""])
                yield self._new_stanza(kind, text, existing, bisect(existing, name, key=lambda each: each[0]))

    def _new_stanza(self, kind: str, text: str, existing: list[tuple[str, Stanza]], index: int) -> Splice:
        """After the stanza of its kind whose id comes just before. Terms go above typedefs."""
        file = self.file
        if index:
            return insertion(LineBlock.of(file.text, existing[index - 1][1], ()).end, "\n" + text)
        if existing or (kind == tags.TERM and file.stanzas):
            return insertion((existing[0][1] if existing else file.stanzas[0]).start, text + "\n")
        return insertion(LineBlock.of(file.text, (file.stanzas or [file.head])[-1], ()).end, "\n" + text)

    def _blocks(self, entity: m.Entity) -> list[LineBlock]:
        """The entity's stanzas in the file."""
        if entity not in self.opened:
            stanzas = self.stanzas.get(entity, ())
            self.opened[entity] = [LineBlock.of(self.file.text, stanza, tags.ORDER) for stanza in stanzas]
        return self.opened[entity]

    def _concerned(self, statement: m.Statement) -> set[m.Entity]:
        """The entities whose stanzas could say it."""
        axiom = m.bare(statement)
        if isinstance(axiom, m.AnnotationAssertion) and isinstance(axiom.subject, str):
            return {kind(axiom.subject) for kind in _KINDS}
        return signature(axiom)

    def _statements(self, entity: m.Entity) -> Iterator[tuple[m.Statement, list[OboLine]]]:
        parts: dict[str, list[tuple[Operand, OboLine]]] = defaultdict(list)
        for line in (line for block in self._blocks(entity) for line in block.lines if line.tag):
            with suppress(BadLine):
                if meaning := self.file.mapping.meanings(entity)(line.text):
                    made = meaning[1](entity)
                    if isinstance(made, Operand):
                        parts[made.tag].append((made, line))
                    else:
                        yield made, [line]
        for pairs in parts.values():
            yield definition(m.Class(entity.iri), [part for part, _ in pairs]), [line for _, line in pairs]

    def _remove_from_header(self, line: OboLine, doomed: set[m.Statement]) -> None:
        with suppress(BadLine, ParseError):
            if line.tag in ("subsetdef", "synonymtypedef") and (clause := clause_on(line.text)):
                line.removed = self.file.header.read(clause)[0] in doomed
            elif line.tag == "owl-axioms":
                offset = line.text.index(":") + 1
                escaped = line.text[offset:]
                text = unescape(escaped)
                reader = FunctionalReader(text)
                found = list(reader.statements())
                spans = [span for statement, span in found if statement in doomed]
                if (
                    spans
                    and len(spans) == len(found)
                    and not (reader.parser.unread or reader.annotations or reader.imports)
                ):
                    line.removed = True
                    return
                for start, end in spans:
                    span = (start, end + text.startswith("\n", end))
                    first, last = (line.start + offset + escaped_position(escaped, each) for each in span)
                    self.cuts.append(Splice(first, last))

    def _remove_stanzas(self, entity: m.Entity) -> None:
        for block in self._blocks(entity):
            if left := [tag for tag in block.tags() if tag != "id"]:
                raise AxiomlensError(
                    f"In OBO a stanza is its entity's declaration, and that of {self.line_writer.name(entity.iri)} "
                    f"would still hold {', '.join(dict.fromkeys(left))}. Remove those too, or keep the declaration."
                )
            block.remove()
            if block.end == len(self.file.text) and (
                above := _BLANK_LINE.search(self.file.text, 0, block.lines[0].start)
            ):
                self.cuts.append(Splice(*above.span()))

    def _add(self, statement: m.Statement, kinds: dict[str, m.Entity]) -> bool:
        """Whether a stanza could take it."""
        if isinstance(statement, m.Declaration):
            return self._block_for(statement.entity) is not None
        subject = self._subject(m.bare(statement), kinds)
        options = [each for each in self.line_writer.options(statement, subject) if self._fits(each)]
        options.sort(key=lambda option: option.entity not in self.stanzas and option.entity not in self.new)
        for entity, tag, lines in options:
            if block := self._block_for(entity):
                block.added += lines if tag != "id" else []
                return True
        return False

    def _subject(self, axiom: m.Axiom, kinds: dict[str, m.Entity]) -> m.Entity | None:
        """The entity that an annotation is about: one with a stanza, or else one that is used."""
        if not (isinstance(axiom, m.AnnotationAssertion) and isinstance(axiom.subject, str)):
            return None
        options = [kind(axiom.subject) for kind in _KINDS]
        found = next((entity for entity in options if entity in self.stanzas), kinds.get(axiom.subject))
        return found or next((entity for entity in options if entity in self._used), None)

    @cached_property
    def _used(self) -> set[m.Entity]:
        axioms = map(m.bare, self.document.statements)
        return {
            e for axiom in axioms if not isinstance(axiom, m.AnnotationAssertion) for e in signature(axiom)
        }

    def _fits(self, option: StanzaLines) -> bool:
        """Whether the lines would still make a valid stanza, and say the same there as on their own."""
        entity, tag, lines = option
        if tag == "id":
            return lines == [f"id: {self.line_writer.name(entity.iri)}"]
        if tag == "xref" and not isinstance(entity, m.Class | m.NamedIndividual):
            return self._keeps_iri(self.line_writer.name(entity.iri), lines[0].split()[1])
        if tag == "is_metadata_tag" and isinstance(entity, m.ObjectProperty):
            return lines == ["is_metadata_tag: false"]
        if tag in tags.SINGLE or tag in tags.DEFINING:
            blocks = [self.new[entity]] if entity in self.new else self._blocks(entity)
            return not any(tag in block.tags() for block in blocks)
        return True

    def _keeps_iri(self, name: str, xref: str) -> bool:
        """A typedef whose id has no prefix takes its IRI from one of its cross-references."""
        target = self.file.mapping.ids.shorthands.get(name, "")
        is_outranked = target.startswith(tags.RELATION_SPACES) and not xref.startswith(tags.RELATION_SPACES)
        return ":" in name or xref in (name, target) or is_outranked

    def _block_for(self, entity: m.Entity) -> LineBlock | None:
        if entity in self.stanzas:
            return self._blocks(entity)[0]
        name = self.line_writer.name(entity.iri)
        kind = _NEW_STANZAS.get(type(entity))
        clause = clause_on(f"id: {name}") if kind and entity not in self.new else None
        if kind and clause and self.file.mapping.entity(kind, " ".join(clause.words)) == entity:
            self.new[entity] = LineBlock(tags.ORDER, added=[f"id: {name}"])
        return self.new.get(entity)

    def _label(self, iri: str) -> str | None:
        lines = (line for kind in _KINDS for block in self._blocks(kind(iri)) for line in block.lines)
        clauses = (clause_on(line.text) for line in lines if line.tag == "name" and not line.removed)
        return next((clause.text for clause in clauses if clause), self.new_labels.get(iri))
