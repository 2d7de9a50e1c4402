"""The one child process, for whatever can crash, hang or use another core. A library can start it from any program.

`multiprocessing` would fork a threaded process or run the user's script again, and hand the child the protocol's
streams. A worker is a fresh interpreter on private pipes, with a temporary folder, and it ends with its parent.
"""

import faulthandler
import math
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from axiomlens.runtime.jobs import Job
from axiomlens.runtime.lazy import lazy

R = TypeVar("R")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 5  # A task that runs this long past its time limit ends its own process.


class WorkerDiedError(Exception):
    """The process ended before it had answered."""


class Worker:
    """A child process that takes one task at a time. What it prints goes to standard error, unless it is `quiet`."""

    def __init__(self, *, quiet: bool = False) -> None:
        folder = tempfile.mkdtemp(prefix="axiomlens-")
        watched, lifeline = os.pipe()  # Nothing is written: the child sees it close when we end.
        shared = [watched] if os.name == "posix" else []
        self._process = subprocess.Popen(
            # -P keeps the working directory, which may be a served folder, off the import path.
            [sys.executable, "-P", "-m", __name__, folder, *map(str, shared)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            pass_fds=shared,
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        os.close(watched)
        self._is_killed = False
        # Ends the process, from any thread, and removes its folder. So does dropping the worker, or exiting.
        self.stop = weakref.finalize(self, _stop, self._process, lifeline, folder, os.getpid())

    @property
    def is_alive(self) -> bool:
        return not self._is_killed and self._process.poll() is None

    def call(self, task: Callable[[], R], seconds: float = math.inf, memory: int | None = None) -> R:
        """The task's result, or its exception. `memory` is the bytes by which the process may grow.

        Native code can't be interrupted, so the process is killed at a limit, which raises TimeoutError or
        MemoryError, and on Ctrl-C. Raises `WorkerDiedError` if it ends by itself.
        """
        end = time.monotonic() + seconds
        most = memory and self._memory() + memory
        answer = Job(lambda: self._exchange(task, seconds)).future
        try:
            while not wait([answer], min(_POLL_SECONDS, end - time.monotonic())).done:
                if time.monotonic() >= end:
                    raise TimeoutError
                if most and self._memory() > most:
                    raise MemoryError
            reply = answer.result()
        except BaseException:
            self._is_killed = True
            _kill(self._process)
            raise
        return unpacked(reply)  # type: ignore[no-any-return]

    def _exchange(self, task: Callable[[], Any], seconds: float) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((task, seconds), self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # ValueError: the pipes are closed.
            raise WorkerDiedError from None

    @lazy
    def _pid(self) -> int:
        return self.call(os.getpid)  # On Windows the process that was started is only a launcher.

    def _memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            return psutil.Process(self._pid).memory_info().rss
        return 0


def attempt(task: Callable[[], Any]) -> bytes:
    """The task's result and its exception, pickled."""
    try:
        return pickle.dumps((task(), None))
    except Exception as error:
        return pickle.dumps((None, error))


def unpacked(reply: tuple[Any, Exception | None]) -> Any:
    """The result of an `attempt`, unless it has an exception to raise."""
    result, error = reply
    if error is not None:
        raise error
    return result


def _stop(process: "subprocess.Popen[bytes]", lifeline: int, folder: str, owner: int) -> None:
    if os.getpid() == owner:  # A fork must leave its parent's workers alone.
        with suppress(OSError), process:
            _kill(process)
        os.close(lifeline)
        shutil.rmtree(folder, ignore_errors=True)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the process and those that it has started, such as Java."""
    if os.name == "posix":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        kill_tree(process.pid)


def kill_tree(pid: int) -> None:
    """End a process and its descendants, on a platform without process groups."""
    import psutil

    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for each in (*root.children(recursive=True), root):
            with suppress(psutil.Error):
                each.kill()


def _serve(folder: str, lifeline: str = "") -> None:
    tempfile.tempdir = folder
    # A task may never return, so a second process waits for the parent's end.
    if lifeline and os.fork() == 0:
        os.closerange(0, 3)
        os.read(int(lifeline), 1)
        shutil.rmtree(folder, ignore_errors=True)
        os.killpg(0, signal.SIGKILL)
    with suppress(OSError):  # If memory runs out, Linux should end this process and not the server.
        Path("/proc/self/oom_score_adj").write_text("1000")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            task, seconds = pickle.load(sys.stdin.buffer)
            if seconds < math.inf:  # In case the parent is gone, on a system without fork.
                faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
            reply = attempt(task)
            faulthandler.cancel_dump_traceback_later()
            replies.write(reply)
            replies.flush()


if __name__ == "__main__":
    _serve(*sys.argv[1:])
