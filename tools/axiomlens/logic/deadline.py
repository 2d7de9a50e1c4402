"""A time limit that several steps share."""

import math
import time


class Deadline:
    def __init__(self, seconds: float = math.inf) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def within(self, seconds: float) -> "Deadline":
        """A limit for one step, which ends no later than this one."""
        return Deadline(min(seconds, self.left))

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise TimeoutError


UNLIMITED = Deadline()
