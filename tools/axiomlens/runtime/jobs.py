"""Work that goes on in the background, and how long the current call may wait for it."""

import contextvars
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from functools import partial
from typing import Generic, TypeVar

from axiomlens.runtime import context
from axiomlens.runtime.progress import Progress, listening, pass_on

T = TypeVar("T")

_POLL_SECONDS = 0.2
_PACE_SECONDS = 1.0  # A stage must run this long before the time left is estimated.


def answer_within(seconds: float | None) -> AbstractContextManager[None]:
    deadline = None if seconds is None else time.monotonic() + seconds
    return context.within(context.current()._replace(deadline=deadline))


def patience() -> float | None:
    """Seconds left before the caller would rather have a partial answer; None if it waits for the whole."""
    deadline = context.current().deadline
    return None if deadline is None else max(0.0, deadline - time.monotonic())


class Job(Generic[T]):
    """Runs `work` on a thread of its own, with the starter's access and no deadline.

    `check` runs on that thread at each report of progress, and may raise to end the work.
    """

    def __init__(
        self, work: Callable[[], T], stage: str = "starting", check: Callable[[], None] = lambda: None
    ) -> None:
        self.progress = Progress(stage)
        self._check = check
        self._stage_start = time.monotonic(), 0.0  # When, and how much was done then.
        self.future: Future[T] = Future()
        threading.Thread(target=contextvars.copy_context().run, args=(self._run, work), daemon=True).start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with listening(self._note), answer_within(None):
                outcome = work()
        except BaseException as error:
            self.future.set_exception(error)
        else:
            self.future.set_result(outcome)

    def _note(self, progress: Progress) -> None:
        now = time.monotonic()
        if progress.stage != self.progress.stage or progress.done < self.progress.done:
            self._stage_start = now, progress.done
        since, before = self._stage_start
        is_paced = progress.done > before and now - since > _PACE_SECONDS
        if progress.total and is_paced and progress.seconds_left is None:
            pace = (now - since) / (progress.done - before)
            progress = progress._replace(seconds_left=pace * (progress.total - progress.done))
        self.progress = progress
        self._check()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the job ended within `seconds`. Its progress is passed on meanwhile."""
        end = float("inf") if seconds is None else time.monotonic() + seconds
        while not self.future.done() and (left := end - time.monotonic()) > 0:
            pass_on(self.progress)
            wait([self.future], min(left, _POLL_SECONDS))
        return self.future.done()

    def result(self) -> T:
        self.wait()
        return self.future.result()


def one_ahead(items: Iterator[T]) -> Iterator[T]:
    """The items, of which each is made in the background while the one before is in use."""
    make = partial(next, items, None)
    upcoming = Job(make)
    while (item := upcoming.future.result()) is not None:
        upcoming = Job(make)
        yield item
