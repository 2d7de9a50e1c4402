"""Searching by any method, with its index built in the background."""

import math
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Literal

from axiomlens.errors import AxiomlensError
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.jobs import Job
from axiomlens.runtime.progress import Progress
from axiomlens.search.building import build_of
from axiomlens.search.hits import Hit
from axiomlens.search.rewording import reword

Method = Literal["best", "embedding", "atomic", "keyword"]

WORTH_REPEATING = 120.0  # Seconds. A search that is repeated waits for a build that has less than this to go.


@dataclass
class Found:
    hits: list[Hit]
    is_weak: bool  # Nothing matches well.
    notes: list[str] = field(default_factory=list)
    obsolete: list[str] = field(default_factory=list)  # The IRIs of those that the text names.
    building: Progress | None = None  # Set if the hits come from words alone, as the vectors are not ready.


def prepare(ontology: Ontology) -> Job[None]:
    """The job that builds what the default method needs."""
    return build_of(ontology, _module("best").prepare).job


def pending(ontology: Ontology) -> Progress | None:
    """How far that job is, or None once it is done. A second call waits as long as `patience()` allows."""
    return build_of(ontology, _module("best").prepare).wait("", math.inf)


def search(ontology: Ontology, text: str, k: int = 10, method: Method = "best") -> Found:
    """A call with a deadline gets hits from words while the method's index is built."""
    if not text.strip():
        raise AxiomlensError("The text is empty. Give a name, a question, a definition or a passage.")
    build = None if method == "keyword" else build_of(ontology, _module(method).prepare)
    reworded = reword(ontology, text)
    building = build.wait(f"{method} {text}", WORTH_REPEATING) if build else None
    if method == "best" or building:
        module = _module("best")
        hits, notes = module.search(ontology, reworded.text, k, semantic=not building)
    else:
        module = _module(method)
        hits, notes = module.search(ontology, reworded.text, k), []
    is_weak = all(hit.score < module.WEAK for hit in hits)
    return Found(hits, is_weak, list(notes), reworded.obsolete, building)


def _module(method: Method) -> ModuleType:
    return import_module(f"axiomlens.search.{'concepts' if method == 'best' else method}")
