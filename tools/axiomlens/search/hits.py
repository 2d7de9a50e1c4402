"""What every search method returns."""

from typing import NamedTuple

from axiomlens.owl import model as m


class Hit(NamedTuple):
    axiom: m.LogicalAxiom
    score: float  # From 0 to 1, on the same scale for every ontology.
    why: str  # What matched, in the user's terms.
