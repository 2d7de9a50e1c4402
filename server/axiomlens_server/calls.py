"""Calls that answer in time. Work that outlasts a call goes on, and the same call again picks it up."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from axiomlens.operations import workspace
from axiomlens.operations.definition import Operation
from axiomlens.operations.results import Result
from axiomlens.owl.files import Watch
from axiomlens.runtime.access import Access, confined
from axiomlens.runtime.jobs import Job, answer_within

CALL_SECONDS = 38.0  # Leaves room below the 45 s that is promised, for a busy machine.
PARTIAL_SHARE = 0.7  # An operation that can give a partial answer should do so after this share of that.
KEEP_SECONDS = 900.0
_FIRST_REPORT, _REPORT_EVERY = 0.1, 1.0

Report = Callable[[float, str], Awaitable[None]]


class _Call:
    def __init__(
        self, operation: Operation, arguments: Mapping[str, Any], access: Access, seconds: float
    ) -> None:
        self._watches: list[Watch] = []
        self.left_at = 0.0

        def work() -> Result:
            with confined(access), answer_within(seconds * PARTIAL_SHARE), workspace.recording(self._watches):
                return operation.run(arguments, for_model=True)

        self.job = Job(work, operation.name)

    def is_outdated(self) -> bool:
        """Whether a new call would do better: a file has changed, or this one ended with a partial answer."""
        future = self.job.future
        partial = future.done() and not future.exception() and future.result().status == "working"
        return partial or any(watch.changed() for watch in list(self._watches))


class Calls:
    """Used from the event loop's thread alone."""

    def __init__(self, access: Access, seconds: float = CALL_SECONDS) -> None:
        self._access = access
        self._seconds = seconds
        self._unfinished: dict[str, _Call] = {}

    async def answer(
        self, operation: Operation, arguments: Mapping[str, Any], report: Report
    ) -> dict[str, Any]:
        key = json.dumps([operation.name, arguments], sort_keys=True)
        self._forget_old()
        call = self._unfinished.pop(key, None)
        if call is None or await asyncio.to_thread(call.is_outdated):
            call = _Call(operation, arguments, self._access, self._seconds)
        try:
            await self._wait(call.job, report)
        finally:  # Also when the client cancels.
            if unfinished := not call.job.future.done():
                call.left_at = time.monotonic()
                self._unfinished[key] = call
        if unfinished:
            note = "The work goes on. Make the same call again to pick it up."
            return {"status": "working", "progress": str(call.job.progress), "notes": [note]}
        return call.job.future.result().to_json()

    async def _wait(self, job: Job[Result], report: Report) -> None:
        start, pause = time.monotonic(), _FIRST_REPORT
        done = asyncio.wrap_future(job.future)
        done.add_done_callback(lambda future: future.exception())  # Seen, even if no one comes back for it.
        while (left := start + self._seconds - time.monotonic()) > 0:
            await asyncio.wait([done], timeout=min(left, pause))
            if done.done():
                return
            # MCP wants a number that only grows, which the share of one stage among several is not.
            await report(time.monotonic() - start, str(job.progress))
            pause = _REPORT_EVERY

    def _forget_old(self) -> None:
        for key, call in list(self._unfinished.items()):
            if call.job.future.done() and time.monotonic() - call.left_at > KEEP_SECONDS:
                del self._unfinished[key]
