"""Values that are built on first use, once, however many threads ask."""

import gc
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_LONG_PAUSE_SECONDS = 0.25


class Memo:
    """Values by key, each built once under a lock of its own, so that a slow one holds up no other."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.RLock] = {}

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        if key not in self._values:
            with self._locks.setdefault(key, threading.RLock()):
                if key not in self._values:
                    self._values[key] = build()
        value: T = self._values[key]
        return value

    def forget(self, key: Hashable) -> None:
        self._values.pop(key, None)


class lazy(Generic[T]):
    """`functools.cached_property` with a lock per object, which no supported Python gives it."""

    def __init__(self, build: Callable[[Any], T]) -> None:
        self._build = build
        self.__doc__ = build.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        name, state = self._build.__name__, instance.__dict__
        with state.setdefault(f"_{name}_lock", threading.RLock()):
            if name not in state:
                state[name] = self._build(instance)
        value: T = state[name]
        return value


def picklable_copy(instance: T) -> T:
    """A shallow copy that keeps the `lazy` values built so far, but not their locks."""
    unlocked = copy(instance)
    for name, attribute in vars(type(instance)).items():
        if isinstance(attribute, lazy):
            vars(unlocked).pop(f"_{name}_lock", None)
    return unlocked


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the garbage collector, which would take half the time of code that builds millions of objects.

    After a long pause the young objects are collected at once, since a spent parser's cycles hold its whole text.
    """
    was_enabled, start = gc.isenabled(), time.monotonic()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
            if time.monotonic() - start > _LONG_PAUSE_SECONDS:
                gc.collect(0)
