"""A comparison of two versions as Markdown, to post on a pull request."""

import re
from collections.abc import Iterator, Sequence

from axiomlens.operations.compare import Review
from axiomlens.operations.paging import page
from axiomlens.runtime.iterables import multimap
from axiomlens.runtime.messages import clipped
from axiomlens_server.output import printable

_LONGEST_TEXT = 1000
# Characters. GitHub takes a comment of at most 65,536.
_EDITS_BUDGET, _LIST_BUDGET = 35_000, 5_000
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def _code(text: str) -> str:
    """A code span, in which no text becomes markup, a link or a mention."""
    text = clipped(_REORDERING.sub("", printable(" ".join(text.split()))), _LONGEST_TEXT) or " "
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    space = " " * (len(fence) > 1)
    return f"{fence}{space}{text}{space}{fence}"


def markdown_lines(comparison: Review) -> Iterator[str]:
    whole = comparison.result
    result = page(whole.model_copy(update={"edits": [], "in_words": []}), 0, None)
    yield f"## Changes to {_code(comparison.after.path.name)}\n"
    counts = f"Edits: {len(whole.edits):,}. Statements added: {whole.added:,}. Removed: {whole.removed:,}."
    yield counts if whole.edits else "No edits."
    if result.consistent is False:
        yield "\n**The ontology is inconsistent.**"
    lists = {
        "Newly unsatisfiable": [
            f"{_code(c.label)} ({_code(c.id or c.iri)})" for c in result.newly_unsatisfiable
        ],
        "New problems": [
            f"**{p.level}** {_code(p.rule)} in {_code(p.concept.label)}: {_code(p.evidence)}"
            for p in result.problems
        ],
    }
    for title, items in lists.items():
        yield from _section(title, items, _LIST_BUDGET)
    yield from _section("Edits by concept", _edits(comparison), _EDITS_BUDGET)
    for title, axioms in (("Subsumptions gained", result.gained), ("Subsumptions lost", result.lost)):
        yield from _section(title, [_code(each.owl) for each in axioms], _LIST_BUDGET)
    yield from _section("Notes", list(map(_code, result.notes)), _LIST_BUDGET)


def _edits(comparison: Review) -> list[str]:
    from axiomlens.edit.diff.wording import EditWording

    wording = EditWording(comparison.before, comparison.after, _code)
    by_subject = multimap(
        (wording.subject(s) or "The ontology", wording.predicate(s)) for s in comparison.steps
    )
    return [
        f"{subject}: {lines[0]}" if len(lines) == 1 else "\n  - ".join([subject, *lines])
        for subject, lines in by_subject.items()
    ]


def _section(title: str, items: Sequence[str], budget: int) -> Iterator[str]:
    if items:
        yield f"\n### {title} ({len(items):,})\n"
    for place, item in enumerate(items):
        lines = f"- {item}".split("\n")
        kept = [line for line in lines if (budget := budget - len(line) - 1) >= 0]
        yield from kept
        if len(kept) < len(lines):
            yield f"- and {len(items) - place:,} more, which `axiomlens diff --json` lists"
            return
