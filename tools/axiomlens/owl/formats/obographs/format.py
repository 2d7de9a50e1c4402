"""OBO Graphs JSON as a `Format`."""

from collections.abc import Sequence

from axiomlens.owl.document import Chunk, Draft
from axiomlens.owl.formats.common.format import Format
from axiomlens.owl.formats.obographs import reader


class OboGraphsFormat(Format):
    def read(self, data: bytes, base: str, earlier: Sequence[Chunk]) -> Draft:
        return reader.read(data)
