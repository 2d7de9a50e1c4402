"""A process pool that a library can start from anyone's program.

The standard one forks a threaded process or runs the user's script again, hands its workers the protocol's
streams, and fails every task when one worker dies. Here each worker is a fresh interpreter on private pipes,
and it ends when they close.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

R = TypeVar("R")

_ATTEMPTS = 2
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerDiedError(Exception):
    """Each of the workers that took a task died on it."""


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
                result, error = worker.run(task)
            except (OSError, EOFError, pickle.UnpicklingError):
                with self._lock:
                    self._workers.pop(thread).stop()
                continue
            if error is not None:
                raise error
            return result  # type: ignore[no-any-return]
        raise WorkerDiedError


class Worker:
    """One process. `run` takes one task at a time, and returns its result and its exception."""

    def __init__(self) -> None:
        # -P keeps the working directory, which may be a served folder, off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )

    def run(self, task: Callable[[], Any]) -> Any:
        assert self._process.stdin and self._process.stdout
        pickle.dump(task, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def kill(self) -> None:
        """End the process, from any thread. A `run` under way fails."""
        self._process.kill()

    def stop(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


def attempt(task: Callable[[], Any]) -> bytes:
    """The task's result and its exception, pickled."""
    try:
        return pickle.dumps((task(), None))
    except Exception as error:
        return pickle.dumps((None, error))


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a task prints goes to standard error.
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            replies.write(attempt(pickle.load(sys.stdin.buffer)))
            replies.flush()


if __name__ == "__main__":
    _serve()
