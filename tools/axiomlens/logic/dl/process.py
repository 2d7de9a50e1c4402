"""Child processes for the native reasoners, whose crashes and hangs must not take the server along."""

import atexit
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from axiomlens.logic.deadline import Deadline

SCRIPT = Path(__file__).with_name("child.py")
MAX_IDLE = 2


class ReasonerCrash(Exception):
    pass


class ReasonerRefusal(Exception):
    """The reasoner does not take these axioms, or is not installed."""


class _Child:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="axiomlens-", ignore_cleanup_errors=True)
        watched, self._lifeline = os.pipe()  # Nothing is written: the child sees it close when we end.
        shared = [watched] if os.name == "posix" else []
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(SCRIPT), *map(str, shared)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env={name: value for name, value in os.environ.items() if not name.startswith("RUSTDL_")},
            pass_fds=shared,
            start_new_session=True,
        )
        os.close(watched)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: bytes, deadline: Deadline) -> bytes:
        """The answer, or nothing if the child died or was killed at the deadline."""
        assert self._process.stdin and self._process.stdout
        timer = threading.Timer(deadline.left, self._kill)
        timer.daemon = True
        timer.start()
        try:
            self._process.stdin.write(request)
            self._process.stdin.flush()
            answer: bytes = self._process.stdout.readline()
        except OSError:
            return b""
        finally:
            timer.cancel()
        return answer if answer.endswith(b"\n") else b""

    def _kill(self) -> None:
        """With the Java process that it may have started."""
        if os.name == "posix":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        elif self.is_alive:
            kill_tree(self._process.pid)

    def close(self) -> None:
        self._kill()
        with suppress(OSError), self._process:
            os.close(self._lifeline)
        self._folder.cleanup()


def kill_tree(pid: int) -> None:
    """For a platform without process groups."""
    import psutil

    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for each in (*root.children(recursive=True), root):
            with suppress(psutil.Error):
                each.kill()


_idle: dict[int, list[_Child]] = defaultdict(list)  # By process id: a fork must not share its parent's.


def run(task: str, deadline: Deadline, **arguments: Any) -> Any:
    """Call a function of `child.py`. Raises TimeoutError, `ReasonerCrash` or `ReasonerRefusal`."""
    deadline.check()
    child, line = _take(), b""
    try:
        line = child.ask(json.dumps([task, arguments, deadline.left]).encode() + b"\n", deadline)
    finally:
        if line and deadline.left and len(_idle[os.getpid()]) < MAX_IDLE:
            _idle[os.getpid()].append(child)
        else:
            child.close()
    if not line:
        deadline.check()
        raise ReasonerCrash
    answer = json.loads(line)
    if "refusal" in answer:
        raise ReasonerRefusal(answer["refusal"][:300])
    return answer["result"]


def _take() -> _Child:
    with suppress(IndexError):
        while not (child := _idle[os.getpid()].pop()).is_alive:
            child.close()
        return child
    return _Child()


@atexit.register
def stop_idle() -> None:
    with suppress(IndexError):
        while True:
            _idle[os.getpid()].pop().close()
