"""The order in which a file writes the predicates of a subject, and the values of a predicate."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Any, TypeAlias

from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair, Value
from axiomlens.owl.formats.rdf.kinds import BUILTIN_ANNOTATION_PROPERTIES
from axiomlens.owl.formats.rdf.outline import SubjectSpan
from axiomlens.owl.formats.rdf.terms import TYPE, is_blank
from axiomlens.owl.model.canonical import iri_order
from axiomlens.owl.model.iris import is_builtin
from axiomlens.runtime.iterables import multimap

TextOrder: TypeAlias = Callable[[str], Any]  # A sort key for IRIs.

_MOST_PREDICATES = 40  # Only so many predicates of one subject count, as they are compared in pairs.
_SORTED_SHARE = 0.9  # A file is sorted if this share of neighbours is in order: some are edited by hand.


class FileOrder:
    """The order that a file keeps, learnt from the descriptions that have been parsed."""

    def __init__(self, nodes: Iterable[SubjectSpan], short_name: Callable[[str], str]) -> None:
        orders: list[TextOrder] = [iri_order, str.lower, lambda iri: short_name(iri).lstrip(":").lower()]
        self._before: Counter[tuple[str, str]] = Counter()
        neighbours: dict[bool, list[tuple[Value, Value]]] = defaultdict(list)  # Of rdf:type, and of the rest.
        for node in nodes:
            predicates = list(dict.fromkeys(fact.triple[1] for fact in node.facts))
            self._before.update(combinations(predicates[:_MOST_PREDICATES], 2))
            for (_, first, one), (_, second, other) in pairwise(fact.triple for fact in node.facts):
                if first == second and not (is_blank(one) or is_blank(other)):
                    neighbours[first == TYPE].append((one, other))
        self._text_orders = {is_type: _text_order(pairs, orders) for is_type, pairs in neighbours.items()}

    def value_key(self, predicate: str) -> Callable[[Value], Any] | None:
        """The sort key of a predicate's values, if the file sorts them."""
        order = self._text_orders.get(predicate == TYPE)
        return partial(_key, order=order) if order else None

    def place(self, predicate: str, others: Sequence[str]) -> int:
        """How many of the other predicates go before this one. With no example, axioms go before annotations."""
        usual = len(others)
        if _is_logical(predicate):
            usual = max((number for number, other in enumerate(others, 1) if _is_logical(other)), default=0)
        agreement = [0]
        for other in others:
            votes = self._before[other, predicate] - self._before[predicate, other]
            agreement.append(agreement[-1] + (votes > 0) - (votes < 0))
        first = 1 if others and others[0] == TYPE else 0
        return max(range(first, len(agreement)), key=lambda place: (agreement[place], -abs(place - usual)))

    def sorted(self, pairs: Iterable[Pair]) -> list[Pair]:
        """New pairs, and those nested in them, as the file would order them."""
        values = multimap((predicate, self._nested(value)) for predicate, value in pairs)
        predicates: list[str] = []
        for predicate, listed in values.items():
            predicates.insert(0 if predicate == TYPE else self.place(predicate, predicates), predicate)
            if key := self.value_key(predicate):
                listed.sort(key=key)
        return [(predicate, value) for predicate in predicates for value in values[predicate]]

    def _nested(self, value: Value) -> Value:
        if isinstance(value, NodeDescription):
            return NodeDescription(value.subject, self.sorted(value.pairs))
        return list(map(self._nested, value)) if isinstance(value, list) else value


def _text_order(neighbours: list[tuple[Value, Value]], orders: list[TextOrder]) -> TextOrder | None:
    def agreement(order: TextOrder) -> int:
        return sum(_key(first, order) <= _key(second, order) for first, second in neighbours)

    best = max(orders, key=agreement)
    return best if len(neighbours) > 1 and agreement(best) >= _SORTED_SHARE * len(neighbours) else None


def _key(value: Value, order: TextOrder) -> tuple[Any, ...]:
    if isinstance(value, m.Literal):
        return 2, value.lexical if order is iri_order else value.lexical.lower()
    if isinstance(value, NodeDescription):
        return 1, *(_key(inner, order) for _, inner in value.pairs)
    return (0, order(value)) if isinstance(value, str) and not is_blank(value) else (1,)


def _is_logical(predicate: str) -> bool:
    return is_builtin(predicate) and predicate not in BUILTIN_ANNOTATION_PROPERTIES
