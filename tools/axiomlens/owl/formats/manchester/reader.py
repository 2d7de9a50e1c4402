"""Reads a Manchester syntax file."""

import re
from collections.abc import Collection, Iterable, Iterator, Set
from typing import Any

from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Draft, Header
from axiomlens.owl.formats.common.constructors import Located
from axiomlens.owl.formats.common.lexical import GAP, KNOWN_PREFIXES, STRING, expand
from axiomlens.owl.formats.common.parsing import decode, namespace
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.expressions import IRI, NAME, WORD, E
from axiomlens.owl.formats.manchester.frames import Frame, FrameParser, FrameSection
from axiomlens.owl.model.iris import DC, XSD
from axiomlens.runtime.iterables import Interned
from axiomlens.runtime.messages import clipped

_KNOWN_PREFIXES = KNOWN_PREFIXES | {"dc": DC}

# The next keyword that tells something about the file as a whole, passing over strings, IRIs and comments.
_OPENERS = "|".join([*k.FRAMES, "Prefix:", "Ontology:", "Import:"])
_UNCLOSED = r'"[\s\S]*+'
_NEXT_OPENER = re.compile(
    rf"(?:[\s,()]++|{STRING}|{_UNCLOSED}|{IRI}|#[^\r\n]*+|(?!(?:{_OPENERS})[\s<#])(?:{WORD}|.))*+(?:({_OPENERS})(?={GAP}({NAME})?)|\Z)"
)


class ManchesterReader(FrameParser):
    """Reads one file. A first pass finds its prefixes, imports and frames, as a name may precede its frame."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.prefixes: dict[str, str] = {}
        self.import_lines: list[Located] = []
        self.spellings: dict[m.Entity, str] = {}  # The name in the frame of each entity.
        self.imported: Set[m.Entity] = frozenset()
        self.iri: str | None = None
        self.version_iri: str | None = None
        self.prefixes_end = 0
        self.names: tuple[int, int] | None = None  # Where `Ontology:` stands with its IRIs.
        self.annotation_sections: list[FrameSection] = []  # The ontology's own.
        self._entities = Interned(self._interned)
        self._kinds = Interned(self._find_kinds)
        self._names: Interned[str, bool] = Interned(super().is_name)
        self._survey()

    @property
    def imports(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(line.node for line in self.import_lines))

    def frames(self, imported: Iterable[m.Entity] = ()) -> Iterator[Frame]:
        self.imported = frozenset(imported)
        self.unread, self.annotation_sections = [], []
        self._kinds.clear()
        self._names.clear()
        self.seek(0)
        while self.token:
            if self.token == "Prefix:":
                self._prefix()
            elif self.accept("Import:"):
                self.part(str)
            elif self.token == "Annotations:":
                self._ontology_annotations()
            elif self.token == "Ontology:":
                self._ontology()
            else:
                yield self.frame()

    def document(self, imported: Set[m.Entity]) -> Document:
        statements = {each: None for frame in self.frames(imported) for each in frame.statements()}
        annotations = frozenset(item.node for section in self.annotation_sections for item in section.items)
        header = Header(self.iri, self.version_iri, self.imports, annotations)
        return Document(list(statements), *header, self.prefixes, self.unread)

    def is_name(self, token: str) -> bool:
        return token[:1] != '"' and self._names[token]

    def kinds(self, name: str) -> Collection[type[m.Entity]]:
        return self._kinds[name]

    def entity(self, name: str, kind: type[E]) -> E:
        entity: E = self._entities[kind][name]
        return entity

    def named(self, kind: type[E], expected: str) -> E:
        """Look the name up among those met before, as most have been."""
        entity: E | None = self._entities[kind].get(self.token)
        if entity is None:
            return super().named(kind, expected)
        self.advance()
        return entity

    def _survey(self) -> None:
        for found in _NEXT_OPENER.finditer(self.text):
            keyword, name = found.groups()
            if keyword == "Prefix:":
                self.seek(found.start(1))
                self._prefix()
            elif keyword == "Ontology:":
                self.seek(found.start(1))
                self._ontology()
            elif keyword == "Import:":
                self.seek(found.end(1))
                self.import_lines.append(Located(self.part(str), found.start(1), self.end))
            elif name == "Annotations:":
                self.seek(found.end(1))
                self.annotations()
                self._declare(keyword, self.token)
            elif name:
                self._declare(keyword, name, found.end(2))

    def _declare(self, keyword: str, name: str, end: int | None = None) -> None:
        """Note the entity that a frame declares. One that opens with an expression declares nothing."""
        self.seek(self.found.end() if end is None else end)
        is_expression = name in ("inverse", "not") or self.token in k.OPERATORS
        if not is_expression and not name.startswith("_:") and (iri := self._expand(name)):
            self.spellings.setdefault(k.FRAMES[keyword](iri), name)

    def _ontology_annotations(self) -> None:
        def item() -> Located:
            start = self.start
            return Located(self.one_annotation(), start, self.end)

        start = self.start
        self.annotation_sections.append(FrameSection(self.advance(), start, self.listed(item)))

    def _ontology(self) -> None:
        start = self.start
        self.advance()
        self.iri = self.part(str) if self.token.startswith("<") else None
        self.version_iri = self.part(str) if self.token.startswith("<") else None
        self.names = (start, self.end)

    def _prefix(self) -> None:
        self.advance()
        if not self.token.endswith((":", ":=")):  # The OWL API also takes functional syntax's `:=` here.
            self.fail("a prefix name that ends in ':'")
        name = self.advance().removesuffix("=")[:-1]
        self.accept("=")
        if not (self.token.startswith("<") and self.token.endswith(">")):
            self.fail("an IRI in angle brackets")
        self.prefixes[name] = namespace(self.advance()[1:-1])
        self.prefixes_end = self.prefixes_end if self.names else self.end

    def _expand(self, name: str) -> str | None:
        if name.startswith("<"):
            return name[1:-1]
        return None if name.startswith("'") else expand(name, self.prefixes, _KNOWN_PREFIXES)

    def _find_kinds(self, name: str) -> Collection[type[m.Entity]]:
        iri = self._expand(name) or ""
        if iri.startswith(XSD) or iri in k.BUILT_IN_DATATYPES:
            return (m.Datatype,)
        if iri == m.TOP_DATA_PROPERTY.iri or iri == m.BOTTOM_DATA_PROPERTY.iri:
            return (m.DataProperty,)
        kinds = [kind for kind in k.FRAME_OF if self._is_declared(kind(iri))]
        return [type(k.SHORT_NAMES[name])] if not kinds and name in k.SHORT_NAMES else kinds

    def _is_declared(self, entity: m.Entity) -> bool:
        return entity in self.spellings or entity in self.imported

    def _interned(self, kind: type[m.Entity]) -> Interned[str, Any]:
        def make(name: str) -> m.Entity:
            if name.startswith(("“", "”", "„", "‘")):
                self.refuse(f'{clipped(name)} starts with a curly quote. Use straight ones: "text"', self.end)
            iri = self._expand(name)
            if type(k.SHORT_NAMES.get(name)) is kind and not self._is_declared(kind(iri or "")):
                return k.SHORT_NAMES[name]
            if iri is not None:
                return kind(iri)
            if name.startswith("'"):
                self.refuse(f"{clipped(name)} is a label, and a file needs an IRI here", self.end)
            prefix = clipped(name.partition(":")[0] if ":" in name else "")
            return self.refuse(
                f"{clipped(name)!r} needs the line 'Prefix: {prefix}: <...>' at the top", self.end
            )

        return Interned(make)


def read(data: bytes) -> Draft:
    file = ManchesterReader(decode(data))
    return Draft((file.iri, file.version_iri), file.imports, file.spellings.keys(), file.document)
