"""Where a file states its triples. Only the top-level blocks that an edit concerns are parsed."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import count
from operator import itemgetter
from typing import ClassVar

from axiomlens.owl import model as m
from axiomlens.owl.document import Patch
from axiomlens.owl.formats.common.comments import LABELS, Banner, Labels, banner_above
from axiomlens.owl.formats.common.splice import Splice, blank_start, indent_at, insertion
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair, Value
from axiomlens.owl.formats.rdf.terms import Triple, is_blank
from axiomlens.owl.model.iris import local_name
from axiomlens.runtime.iterables import reach

# In searches for one word: what it costs to scan for any number of words, and to parse the whole file.
_SCAN_COST = 50
_PARSE_COST = 300
_WORD = re.compile(rb"\w+")
_SAMPLES = 30  # The blocks, spread over the file, that its style is learnt from.
_EXAMPLES = 20  # Further blocks to learn from, for each name that a patch writes.


@dataclass(eq=False)
class TripleSpan:
    """The text that states one triple, with the nodes described inside it, and what an edit does to it."""

    triple: Triple
    start: int
    end: int
    nodes: list[SubjectSpan] = field(default_factory=list)
    predicate_start: int = 0  # In Turtle, where several objects can share a predicate.
    is_removed: bool = False
    replacement: Value | None = None
    # More values of its predicate, to be written before it.
    leaders: list[Pair] = field(default_factory=list)
    followers: list[Pair] = field(default_factory=list)

    @property
    def is_gone(self) -> bool:
        """Whether the edit removes or replaces this text."""
        return self.is_removed or self.replacement is not None

    def value(self) -> Value:
        """The value that it will have, with what is described inside it."""
        if self.replacement is not None:
            return self.replacement
        inner = [node for node in self.nodes if node.subject == self.triple[2] and is_blank(node.subject)]
        return (
            NodeDescription(None, [(f.triple[1], f.value()) for f in inner[0].facts])
            if inner
            else self.triple[2]
        )


@dataclass(eq=False)
class SubjectSpan:
    """A run of text about one subject."""

    subject: str
    start: int
    end: int = 0
    facts: list[TripleSpan] = field(default_factory=list)
    leaders: list[Pair] = field(default_factory=list)  # To be written before its first fact.

    def live(self) -> Set[SubjectSpan]:
        """This node and those inside it, apart from any in text that the edit takes out."""
        return reach([self], lambda node: (n for f in node.facts if not f.is_gone for n in f.nodes))


def nodes_within(nodes: Iterable[SubjectSpan]) -> Set[SubjectSpan]:
    """The nodes and those inside them, at any depth."""
    return reach(nodes, lambda node: (inner for fact in node.facts for inner in fact.nodes))


@dataclass(eq=False)
class Block:
    """A child of `rdf:RDF`, or a Turtle statement."""

    start: int
    end: int
    nodes: list[SubjectSpan] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    followers: list[NodeDescription] = field(default_factory=list)

    @property
    def subject(self) -> str:
        return self.nodes[0].subject if self.nodes else ""

    def is_emptied(self) -> bool:
        facts = [fact for node in self.nodes for fact in node.facts]
        return (
            bool(facts) and all(fact.is_removed for fact in facts) and not any(n.leaders for n in self.nodes)
        )


class RdfOutline(ABC):
    """A file as top-level blocks. `place` marks the parsed ones with a patch, and `edited` writes it."""

    COMMENT: ClassVar[bytes]  # A pattern for a comment on one line.

    def __init__(self, content: bytes, spans: list[tuple[int, int]]) -> None:
        self.content = content
        self.spans = spans
        self.blocks: dict[int, Block] = {}
        self.opening: list[NodeDescription] = []  # To be written before the first block.
        self.labels = Labels(Patch())
        self._namespaces: list[str] = []  # The starts of IRIs that the file has short forms for.
        self._numbers = count()
        self.searched: set[str] = set()
        self._spent = 0

    @property
    @abstractmethod
    def gap(self) -> str:
        """What stands between a block and a new one about the same entity."""

    @abstractmethod
    def parse_blocks(self, blocks: list[Block]) -> None:
        """Fill in their nodes and triples."""

    @abstractmethod
    def can_extend(self, node: SubjectSpan, block: Block) -> bool:
        """Whether new facts about its subject belong inside the node."""

    @abstractmethod
    def node_text(self, description: NodeDescription, position: int, indent: str) -> str:
        """A new block, for that place in the file."""

    @abstractmethod
    def edited(self) -> bytes:
        """The file with the changes that its facts, nodes and blocks are marked with."""

    @abstractmethod
    def with_prefixes(self, prefixes: Mapping[str, str]) -> bytes:
        """The file with more prefixes declared."""

    def short_name(self, iri: str) -> str:
        return local_name(iri)

    def separate_facts(self, node: SubjectSpan) -> list[TripleSpan]:
        """The facts that new text can replace or follow."""
        return node.facts

    def starts_line(self, position: int) -> bool:
        return self.content.find(b"\n", blank_start(self.content, position), position) >= 0

    def in_order(self) -> list[Block]:
        return [self.blocks[number] for number in sorted(self.blocks)]

    def triples(self) -> list[Triple]:
        """The triples of the blocks that have been parsed."""
        return [triple for block in self.in_order() for triple in block.triples]

    def all_nodes(self) -> Set[SubjectSpan]:
        return nodes_within(node for block in self.in_order() for node in block.nodes)

    def removed_literals(self) -> dict[m.Literal, TripleSpan]:
        """The literals that the patch takes out. One that it writes elsewhere keeps its spelling."""
        facts = (f for node in self.all_nodes() for f in node.facts if f.is_gone)
        return {fact.triple[2]: fact for fact in facts if isinstance(fact.triple[2], m.Literal)}

    def live_nodes(self) -> list[SubjectSpan]:
        return [node for block in self.in_order() for top in block.nodes for node in top.live()]

    def load(self, names: Iterable[str]) -> None:
        """Parse each block that mentions one of the names, or shares a blank node with a block that does."""
        while len(self.blocks) < len(self.spans) and (wanted := set(names) - self.searched):
            self.searched |= wanted
            self._spent += min(len(wanted), _SCAN_COST)
            if self._spent > _PARSE_COST:
                return self.load_all()
            numbers = self._mentions(wanted)
            self._load(numbers)
            terms = {term for number in numbers for s, _, o in self.blocks[number].triples for term in (s, o)}
            names = [term for term in terms if isinstance(term, str) and is_blank(term) and term[2] != "#"]
        return None

    def load_all(self) -> None:
        self._load(range(len(self.spans)))

    def load_examples(self, names: Iterable[str]) -> None:
        """Parse blocks from all over the file to learn its style: the last, and some that use each of the names."""
        numbers = set(range(len(self.spans) - 1, -1, -max(len(self.spans) // _SAMPLES, 1)))
        stride = len(self.content) // _EXAMPLES + 1
        for word in sorted({word for iri in names for word in self._last_words(iri)})[:_SCAN_COST]:
            position = self.spans[0][0] if self.spans else len(self.content)
            while (position := self.content.find(word.encode(), position)) >= 0:
                numbers.update(self._block_at(position))
                position += stride
        self._load(numbers)

    def block_edits(self, carried: dict[Block, list[str]]) -> Iterator[Splice]:
        """Take out the emptied blocks and write the new ones, each after any text that is `carried` there."""
        emptied: list[Block] = []
        model = None  # The last block about an entity.
        for block in self.in_order():
            model = block if model is None or not is_blank(block.subject) else model
            indent = indent_at(self.content, block.start)
            texts = [(self.gap + indent, text) for text in carried.get(block, ())]
            texts += [
                (self._gap(block, model, d), self.node_text(d, block.end, indent)) for d in block.followers
            ]
            added = "".join(gap + text for gap, text in texts)
            if not block.is_emptied():
                if added:
                    yield insertion(self.past_comment(block.end), added)
            elif added and not self._banner(block):
                yield Splice(block.start, block.end, added.removeprefix(texts[0][0]))
            else:
                emptied.append(block)
                yield insertion(block.end, added)
        yield from self._removals(emptied)

    def past_comment(self, position: int) -> int:
        """The position past a comment that ends the line, so that it stays with the text before it."""
        found = re.compile(rb"[ \t]*" + self.COMMENT + rb"(?=[ \t]*\r?$)", re.M).match(self.content, position)
        return found.end() if found else position

    def _removals(self, blocks: list[Block]) -> Iterator[Splice]:
        """Remove the blocks. Each run of them takes along the white space on the side that has less of it."""
        runs: list[list[int]] = []
        for block in blocks:
            start = banner.start if (banner := self._banner(block)) else block.start
            if runs and runs[-1][1] == blank_start(self.content, start):
                runs[-1][1] = block.end
            else:
                runs.append([start, block.end])
        followed = {block.end for block in blocks if block.followers}
        for start, end in runs:
            before = blank_start(self.content, start)
            after = re.compile(rb"\s*").match(self.content, end).end()  # type: ignore[union-attr]
            lines_before, lines_after = (
                self.content.count(b"\n", *gap) for gap in ((before, start), (end, after))
            )
            is_last = self.content[after : after + 2] in (b"", b"</")
            if not before or (lines_after < lines_before and not is_last and end not in followed):
                yield Splice(start, after)
            else:
                yield Splice(before, end)

    def _banner(self, block: Block) -> Banner | None:
        stated = (
            v for s, p, v in block.triples if s == block.subject and p in LABELS and isinstance(v, m.Literal)
        )
        labels = [*(value.lexical for value in stated), self.labels.before(block.subject)]
        found = (banner_above(self.content, block.start, block.subject, label) for label in labels)
        return None if is_blank(block.subject) else next(filter(None, found), None)

    def _gap(self, block: Block, model: Block, description: NodeDescription) -> str:
        """What goes before a new block after `block`: for another entity, the same as before `model`."""
        subject = description.subject
        if subject and not is_blank(subject) and subject != model.subject:
            banner = self._banner(model)
            start = banner.start if banner else model.start
            gap = self.content[blank_start(self.content, start) : model.start].decode().replace("\r\n", "\n")
            if banner:
                name = subject if model.subject in banner.text else self.short_name(subject)
                gap = gap.replace(banner.text, banner.rewritten(name, self.labels.after(subject) or name))
            if "\n" in gap:
                return gap
        return self.gap + indent_at(self.content, block.start)

    def _mentions(self, names: Set[str]) -> set[int]:
        words = {word.encode() for name in names for word in self._last_words(name)}
        if len(words) > _SCAN_COST:
            found = (_WORD.findall(self.content, *span) for span in self.spans)
            return {number for number, listed in enumerate(found) if not words.isdisjoint(listed)}
        matches = (
            match for word in words for match in re.finditer(word + rb"\b(?<!\w%s)" % word, self.content)
        )
        return {number for match in matches for number in self._block_at(match.start())}

    def _block_at(self, position: int) -> list[int]:
        """The number of the block that holds a position, if one does."""
        number = bisect_right(self.spans, position, key=itemgetter(0)) - 1
        return [number] if number >= 0 and position < self.spans[number][1] else []

    def _last_words(self, name: str) -> Iterator[str]:
        """The last word of each way to write the name."""
        for start in ("", *self._namespaces):
            if name.startswith(start):
                yield from re.findall(r"\w+", name[len(start) :], re.ASCII)[-1:]

    def _load(self, numbers: Iterable[int]) -> None:
        new = {number: Block(*self.spans[number]) for number in sorted(numbers) if number not in self.blocks}
        if new:
            self.parse_blocks(list(new.values()))
            self.blocks |= new
