"""A pool of workers on this machine. Unlike the standard one, it goes on when one of them dies."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakSet

from axiomlens.runtime.worker import Worker, WorkerDiedError

R = TypeVar("R")


class ProcessPool:
    """Starts workers as they are needed, and keeps up to `size` of them for later tasks. Each runs `setup` first."""

    def __init__(self, size: int, *, quiet: bool = False, setup: Callable[[], None] | None = None) -> None:
        self.size, self._quiet, self._setup = size, quiet, setup
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="worker")
        self._workers: WeakSet[Worker] = WeakSet()
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def call(self, task: Callable[[], R], seconds: float = math.inf) -> R:
        """As `Worker.call`, from any thread."""
        with self._lock:
            if self._closed:
                raise WorkerDiedError
            self._idle = [worker for worker in self._idle if worker.is_alive]
            is_new = not self._idle
            self._workers.add(worker := Worker(quiet=self._quiet) if is_new else self._idle.pop())
        if is_new and self._setup:  # A worker that fails at it is dropped, which ends it.
            worker.call(self._setup)
        try:
            return worker.call(task, seconds)
        finally:
            with self._lock:
                if worker.is_alive and len(self._idle) < self.size:
                    self._idle.append(worker)
                else:
                    worker.stop()

    def submit(self, task: Callable[[], R]) -> Future[R]:
        return self._threads.submit(self.call, task)

    def close(self) -> None:
        """End the workers, without waiting for the tasks under way."""
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.stop()
        self._threads.shutdown(cancel_futures=True)
