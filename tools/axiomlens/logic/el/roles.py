"""The property axioms of a rule set, cut down to those that can lead to a subsumption."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Set
from typing import NamedTuple, TypeAlias

from axiomlens.owl import model as m
from axiomlens.runtime.iterables import reach

Property: TypeAlias = m.ObjectPropertyExpression
Role: TypeAlias = Hashable  # A property, or a tuple that stands for part of a chain.


class RoleRule(NamedTuple):
    body: tuple[Role, ...]  # One role, or a chain of two.
    head: Role
    axiom: m.LogicalAxiom | None


class Plan(NamedTuple):
    rules: list[RoleRule]
    entry: dict[Property, Role]  # The role that a property's stated links get, if any rule uses them.
    transitive: list[tuple[Property, m.LogicalAxiom]]  # To be applied to existentials, in place of links.


class _PropertyInclusion(NamedTuple):
    body: tuple[Property, ...]
    head: Property
    axiom: m.LogicalAxiom

    @property
    def is_transitivity(self) -> bool:
        return self.body == (self.head, self.head)


class Roles:
    """The property inclusions, each with the one between the inverses, so that a range is a domain of the inverse."""

    def __init__(self) -> None:
        self._into: dict[Property, list[_PropertyInclusion]] = defaultdict(list)
        self._from: dict[Property, list[_PropertyInclusion]] = defaultdict(list)

    def include(self, body: tuple[Property, ...], head: Property, axiom: m.LogicalAxiom) -> None:
        mirrored = _PropertyInclusion(tuple(map(m.inverse, reversed(body))), m.inverse(head), axiom)
        for inclusion in (_PropertyInclusion(body, head, axiom), mirrored):
            self._into[inclusion.head].append(inclusion)
            for prop in set(inclusion.body):
                self._from[prop].append(inclusion)

    def above(self, prop: Property) -> Set[Property]:
        return reach([prop], lambda p: (each.head for each in self._from.get(p, ()) if len(each.body) == 1))

    def fed_by(self, properties: Iterable[Property]) -> Set[Property]:
        """The properties whose links may rest on a link of these."""
        return reach(properties, lambda p: (each.head for each in self._from.get(p, ())))

    def chains(self) -> Iterator[_PropertyInclusion]:
        return (each for group in self._into.values() for each in group if len(each.body) > 1)

    def plan(self, targeted: Collection[Property], domains: Collection[Property]) -> Plan:
        """The role rules that can matter.

        Some rule asks where the links of the `targeted` properties lead, and only whether those of `domains` exist.
        """
        used = reach(
            domains, lambda p: (each.body[0] for each in self._into.get(p, ()) if len(each.body) == 1)
        )
        # A chain that starts with its own head says nothing new about where links start.
        active = {each for p in used for each in self._into.get(p, ()) if each.body[0] != p}
        chained = {part for each in active if len(each.body) > 1 for part in each.body}
        full = reach(
            {*targeted, *chained}, lambda p: (q for each in self._into.get(p, ()) for q in each.body)
        )
        active.update(each for p in full for each in self._into.get(p, ()))
        passed_on = {
            part
            for each in active
            if not each.is_transitivity and (each.head in full or len(each.body) > 1)
            for part in each.body
        }
        composed = {each.head for each in active if each.is_transitivity} & passed_on
        entry: dict[Property, Role] = {p: (p,) if p in composed else p for p in used | full}
        plan = Plan([RoleRule((entry[p],), p, None) for p in composed], entry, [])
        for each in active:
            if not each.is_transitivity:
                plan.rules.extend(_in_pairs(each, entry[each.head]))
            elif each.head in composed:  # One step and then any number: each path is built only once.
                plan.rules.append(RoleRule((entry[each.head], each.head), each.head, each.axiom))
            else:
                plan.transitive.append((each.head, each.axiom))
        return plan


def _in_pairs(inclusion: _PropertyInclusion, head: Role) -> Iterator[RoleRule]:
    first: Role = inclusion.body[0]
    for end in range(2, len(inclusion.body)):
        yield RoleRule((first, inclusion.body[end - 1]), inclusion.body[:end], None)
        first = inclusion.body[:end]
    yield RoleRule((first, inclusion.body[-1])[: len(inclusion.body)], head, inclusion.axiom)
