"""OBO as a `Format`."""

from collections.abc import Sequence, Set

from axiomlens.owl import model as m
from axiomlens.owl.document import Chunk, Document, Draft, Patch, WrittenText
from axiomlens.owl.formats.common.format import Format, touched_iris
from axiomlens.owl.formats.obo import implied, reader
from axiomlens.owl.formats.obo.ids import OboIds


class OboFormat(Format):
    def read(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        return reader.read(data, base, earlier)

    def write(self, document: Document) -> WrittenText:
        from axiomlens.owl.formats.obo.writer import write

        return write(document)

    def edit(self, data: bytes, base: str, document: Document, patch: Patch) -> bytes:
        from axiomlens.owl.formats.obo.editor import edit

        return edit(data, base, document, patch)

    def as_stored(self, statement: m.Statement, document: Document) -> list[m.Statement]:
        return [implied.as_written(statement, OboIds.of(document.iri, document.prefixes))]

    def side_effects(self, patch: Patch, differing: Set[m.Statement], document: Document) -> set[m.Statement]:
        touched = touched_iris(patch)
        merged = implied.merged_ids([*patch.add, *patch.remove], OboIds.of(document.iri, document.prefixes))
        return {each for each in differing if each in merged or implied.is_bookkeeping(each, touched)}
