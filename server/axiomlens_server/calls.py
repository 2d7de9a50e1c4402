"""Calls that answer in time. Work that outlasts a call goes on, and the same call again picks it up."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.operations.operation import Operation
from axiomlens.operations.results import Result
from axiomlens.owl.files import Watch
from axiomlens.runtime.access import Access, confined
from axiomlens.runtime.context import Watched, current, within
from axiomlens.runtime.jobs import Job, answer_within
from axiomlens.runtime.memory import giving_back

PARTIAL_SHARE = 0.7  # An operation that can give a partial answer should do so after this share of that.
KEEP_SECONDS = 900.0
_REPORT_EVERY = 1.0
# Threads that compete for the interpreter slow each other down, so quick calls take turns.
_AT_ONCE, _TURN_SECONDS = 2, 0.2

Report = Callable[[float, str], Awaitable[None]]

logger = logging.getLogger(__name__)


class _Call:
    def __init__(
        self, operation: Operation, arguments: Mapping[str, Any], access: Access, seconds: float
    ) -> None:
        self._watches: list[Watched] = []
        self.cancelled = threading.Event()
        self._has_output = bool(arguments.get("output"))
        self.left_at = 0.0

        def work() -> Result:
            surroundings = current()._replace(on_input=self._watch, cancelled=self.cancelled)
            with giving_back(), within(surroundings), confined(access), answer_within(seconds):
                return operation.run(arguments, for_model=True)

        self.job = Job(work, operation.name)
        self.ended = asyncio.wrap_future(self.job.future)
        self.ended.add_done_callback(lambda future: future.exception())  # Seen, even if no one comes back.

    def _watch(self, read: Path | Watched) -> None:
        self._watches.append(Watch(read) if isinstance(read, Path) else read)

    def is_outdated(self) -> bool:
        """Whether a new call would do better: a file has changed, or this one ended with a partial answer."""
        future = self.job.future
        has_result = future.done() and not future.exception()
        if has_result and self._has_output:  # A new call would only find that file in its way.
            return False
        partial = has_result and future.result().status == "working"
        return partial or any(watch.changed() for watch in list(self._watches))


class Calls:
    """A server's unfinished calls. It is used from the event loop's thread alone."""

    def __init__(self, access: Access, seconds: float | None = None) -> None:
        self._access = access
        self._seconds = seconds or settings.current().call_seconds
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._unfinished: dict[str, _Call] = {}

    async def answer(self, operation: Operation, arguments: Mapping[str, Any], report: Report) -> Result:
        start, key = time.monotonic(), json.dumps([operation.name, arguments], sort_keys=True)
        self._forget_old()
        call = self._unfinished.pop(key, None)
        try:
            if call is None or await asyncio.to_thread(call.is_outdated):
                async with self._turns:
                    left = start + self._seconds * PARTIAL_SHARE - time.monotonic()
                    call = _Call(operation, arguments, self._access, left)
                    await asyncio.wait([call.ended], timeout=_TURN_SECONDS)
            while not call.ended.done() and (left := start + self._seconds - time.monotonic()) > 0:
                # MCP wants a number that only grows, which the share of one stage among several is not.
                await report(time.monotonic() - start, str(call.job.progress))
                await asyncio.wait([call.ended], timeout=min(left, _REPORT_EVERY))
        except asyncio.CancelledError:
            if call and not operation.read_only:  # Reading goes on, to be picked up. Writing must not.
                call.cancelled.set()
            raise
        finally:
            if call and not call.ended.done() and not call.cancelled.is_set():
                call.left_at = time.monotonic()
                self._unfinished[key] = call
        if call.ended.done():
            return call.ended.result()
        note = "The work goes on. Make the same call again to pick it up."
        return Result(status="working", progress=str(call.job.progress), notes=[note])

    def _forget_old(self) -> None:
        for key, call in list(self._unfinished.items()):
            if call.ended.done() and time.monotonic() - call.left_at > KEEP_SECONDS:
                del self._unfinished[key]


def failure_text(operation: Operation, error: Exception) -> str:
    """What a model reads of an error. One that is not the user's to fix is logged."""
    text = str(error)
    if not isinstance(error, AxiomlensError):
        logger.error("%s failed", operation.name, exc_info=error)
        text = f"{operation.name} met a fault in axiomlens itself ({error!r:.300}). Its log has more."
    return text.encode(errors="backslashreplace").decode()
