"""Edits an OWL/XML file in place."""

import re
from collections.abc import Iterator
from dataclasses import replace

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.common.comments import XML_COMMENT, follow_renames
from axiomlens.owl.formats.common.constructors import Import, Located
from axiomlens.owl.formats.common.list_editor import ListEditor
from axiomlens.owl.formats.common.spelling import abbreviations, missing_prefixes
from axiomlens.owl.formats.common.splice import Splice, insertion, splice_bytes
from axiomlens.owl.formats.owlxml.elements import ElementWriter
from axiomlens.owl.formats.owlxml.names import resolve
from axiomlens.owl.formats.owlxml.reader import OwlXmlReader
from axiomlens.owl.model.iris import Prefixes, local_name
from axiomlens.runtime.iterables import Interned

_FIRST_CHILD = re.compile(rb">[ \t]*\r?\n([ \t]*)<")
_IRI_ATTRIBUTE = re.compile(rb' (?:abbreviatedIRI|IRI)="[^"]*+"')


def edit(data: bytes, base: str, document: Document, patch: Patch) -> bytes:
    source = xml.XmlText.of(data)
    editor = _OwlXmlEditor(xml.with_end_tag(source.utf8), base, document, patch)
    edited = splice_bytes(editor.content, editor.splices())
    return source.encode(follow_renames(edited, XML_COMMENT, editor.labels.renames()))


class _OwlXmlEditor(ListEditor):
    content: bytes
    rest_of_line = re.compile(rb"[ \t]*(?:<!--(?:(?!-->)[^\r\n])*-->[ \t]*)?(?=[\r\n])")
    default_indent = "    "

    def __init__(self, utf8: bytes, base: str, document: Document, patch: Patch) -> None:
        super().__init__(patch)
        self.file = file = OwlXmlReader(utf8, base)
        if any(utf8[start] != ord("<") for start, _ in file.spans):
            raise AxiomlensError(
                "Some axioms of this file come from XML entities. Save it from Protégé, then edit it."
            )
        self.content, self.root = utf8, xml.root_tag(utf8)
        self.written = [
            Located(statement, start, utf8.find(b">", end) + 1)
            for statement, (start, end) in zip(file.statements, file.spans, strict=True)
        ]
        self.header_parts, self.closing = file.header_parts, file.closing
        self.header_start = file.prefixes_end or self.root.end()
        self.new_prefixes = missing_prefixes(document, patch)
        tag_prefix = self.root[1].decode().removesuffix("Ontology")
        plain = utf8.count(f"<{tag_prefix}Literal>".encode())
        stated = {
            iri: utf8.count(f'Literal datatypeIRI="{iri}">'.encode())
            for iri in (m.XSD_STRING, m.PLAIN_LITERAL)
        }
        string_datatype = max(stated, key=stated.__getitem__) if max(stated.values()) > plain else None
        spell = Interned(_IriSpelling(file, Prefixes(file.prefixes | self.new_prefixes)).spell).__getitem__
        self.elements = ElementWriter(spell, None, tag_prefix, string_datatype, xml.escapes_quotes(utf8))

    def splices(self) -> Iterator[Splice]:
        if header := self.patch.header:
            for name, iri in (("ontologyIRI", header.iri), ("versionIRI", header.version_iri)):
                if iri != self.file.header.get(name):
                    yield xml.set_attribute(self.root, name, iri)
        for name, iri in self.new_prefixes.items():
            element = self.elements.leaf("Prefix", {"name": name, "IRI": iri})
            yield insertion(self.header_start, f"\n{self.indent(None)}{element}")
        yield from super().splices()

    def write(self, node: m.Node, like: Located | None) -> str:
        indent = self.indent(like)
        if like and isinstance(like.node, Import):  # It has no children to take the layout from.
            like = self.written[-1] if self.written else None
        child = _FIRST_CHILD.search(self.content, like.start, like.end) if like else None
        step = child[1].decode().removeprefix(indent) if child else None if like else indent
        return replace(self.elements, step=step).write(node, indent)


class _IriSpelling:
    def __init__(self, file: OwlXmlReader, prefixes: Prefixes) -> None:
        self.file, self.prefixes = file, prefixes
        self.spelt = set(_IRI_ATTRIBUTE.findall(file.utf8))
        self.counts = Interned[str, int](lambda text: file.utf8.count(text.encode()))

    def spell(self, iri: str) -> tuple[str, bool]:
        """An IRI as the file spells it or most others of its namespace, and whether that is abbreviated."""
        forms = [(":".join(split), True) for split in abbreviations(iri, self.prefixes)]
        base = self.file.root_base
        relative = iri.removeprefix(base)
        if "xml:base" in self.file.header and relative and relative != iri and resolve(base, relative) == iri:
            forms.append((relative, False))
        forms.append((iri, False))

        def uses(form: tuple[str, bool]) -> tuple[int, int]:
            text, is_abbreviated = form
            attribute = ' abbreviatedIRI="' if is_abbreviated else ' IRI="'
            stem = text.removesuffix(local_name(iri))
            declared = self.counts[f'" IRI="{stem}'] * (not is_abbreviated)  # In <Prefix> elements.
            return f'{attribute}{text}"'.encode() in self.spelt, self.counts[attribute + stem] - declared

        return max(forms, key=uses)
