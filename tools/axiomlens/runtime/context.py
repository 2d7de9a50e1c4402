"""The surroundings of the current call, which library code reads without knowing the interface."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Protocol

from axiomlens.errors import AxiomlensError


class Progress(NamedTuple):
    stage: str
    done: float = 0
    total: float | None = None
    seconds_left: float | None = None  # In this stage, once its pace is known.

    def __str__(self) -> str:
        """The stage, its share done and the time left.

        >>> str(Progress("embedding labels", 1, 20, 170))
        'embedding labels: 5%, about 3 min left'
        """
        text = f"{self.stage}: {self.done / self.total:.0%}" if self.total else self.stage
        if (left := self.seconds_left) is None:
            return text
        return f"{text}, about {f'{left / 60:.0f} min' if left > 90 else f'{max(left, 1):.0f} s'} left"


class Watched(Protocol):
    def changed(self) -> bool: ...


class Context(NamedTuple):
    """What a call may touch, and who waits for it. The defaults are the library's: any file, no deadline."""

    folders: tuple[Path, ...] = ()  # The served folders, resolved.
    read_only: bool = False
    deadline: float | None = None  # On the monotonic clock.
    on_progress: Callable[[Progress], None] | None = None
    on_input: Callable[[Path | Watched], None] | None = None
    on_stamp: Callable[[Path, Any], object] | None = None  # Told of each `disk.Stamp` that is taken.
    cancelled: Event | None = None  # Set once the client has given the call up.


_context = ContextVar("context", default=Context())  # noqa: B039 (immutable)


def current() -> Context:
    return _context.get()


@contextmanager
def within(context: Context) -> Iterator[None]:
    token = _context.set(context)
    try:
        yield
    finally:
        _context.reset(token)


def depends_on(*inputs: Path | Watched) -> None:
    """Name what the answer rests on, so that a server can tell when it is outdated. Give a path before reading it."""
    if on_input := current().on_input:
        for each in inputs:
            on_input(each)


def refuse_if_cancelled() -> None:
    """Raise if the client has given the call up. Call it just before the step that changes a user's file."""
    if (cancelled := current().cancelled) and cancelled.is_set():
        raise AxiomlensError("The call was cancelled, so nothing was written.")
