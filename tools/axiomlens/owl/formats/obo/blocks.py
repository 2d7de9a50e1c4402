"""A stanza, or the header, as lines to remove and to add."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from axiomlens.owl.formats.common.splice import Splice, insertion
from axiomlens.owl.formats.obo.syntax import Stanza, clause_on


@dataclass(eq=False)
class OboLine:
    start: int
    text: str  # With its line end
    tag: str  # Empty for a heading, a comment or a line that has no reading
    removed: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass
class LineBlock:
    """The lines of a stanza or the header, whose tags usually come in `order`. A new one has only `added`."""

    order: Sequence[str]
    lines: list[OboLine] = field(default_factory=list)
    added: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, stanza: Stanza, order: Sequence[str]) -> "LineBlock":
        lines, start = [], stanza.start
        for text_line in text[stanza.start : stanza.end].split("\n")[:-1]:
            clause = clause_on(text_line)
            lines.append(OboLine(start, text_line + "\n", clause.tag if clause else ""))
            start += len(text_line) + 1
        return cls(order, lines)

    @property
    def end(self) -> int:
        """Where its last clause ends. Blank lines and comments below that belong to what follows."""
        return max(
            (line.end for line in self.lines if line.tag), default=self.lines[-1].end if self.lines else 0
        )

    def texts(self) -> list[str]:
        """The clauses that it will have."""
        return [line.text for line in self.lines if line.tag and not line.removed] + self.added

    def tags(self) -> list[str]:
        """The tags of the clauses that it will have."""
        return [line.tag for line in self.lines if line.tag and not line.removed] + [*map(_tag, self.added)]

    def remove(self, with_gap_below: bool) -> None:
        """Remove all but its comments."""
        end = self.end
        for line in self.lines:
            is_gap = with_gap_below and line.start == end and line.text.isspace()
            line.removed = bool(line.tag) or line is self.lines[0] or is_gap

    def in_order(self) -> list[str]:
        """The added lines. A genus comes before the relations that narrow it."""
        return sorted(self.added, key=lambda line: (self._rank(_tag(line)), _sort_key(line)))

    def edits(self) -> Iterator[Splice]:
        yield from (Splice(line.start, line.end) for line in self.lines if line.removed)
        yield from (insertion(self._place(line), line + "\n") for line in self.in_order())

    def _place(self, new: str) -> int:
        """A new line goes among those with its tag, sorted if they are, or else after the tags that come first."""
        tag = _tag(new)
        if same := [line for line in self.lines if line.tag == tag]:
            keys = [_sort_key(line.text) for line in same]
            if keys == sorted(keys) and tag != "owl-axioms":
                later = (line.start for line, key in zip(same, keys, strict=True) if key > _sort_key(new))
                return next(later, same[-1].end)
            return next((line.start for line in same if line.removed), same[-1].end)
        earlier = [
            line for line in self.lines if line.tag in self.order and self._rank(line.tag) < self._rank(tag)
        ]
        return max(earlier, key=lambda line: (self._rank(line.tag), line.end)).end if earlier else self.end

    def _rank(self, tag: str) -> int:
        return self.order.index(tag) if tag in self.order else len(self.order)


def _tag(line: str) -> str:
    return line.partition(":")[0]


def _sort_key(line: str) -> tuple[bool, str]:
    clause = clause_on(line)
    return bool(clause and clause.tag == "intersection_of" and len(clause.words) > 1), line.lower()
