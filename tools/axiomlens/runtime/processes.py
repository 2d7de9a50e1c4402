"""A pool of workers on this machine. Unlike the standard one, it goes on when one of them dies."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from axiomlens.runtime.worker import Worker, WorkerDiedError

R = TypeVar("R")

_ATTEMPTS = 2


class ProcessPool:
    """Runs tasks in worker processes. Each of its threads keeps one worker, started on first use."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="worker")
        self._workers: dict[int, Worker] = {}
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, task: Callable[[], R]) -> Future[R]:
        return self._threads.submit(self._run, task)

    def close(self) -> None:
        """End the workers, without waiting for the tasks under way."""
        with self._lock:
            self._closed = True
            for worker in self._workers.values():
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.stop()

    def _run(self, task: Callable[[], R]) -> R:
        thread = threading.get_ident()
        for _ in range(_ATTEMPTS):
            with self._lock:
                if self._closed:
                    break
                worker = self._workers[thread] = self._workers.get(thread) or Worker()
            try:
                return worker.call(task)
            except WorkerDiedError:
                with self._lock:
                    self._workers.pop(thread).stop()
        raise WorkerDiedError
