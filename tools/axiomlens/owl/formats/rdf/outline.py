"""Where a file states its triples. Only the top-level blocks that an edit concerns are parsed."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from itertools import count
from typing import ClassVar

from axiomlens.owl.formats.common.splice import Splice, indent_at, insertion
from axiomlens.owl.formats.rdf.descriptions import Description, Pair, Value
from axiomlens.owl.formats.rdf.terms import Triple, is_blank

# In searches for one word: what it costs to scan for any number of words, and to parse the whole file.
_SCAN_COST = 50
_PARSE_COST = 300
_WORD = re.compile(rb"\w+")
_SAMPLES = 30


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
    followers: list[Pair] = field(default_factory=list)


@dataclass(eq=False)
class SubjectSpan:
    """A run of text about one subject."""

    subject: str
    start: int
    end: int = 0
    facts: list[TripleSpan] = field(default_factory=list)
    leaders: list[Pair] = field(default_factory=list)  # To be written before its first fact.

    def live(self) -> Iterator[SubjectSpan]:
        """This node and those inside it, apart from any in text that the edit takes out."""
        pending = [self]
        for node in pending:
            yield node
            pending += (n for f in node.facts if not f.is_removed and f.replacement is None for n in f.nodes)


@dataclass(eq=False)
class Block:
    """A child of `rdf:RDF`, or a Turtle statement."""

    start: int
    end: int
    nodes: list[SubjectSpan] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    followers: list[Description] = field(default_factory=list)

    @property
    def subject(self) -> str:
        return self.nodes[0].subject if self.nodes else ""

    def is_emptied(self) -> bool:
        facts = [fact for node in self.nodes for fact in node.facts]
        return (
            bool(facts) and all(fact.is_removed for fact in facts) and not any(n.leaders for n in self.nodes)
        )


class RdfOutline(ABC):
    COMMENT: ClassVar[bytes]  # A pattern for a comment on one line.

    def __init__(self, content: bytes, spans: list[tuple[int, int]]) -> None:
        self.content = content
        self.spans = spans
        self.blocks: dict[int, Block] = {}
        self.ending: list[Description] = []  # To be written into a file that has no block to follow.
        self._namespaces: list[str] = []  # The starts of IRIs that the file has short forms for.
        self._numbers = count()
        self._searched: set[str] = set()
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
    def node_text(self, description: Description, position: int, indent: str) -> str:
        """A new block, for that place in the file."""

    @abstractmethod
    def edited(self) -> bytes:
        """The file with the changes that its facts, nodes and blocks are marked with."""

    def separate_facts(self, node: SubjectSpan) -> list[TripleSpan]:
        """The facts that new text can replace or follow."""
        return node.facts

    def starts_line(self, position: int) -> bool:
        return self.content.find(b"\n", self.blank_start(position), position) >= 0

    def in_order(self) -> list[Block]:
        return [self.blocks[number] for number in sorted(self.blocks)]

    def live_nodes(self) -> list[SubjectSpan]:
        return [node for block in self.in_order() for top in block.nodes for node in top.live()]

    def load(self, names: Iterable[str]) -> None:
        """Parse each block that mentions one of the names, or shares a blank node with a block that does."""
        while len(self.blocks) < len(self.spans) and (wanted := set(names) - self._searched):
            self._searched |= wanted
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

    def load_samples(self) -> None:
        """Parse blocks from all over the file, the last among them, to learn its style."""
        self._load(range(len(self.spans) - 1, -1, -max(len(self.spans) // _SAMPLES, 1)))

    def block_edits(self, carried: dict[Block, list[str]]) -> Iterator[Splice]:
        """Take out the emptied blocks and write the new ones, each after any text that is `carried` there."""
        emptied: list[Block] = []
        for block in self.in_order():
            indent = indent_at(self.content, block.start)
            texts = [(self.gap + indent, text) for text in carried.get(block, ())]
            texts += [(self._gap(block, d), self.node_text(d, block.end, indent)) for d in block.followers]
            added = "".join(gap + text for gap, text in texts)
            if not block.is_emptied():
                if added:
                    yield insertion(self.past_comment(block.end), added)
            elif added and not self._heading(block):
                yield Splice(block.start, block.end, added.removeprefix(texts[0][0]))
            else:
                emptied.append(block)
                yield insertion(block.end, added)
        yield from self._removals(emptied)

    def past_comment(self, position: int) -> int:
        """Past a comment that ends the line, so that it stays with the text before it."""
        found = re.compile(rb"[ \t]*" + self.COMMENT + rb"(?=[ \t]*\r?$)", re.M).match(self.content, position)
        return found.end() if found else position

    def blank_start(self, position: int) -> int:
        """The start of the white space that ends at `position`."""
        while position and self.content[position - 1] in b" \t\r\n":
            position -= 1
        return position

    def _removals(self, blocks: list[Block]) -> Iterator[Splice]:
        """Each run of blocks goes with the white space on the side that has less of it."""
        runs: list[list[int]] = []
        for block in blocks:
            start = heading.start() if (heading := self._heading(block)) else block.start
            if runs and runs[-1][1] == self.blank_start(start):
                runs[-1][1] = block.end
            else:
                runs.append([start, block.end])
        followed = {block.end for block in blocks if block.followers}
        for start, end in runs:
            before = self.blank_start(start)
            after = re.compile(rb"\s*").match(self.content, end).end()  # type: ignore[union-attr]
            lines_before, lines_after = (
                self.content.count(b"\n", *gap) for gap in ((before, start), (end, after))
            )
            is_last = self.content[after : after + 2] in (b"", b"</")
            if not before or (lines_after < lines_before and not is_last and end not in followed):
                yield Splice(start, after)
            else:
                yield Splice(before, end)

    def _heading(self, block: Block) -> re.Match[bytes] | None:
        """The comment that Protégé writes above an entity: its IRI, at most with a word before."""
        end = self.blank_start(block.start)
        iri = re.escape(block.subject.encode())
        pattern = re.compile(rb"(?:<!--|###) +(?:[\w ]+: )?%s(?: -->)?\Z" % iri)
        return pattern.search(self.content, self.content.rfind(b"\n", 0, end) + 1, end)

    def _gap(self, block: Block, description: Description) -> str:
        """What goes before a new block: for another entity, the same as before the nearest one."""
        subject = description.subject
        earlier = (each for each in reversed(self.in_order()) if each.start <= block.start)
        model = next((each for each in earlier if not is_blank(each.subject)), block)
        if subject and not is_blank(subject) and subject != model.subject:
            heading = self._heading(model) if "--" not in subject and subject.isprintable() else None
            gap = self.content[self.blank_start(heading.start() if heading else model.start) : model.start]
            if b"\n" in gap:
                return gap.decode().replace("\r\n", "\n").replace(model.subject, subject)
        return self.gap + indent_at(self.content, block.start)

    def _mentions(self, names: Set[str]) -> set[int]:
        words = {word.encode() for name in names for word in self._last_words(name)}
        if len(words) > _SCAN_COST:
            found = (_WORD.findall(self.content, *span) for span in self.spans)
            return {number for number, listed in enumerate(found) if not words.isdisjoint(listed)}
        starts = [start for start, _ in self.spans]
        numbers = set()
        for word in words:
            for match in re.finditer(word + rb"\b(?<!\w%s)" % word, self.content):
                number = bisect_right(starts, match.start()) - 1
                if number >= 0 and match.start() < self.spans[number][1]:
                    numbers.add(number)
        return numbers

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
