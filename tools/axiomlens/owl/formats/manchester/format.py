"""Manchester syntax as a `Format`."""

from collections.abc import Sequence

from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Draft, Patch, WrittenText
from axiomlens.owl.formats.common.format import Format
from axiomlens.owl.formats.manchester import reader


class ManchesterFormat(Format):
    def read(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        return reader.read(data)

    def write(self, document: Document) -> WrittenText:
        from axiomlens.owl.formats.manchester.writer import write

        return write(document)

    def edit(self, data: bytes, base: str, document: Document, patch: Patch) -> bytes:
        from axiomlens.owl.formats.manchester.editor import edit

        return edit(data, document, patch)

    def as_stored(self, statement: m.Statement, document: Document) -> list[m.Statement]:
        from axiomlens.owl.formats.manchester.expressible import as_stored

        return [as_stored(statement)]
