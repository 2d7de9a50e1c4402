"""A search method's index, built in the background, and how long a call waits for it."""

import time
from collections.abc import Callable
from contextlib import suppress

from axiomlens.language.encoders import get_encoder
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.jobs import Job, patience
from axiomlens.runtime.lazy import Memo
from axiomlens.runtime.progress import Progress

Prepare = Callable[[Ontology], None]

_SOON = 20.0  # A build that ends within these seconds is worth more than an early answer from words.
_STEP = 0.1
_LEAST_WAIT = 1.0
_CHECK_EVERY = 1.0


class _Outdated(Exception):
    """The ontology's files have changed. The next version's build goes on from the vectors made so far."""


class Build:
    def __init__(self, ontology: Ontology, prepare: Prepare) -> None:
        # The ontology holds this build, so keeping the ontology here would make a cycle.
        self._watches = ontology.watches
        self._started = self._checked = time.monotonic()
        self._identity = ""  # The encoder's identity, set once the index is whole.
        self._is_told = False  # Whether a caller has seen how the build ended.
        self._answered_early: set[int] = set()  # The hashes of the questions that did not wait.
        self.job: Job[None] = Job(lambda: self._run(prepare, ontology), "indexing names", self._check)

    def wait(self, question: str, if_repeated: float) -> Progress | None:
        """The build's progress, or None once the index can be used.

        A call with a deadline waits only for a build that looks like ending soon. One that repeats its
        `question` has had the early answer, so it waits if the end is less than `if_repeated` seconds away.
        """
        if patience() is None:
            self.job.wait()
        elif not self._ends_in_time(hash(question) in self._answered_early, if_repeated):
            self._answered_early.add(hash(question))
            return self.job.progress
        self._is_told = True
        self.job.result()
        return None if self._identity or patience() is None else self.job.progress

    def _ends_in_time(self, is_repeated: bool, if_repeated: float) -> bool:
        start = time.monotonic()
        latest_end = start + (if_repeated if is_repeated else _SOON)
        without_estimate = latest_end if is_repeated else max(self._started + _SOON, start + _LEAST_WAIT)
        while not self.job.future.done():
            now, left = time.monotonic(), self.job.progress.seconds_left
            is_too_slow = now > without_estimate if left is None else now + left > latest_end
            if not patience() or (is_too_slow and now > start + _LEAST_WAIT * is_repeated):
                return False
            self.job.wait(_STEP)
        return True

    def is_spent(self) -> bool:
        """Whether to start anew: the encoder has changed, or the build has failed and a caller has been told."""
        future = self.job.future
        if future.done() and future.exception():
            was_told, self._is_told = self._is_told, True
            return was_told
        return future.done() and self._identity != get_encoder().identity

    def _run(self, prepare: Prepare, ontology: Ontology) -> None:
        with suppress(_Outdated):
            prepare(ontology)
            self._identity = get_encoder().identity

    def _check(self) -> None:
        if time.monotonic() - self._checked > _CHECK_EVERY:
            self._checked = time.monotonic()
            if any(watch.changed() for watch in self._watches):
                raise _Outdated


def build_of(ontology: Ontology, prepare: Prepare) -> Build:
    """The build of an index. It starts on the first call, and again after a failure or a change of encoder."""
    builds = _builds(ontology)
    if builds.get(prepare, lambda: Build(ontology, prepare)).is_spent():
        builds.forget(prepare)
    return builds.get(prepare, lambda: Build(ontology, prepare))


@indexed()
def _builds(ontology: Ontology) -> Memo:
    return Memo()
