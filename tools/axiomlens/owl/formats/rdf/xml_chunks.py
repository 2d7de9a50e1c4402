"""Parsing another version of an RDF/XML file, without the runs of elements that have not changed.

A chunk is a run of whole children of the root. Under the same prolog and root tag, the same bytes give the same
triples. So each chunk that is found again is replaced by a processing instruction, at which the parser takes its
earlier triples, provided that it is then directly inside the root.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl.document import Chunk
from axiomlens.owl.files import digest
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.common.chunks import HEAD, SIZE
from axiomlens.owl.formats.rdf.rdfxml import NODES, OpenElement, RdfXmlParser, parse_rdfxml
from axiomlens.owl.formats.rdf.terms import ParsedTriples

_MARK = b"<?chunk?>"
_REACH = 8 * SIZE  # How far from its expected place a chunk is looked for.


def parse_again(data: bytes, base: str, earlier: Sequence[Chunk]) -> tuple[ParsedTriples, list[Chunk]]:
    """What `parse_rdfxml` gives, apart from the numbers of blank nodes, and the chunks for the next version."""
    with suppress(AxiomlensError):  # Only the whole text gives an error its right line.
        parser = _ChunkParser(xml.XmlText.of(data).utf8, base, earlier)
        parser.run()
        if not parser.waiting:
            return ParsedTriples(parser.triples, parser.prefixes), parser.chunks
    return parse_rdfxml(data, base), []


class _ChunkParser(RdfXmlParser):
    """Parses what has changed. A chunk's content is its triples, and a number above those of its blank nodes."""

    def __init__(self, whole: bytes, base: str, earlier: Sequence[Chunk]) -> None:
        self._whole, self._context = whole, base.encode() + whole[: xml.root_tag(whole).end()]
        known = self._found_again(earlier)
        starts, ends = [0, *(each.end for each in known)], [*(each.start for each in known), len(whole)]
        text = _MARK.join(whole[start:end] for start, end in zip(starts, ends, strict=True))
        super().__init__(text, base, numbers=count(max((each.content[1][0] for each in known), default=0)))
        self.expat.ProcessingInstructionHandler = self._take_known
        self.chunks: list[Chunk] = []
        self.waiting = known[::-1]
        self._shift = 0  # From a place in the parsed text to that in the whole.
        self._open: tuple[int, int] | None = None  # The first byte and first triple of the chunk being read.

    def _found_again(self, earlier: Sequence[Chunk]) -> list[Chunk]:
        found, done, shift = [], 0, 0
        for chunk in earlier:
            expected = chunk.start + shift
            start = self._whole.find(
                chunk.head.encode("latin-1"), max(done, expected - _REACH), expected + _REACH
            )
            end = start + chunk.end - chunk.start
            if start >= 0 and digest(self._context + self._whole[start:end]) == chunk.digest:
                found.append(chunk._replace(start=start, end=end))
                done, shift = end, start - chunk.start
        return found

    def _take_known(self, *_: str) -> None:
        if self.waiting and self.waiting[-1].start == self.expat.CurrentByteIndex + self._shift:
            if not self._is_in_root():
                raise ParseError("a chunk has moved into another element")
            chunk = self.waiting.pop()
            self._close(chunk.start)
            self.chunks.append(chunk)
            self.triples += chunk.content[0]
            self._shift += chunk.end - chunk.start - len(_MARK)

    def _node(self, name: str, attributes: dict[str, str], parent: OpenElement) -> OpenElement:
        place = self.expat.CurrentByteIndex + self._shift
        if self._is_in_root() and self._whole.startswith(b"<", place):  # Or else an XML entity holds it.
            if self._open and place - self._open[0] >= SIZE:
                self._close(place)
            self._open = self._open or (place, len(self.triples))
        return super()._node(name, attributes, parent)

    def _is_in_root(self) -> bool:
        return len(self.stack) == 2 and self.stack[1].content is NODES

    def _close(self, end: int) -> None:
        """End the open chunk. One that declares a namespace is not kept, since the parser must see each prefix."""
        if self._open and b"xmlns" not in (text := self._whole[self._open[0] : end]):
            content = self.triples[self._open[1] :], [next(self.numbers)]
            head = text[:HEAD].decode("latin-1")
            self.chunks.append(Chunk(self._open[0], end, head, digest(self._context + text), content))
        self._open = None
