"""Searching by any method, with its index built in the background."""

import contextvars
import time
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Literal

from axiomlens.errors import AxiomlensError
from axiomlens.language.encoders import get_encoder
from axiomlens.owl import stored
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.jobs import Job, patience
from axiomlens.runtime.progress import Progress, listening, report
from axiomlens.search.hits import Hit
from axiomlens.search.rewording import reword

Method = Literal["best", "embedding", "atomic", "keyword"]

_FIRST_WAIT = 15.0  # A build that ends this soon is worth more than an early answer from names.
_LATER_WAIT = 1.0


@dataclass
class Found:
    hits: list[Hit]
    is_weak: bool  # Nothing matches well.
    notes: list[str] = field(default_factory=list)
    obsolete: list[str] = field(default_factory=list)  # The IRIs of those that the text names.
    building: Progress | None = None  # Set if the hits come from names alone, as the vectors are not ready.


def prepare(ontology: Ontology) -> Job[None]:
    """The job that builds what the default method needs. It starts on the first call, and again if it has failed."""
    return _build(ontology, "best").job


def search(ontology: Ontology, text: str, k: int = 10, method: Method = "best") -> Found:
    """Waits for the method's index as long as `patience()` allows. Scores compare between ontologies."""
    if not text.strip():
        raise AxiomlensError("The text is empty. Give a name, a question, a definition or a passage.")
    build = None if method == "keyword" else _build(ontology, method)
    reworded = reword(ontology, text)
    building = build.wait() if build else None
    if method == "best" or building:
        module = _module("best")
        hits, notes = module.search(ontology, reworded.text, k, semantic=not building)
    else:
        module = _module(method)
        hits, notes = module.search(ontology, reworded.text, k), []
    is_weak = all(hit.score < module.WEAK for hit in hits)
    return Found(hits, is_weak, list(notes), reworded.obsolete, building)


class _Outdated(Exception):
    """The ontology's files have changed. The next version's build goes on from the vectors made so far."""


class _Build:
    def __init__(self, ontology: Ontology, method: Method) -> None:
        self._started = self._checked = time.monotonic()
        self._identity = ""
        self._is_told = False
        self.job: Job[None] = Job(lambda: self._run(ontology, method), "indexing names")

    def wait(self) -> Progress | None:
        """How far it is, or None once the index can be used."""
        if (seconds := patience()) is not None:
            seconds = min(seconds, max(_LATER_WAIT, self._started + _FIRST_WAIT - time.monotonic()))
        if not self.job.wait(seconds):
            return self.job.progress
        self._is_told = True
        self.job.result()
        return None if self._identity or seconds is None else self.job.progress

    def is_spent(self) -> bool:
        """A failure that no caller has met goes to the next one, or a slow one would read as work for ever."""
        future = self.job.future
        if future.done() and future.exception():
            was_told, self._is_told = self._is_told, True
            return was_told
        return future.done() and self._identity != get_encoder().identity

    def _run(self, ontology: Ontology, method: Method) -> None:
        outer = contextvars.copy_context()

        def note(progress: Progress) -> None:
            outer.run(report, *progress)
            if time.monotonic() - self._checked > _LATER_WAIT:
                self._checked = time.monotonic()
                if ontology.is_stale():
                    raise _Outdated

        try:
            with listening(note):
                _module(method).prepare(ontology)
            stored.keep(ontology)
        except _Outdated:
            return
        self._identity = get_encoder().identity


def _build(ontology: Ontology, method: Method) -> _Build:
    key = _Build, "embedding" if method == "atomic" else method
    if ontology.memo.get(key, lambda: _Build(ontology, method)).is_spent():
        ontology.memo.forget(key)
    return ontology.memo.get(key, lambda: _Build(ontology, method))


def _module(method: Method) -> ModuleType:
    return import_module(f"axiomlens.search.{method}")
