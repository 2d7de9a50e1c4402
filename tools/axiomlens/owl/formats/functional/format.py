"""Functional syntax as a `Format`."""

from collections.abc import Sequence

from axiomlens.owl.document import Chunk, Document, Draft, Patch, WrittenText
from axiomlens.owl.formats.common.format import Format
from axiomlens.owl.formats.functional import reader


class FunctionalFormat(Format):
    def read(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        return reader.read(data, earlier)

    def write(self, document: Document) -> WrittenText:
        from axiomlens.owl.formats.functional.writer import write

        return write(document)

    def edit(self, data: bytes, base: str, document: Document, patch: Patch) -> bytes:
        from axiomlens.owl.formats.functional.editor import edit

        return edit(data, document, patch)
