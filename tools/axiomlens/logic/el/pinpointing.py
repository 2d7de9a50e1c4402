"""The minimal sets of axioms from which traced inferences reach their goal, smallest first.

A set of axioms is an integer, a bit for each. Every fact collects the minimal sets that prove it, in order of
size, and passes each on. There can be exponentially many, so a fact keeps only so many.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from axiomlens.logic.el.tracing import GOAL, Inference
from axiomlens.owl import model as m
from axiomlens.runtime.iterables import multimap

MAX_STEPS = 2_000_000  # A search that has found something stops after combining and comparing this many sets.


class Pinpointed(NamedTuple):
    justifications: list[list[m.LogicalAxiom]]
    exhaustive: bool


class _Deduction(NamedTuple):
    conclusion: int
    premises: tuple[int, ...]
    bit: int


class Pinpointer:
    """Finds justifications among `axioms`, whose order breaks ties. Any other axiom is taken as given."""

    def __init__(self, inferences: Sequence[Inference], axioms: Sequence[m.LogicalAxiom]) -> None:
        used = {inference.axiom for inference in inferences}
        self.axioms = [axiom for axiom in axioms if axiom in used]
        bits: dict[m.LogicalAxiom | None, int] = {axiom: 1 << n for n, axiom in enumerate(self.axioms)}
        self._rules = [
            _Deduction(each.conclusion, each.premises, bits.get(each.axiom, 0)) for each in inferences
        ]
        self._leaves = [rule for rule in self._rules if not rule.premises]
        self._users = multimap((premise, rule) for rule in self._rules for premise in rule.premises)

    def justifications(self, limit: int) -> Pinpointed:
        width = min(limit, 8)
        found: dict[int, None] = {}
        while True:
            sets, dropped, gave_up = self._search(limit, width, patient=not found)
            found.update(dict.fromkeys(map(self._minimised, sets) if dropped else sets))
            if len(found) >= limit or gave_up or not dropped:
                smallest = sorted(found, key=int.bit_count)[:limit]
                exhaustive = len(found) < limit and not gave_up
                return Pinpointed(
                    [[self.axioms[n] for n in _positions(bits)] for bits in smallest], exhaustive
                )
            width *= 8

    def all_take_part(self) -> bool:
        """Whether the inferences are plain paths without loops, so that every axiom is in a justification."""
        bits = [rule.bit for rule in self._rules if rule.bit]
        if len(bits) > len(self.axioms) or any(len(rule.premises) > 1 for rule in self._rules):
            return False
        if any(not rule.bit and rule.premises and rule.conclusion > GOAL + 1 for rule in self._rules):
            return False
        ways = Counter(rule.conclusion for rule in self._rules)
        if ways[GOAL] > 1 or ways[GOAL + 1] > 1:
            return False
        ready = list(self._leaves)
        for rule in ready:
            ways[rule.conclusion] -= 1
            if not ways[rule.conclusion]:
                ready += self._users.get(rule.conclusion, ())
        return len(ready) == len(self._rules)

    def _search(self, limit: int, width: int, patient: bool) -> tuple[list[int], bool, bool]:
        """Sets for the goal, whether a fact had more than `width`, and whether the steps ran out."""
        proofs: dict[int, list[int]] = defaultdict(list)
        queue = sorted((rule.bit.bit_count(), rule.bit, rule.conclusion) for rule in self._leaves)
        found, dropped, steps = proofs[GOAL], False, 0
        while queue and len(found) < limit:
            if steps > MAX_STEPS and (found or not patient):
                return found, dropped, True
            _, bits, fact = heapq.heappop(queue)
            held = proofs[fact]
            steps += len(held) + len(found) + 10
            if any(other & bits == other for other in (*held, *found)):
                continue
            if len(held) >= width and fact != GOAL:
                dropped = True
                continue
            held.append(bits)
            for conclusion, premises, bit in self._users.get(fact, ()):
                for others in product(*(proofs[premise] for premise in premises if premise != fact)):
                    joined = bits | bit
                    for other in others:
                        joined |= other
                    heapq.heappush(queue, (joined.bit_count(), joined, conclusion))
                    steps += 10
        return found, dropped, False

    def _minimised(self, bits: int) -> int:
        while spare := bits & ~self._needed(bits):
            bits ^= 1 << spare.bit_length() - 1
        return bits

    def _needed(self, bits: int) -> int:
        """The axioms that every proof of the goal from `bits` uses."""
        needed: dict[int, int] = {}
        todo = list(self._leaves)
        for conclusion, premises, bit in todo:
            if bit & ~bits or not all(premise in needed for premise in premises):
                continue
            for premise in premises:
                bit |= needed[premise]
            if (common := needed.get(conclusion, -1) & bit) != needed.get(conclusion):
                needed[conclusion] = common
                todo += self._users.get(conclusion, ())
        return needed[GOAL]


def _positions(bits: int) -> Iterator[int]:
    return (position for position, digit in enumerate(reversed(f"{bits:b}")) if digit == "1")
