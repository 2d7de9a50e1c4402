"""What every search method returns."""

from typing import NamedTuple

from axiomlens.owl import model as m


class Hit(NamedTuple):
    axiom: m.LogicalAxiom
    score: float  # From 0 to 1, on the same scale for every ontology.
    why: str  # What matched, in the user's terms.


def quoted(text: str, width: int = 80) -> str:
    """For a `why`."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= width else f'"{text[: width - 1].rstrip()}…"'
