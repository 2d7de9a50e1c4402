"""Changing Turtle in place."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, zip_longest

from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.common.comments import follow_renames
from axiomlens.owl.formats.common.lexical import TURTLE_STRING
from axiomlens.owl.formats.common.splice import Splice, indent_at, insertion, past_bom, splice_bytes
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair
from axiomlens.owl.formats.rdf.outline import Block, RdfOutline, SubjectSpan, TripleSpan
from axiomlens.owl.formats.rdf.triples import parse
from axiomlens.owl.formats.rdf.turtle_outline import (
    Enclosure,
    TurtleLocator,
    column,
    is_term,
    predicate_groups,
    tokens_of,
    top_level,
)
from axiomlens.owl.formats.rdf.turtle_style import TurtleStyle, prefix_lines
from axiomlens.owl.formats.rdf.turtle_style_detection import style_of
from axiomlens.owl.model.iris import Prefixes

_COMMENT = re.compile(rb"""(?:[^"'<#\\]++|%s|<[^>]*+>|\\.)*+#([^\r\n]*+)""" % TURTLE_STRING, re.S)


class TurtleFile(RdfOutline):
    """The outline of a Turtle file, whose blocks are its statements."""

    COMMENT = rb"#[^\r\n]*"

    def __init__(self, data: bytes, base: str) -> None:
        parts = list(top_level(data, past_bom(data)))
        super().__init__(data, [span for kind, span in parts if kind == "block"])
        self._base = base
        self._directives = [span for kind, span in parts if kind == "directive"]
        self._enclosures: list[Enclosure] = []
        self._styles: dict[int, TurtleStyle] = {}
        self._names = TurtleStyle(self._prefixes(len(self._directives)))
        self._namespaces += self._names.prefixes.values()

    @property
    def gap(self) -> str:
        return "\n" if self._style.flat else "\n\n"

    def parse_blocks(self, blocks: list[Block]) -> None:
        """Fill in the blocks. pyoxigraph is asked what each token means under the directives above it."""
        groups, lines, done = [], list[bytes](), 0
        for directives, group in groupby(blocks, lambda block: self._directives_before(block.start)):
            tokens = {block: tokens_of(self.content, block) for block in group}
            texts = list({token[1] for listed in tokens.values() for token in listed if is_term(token)})
            lines += [*self._directive_lines(done, directives), *(b"<a:> <a:> %s ." % text for text in texts)]
            groups.append((tokens, texts))
            done = directives
        values = (value for _, _, value in parse(b"\n".join(lines), self._base, Syntax.TURTLE).triples)
        for tokens, texts in groups:
            terms = dict(zip(texts, values, strict=False))
            for block, listed in tokens.items():
                self._enclosures += TurtleLocator(
                    block, listed, terms, lambda: f"_:#{next(self._numbers)}"
                ).run()

    def can_extend(self, node: SubjectSpan, block: Block) -> bool:
        return not self._style.flat and bool(node.facts)

    def node_text(self, description: NodeDescription, position: int, indent: str) -> str:
        return self._style_at(position).node(description, indent)

    def edited(self) -> bytes:
        blocks = [block for block in self.in_order() if not block.is_emptied()]
        edits = [
            edit for block in blocks for top in block.nodes for n in top.live() for edit in self._edit(n)
        ]
        edits += self.block_edits({})
        top = self._top if self.spans else len(self.content)
        for text in (self.node_text(description, top, "") for description in self.opening):
            edits.append(self._at_top(text, self.gap) if self.spans else insertion(top, f"\n{text}\n"))
        return follow_renames(splice_bytes(self.content, edits), _COMMENT, self.labels.renames())

    def with_prefixes(self, prefixes: Mapping[str, str]) -> bytes:
        lines = prefix_lines(prefixes)
        if self._directives and self._directive_lines(0, 1)[0][:1] != b"@":
            lines = re.sub(r"(?m)^@prefix(.*) \.$", r"PREFIX\1", lines)
        return splice_bytes(self.content, [self._at_top(lines, "\n")])

    def short_name(self, iri: str) -> str:
        return self._names.term(iri)

    @cached_property
    def _top(self) -> int:
        """The end of the directives above the first block."""
        count = self._directives_before(self.spans[0][0] if self.spans else len(self.content))
        return self.past_comment(self._directives[count - 1][1]) if count else 0

    def _at_top(self, text: str, gap: str) -> Splice:
        if self._top:
            return insertion(self._top, gap + text)
        return insertion(past_bom(self.content), text + gap)

    def _directives_before(self, position: int) -> int:
        return bisect_right(self._directives, (position, 0))

    def _directive_lines(self, first: int, after: int) -> list[bytes]:
        return [self.content[start:end] for start, end in self._directives[first:after]]

    def _prefixes(self, directives: int) -> Prefixes:
        return Prefixes(
            parse(b"\n".join(self._directive_lines(0, directives)), self._base, Syntax.TURTLE).prefixes
        )

    def _style_at(self, position: int) -> TurtleStyle:
        directives = self._directives_before(position)
        if directives not in self._styles:
            moved = {
                literal: self.content[fact.start : fact.end].decode().replace("\r\n", "\n")
                for literal, fact in self.removed_literals().items()
                if self._directives_before(fact.start) == directives
            }
            self._styles[directives] = replace(self._style, prefixes=self._prefixes(directives), moved=moved)
        return self._styles[directives]

    @cached_property
    def _style(self) -> TurtleStyle:
        return style_of(self, self._enclosures, bool(self._directives))

    def _edit(self, node: SubjectSpan) -> Iterator[Splice]:
        groups = predicate_groups(node)
        kept = [group for group in groups if not all(fact.is_removed for fact in group)]
        yield from self._prune([(g[0].predicate_start, g[-1].end, g in kept) for g in groups])
        pairs = node.leaders
        for group, following in zip_longest(kept, kept[1:]):
            yield from self._prune([(fact.start, fact.end, not fact.is_removed) for fact in group])
            yield from self._edit_objects(group)
            if self._style.comma is None and (leaders := group[0].leaders):
                group[0].leaders = []
                yield from self._add_predicates(node, leaders, group[0], group[0])
            pairs = pairs + [
                pair
                for fact in group
                for pair in fact.leaders + fact.followers
                if not self._joins(fact, pair)
            ]
            if pairs:
                yield from self._add_predicates(node, pairs, group[-1], following[0] if following else None)
            pairs = []

    def _edit_objects(self, group: list[TripleSpan]) -> Iterator[Splice]:
        style, content, last = self._style_at(group[0].start), self.content, group[-1].start
        for fact in group:
            if fact.replacement is not None:
                indent = column(content, fact.start) if style.aligned else indent_at(content, fact.start)
                text = style.value(fact.replacement, indent, self.starts_line(fact.start))
                yield Splice(fact.start, fact.end, text)
            for pair in (pair for pair in fact.leaders + fact.followers if self._joins(fact, pair)):
                if style.aligned or self.starts_line(last):
                    indent = column(content, last if self.starts_line(last) else group[0].start)
                else:
                    indent = indent_at(content, last) + (style.step if "\n" in (style.comma or "") else "")
                comma, text = style.next_object(pair[1], indent)
                yield (
                    insertion(fact.start, text + comma)
                    if pair in fact.leaders
                    else insertion(fact.end, comma + text)
                )

    def _joins(self, fact: TripleSpan, pair: Pair) -> bool:
        """Whether a new value is set off from this one by a comma. Not where that would take its comment."""
        has_comment = re.compile(rb"[ \t;.,]*#").match(self.content, fact.end)
        return pair[0] == fact.triple[1] and self._style.comma is not None and not has_comment

    def _add_predicates(
        self, node: SubjectSpan, pairs: list[Pair], last: TripleSpan, following: TripleSpan | None
    ) -> Iterator[Splice]:
        style = self._style_at(node.start)
        starts = [fact.predicate_start for fact in node.facts]
        own_line = next(filter(self.starts_line, starts), starts[0] if style.aligned else None)
        indent = (
            column(self.content, own_line) if own_line else indent_at(self.content, node.start) + style.step
        )
        text, separator = style.pairs(pairs, indent), f"{style.space};\n{indent}"
        if len(set(starts)) > 1 and not any(map(self.starts_line, starts)):  # The subject has one line.
            separator = f"{style.space}; "
            text = separator.join(style.pairs([pair], indent) for pair in pairs)
        if following:
            yield insertion(following.predicate_start, text + separator)
        elif found := re.compile(rb"[ \t]*(\.)[ \t]*#[^\r\n]*").match(self.content, last.end):
            yield Splice(*found.span(1), ";")
            yield insertion(found.end(), f"\n{indent}{text}{style.space}.")
        else:
            yield insertion(last.end, separator + text)

    def _prune(self, items: Sequence[tuple[int, int, bool]]) -> Iterator[Splice]:
        """Take items out of a list, each with a separator. Items are (start, end, whether it stays)."""
        last_kept = max((number for number, item in enumerate(items) if item[2]), default=-1)
        for number, (start, end, stays) in enumerate(items):
            if stays:
                continue
            yield Splice(start, end)
            if number < last_kept:
                gap = (end, items[number + 1][0])
            elif number:
                gap = (items[number - 1][1], start)
            else:
                continue
            marks = list(re.compile(rb"#[^\r\n]*|([;,])[ \t]*").finditer(self.content, *gap))
            if all(mark[1] for mark in marks):
                yield Splice(*gap)
            else:
                yield from (Splice(*mark.span()) for mark in marks if mark[1])
