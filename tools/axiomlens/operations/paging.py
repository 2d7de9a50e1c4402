"""Cutting a result's lists to a page."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar, overload

from axiomlens.operations.results import Result

R = TypeVar("R", bound=Result)
T = TypeVar("T")
V = TypeVar("V")

_SMALLEST_ITEM = 40  # Characters of JSON.


class Deferred(Sequence[V]):
    """`[view(item) for item in items]`, each made when it is first read, so that `page` makes only those it returns.

    Assign it to a paged field after the result is built.
    """

    def __init__(self, items: Sequence[T], view: Callable[[T], V]) -> None:
        self._places = range(len(items))
        self._view = cache(lambda place: view(items[place]))

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, place: int) -> V: ...
    @overload
    def __getitem__(self, place: slice) -> list[V]: ...
    def __getitem__(self, place: int | slice) -> V | list[V]:
        if isinstance(place, slice):
            return [self._view(each) for each in self._places[place]]
        return self._view(self._places[place])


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
