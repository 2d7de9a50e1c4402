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

    def __str__(self) -> str:
        return f"{self.stage}: {self.done / self.total:.0%}" if self.total else self.stage


Listener = Callable[[Progress], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, done: float = 0, total: float | None = None) -> None:
    if listener := _listener.get():
        listener(Progress(stage, done, total))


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
