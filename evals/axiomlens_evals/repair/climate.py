"""The repair of section 5.3 in Zaitoun, Sagi and Hose (2023), from start to undo, through an MCP client."""

from pathlib import Path
from typing import NamedTuple

from axiomlens_evals.client import Session

PARENT = "environmental condition"
CLIMATES = ("temperate", "tropical", "subtropical", "subpolar", "polar", "arid")
NAMES = ("climate model", "climate zone", "climatic condition", "latitude")


class Replay(NamedTuple):
    names: dict[str, float]  # The PDA under each, in the order of the suggestions.
    members: list[str]
    css_before: float
    css_of_group: float
    css_after_undo: float
    restored: bool


def replay(session: Session, envo: Path) -> Replay:
    """`envo` is a copy of ENVO 2021-05-14, which is edited and restored."""
    original = envo.read_bytes()
    before = session.call("score_concept_family", ontology=envo, parent=PARENT)
    repairs = session.call("suggest_repairs", ontology=envo, concept=PARENT, candidates=NAMES, k=len(NAMES))[
        "repairs"
    ]
    best = repairs[0]
    change = session.call("preview_change", ontology=envo, add=best["add"], remove=best["remove"])[
        "change_id"
    ]
    session.call("apply_change", ontology=envo, change_id=change)
    group = session.call("score_concept_family", ontology=envo, parent=best["parent"]["iri"])
    session.call("undo_change", ontology=envo, change_id=change)
    after = session.call("score_concept_family", ontology=envo, parent=PARENT)
    return Replay(
        {each["parent"]["label"]: each["score"] for each in repairs},
        sorted(child["label"] for child in group["children"]),
        before["css"],
        group["css"],
        after["css"],
        envo.read_bytes() == original,
    )
