"""Learning a Turtle file's style: the commonest choice on each point, among the blocks that were parsed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.splice import indent_at
from axiomlens.owl.formats.rdf.outline import RdfOutline, SubjectSpan, TripleSpan
from axiomlens.owl.formats.rdf.terms import TYPE, is_blank
from axiomlens.owl.formats.rdf.turtle_outline import Enclosure, column, predicate_groups
from axiomlens.owl.formats.rdf.turtle_style import BARE_LITERALS, Spacing, TurtleStyle
from axiomlens.owl.model.iris import Prefixes
from axiomlens.runtime.iterables import commonest


def style_of(file: RdfOutline, enclosures: Sequence[Enclosure], has_directives: bool) -> TurtleStyle:
    """The style without its prefixes, which depend on the place in the file."""
    content, blocks = file.content, file.in_order()
    nodes = [node for block in blocks for node in block.nodes if node.facts and not is_blank(node.subject)]
    neighbours = [pair for node in nodes for pair in pairwise(node.facts)]
    facts = [fact for node in file.all_nodes() for fact in node.facts]
    literals = [(f.triple[2], content[f.start : f.end]) for f in facts if isinstance(f.triple[2], m.Literal)]
    step = commonest(_steps(file, nodes), "    ")
    is_one_each = bool(blocks) and all(len(block.triples) == 1 for block in blocks)
    repeats_subjects = len({node.subject for node in nodes}) < len(nodes)
    flat = is_one_each and (repeats_subjects or not has_directives)
    verbs = (content[fact.predicate_start : fact.start].strip() for fact in facts if fact.triple[1] == TYPE)
    strings = (text for value, text in literals if value.datatype == m.XSD_STRING)
    quoting = (text for value, text in literals if '"' in value.lexical and text.startswith(b'"""'))

    def is_bare(datatype: str) -> bool:
        """Protégé, which aligns, writes out the type of a truth value."""
        usual = has_directives and not (step is None and datatype.endswith("boolean"))
        return commonest((text[:1] not in b"\"'" for v, text in literals if v.datatype == datatype), usual)

    def is_below(group: list[TripleSpan]) -> bool:
        return file.starts_line(group[0].start) and content[group[-1].end] in b"\r\n"

    return TurtleStyle(
        Prefixes(),
        step=step or "",
        aligned=step is None,
        flat=flat,
        uses_a=commonest((verb == b"a" for verb in verbs), has_directives),
        types_strings=commonest((text[-1] not in b"\"'" for text in strings), False),
        space=commonest((" " if content[f.end : f.end + 1].isspace() else "" for _, f in neighbours), " "),
        comma=commonest(_commas(content, neighbours), " ,\n" if step is None else ", "),
        values_below=commonest(
            map(is_below, (g for n in nodes for g in predicate_groups(n) if len(g) > 1)), False
        ),
        bare_datatypes=frozenset(filter(is_bare, BARE_LITERALS)),
        long_strings=has_directives or not flat,
        escapes_quotes=commonest((b'\\"' in text[3:-4] for text in quoting), True),
        names_blanks=b"\n[] " in content,
        gaps={} if step is None or flat else _usual_gaps(file, enclosures),
    )


def _usual_gaps(file: RdfOutline, enclosures: Sequence[Enclosure]) -> dict[tuple[str, bool], Spacing]:
    """The layout of each kind of enclosure, where it starts a line and where it does not."""
    found: dict[tuple[str, bool], list[Spacing]] = {}
    for mark, start, bounds in enclosures:
        spans = list(zip(bounds[::2], bounds[1::2], strict=True))
        texts = [file.content[first:last].decode().replace("\r", "") for first, last in spans]
        if len(texts) > 2 and "#" not in "".join(texts):
            line = "\n" + indent_at(file.content, start)
            opening, between, closing = (
                re.sub(r"\s*\n", "\n", texts[n]).replace(line, "\n") for n in (0, 1, -1)
            )
            found.setdefault((mark, mark == "." or file.starts_line(start)), []).append(
                Spacing(opening, between, closing)
            )
    return {kind: commonest(listed, listed[0]) for kind, listed in found.items()}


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
