"""Cutting a result's lists to a page."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from axiomlens.operations.results import Result

R = TypeVar("R", bound=Result)
T = TypeVar("T")
V = TypeVar("V")

_SMALLEST_ITEM = 40  # Characters of JSON.


class _Deferred:
    def __init__(self, items: Sequence[Any], view: Callable[[Any], Any]) -> None:
        self._places = range(len(items))
        self._view = cache(lambda place: view(items[place]))

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, places: slice) -> list[Any]:
        return [self._view(place) for place in self._places[places]]


def deferred(items: Sequence[T], view: Callable[[T], V]) -> list[V]:
    """Stands for `[view(item) for item in items]`, of which `page` then computes only the part it returns.

    Assign it to a paged field after the result is built.
    """
    return cast(list[V], _Deferred(items, view))


def page(result: R, offset: int, budget: int | None) -> R:
    """The result from item `offset` on, with as much of each list as fits `budget` characters of JSON."""
    lists = {name: items for name in result.paged if (items := getattr(result, name)) is not None}
    longest = max(map(len, lists.values()), default=0)

    def cut(count: int) -> R:
        piece = result.model_copy(
            update={name: items[offset : offset + count] for name, items in lists.items()}
        )
        end = min(offset + count, longest)
        more = offset < end < max(longest, result.total or 0)
        if more or (offset and result.is_counted):
            piece.total = result.total or next(filter(None, map(len, lists.values())), 0)
            piece.next_offset = end if more else None
            if len(lists) > 1:
                piece.totals = {name: len(items) for name, items in lists.items() if items}
        return piece

    def fits(count: int) -> bool:
        return budget is None or len(cut(count).to_text()) <= budget

    # One item always goes, so that paging ends.
    low, high = 1, max(1, min(longest - offset, budget // _SMALLEST_ITEM if budget else longest))
    if fits(high):
        return cut(high)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(middle) else (low, middle - 1)
    return cut(low)
