"""A worker process whose tasks are stopped at a time and a memory limit, on any platform."""

import os
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TypeVar

import psutil

from axiomlens.errors import AxiomlensError
from axiomlens.logic.deadline import Deadline
from axiomlens.runtime.lazy import lazy
from axiomlens.runtime.processes import Worker

T = TypeVar("T")

MAX_MEMORY = 2 << 30  # In bytes, that a query may take beyond the triples.
_POLL_SECONDS = 0.05


class LimitedWorker:
    def __init__(self) -> None:
        self._worker = Worker()
        self._has_ended = False

    @lazy
    def _process(self) -> psutil.Process:
        return psutil.Process(self.call(os.getpid))  # On Windows the process that was started is a launcher.

    @property
    def is_alive(self) -> bool:
        with suppress(psutil.Error, AxiomlensError):
            return not self._has_ended and self._process.status() != psutil.STATUS_ZOMBIE
        return False

    def call(self, task: Callable[[], T]) -> T:
        """Run a task with no limit."""
        try:
            result, error = self._worker.run(task)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._has_ended = True
            raise AxiomlensError(
                "The query engine stopped: the query is nested too deeply, or memory ran out."
            ) from None
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    def call_within(self, task: Callable[[], T], seconds: float) -> T:
        """Native code can't be interrupted, so at a limit, or on Ctrl-C, the worker is killed."""
        most, deadline = self._process.memory_info().rss + MAX_MEMORY, Deadline(seconds)
        with ThreadPoolExecutor(1) as thread:
            answer = thread.submit(self.call, task)
            try:
                while not wait([answer], _POLL_SECONDS).done:
                    if not deadline.left:
                        raise _stopped(f"time limit of {seconds:g} s")
                    with suppress(psutil.Error):
                        if self._process.memory_info().rss > most:
                            raise _stopped(f"memory limit of {MAX_MEMORY / (1 << 30):g} GiB")
            except BaseException:
                self._has_ended = True
                self._worker.kill()
                raise
        return answer.result()

    def stop(self) -> None:
        self._has_ended = True
        self._worker.stop()


def _stopped(limit: str) -> AxiomlensError:
    return AxiomlensError(
        f"The query was stopped at the {limit}. Check that its patterns share variables, or narrow them."
    )
