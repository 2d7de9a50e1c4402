"""Learning a Turtle file's style: the commonest choice on each point, among the blocks that were parsed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.splice import indent_at
from axiomlens.owl.formats.rdf.outline import RdfOutline, SubjectSpan, TripleSpan
from axiomlens.owl.formats.rdf.terms import TYPE, is_blank
from axiomlens.owl.formats.rdf.turtle_outline import column, predicate_groups
from axiomlens.owl.formats.rdf.turtle_style import TurtleStyle
from axiomlens.owl.model.iris import Prefixes

T = TypeVar("T")


def style_of(file: RdfOutline, has_directives: bool) -> TurtleStyle:
    """Without prefixes, which depend on the place in the file."""
    content, blocks = file.content, file.in_order()
    nodes = [node for block in blocks for node in block.nodes if node.facts and not is_blank(node.subject)]
    facts = [fact for node in nodes for fact in node.facts]
    neighbours = [pair for node in nodes for pair in pairwise(node.facts)]
    types = [fact for fact in facts if fact.triple[1] == TYPE]
    step = _commonest(_steps(file, nodes), "    ")
    is_one_each = bool(blocks) and all(len(block.triples) == 1 for block in blocks)
    repeats_subjects = len({node.subject for node in nodes}) < len(nodes)
    return TurtleStyle(
        Prefixes(),
        step=step or "",
        aligned=step is None,
        flat=is_one_each and (repeats_subjects or not has_directives),
        uses_a=_commonest(
            (content[f.predicate_start : f.start].strip() == b"a" for f in types), has_directives
        ),
        types_strings=_commonest((content[f.end - 1] not in b"\"'" for f in facts if _is_string(f)), False),
        space=_commonest((" " if content[f.end : f.end + 1].isspace() else "" for _, f in neighbours), " "),
        comma=_commonest(_commas(content, neighbours), " ,\n" if step is None else ", "),
    )


def _steps(file: RdfOutline, nodes: list[SubjectSpan]) -> Iterator[str | None]:
    """The indent of each second predicate, or None where it lines up under a first on the subject's line."""
    for node in nodes:
        first, *others = (group[0].predicate_start for group in predicate_groups(node))
        if others and file.starts_line(others[0]):
            indent = indent_at(file.content, others[0])
            yield None if not file.starts_line(first) and column(file.content, first) == indent else indent


def _commas(content: bytes, neighbours: list[tuple[TripleSpan, TripleSpan]]) -> Iterator[str | None]:
    """What stands between two values of one predicate, or None where the predicate is repeated."""
    for first, second in neighbours:
        if first.predicate_start != second.predicate_start:
            if first.triple[1] == second.triple[1]:
                yield None
        elif b"#" not in (between := content[first.end : second.start]):
            yield re.sub(r"\s*\n\s*", "\n", between.decode())


def _is_string(fact: TripleSpan) -> bool:
    value = fact.triple[2]
    return isinstance(value, m.Literal) and value.datatype == m.XSD_STRING


def _commonest(choices: Iterable[T], default: T) -> T:
    return next((choice for choice, _ in Counter(choices).most_common(1)), default)
