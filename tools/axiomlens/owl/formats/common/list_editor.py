"""Editing a file that is a flat list of statements, as functional syntax and OWL/XML are."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from axiomlens.owl import model as m
from axiomlens.owl.document import Patch
from axiomlens.owl.formats.common.comments import Labels, banner_above
from axiomlens.owl.formats.common.constructors import Located
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.formats.common.placement import Anchor, ListPlacement, place_header, place_statements
from axiomlens.owl.formats.common.splice import (
    Splice,
    blank_start,
    indent_at,
    insertion,
    line_after,
    line_start,
    removal,
)


class ListEditor(ABC):
    """Turns a patch into splices. A subclass says where the file's parts stand, and writes the new ones."""

    content: str | bytes
    written: Sequence[Located]  # The statements, or at least those near the patch and the last one.
    header_parts: Sequence[Located]
    header_start: int  # Where the first import would follow.
    closing: int  # Where the mark that ends the ontology starts.
    rest_of_line: re.Pattern[Any]  # Blanks and perhaps a comment, up to the end of a line.
    has_headings = False
    default_indent = ""

    def __init__(self, patch: Patch) -> None:
        self.patch = patch
        self.labels = Labels(patch)

    @abstractmethod
    def write(self, node: m.Node, like: Located | None) -> str:
        """The text of a statement, import or annotation, in the style of the part that it replaces or stands beside."""

    def line_end(self, position: int) -> int | None:
        """The end of the line, if only blanks or a comment follow `position` on it."""
        return found.end() if (found := self.rest_of_line.match(self.content, position)) else None

    def heading(self, entity: m.Entity) -> list[str]:
        """The lines that open a new section."""
        return []

    def splices(self) -> Iterator[Splice]:
        if self.patch.header:
            placement = place_header(self.header_parts, self.patch.header)
            if first := placement.inserted.pop(None, None):
                position = self.line_end(self.header_start) or self.header_start
                yield insertion(position, "\n" + self._block(self._lines(first, None), None))
            yield from self._splices(placement)
        yield from self._splices(
            place_statements(self.written, self.patch.add, self.patch.remove, self.has_headings)
        )

    def indent(self, like: Located | None) -> str:
        like = like or (self.written[-1] if self.written else None)
        return indent_at(self.content, like.start) if like else self.default_indent

    def _splices(self, placement: ListPlacement) -> Iterator[Splice]:
        content = self.content
        yield from (removal(content, part.start, part.end) for part in placement.removed)
        yield from (
            Splice(old.start, old.end, self.write(new, old)) for old, new in placement.replaced.items()
        )
        for part in placement.emptied:
            iri = home_iri(part.node)
            if iri and (banner := banner_above(content, part.start, iri, self.labels.before(iri))):
                start = min(line_after(content, blank_start(content, banner.start)), banner.start)
                yield Splice(start, line_start(content, part.start))
        general = placement.inserted.pop(None, [])
        for anchor, nodes in placement.inserted.items():
            yield self._insert(anchor, self._lines(nodes, anchor))
        for anchor, entity, statements in placement.new_sections:
            yield self._insert(anchor, self.heading(entity) + self._lines(statements, anchor))
        if general:
            yield self._insert(None, self._lines(general, None))

    def _lines(self, nodes: Sequence[m.Node], anchor: Anchor | None) -> list[str]:
        like = anchor.part if anchor else self.written[-1] if self.written else None
        return [self.write(node, like) for node in nodes]

    def _block(self, lines: list[str], like: Located | None) -> str:
        return "\n".join(line and self.indent(like) + line for line in lines)

    def _insert(self, anchor: Anchor | None, lines: list[str]) -> Splice:
        """Insert whole lines where the neighbour has its own, so that the neighbour can be removed with its line."""
        block = self._block(lines, anchor and anchor.part)
        if anchor and not anchor.is_before:
            end = self.line_end(anchor.part.end)
            if end is None:
                return insertion(anchor.part.end, "\n" + block)
            return insertion(line_after(self.content, end), block + "\n")
        position = anchor.part.start if anchor else self.closing
        start = line_start(self.content, position)
        if self.content[start:position].strip():
            return insertion(position, f"\n{block}\n")
        return insertion(start, block + "\n")
