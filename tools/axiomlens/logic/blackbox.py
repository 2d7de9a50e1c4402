"""Justifications from nothing but a test for entailment."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def minimal(items: Sequence[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """A minimal part of `items`, which suffice as a whole. Earlier ones are kept by preference.

    This is Junker's QuickXplain: its tests grow with the logarithm of the number of items.
    """

    def within(kept: list[T], candidates: list[T], kept_grew: bool) -> list[T]:
        if not candidates or (kept_grew and suffices(kept)):
            return []
        if len(candidates) == 1:
            return candidates
        first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        from_second = within(kept + first, second, True)
        return within(kept + from_second, first, bool(from_second)) + from_second

    return within([], list(items), True)


def further(
    items: Sequence[T], known: Iterable[Sequence[T]], find: Callable[[list[T]], list[T] | None]
) -> Iterator[list[T]]:
    """The minimal parts other than the `known`, by Reiter's hitting set tree. `find` gives one, or None."""
    found = list(known)
    repairs: list[frozenset[T]] = []
    queue = deque([frozenset[T]()])
    seen = set(queue)
    while queue:
        removed = queue.popleft()
        if any(repair <= removed for repair in repairs):
            continue
        part = next((each for each in found if removed.isdisjoint(each)), None)
        if part is None:
            part = find([item for item in items if item not in removed])
            if part is None:
                repairs.append(removed)
                continue
            found.append(part)
            yield part
        wider = [removed | {item} for item in part if removed | {item} not in seen]
        seen.update(wider)
        queue += wider
