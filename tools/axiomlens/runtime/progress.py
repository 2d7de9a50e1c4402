"""Progress of long work, sent to whoever listens: an MCP client, a progress bar, or no one."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager
from typing import TypeVar

from axiomlens.runtime import context
from axiomlens.runtime.context import Progress as Progress

T = TypeVar("T")
Listener = Callable[[Progress], None]


def report(stage: str, done: float = 0, total: float | None = None) -> None:
    pass_on(Progress(stage, done, total))


def pass_on(progress: Progress) -> None:
    if listener := context.current().on_progress:
        listener(progress)


def track(items: Iterable[T], stage: str, total: int | None = None) -> Iterator[T]:
    """Iterate, reporting each step."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    for done, item in enumerate(items):
        report(stage, done, total)
        yield item


def listening(listener: Listener) -> AbstractContextManager[None]:
    return context.within(context.current()._replace(on_progress=listener))
