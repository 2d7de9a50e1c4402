"""Edits an OBO file in place."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch, Unread
from axiomlens.owl.formats.common.comments import Labels
from axiomlens.owl.formats.common.parsing import declared_in, decode
from axiomlens.owl.formats.common.spelling import missing_prefixes
from axiomlens.owl.formats.common.splice import Splice, insertion, line_start, splice_text
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.blocks import LineBlock, OboLine
from axiomlens.owl.formats.obo.file import OboFile
from axiomlens.owl.formats.obo.header_editor import HeaderEditor
from axiomlens.owl.formats.obo.implied import is_stanza_id, merged_ids
from axiomlens.owl.formats.obo.label_comments import follow_renames, label_source
from axiomlens.owl.formats.obo.line_writer import LineWriter, StanzaLines
from axiomlens.owl.formats.obo.syntax import Stanza, clause_on
from axiomlens.owl.formats.obo.typedefs import governing_typedefs
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import signature
from axiomlens.runtime.messages import clipped

_NEW_STANZAS: dict[type[m.Entity], str] = {m.Class: tags.TERM, m.ObjectProperty: tags.TYPEDEF}


def edit(data: bytes, base: str, document: Document, patch: Patch) -> bytes:
    """Patch a file. The header and some typedefs decide how other lines read, so they are written first."""
    if b"\r" in data and b"\n" not in data:
        return edit(data.replace(b"\r", b"\n"), base, document, patch).replace(b"\n", b"\r")
    if not data.endswith(b"\n"):
        ending = b"\r\n" if b"\r\n" in data else b"\n"
        return edit(data + ending, base, document, patch).removesuffix(ending)

    def opened(content: bytes) -> _OboEditor:
        return _OboEditor(OboFile(decode(content), base), document, labels)

    labels, prefixes = Labels(patch), missing_prefixes(document, patch)
    if patch.remove_unread:
        data = splice_text(data, _unread_lines(decode(data), patch.remove_unread))
    editor = opened(data)
    if patch.header or prefixes:
        editor.header.set_header(document.header, patch.header or document.header, prefixes)
        editor = opened(data := splice_text(data, editor.splices()))
    typedefs, said = governing_typedefs(patch.add, editor.stanzas, editor.file.mapping.ids)
    if typedefs:
        end = LineBlock.of(editor.file.text, [editor.file.head, *editor.file.stanzas][-1], ()).end
        editor = opened(data := splice_text(data, [insertion(end, typedefs)]))
    editor.change([each for each in patch.add if each not in said], patch.remove)
    data = splice_text(data, editor.splices())
    renames = {name: change for iri, change in labels.renames().items() for name in editor.ids_of(iri)}
    return splice_text(data, follow_renames(decode(data), renames)) if renames else data


def _unread_lines(text: str, parts: Sequence[Unread]) -> Iterator[Splice]:
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    for part in parts:
        start, end = starts[(part.line or 1) - 1 :][:2]
        if clipped(text[start:end].strip()) != part.text:
            raise AxiomlensError(f"{part.text!r} is not one line of the file. Remove it in a text editor.")
        yield Splice(start, end)


class _OboEditor:
    """Edits stanzas: `change` marks the lines that it concerns, and `splices` turns the marks into edits."""

    def __init__(self, file: OboFile, document: Document, labels: Labels) -> None:
        self.file, self.document = file, document
        self.stanzas: dict[m.Entity, list[Stanza]] = defaultdict(list)
        self.by_kind: dict[str, list[tuple[str, Stanza]]] = defaultdict(list)
        for stanza in file.stanzas:
            if stanza.kind in tags.STANZAS and (name := file.id_of(stanza)):
                self.stanzas[file.mapping.entity(stanza.kind, name)].append(stanza)
                self.by_kind[stanza.kind].append((name, stanza))
        self.opened: dict[m.Entity, list[LineBlock]] = {}
        self.new: dict[m.Entity, LineBlock] = {}
        self.gaps: list[Splice] = []  # The blank lines that go with removed stanzas.
        self.line_writer = LineWriter(file.mapping, file.text, label_source(file, self.stanzas, labels))
        self.header = HeaderEditor(file, self.line_writer)

    def change(self, add: Sequence[m.Statement], remove: Sequence[m.Statement]) -> None:
        gone = set(remove)
        concerned = {entity for statement in gone for entity in self._concerned(statement)}
        for entity in concerned:
            for statement, lines in self._statements(entity):
                for line in lines if statement in gone else ():
                    line.removed = line.tag != "id"
                    self.line_writer.note_removed(line.text)
        add = self.header.define_names(add, gone)
        merged = merged_ids(add, self.file.mapping.ids)
        kinds = {entity.iri: entity for statement in add for entity in ordered(signature(statement))}
        kinds |= {entity.iri: entity for entity in declared_in(add)}

        def may_be_implied(statement: m.Statement) -> bool:
            return (
                statement in merged or type(statement) is m.Declaration or statement in tags.VOCABULARY_LABELS
            )

        others = [each for each in add if not may_be_implied(each) and not self._add(each, kinds)]
        self._remove_stanzas(gone, merged)
        implied = self._implied() | {each for each in merged if not self._needs_line(each)}
        others += [e for e in add if may_be_implied(e) and e not in implied and not self._add(e, kinds)]
        self.header.edit_owl_axioms(others, gone)

    def splices(self) -> Iterator[Splice]:
        yield from self.header.block.edits()
        yield from self.gaps
        for blocks in self.opened.values():
            for block in blocks:
                yield from block.edits()
        for kind in (tags.TERM, tags.TYPEDEF):
            existing = sorted(self.by_kind[kind])
            new = {
                self.line_writer.name(e.iri): b for e, b in self.new.items() if _NEW_STANZAS[type(e)] == kind
            }
            for name, block in sorted(new.items()):
                text = "\n".join([f"[{kind}]", *block.in_order(), ""])
                yield self._new_stanza(kind, text, existing, bisect(existing, name, key=lambda each: each[0]))

    def ids_of(self, iri: str) -> set[str]:
        """The ids by which lines may refer to an IRI."""
        ids = self.file.mapping.ids
        return {iri, ids.id(iri), ids.shorthands.get(ids.id(iri), iri)}

    def _new_stanza(self, kind: str, text: str, existing: list[tuple[str, Stanza]], index: int) -> Splice:
        """Insert a stanza after the one of its kind whose id comes just before. Terms go above typedefs."""
        head, stanzas = self.file.head, self.file.stanzas
        if index:
            before = existing[index - 1][1]
        elif existing:
            place = bisect(stanzas, existing[0][1].start - 1, key=lambda stanza: stanza.start)
            before = stanzas[place - 1] if place else head
        else:
            before = stanzas[-1] if stanzas and kind == tags.TYPEDEF else head
        end = LineBlock.of(self.file.text, before, ()).end
        return insertion(end, "\n" + text if end else text + "\n")

    def _blocks(self, entity: m.Entity) -> list[LineBlock]:
        """The entity's stanzas in the file."""
        if entity not in self.opened:
            stanzas = self.stanzas.get(entity, ())
            self.opened[entity] = [LineBlock.of(self.file.text, s, tags.ORDER[s.kind]) for s in stanzas]
        return self.opened[entity]

    def _all_blocks(self, entity: m.Entity) -> list[LineBlock]:
        return [self.new[entity]] if entity in self.new else self._blocks(entity)

    def _concerned(self, statement: m.Statement) -> set[m.Entity]:
        """The entities whose stanzas could say it."""
        axiom = m.bare(statement)
        if isinstance(axiom, m.AnnotationAssertion) and isinstance(axiom.subject, str):
            return {kind(axiom.subject) for kind in tags.ENTITY_KINDS}
        return signature(axiom)

    def _statements(self, entity: m.Entity) -> Iterator[tuple[m.Statement, list[OboLine]]]:
        lines = [line for block in self._blocks(entity) for line in block.lines if line.tag]
        for statement, numbers in self.file.mapping.statements(entity, [line.text for line in lines]):
            yield statement, [lines[number] for number in numbers]

    def _tags(self, entity: m.Entity) -> list[str]:
        """The tags that the entity's stanzas will have, apart from `id`."""
        return [tag for block in self._all_blocks(entity) for tag in block.tags() if tag != "id"]

    def _remove_stanzas(self, gone: set[m.Statement], merged: set[m.Statement]) -> None:
        """A stanza goes with its declaration, or when it is left empty and its id goes or becomes an `alt_id`."""
        undeclared = declared_in(each for each in gone if isinstance(each, m.Declaration))
        for entity in undeclared:
            if entity in self.stanzas and (left := self._tags(entity)):
                raise AxiomlensError(
                    f"In OBO a stanza is its entity's declaration, and that of {self.line_writer.name(entity.iri)} "
                    f"would still hold {', '.join(dict.fromkeys(left))}. Remove those too, or keep the declaration."
                )
        unnamed = (entity for each in gone if is_stanza_id(each) for entity in self._concerned(each))
        unnamed = (e for e in unnamed if any(s in gone and is_stanza_id(s) for s, _ in self._statements(e)))
        for entity in {*undeclared, *declared_in(merged), *unnamed}:
            for block in [] if self._tags(entity) else self._blocks(entity):
                start = block.lines[0].start
                above = line_start(self.file.text, max(start - 1, 0))
                has_gap_above = self.file.text[above:start].isspace()
                block.remove(with_gap_below=not has_gap_above)
                self.gaps += [Splice(above, start)] if has_gap_above else []

    def _implied(self) -> set[m.Statement]:
        """What the header, the typedefs and the new lines imply, such as the declarations of their tags."""
        file, mapping = self.file, self.file.mapping
        mapping.take_implied()
        for line in self.header.block.texts():
            self.header.read(line)
        typedefs = (entity for entity in self.stanzas if not isinstance(entity, m.Class))
        for entity in {*typedefs, *self.opened, *self.new}:
            lines = [line for block in self._all_blocks(entity) for line in block.texts()]
            list(mapping.statements(entity, lines))
        unwritten = {"shorthand": mapping.ids.shorthands, "namespace": file.default_namespace}
        for tag in filter(unwritten.get, unwritten):
            mapping.tag_property(tag)
        return set(mapping.take_implied())

    def _needs_line(self, merged: m.Statement) -> bool:
        """Whether to write what an `alt_id` implies. Only `is_obsolete` is, and only in a stanza that stays."""
        is_flag = isinstance(merged, m.AnnotationAssertion) and merged.property == tags.DEPRECATED
        return is_flag and any(map(self._tags, self._concerned(merged)))

    def _add(self, statement: m.Statement, kinds: Mapping[str, m.Entity]) -> bool:
        """Add a statement to a stanza, and say whether any stanza could take it."""
        if isinstance(statement, m.Declaration):
            return self._block_for(statement.entity) is not None
        subject = self._subject(m.bare(statement), kinds)
        options = [each for each in self.line_writer.options(statement, subject) if self._fits(each)]
        options.sort(key=lambda option: option.entity not in self.stanzas and option.entity not in self.new)
        for entity, tag, lines in options:
            if block := self._block_for(entity):
                block.added += lines if tag != "id" and lines != [self._unwritten_namespace] else []
                return True
        return False

    @cached_property
    def _unwritten_namespace(self) -> str | None:
        """The line for the default namespace, unless the file's stanzas mostly spell it out."""
        text, line = self.file.text, f"namespace: {self.file.default_namespace}"
        spelt_out = text.count(f"\n{line}\n") + text.count(f"\n{line}\r")
        left_out = len(self.file.stanzas) - text.count("\nnamespace:")
        return line if self.file.default_namespace and left_out >= spelt_out else None

    def _subject(self, axiom: m.Axiom, kinds: Mapping[str, m.Entity]) -> m.Entity | None:
        """The entity that an annotation is about: one with a stanza, or else one that is used."""
        if not (isinstance(axiom, m.AnnotationAssertion) and isinstance(axiom.subject, str)):
            return None
        options = [kind(axiom.subject) for kind in tags.ENTITY_KINDS]
        found = next((entity for entity in options if entity in self.stanzas), kinds.get(axiom.subject))
        return found or next((entity for entity in options if entity in self._used), None)

    @cached_property
    def _used(self) -> set[m.Entity]:
        axioms = map(m.bare, self.document.statements)
        return signature(*(axiom for axiom in axioms if not isinstance(axiom, m.AnnotationAssertion)))

    def _fits(self, option: StanzaLines) -> bool:
        """Whether the lines would still make a valid stanza, and say the same there as on their own."""
        entity, tag, lines = option
        if tag == "id":
            return lines == [f"id: {self.line_writer.name(entity.iri)}"]
        if tag == "xref" and not isinstance(entity, m.Class | m.NamedIndividual):
            return self._keeps_iri(self.line_writer.name(entity.iri), lines[0].split()[1])
        if tag == "is_metadata_tag" and isinstance(entity, m.ObjectProperty):
            return lines == ["is_metadata_tag: false"]
        return not ((tag in tags.SINGLE or tag in tags.DEFINING) and tag in self._tags(entity))

    def _keeps_iri(self, name: str, xref: str) -> bool:
        """Whether a new xref leaves a typedef's IRI as it is. One whose id has no prefix takes that from an xref."""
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
            self.new[entity] = LineBlock(tags.ORDER[kind], added=[f"id: {name}"])
        return self.new.get(entity)
