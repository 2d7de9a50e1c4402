"""The calls that the server's instructions lead to, for each task. A task fails if it misses its end."""

import gzip
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol

from axiomlens.errors import AxiomlensError

ENVO = "envo.obo"
_FILES = {
    ENVO: "envo/envo-2025-10-20.obo.gz",
    "doid.obo": "doid/doid.obo.gz",
    "sweet.owl": "sweet/sweet.owl.gz",
    "uat.rdf": "skos/UAT.rdf.gz",
}
_PARAGRAPH = (
    "Thawing permafrost along Arctic coasts speeds up the erosion of bluffs. The released sediment is carried "
    "into lagoons and estuaries, where it smothers salt marshes and clouds the sea water."
)
_TERM, _DEFINITION = "coastal erosion", "Erosion in which waves and currents remove land along a coast."


class Call(Protocol):
    def __call__(self, tool: str, /, **arguments: Any) -> dict[str, Any]: ...


def copy_files(data: Path, folder: Path) -> None:
    for name, source in _FILES.items():
        (folder / name).write_bytes(gzip.decompress((data / source).read_bytes()))
    shutil.copyfile(data / "small" / "pizza" / "pizza.owl", folder / "pizza.owl")
    (folder / "papers").mkdir()
    for paper in (data / "corpora" / "coastterm" / "human" / "texts").iterdir():
        shutil.copyfile(paper, folder / "papers" / paper.name)


def tasks(call: Call, folder: Path) -> Iterator[str]:
    """Yields each task's name once it is done."""
    best = call("find_ontologies", corpus="papers")["ontologies"][0]
    _expect(Path(best["path"]).name in ("sweet.owl", ENVO), "an ontology of the Earth for coastal papers")
    yield "Choose among five ontologies for 221 abstracts"

    found = " ".join(
        axiom["owl"] for axiom in call("search_axioms", ontology=ENVO, text=_PARAGRAPH)["axioms"]
    )
    _expect(all(name in found for name in ("permafrost", "lagoon", "estuary")), "the paragraph's concepts")
    yield "Find ENVO's axioms for a paragraph"

    why = call("explain", ontology="pizza.owl", statement="Margherita SubClassOf VegetarianPizza")
    _expect(bool(why["justifications"]), "a justification")
    yield "Explain why a margherita is vegetarian"

    missing = call("domain_coverage", ontology=ENVO, corpus="papers")["missing"]
    _expect(_TERM in (each["term"] for each in missing), f"{_TERM!r} among the missing terms")
    _repair(call, lambda each: each["parent"]["label"] == "erosion", concept=_TERM, definition=_DEFINITION)
    yield "Find a term that ENVO lacks, and add it"

    before = (folder / ENVO).read_bytes()
    children = call("score_concept_family", ontology=ENVO, parent="plantation")["children"]
    _expect("rice field" in (child["label"] for child in children), "'rice field' under 'plantation'")
    change_id = _repair(call, lambda each: each["kind"] == "move", concept="rice field")
    yield "Score a family, and move a child"

    call("undo_change", ontology=ENVO, change_id=change_id)
    _expect((folder / ENVO).read_bytes() == before, "the file as it was")
    yield "Undo that"


def _repair(call: Call, is_wanted: Callable[[dict[str, Any]], bool], **subject: str) -> str:
    wanted = list(filter(is_wanted, call("suggest_repairs", ontology=ENVO, **subject)["repairs"]))
    _expect(bool(wanted), f"a repair for {subject['concept']!r}")
    preview = call("preview_change", ontology=ENVO, edits=wanted[0]["edits"])
    _expect(call("apply_change", ontology=ENVO, change_id=preview["change_id"])["written"], "a write")
    return str(preview["change_id"])


def _expect(holds: bool, what: str) -> None:
    if not holds:
        raise AxiomlensError(f"A task failed: expected {what}.")
