"""What every search method returns."""

from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.runtime.messages import clipped


class Hit(NamedTuple):
    axiom: m.LogicalAxiom
    score: float  # From 0 to 1, on the same scale for every ontology.
    why: str  # What matched, in the user's terms.


class Answer(NamedTuple):
    hits: list[Hit]
    concepts: dict[m.Entity, float]  # Those that the text is about, each with a score, the best first.
    is_good: bool  # The best of them is very likely right.
    is_weak: bool  # Nothing matches well.
    notes: list[str]


def subjects(hits: list[Hit]) -> dict[m.Entity, float]:
    """The entities that the axioms are about, each with the score of its first."""
    found: dict[m.Entity, float] = {}
    for hit in hits:
        if isinstance(subject := home(hit.axiom), m.Entity):
            found.setdefault(subject, hit.score)
    return found


def quoted(text: str, width: int = 80) -> str:
    """The text on one line, in quotes and cut to `width`, as a `why` shows it."""
    text = " ".join(text.split())
    return f'"{clipped(text, width)}"'
