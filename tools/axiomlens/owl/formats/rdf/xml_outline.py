"""Finding the elements and attributes of RDF/XML that state each triple."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from axiomlens.errors import AxiomlensError
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.rdf.outline import Block, SubjectSpan, TripleSpan
from axiomlens.owl.formats.rdf.rdfxml import MARKUP, NODES, PROPERTIES, RdfXmlParser, XmlScope
from axiomlens.owl.formats.rdf.terms import TYPE, Triple
from axiomlens.owl.model.iris import RDF

_TAG = rb"""<[^/!?][^>"']*+(?:(?:%s)[^>"']*+)*+>""" % xml.QUOTED
_LEAF = rb"%s(?:(?<=/>)|[^<]*+</[^>]*+>)" % _TAG
# An element that holds only leaves is one token, which makes the scan of a large file several times quicker.
_TOKEN = re.compile(
    rb"%s|(?P<whole>%s(?:(?<=/>)|(?:[^<]*+%s)*+[^<]*+</[^>]*+>))|(?P<start>%s)|(?P<end></[^>]*+>)"
    % (xml.ASIDE, _TAG, _LEAF, _TAG),
    re.S,
)


@dataclass(eq=False, kw_only=True)
class XmlElement(SubjectSpan):
    """A node element or, with `is_property`, a property element that describes its own value."""

    tag: re.Match[bytes]
    scope: XmlScope
    prefixes: dict[str, str]
    inherited: tuple[XmlScope, dict[str, str]]
    is_property: bool = False
    name_fact: TripleSpan | None = None  # The type that the element's name states.

    def children(self) -> list[TripleSpan]:
        return [fact for fact in self.facts if fact.start >= self.tag.end()]


def top_level_spans(content: bytes, root: re.Match[bytes]) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for token in _TOKEN.finditer(content, root.end()):
        kind = token.lastgroup
        if kind == "whole" and not depth:
            yield token.span()
        elif kind == "start":
            start = start if depth else token.start()
            depth += 1
        elif kind == "end":
            depth -= 1
            if not depth:
                yield start, token.end()


@dataclass
class _Open:
    """What is known of an element whose end tag has not been reached."""

    tag: re.Match[bytes]
    first_triple: int
    prefixes: dict[str, str]
    element: XmlElement | None = None
    fact: TripleSpan | None = None


@dataclass(kw_only=True)
class XmlLocator(RdfXmlParser):
    """Parses the head of `content` followed by the text of `blocks`, and fills those in."""

    content: bytes
    blocks: list[Block]
    root: tuple[XmlScope, dict[str, str]] = field(init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._open: list[_Open] = []
        self._waiting = iter(self.blocks)
        self._shift = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) == 1:
            self._block = next(self._waiting)
            self._shift = self._block.start - self.expat.CurrentByteIndex
        tag = xml.start_tag(self.content, self.expat.CurrentByteIndex + self._shift)
        outer = self._open[-1].prefixes if self._open else {}
        opened = _Open(
            tag, len(self.triples), outer if outer and b"xmlns" not in tag[0] else dict(self.bindings)
        )
        content, inherited = self.stack[-1].content, (self.stack[-1].scope, outer)
        super().start(name, attributes)
        frame = self.stack[-1]
        self._open.append(opened)
        if len(self._open) == 1:
            if frame.content is not NODES:
                raise AxiomlensError(
                    "Only RDF/XML with an rdf:RDF element can be edited. Wrap the file in one."
                )
            self.root = (frame.scope, opened.prefixes)
            return
        if content is MARKUP:
            return
        parent = self._open[-2]
        if content is PROPERTIES and parent.element:
            opened.fact = TripleSpan(("", "", ""), tag.start(), 0)
            parent.element.facts.append(opened.fact)
            if not frame.subject or frame.predicate:
                return
        element = opened.element = XmlElement(
            frame.subject,
            tag.start(),
            tag=tag,
            scope=frame.scope,
            prefixes=opened.prefixes,
            inherited=inherited,
            is_property=content is PROPERTIES,
        )
        holder = opened.fact or parent.fact or self._block
        holder.nodes.append(element)
        if not element.is_property and name != RDF + "Description":
            element.name_fact = TripleSpan((frame.subject, TYPE, name), tag.start(), tag.end())
            element.facts.append(element.name_fact)
        if attributes:  # What the parser leaves here are properties, and their triples come last.
            element.facts += _attribute_facts(element, self.triples[-len(attributes) :])

    def end(self, name: str) -> None:
        super().end(name)
        opened = self._open.pop()
        if not self._open:
            return
        end = opened.tag.end()
        if not opened.tag[0].endswith(b"/>"):
            end = self.content.index(b">", self.expat.CurrentByteIndex + self._shift) + 1
        if opened.fact:
            opened.fact.triple, opened.fact.end = self.triples[opened.first_triple], end
        if opened.element:
            opened.element.end = end
        if len(self._open) == 1:
            self._block.triples = self.triples[opened.first_triple :]


def _attribute_facts(element: XmlElement, triples: list[Triple]) -> Iterator[TripleSpan]:
    for found in xml.ATTRIBUTE.finditer(element.tag.string, *element.tag.span()):
        prefix, _, name = found["name"].decode().rpartition(":")
        namespace = element.prefixes.get(prefix, "") if prefix else RDF
        yield from (TripleSpan(t, *found.span()) for t in triples if t[1] == namespace + name)
