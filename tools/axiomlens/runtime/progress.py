"""Progress of long work, sent to whoever listens: an MCP client, a progress bar, or no one."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from axiomlens.runtime.context import bound

T = TypeVar("T")


class Progress(NamedTuple):
    stage: str
    done: float = 0
    total: float | None = None
    seconds_left: float | None = None  # In this stage, once its pace is known.

    def __str__(self) -> str:
        """
        >>> str(Progress("embedding labels", 1, 20, 170))
        'embedding labels: 5%, about 3 min left'
        """
        text = f"{self.stage}: {self.done / self.total:.0%}" if self.total else self.stage
        if (left := self.seconds_left) is None:
            return text
        return f"{text}, about {f'{left / 60:.0f} min' if left > 90 else f'{max(left, 1):.0f} s'} left"


Listener = Callable[[Progress], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, done: float = 0, total: float | None = None) -> None:
    if listener := _listener.get():
        listener(Progress(stage, done, total))


def pass_on(progress: Progress) -> None:
    if listener := _listener.get():
        listener(progress)


def track(items: Iterable[T], stage: str, total: int | None = None) -> Iterator[T]:
    """Iterate, reporting each step."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    for done, item in enumerate(items):
        report(stage, done, total)
        yield item


def has_listener() -> bool:
    return _listener.get() is not None


def listening(listener: Listener) -> AbstractContextManager[None]:
    return bound(_listener, listener)
