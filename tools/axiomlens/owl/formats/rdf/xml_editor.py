"""Changing RDF/XML in place."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import cast

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.common.comments import XML_COMMENT, follow_renames
from axiomlens.owl.formats.common.splice import (
    Splice,
    blank_start,
    indent_at,
    insertion,
    removal,
    splice_bytes,
)
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair
from axiomlens.owl.formats.rdf.outline import Block, RdfOutline, SubjectSpan, TripleSpan
from axiomlens.owl.formats.rdf.terms import is_blank, show
from axiomlens.owl.formats.rdf.xml_outline import XmlElement, XmlLocator, top_level_spans
from axiomlens.owl.formats.rdf.xml_style import XmlStyle
from axiomlens.owl.model.iris import RDF
from axiomlens.runtime.iterables import commonest


class XmlFile(RdfOutline):
    """The outline of an RDF/XML file, whose blocks are the children of its root."""

    COMMENT = rb"<!--(?:(?!-->).)*-->"

    def __init__(self, data: bytes, base: str) -> None:
        self._source = xml.XmlText.of(data)
        self._base = base
        content = self._source.utf8
        self._root = xml.root_tag(content)
        super().__init__(content, list(top_level_spans(content, self._root)))
        head = self._locator([])
        self._entities = head.run()
        self._scope, self._prefixes = head.root
        self._namespaces += [*self._entities.values(), *self._prefixes.values()]

    @property
    def gap(self) -> str:
        return "\n"

    def parse_blocks(self, blocks: list[Block]) -> None:
        self._locator(blocks).run()

    def can_extend(self, node: SubjectSpan, block: Block) -> bool:
        return node in block.nodes or bool(self.separate_facts(node))

    def separate_facts(self, node: SubjectSpan) -> list[TripleSpan]:
        return cast(XmlElement, node).children()

    def node_text(self, description: NodeDescription, position: int, indent: str) -> str:
        return self._style.node(description, indent)

    def edited(self) -> bytes:
        self._stated = {fact.triple for node in self.live_nodes() for fact in node.facts}
        edits: list[Splice] = []
        carried: dict[Block, list[str]] = {}
        for block in self.in_order():
            self._carried = carried[block] = []
            self._block_indent = indent_at(self.content, block.start)
            inner = [edit for node in block.nodes for edit in self._edit(cast(XmlElement, node))]
            edits += [] if block.is_emptied() else inner
        edits += self.block_edits(carried)
        if self.opening:
            step = self._style.step
            edits.append(self._open_up(self._root, [self._style.node(d, step) for d in self.opening], step))
        edited = follow_renames(splice_bytes(self.content, edits), XML_COMMENT, self.labels.renames())
        return self._source.encode(edited)

    def with_prefixes(self, prefixes: Mapping[str, str]) -> bytes:
        names = {f"xmlns{name and ':'}{name}": iri for name, iri in prefixes.items()}
        edits = [xml.set_attribute(self._root, name, iri) for name, iri in names.items()]
        return self._source.encode(splice_bytes(self.content, edits))

    def _locator(self, blocks: list[Block]) -> XmlLocator:
        closing = b"" if self._root[0].endswith(b"/>") else b"</%s>" % self._root[1]
        text = b"".join(
            [self.content[: self._root.end()], *(self.content[b.start : b.end] for b in blocks), closing]
        )
        return XmlLocator(text, self._base, numbers=self._numbers, content=self.content, blocks=blocks)

    @cached_property
    def _style(self) -> XmlStyle:
        blocks = self.in_order()
        text = b"".join(self.content[block.start : block.end] for block in blocks)
        elements = [cast(XmlElement, node) for block in blocks for node in block.nodes]
        steps = (
            indent_at(self.content, child.start).removeprefix(indent_at(self.content, element.start))
            for element in elements
            for child in element.children()[:1]
            if self.starts_line(child.start)
        )
        typed = len(re.findall(rb"""[#;]string["']\s*>""", text))
        plain = len(re.findall(rb"<[^\s/>]+>[^<\s]", text))
        is_relative = re.search(rb""":ID\s*=|:(?:about|resource)\s*=\s*["'](?:#|\w[\w.-]*["'])""", text)
        entities = self._entities if re.search(rb"""["']&""", text) else {}
        return XmlStyle(
            self._prefixes,
            step=commonest(steps, (blocks and indent_at(self.content, blocks[0].start)) or "    "),
            entities={name: value for name, value in entities.items() if "&" not in value},
            relative_to=self._scope.base.partition("#")[0] if is_relative else None,
            types_strings=typed > plain,
            escapes_quotes=xml.escapes_quotes(self.content),
            moved={
                literal: self._has(fact, b"datatype") for literal, fact in self.removed_literals().items()
            },
            types_elements=not elements or any(element.name_fact for element in elements),
            language=self._scope.language.lower(),
            tagged=frozenset(
                f.triple[1] for e in elements for f in e.children() if self._has(f, b"xml:lang")
            ),
            ascii_only=not self._source.encoding.startswith("utf"),
        )

    def _has(self, fact: TripleSpan, attribute: bytes) -> bool:
        return attribute in self.content[fact.start : fact.end].partition(b">")[0]

    def _style_in(self, element: XmlElement) -> XmlStyle:
        style = replace(self._style, prefixes=element.prefixes, language=element.scope.language.lower())
        return style if element.scope.base == self._scope.base else replace(style, relative_to=None)

    def _edit(self, element: XmlElement) -> Iterator[Splice]:
        yield from self._edit_tag(element)
        for fact in element.children():
            if fact.is_gone:
                self._rescue(fact)
            else:
                yield from (edit for node in fact.nodes for edit in self._edit(cast(XmlElement, node)))
            if fact.is_removed:
                yield removal(self.content, fact.start, fact.end)
            if fact.replacement is not None:
                style, old = self._style_in(element), fact.triple[2]
                if isinstance(old, m.Literal) and old.datatype == m.XSD_STRING:  # Files have both forms.
                    style = replace(style, types_strings=self._has(fact, b"datatype"))
                text = style.property(fact.triple[1], fact.replacement, self._child_indent(element))
                yield Splice(fact.start, fact.end, text)
            if fact.leaders or fact.followers:
                gap = "\n" + self._child_indent(element) if self.starts_line(fact.start) else ""
                yield insertion(
                    fact.start, "".join(text + gap for text in self._texts(element, fact.leaders))
                )
                texts = self._texts(element, fact.followers)
                yield insertion(self.past_comment(fact.end), "".join(gap + text for text in texts))

    def _edit_tag(self, element: XmlElement) -> Iterator[Splice]:
        tag = element.tag
        name = tag[1].decode()
        for fact in element.facts:
            if fact.is_removed and fact is element.name_fact:
                name, opening = self._style_in(element).open(RDF + "Description", {})
                yield Splice(tag.start(), tag.end(1), opening)
                if element.end > tag.end():
                    yield Splice(self.content.rindex(b"</", 0, element.end), element.end, f"</{name}>")
            elif fact.is_removed and fact.start < tag.end():
                yield Splice(fact.start, fact.end)
        if element.leaders:
            yield self._open_up(tag, self._texts(element, element.leaders), self._child_indent(element), name)

    def _open_up(self, tag: re.Match[bytes], texts: list[str], indent: str, name: str = "") -> Splice:
        """Write the first children of an element, which may have been an empty one."""
        added = "".join(f"\n{indent}{text}" for text in texts)
        if not tag[0].endswith(b"/>"):
            return insertion(self.past_comment(tag.end()), added)
        closing = f"\n{indent_at(self.content, tag.start())}</{name or tag[1].decode()}>"
        return Splice(blank_start(self.content, tag.end() - 2), tag.end(), f">{added}{closing}")

    def _rescue(self, fact: TripleSpan) -> None:
        """Move to the top level what is described inside a property that goes, and stated nowhere else."""
        for element in cast(list[XmlElement], fact.nodes):
            if all(inner.is_removed or inner.triple in self._stated for inner in element.facts):
                for inner in element.facts:
                    self._rescue(inner)
                continue
            if element.is_property or element.inherited != (self._scope, self._prefixes):
                about = "a blank node" if is_blank(element.subject) else show(element.subject)
                raise AxiomlensError(
                    f"The text to remove also describes {about}, in a form that cannot be moved. "
                    "Move that description to the top level of the file first."
                )
            self._stated |= {inner.triple for node in element.live() for inner in node.facts}
            edits = [Splice(s - element.start, e - element.start, text) for s, e, text in self._edit(element)]
            text = (
                splice_bytes(self.content[element.start : element.end], edits).decode().replace("\r\n", "\n")
            )
            if "<![CDATA[" not in text and "Literal" not in text:
                # There, white space between tags is content.
                indent = indent_at(self.content, element.start)
                text = re.sub(rf"(?<=>\n){indent}(?=[ \t]*<)", self._block_indent, text)
            self._carried.append(text)

    def _texts(self, element: XmlElement, pairs: list[Pair]) -> list[str]:
        style, indent = self._style_in(element), self._child_indent(element)
        return [style.property(predicate, value, indent) for predicate, value in pairs]

    def _child_indent(self, element: XmlElement) -> str:
        own_line = next((fact for fact in element.children() if self.starts_line(fact.start)), None)
        return indent_at(self.content, (own_line or element).start) + ("" if own_line else self._style.step)
