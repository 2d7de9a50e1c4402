"""Work that goes on in the background, and how long the current call may wait for it."""

import contextvars
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

from axiomlens.runtime.context import bound
from axiomlens.runtime.progress import Progress, listening, report

T = TypeVar("T")

_POLL_SECONDS = 0.2
_deadline: contextvars.ContextVar[float | None] = contextvars.ContextVar("deadline", default=None)


def answer_within(seconds: float | None) -> AbstractContextManager[None]:
    return bound(_deadline, None if seconds is None else time.monotonic() + seconds)


def patience() -> float | None:
    """Seconds left before the caller would rather have a partial answer; None if it waits for the whole."""
    deadline = _deadline.get()
    return None if deadline is None else max(0.0, deadline - time.monotonic())


class Job(Generic[T]):
    """Runs `work` on a thread of its own, with the starter's access and no deadline."""

    def __init__(self, work: Callable[[], T], stage: str = "starting") -> None:
        self.progress = Progress(stage)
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
        self.progress = progress

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the job ended within `seconds`. Its progress is passed on meanwhile."""
        end = float("inf") if seconds is None else time.monotonic() + seconds
        while not self.future.done() and (left := end - time.monotonic()) > 0:
            report(*self.progress)
            wait([self.future], min(left, _POLL_SECONDS))
        return self.future.done()

    def result(self) -> T:
        self.wait()
        return self.future.result()
