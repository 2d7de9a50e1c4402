"""Asking a native reasoner in a worker, so that its crashes and hangs do not take the server along."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.dl.child import ask
from axiomlens.runtime.worker import Worker

T = TypeVar("T")

MAX_IDLE = 2

_idle: list[Worker] = []


def run(deadline: Deadline, task: Callable[..., T], *arguments: Any) -> T:
    """Call a function of `child.py`. Raises TimeoutError, `WorkerDiedError` or `ReasonerRefusal`."""
    deadline.check()
    worker = _take()
    try:
        return worker.call(partial(ask, partial(task, *arguments)), deadline.left)
    finally:
        if worker.is_alive and len(_idle) < MAX_IDLE:
            _idle.append(worker)
        else:
            worker.stop()


def _take() -> Worker:
    with suppress(IndexError):
        while not (worker := _idle.pop()).is_alive:
            worker.stop()
        return worker
    return Worker(quiet=True)
