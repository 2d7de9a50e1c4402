"""Reads an OBO file. A line that has no reading is listed as unread, and the rest of the file still loads."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Draft, Syntax, Unread
from axiomlens.owl.obo import tags
from axiomlens.owl.obo.header import Header, ids_of
from axiomlens.owl.obo.mapping import Mapping, Operand, alternative_id, definition, is_true
from axiomlens.owl.obo.syntax import BadLine, Clause, Stanza, parse, stanzas
from axiomlens.owl.reading import decode, excerpt, finished
from axiomlens.owl.signature import signature

_NOTABLE = {"id", "namespace", "alt_id", *tags.DEFINING}
_OBO_ONLY = {"format-version", "ontology"}
_FEWEST_STANZAS, _FEWEST_LOST = 20, 3  # To tell a cut from a fragment that was written by hand
_CUT_OFF = "the file seems to be cut off: {}. Restore it, or download it again"


class OboFile:
    """A file's stanzas, and the mapping that its header and its `[Typedef]` stanzas set up."""

    def __init__(self, text: str, base: str) -> None:
        self.text = text if "\n" in text else text.replace("\r", "\n")
        self.head, *self.stanzas = stanzas(self.text)
        self.mapping = self._mapping()
        self.header = Header(self.mapping, base)

    def lines(self, stanza: Stanza) -> list[str]:
        """The lines below the stanza's heading."""
        lines = self.text[stanza.start : stanza.end].split("\n")
        return lines[1:] if stanza.kind else lines

    def clauses(self, stanza: Stanza) -> Iterator[Clause]:
        return filter(None, map(clause_on, self.lines(stanza)))

    def _mapping(self) -> Mapping:
        ids = ids_of(self.clauses(self.head))
        xrefs: dict[str, list[str]] = defaultdict(list)
        flagged: dict[str, list[str]] = {"is_metadata_tag": [], "is_class_level": []}
        for stanza in self.stanzas:
            if stanza.kind == tags.TYPEDEF and (name := stanza_id(self.lines(stanza))):
                for clause in self.clauses(stanza):
                    if clause.tag == "xref" and ":" not in name and clause.words[0] != name:
                        xrefs[name].append(clause.words[0])
                    with suppress(BadLine):
                        if clause.tag in flagged and is_true(clause):
                            flagged[clause.tag].append(name)
        for name, targets in xrefs.items():
            preferred = [target for target in targets if target.startswith(("RO", "BFO"))]
            ids.shorthands[name] = preferred[-1] if preferred else targets[0]
        metadata, class_level = (set(map(ids.iri, names)) for names in flagged.values())
        return Mapping(ids, metadata, class_level)


def clause_on(line: str) -> Clause | None:
    """The line's clause, if it has one that can be read."""
    try:
        return parse(line)
    except BadLine:
        return None


def stanza_id(lines: list[str]) -> str | None:
    for line in lines:
        if (clause := clause_on(line)) and clause.tag == "id":
            return " ".join(clause.words)
    return None


def read(data: bytes, base: str, syntax: Syntax) -> Draft:
    return finished(_Reading(OboFile(decode(data), base)).document())


class _Reading:
    def __init__(self, file: OboFile) -> None:
        self.file = file
        self.statements: list[m.Statement] = []
        self.unread: list[Unread] = []
        self.definitions: dict[tuple[m.Class, str], list[Operand]] = defaultdict(list)
        self.namespaced: dict[m.Entity, bool] = {}  # For each stanza's entity: whether it has a namespace
        self.incomplete: dict[
            tuple[m.Entity, str], int
        ] = {}  # Each tag that has an unread line, and that line
        self.line = 0  # Lines read so far

    def document(self) -> Document:
        file, header = self.file, self.file.header
        if not (file.stanzas or any(each.tag in _OBO_ONLY for each in file.clauses(file.head))):
            raise ParseError(
                "this is not an ontology: it has `tag: value` lines, but no OBO header or stanza"
            )
        self._read_header()
        for stanza in file.stanzas:
            self._read_stanza(stanza)
        self._check_end()
        statements = self.statements
        for (cls, tag), parts in self.definitions.items():
            if line := self.incomplete.get((cls, tag)):
                reason = "with one of them unread, the rest would be a different definition"
                self._skip(f"The other `{tag}` lines of {file.mapping.ids.id(cls.iri)}", reason, line)
            else:
                statements.append(definition(cls, parts))
        if header.default_namespace:
            prop, value = file.mapping.tag_property("namespace"), m.Literal(header.default_namespace)
            lacking = [entity for entity, has in self.namespaced.items() if not has]
            statements += [m.AnnotationAssertion(prop, entity.iri, value) for entity in lacking]
        statements += file.mapping.implied
        return Document(
            list(dict.fromkeys(statements)),
            header.iri,
            header.version_iri if header.iri else None,
            tuple(dict.fromkeys(header.imports)),
            frozenset(header.annotations),
            dict(file.mapping.ids.idspaces),
            self.unread,
        )

    def _read_header(self) -> None:
        header = self.file.header
        lines = self.file.lines(self.file.head)
        for number, line in enumerate(lines, 1):
            try:
                if clause := parse(line):
                    self.statements += header.read(clause)
            except BadLine as reason:
                self._skip(line, str(reason), number)
            self.unread += [Unread(text, reason, number) for text, reason in header.skipped]
            header.skipped.clear()
        self.line = len(lines) - 1

    def _read_stanza(self, stanza: Stanza) -> None:
        mapping, lines = self.file.mapping, self.file.lines(stanza)
        heading = self.line + 1
        self.line += len(lines)
        name = stanza_id(lines)
        if stanza.kind not in tags.STANZAS or not name:
            reason = "it is not a Term, a Typedef or an Instance" if name else "the stanza has no id"
            self._skip(self.file.text[stanza.start : stanza.end], reason, heading)
            return
        entity = mapping.entity(stanza.kind, name)
        own: list[m.Statement] = [m.Declaration(entity)]
        if name in mapping.ids.shorthands and stanza.kind == tags.TYPEDEF:
            own.append(m.AnnotationAssertion(mapping.tag_property("shorthand"), entity.iri, m.Literal(name)))
        meaning_of, has_id = mapping.meanings(entity), False
        self.namespaced.setdefault(entity, False)
        for number, line in enumerate(lines, heading + 1):
            try:
                if not (meaning := meaning_of(line)):
                    continue
            except BadLine as reason:
                self._skip(line, str(reason), number)
                self.incomplete[entity, line.partition(":")[0].strip().lower()] = number
                continue
            tag, build = meaning
            if tag not in _NOTABLE:
                own.append(build(entity))
            elif tag == "id" and has_id and stanza_id([line]) != name:
                rest = "\n".join(lines[number - heading - 1 :])
                self._skip(rest, "a second id: the heading of its stanza is missing or misspelt", number)
                break
            else:
                has_id = has_id or tag == "id"
                self._note(entity, tag, build(entity), own)
        self.statements += own

    def _note(self, entity: m.Entity, tag: str, made: m.Statement | Operand, own: list[m.Statement]) -> None:
        """Take a line whose meaning reaches beyond one statement."""
        if isinstance(made, Operand):
            assert isinstance(entity, m.Class)
            self.definitions[entity, tag].append(made)
            return
        own.append(made)
        if tag == "namespace":
            self.namespaced[entity] = True
        elif tag == "alt_id":
            own += alternative_id(entity, made, self.file.mapping.ids)

    def _skip(self, text: str, reason: str, number: int) -> None:
        self.unread.append(Unread(excerpt(text.strip()), reason, number))

    def _check_end(self) -> None:
        """OBO has no closing mark, so a cut shows only in what is left unfinished."""
        file, last = self.file, self.line + 1
        if file.text.endswith("\n"):
            return
        if self.unread and self.unread[-1].line == last:
            raise ParseError(
                _CUT_OFF.format(f"it ends in an unfinished line ({self.unread[-1].reason})"), last
            )
        if not file.stanzas or file.header.imports:
            return
        if not stanza_id(file.lines(file.stanzas[-1])):
            raise ParseError(_CUT_OFF.format("its last stanza has no id"), last)
        if len(self.namespaced) >= _FEWEST_STANZAS and (lost := self._lost_with_a_cut()) >= _FEWEST_LOST:
            cause = f"its last line has no line end, and {lost} ids whose stanzas would follow have none"
            raise ParseError(_CUT_OFF.format(cause) + ". If it is whole, end its last line", last)

    def _lost_with_a_cut(self) -> int:
        """Tools write the terms in the order of their ids, then the typedefs, and end the last line."""
        final = next(reversed(self.namespaced))
        if not isinstance(final, m.Class):
            return 0
        space = final.iri.rpartition("_")[0]
        axioms = (axiom for axiom in map(m.bare, self.statements) if isinstance(axiom, m.SubClassOf))
        dangling = {entity for axiom in axioms for entity in signature(axiom.sup)} - self.namespaced.keys()
        return sum(
            isinstance(entity, m.ObjectProperty) or (entity.iri.startswith(space) and entity.iri > final.iri)
            for entity in dangling
        )
