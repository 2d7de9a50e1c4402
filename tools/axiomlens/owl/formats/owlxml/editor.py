"""Edits an OWL/XML file in place."""

import re
from collections.abc import Sequence

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Patch
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.common.parsing import Interned
from axiomlens.owl.formats.common.placement import StatementSpan, plan
from axiomlens.owl.formats.common.spelling import abbreviations
from axiomlens.owl.formats.common.splice import (
    Splice,
    indent_at,
    insertion,
    line_start,
    removal,
    splice_bytes,
)
from axiomlens.owl.formats.owlxml.elements import ElementWriter
from axiomlens.owl.formats.owlxml.names import resolve
from axiomlens.owl.formats.owlxml.reader import OwlXmlReader
from axiomlens.owl.model.iris import Prefixes, local_name

_FIRST_CHILD = re.compile(rb">[ \t]*\r?\n([ \t]*)<")
_COMMENT_TO_LINE_END = re.compile(rb"[ \t]*(?:<!--(?:(?!-->)[^\r\n])*-->[ \t]*)?(?=[\r\n])")


def edit(data: bytes, base: str, document: Document, patch: Patch) -> bytes:
    add, remove = patch.add, patch.remove
    source = xml.XmlText.of(data)
    utf8 = source.utf8
    file = OwlXmlReader(utf8, base)
    written = [
        StatementSpan(statement, start, utf8.find(b">", end) + 1)
        for statement, (start, end) in zip(file.statements, file.spans, strict=True)
    ]
    if any(utf8[start] != ord("<") for start, _ in file.spans):
        raise AxiomlensError(
            "Some axioms of this file come from XML entities. Save it from Protégé, then edit it."
        )
    changes = plan(written, add, remove, has_headings=False)
    style = _OwlXmlStyle(file)
    edits = [removal(utf8, each.start, each.end) for each in changes.removed]
    edits += [Splice(old.start, old.end, style.write(new, old)) for old, new in changes.replaced.items()]
    last: list[m.Statement] = []
    for anchor, statements in [
        *changes.after.items(),
        *((anchor, new) for anchor, _, new in changes.new_sections),
    ]:
        if anchor is None:
            last += statements
            continue
        comment = _COMMENT_TO_LINE_END.match(utf8, anchor.end)
        edits.append(insertion(comment.end() if comment else anchor.end, style.lines(statements, anchor)))
    if last:
        edits.append(_at_end(file, style.root, style.lines(last, written[-1] if written else None)))
    return source.encode(splice_bytes(utf8, edits))


def _at_end(file: OwlXmlReader, root: re.Match[bytes], lines: str) -> Splice:
    if root[0].endswith(b"/>"):
        return Splice(root.end() - 2, root.end(), f">{lines}\n</{root[1].decode()}>")
    start = line_start(file.utf8, file.closing)
    if file.utf8[start : file.closing].strip():
        return insertion(file.closing, lines + "\n")
    return insertion(start, lines[1:] + "\n")


class _OwlXmlStyle:
    def __init__(self, file: OwlXmlReader) -> None:
        self.file = file
        root = xml.START_TAG.match(file.utf8, file.opening)
        assert root
        self.root = root
        self.prefixes = Prefixes(file.prefixes)
        self.counts = Interned[str, int](lambda text: file.utf8.count(text.encode()))
        self.spell = Interned(self._spell).__getitem__
        self.tag_prefix = root[1].decode().removesuffix("Ontology")
        plain = self.counts[f"<{self.tag_prefix}Literal>"]
        stated = {
            iri: self.counts[f'Literal datatypeIRI="{iri}">'] for iri in (m.XSD_STRING, m.PLAIN_LITERAL)
        }
        self.string_datatype = max(stated, key=stated.__getitem__) if max(stated.values()) > plain else None

    def write(self, statement: m.Statement, like: StatementSpan | None) -> str:
        """Laid out as the statement `like` is."""
        indent = self._indent(like)
        child = _FIRST_CHILD.search(self.file.utf8, like.start, like.end) if like else None
        step = child[1].decode().removeprefix(indent) if child else None if like else indent
        return ElementWriter(self.spell, step, self.tag_prefix, self.string_datatype).write(statement, indent)

    def lines(self, statements: Sequence[m.Statement], like: StatementSpan | None) -> str:
        """Each statement after a line end."""
        return "".join(f"\n{self._indent(like)}{self.write(statement, like)}" for statement in statements)

    def _indent(self, like: StatementSpan | None) -> str:
        return indent_at(self.file.utf8, like.start) if like else "    "

    def _spell(self, iri: str) -> tuple[str, bool]:
        """As the file spells this IRI or, failing that, most others of its namespace."""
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
            return self.counts[f'{attribute}{text}"'], self.counts[attribute + stem] - declared

        return max(forms, key=uses)
