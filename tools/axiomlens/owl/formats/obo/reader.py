"""Reads an OBO file. A line that has no reading is listed as unread, and the rest of the file still loads."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Draft, Unread
from axiomlens.owl.formats.common.chunks import Chunker
from axiomlens.owl.formats.common.parsing import LineCounter, Unreadable, decode, finished
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.file import OboFile
from axiomlens.owl.formats.obo.implied import is_stanza_id, merged_ids
from axiomlens.owl.formats.obo.mapping import Operand, alternative_id, definition
from axiomlens.owl.formats.obo.syntax import PLAIN_LINES, Stanza, clause_on, parse
from axiomlens.owl.formats.obo.truncation import check_end
from axiomlens.runtime.messages import clipped

_NOTABLE = {"id", "namespace", "alt_id", *tags.DEFINING}
_OBO_ONLY = {"format-version", "ontology"}


class _StanzaContent(NamedTuple):
    """What a run of stanzas says. Another run may have more stanzas with the same ids."""

    statements: list[m.Statement]
    implied: list[m.Statement]
    entities: list[m.Entity]
    namespaced: list[m.Entity]
    operands: list[tuple[m.Class, str, m.ClassExpression, frozenset[m.Annotation]]]


def read(data: bytes, base: str, earlier: Sequence[Chunk] = ()) -> Draft:
    return finished(_OboReader(OboFile(decode(data), base)).document(earlier))


def stated_in(file: OboFile) -> tuple[list[m.Statement], list[Unread]]:
    """What the lines of the stanzas say, without what OBO implies of ids and tags, and the lines with no reading."""
    reader, content = _OboReader(file), _StanzaContent([], [], [], [], [])
    for stanza in file.stanzas:
        reader.read_stanza(stanza, content)
    implied = merged_ids(content.statements, file.mapping.ids)
    implied.update(each for each in content.statements if is_stanza_id(each))
    stated = dict.fromkeys([*content.statements, *reader.definitions(content)])
    return [each for each in stated if each not in implied], reader.unread


class _OboReader:
    def __init__(self, file: OboFile) -> None:
        self.file = file
        self.unread: list[Unread] = []
        self.incomplete: dict[tuple[m.Entity, str], int] = {}  # Each tag with an unread line, and that line
        self._lines = LineCounter(file.text)

    def document(self, earlier: Sequence[Chunk]) -> Document:
        file, header = self.file, self.file.header
        if not (file.stanzas or any(each.tag in _OBO_ONLY for each in file.clauses(file.head))):
            raise ParseError(
                "this is not an ontology: it has `tag: value` lines, but no OBO header or stanza"
            )
        head = self._read_header()
        chunks = self._read_stanzas(earlier)
        columns = zip(head, *(chunk.content for chunk in chunks), strict=True)
        whole = _StanzaContent(*(list(chain.from_iterable(column)) for column in columns))
        self.unread += check_end(file, self.unread, whole.entities, whole.statements)
        statements = chain(whole.statements, self.definitions(whole), self._default_namespaces(whole))
        return Document(
            list(dict.fromkeys(chain(statements, whole.implied, file.mapping.take_implied()))),
            header.iri,
            header.version_iri if header.iri else None,
            tuple(dict.fromkeys(header.imports)),
            frozenset(header.annotations),
            dict(file.mapping.ids.idspaces),
            self.unread,
            chunks=chunks,
        )

    def _read_header(self) -> _StanzaContent:
        header, statements = self.file.header, []
        for number, line in enumerate(self.file.lines(self.file.head), 1):
            try:
                if clause := parse(line):
                    statements += header.read(clause)
            except Unreadable as reason:
                self._skip(line, str(reason), number)
            self.unread += [Unread(text, reason, number) for text, reason in header.skipped]
            header.skipped.clear()
        return _StanzaContent(statements, self.file.mapping.take_implied(), [], [], [])

    def _read_stanzas(self, earlier: Sequence[Chunk]) -> list[Chunk]:
        file, mapping = self.file, self.file.mapping
        chunks = Chunker(
            file.text, (mapping.ids, sorted(mapping.metadata), sorted(mapping.class_level)), earlier
        )
        ends = {stanza.end: number for number, stanza in enumerate(file.stanzas, 1)}
        done = 0
        while done < len(file.stanzas):
            start = file.stanzas[done].start
            if (known := chunks.known(start)) and known.end in ends:
                chunks.found.append(known)
            else:
                content, unread = _StanzaContent([], [], [], [], []), len(self.unread)
                for number in range(done, len(file.stanzas)):
                    stanza = file.stanzas[number]
                    self.read_stanza(stanza, content)
                    if chunks.is_complete(start, stanza.end):
                        break
                content.implied.extend(mapping.take_implied())
                chunks.add(start, stanza.end, tuple(content), unread == len(self.unread))
            done = ends[chunks.found[-1].end]
        return chunks.found

    def read_stanza(self, stanza: Stanza, content: _StanzaContent) -> None:
        file, mapping = self.file, self.file.mapping
        name = file.id_of(stanza)
        if stanza.kind not in tags.STANZAS or not name:
            reason = "it is not a Term, a Typedef or an Instance" if name else "the stanza has no id"
            self._skip(file.text[stanza.start : stanza.end], reason, self._lines.at(stanza.start))
            return
        entity, add = mapping.entity(stanza.kind, name), content.statements.append
        content.entities.append(entity)
        add(m.Declaration(entity))
        if name in mapping.ids.shorthands and stanza.kind == tags.TYPEDEF:
            add(m.AnnotationAssertion(mapping.tag_property("shorthand"), entity.iri, m.Literal(name)))
        iri, meaning_of, form_of, has_id = entity.iri, mapping.meanings(entity), mapping.form, False
        lines = PLAIN_LINES.findall(file.text, stanza.start, stanza.end)
        if stanza.plain_id:
            add(m.AnnotationAssertion(mapping.tag_property("id"), iri, m.Literal(name)))
            has_id = True
        for number, (line, before, text, after) in enumerate(lines[has_id:], 1 + has_id):
            if text and (form := form_of(before, after)):
                assertion = m.AnnotationAssertion(form[0], iri, m.Literal(text))
                add(m.Annotated(assertion, form[1]) if form[1] else assertion)
                continue
            try:
                if not (meaning := meaning_of(line)):
                    continue
            except Unreadable as reason:
                number += self._lines.at(stanza.start)
                self._skip(line, str(reason), number)
                self.incomplete[entity, line.partition(":")[0].strip().lower()] = number
                continue
            tag, build = meaning
            if tag not in _NOTABLE:
                add(build(entity))
            elif tag == "id" and has_id and (other := clause_on(line)) and " ".join(other.words) != name:
                reason_text = "a second id: the heading of its stanza is missing or misspelt"
                self._skip(
                    "\n".join(file.lines(stanza)[number - 1 :]),
                    reason_text,
                    self._lines.at(stanza.start) + number,
                )
                break
            else:
                has_id = has_id or tag == "id"
                self._note(entity, tag, build(entity), content)

    def _note(self, entity: m.Entity, tag: str, made: m.Statement | Operand, content: _StanzaContent) -> None:
        """Take a line whose meaning reaches beyond one statement."""
        if isinstance(made, Operand):
            assert isinstance(entity, m.Class)
            content.operands.append((entity, *made))
            return
        content.statements.append(made)
        if tag == "namespace":
            content.namespaced.append(entity)
        elif tag == "alt_id":
            content.statements.extend(alternative_id(entity, made, self.file.mapping.ids))

    def definitions(self, whole: _StanzaContent) -> list[m.Statement]:
        grouped: dict[tuple[m.Class, str], list[Operand]] = defaultdict(list)
        for cls, tag, expression, annotations in whole.operands:
            grouped[cls, tag].append(Operand(tag, expression, annotations))
        for (entity, tag), line in self.incomplete.items():
            if isinstance(entity, m.Class) and grouped.pop((entity, tag), []):
                reason = "with one of them unread, the rest would be a different definition"
                self._skip(f"The other `{tag}` lines of {self.file.mapping.ids.id(entity.iri)}", reason, line)
        return [definition(cls, parts) for (cls, _), parts in grouped.items()]

    def _default_namespaces(self, whole: _StanzaContent) -> list[m.Statement]:
        if not (namespace := self.file.default_namespace):
            return []
        prop, value = self.file.mapping.tag_property("namespace"), m.Literal(namespace)
        stated = set(whole.namespaced)
        return [m.AnnotationAssertion(prop, each.iri, value) for each in whole.entities if each not in stated]

    def _skip(self, text: str, reason: str, number: int) -> None:
        self.unread.append(Unread(clipped(text.strip()), reason, number))
