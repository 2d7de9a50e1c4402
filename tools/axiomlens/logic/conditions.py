"""Conditions on a signature: an entity (it is in the signature), or all or any of several conditions."""

from collections.abc import Callable, Container, Iterable
from typing import TypeAlias

from axiomlens.owl.model import Entity


class AllOf(tuple["Condition", ...]):
    __slots__ = ()


class AnyOf(tuple["Condition", ...]):
    __slots__ = ()


Condition: TypeAlias = Entity | AllOf | AnyOf

ALWAYS = AllOf()
NEVER = AnyOf()


def all_of(parts: Iterable[Condition]) -> Condition:
    return _joined(parts, ALWAYS, NEVER)


def any_of(parts: Iterable[Condition]) -> Condition:
    return _joined(parts, NEVER, ALWAYS)


def _joined(parts: Iterable[Condition], neutral: AllOf | AnyOf, decisive: Condition) -> Condition:
    kept = []
    for part in parts:
        if part is decisive:
            return decisive
        if part is not neutral:
            kept.append(part)
    return type(neutral)(kept) if len(kept) > 1 else kept[0] if kept else neutral


def two_of(parts: list[Condition]) -> Condition:
    """The condition that at least two parts hold. Halving keeps it small for thousands of parts."""
    if len(parts) < 2:
        return NEVER
    left, right = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    return any_of([all_of([any_of(left), any_of(right)]), two_of(left), two_of(right)])


def holds(condition: Condition, signature: Container[Entity]) -> bool:
    if isinstance(condition, Entity):
        return condition in signature
    wanted = type(condition) is AnyOf
    for part in condition:
        if holds(part, signature) is wanted:
            return wanted
    return not wanted


def awaited(
    condition: Condition, signature: Container[Entity], cost: Callable[[Entity], int] | None = None
) -> list[Entity] | None:
    """Entities of which one must join the signature before the condition holds, or None if it holds now.

    Where there is a choice, `cost` picks the cheapest.
    """
    if isinstance(condition, Entity):
        return None if condition in signature else [condition]
    if type(condition) is AllOf:
        cheapest, least = None, 0
        for part in condition:
            if (found := awaited(part, signature, cost)) is not None:
                if cost is None:
                    return found
                price = sum(map(cost, found))
                if cheapest is None or price < least:
                    cheapest, least = found, price
        return cheapest
    entities = []
    for part in condition:
        if (found := awaited(part, signature, cost)) is None:
            return None
        entities += found
    return entities


def mentioned(condition: Condition) -> set[Entity]:
    return {condition} if isinstance(condition, Entity) else set().union(*map(mentioned, condition))
