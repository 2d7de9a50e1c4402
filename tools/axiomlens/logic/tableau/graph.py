"""The completion graph: a model under construction, with the rules that need no choice.

Each fact is kept with the choices that it rests on, so that a clash names the choices to blame.
"""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple, TypeAlias

from axiomlens.logic.data.values import UnsupportedData, Value, is_standard, value_of
from axiomlens.logic.tableau import demands
from axiomlens.logic.tableau.demands import BOTTOM, TOP, Concept, Role
from axiomlens.logic.tableau.theory import Theory
from axiomlens.owl import model as m

Basis: TypeAlias = frozenset[int]  # The numbers of choices.
CERTAIN: Basis = frozenset()
ASSUMED: Basis = frozenset([0])  # Marks what may not follow from the axioms. A clash with it proves nothing.

# The demands that are left to the search, in the order in which it takes them up.
URGENCY = {
    demands.Nominal: 0,
    demands.AtMost: 1,
    demands.Either: 2,
    demands.AtLeast: 3,
    demands.AtLeastValues: 4,
}
REPEATED = 5  # A restriction that is met a second time on one path, and might go on for ever.
WAITING = 6  # The demands of the individuals whose turn has not come.

_NO_EDGES: dict["Element", Basis] = {}


class Clash(Exception):
    def __init__(self, basis: Basis) -> None:
        self.basis = basis


class Element:
    """A node of the graph."""

    __slots__ = ("edges", "groups", "is_named", "label", "merged", "number", "origin", "values")

    def __init__(self, number: int, is_named: bool, origin: "Origin | None") -> None:
        self.number = number
        self.is_named = is_named
        self.origin = origin
        self.label: dict[Concept, Basis] = {}
        self.edges: dict[Role, dict[Element, Basis]] = {}
        self.values: dict[Role, dict[Value, Basis]] = {}
        self.groups: dict[object, Basis] = {}  # Elements that share a group are different.
        self.merged: dict[Element, Basis] = {}  # The element that has taken its place, if any.

    def neighbours(self, role: Role) -> list[tuple["Element", Basis]]:
        return [
            (other, basis) for other, basis in self.edges.get(role, _NO_EDGES).items() if not other.merged
        ]

    def current(self) -> tuple["Element", Basis]:
        """The element that stands for this one after all merges."""
        element, basis = self, CERTAIN
        while element.merged:
            ((element, reason),) = element.merged.items()
            basis |= reason
        return element, basis


class Origin(NamedTuple):
    """The existential restriction that made some elements."""

    parent: Element
    concept: Concept
    witnesses: list[Element]


# A stack of open demands as a linked list, which a choice point keeps without copying it.
Agenda: TypeAlias = "tuple[Element, Concept, Agenda] | None"


class Checkpoint(NamedTuple):
    trail: int
    agendas: list[Agenda]
    named_changed: bool


class CompletionGraph:
    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self.concepts = theory.concepts
        self.size = 0  # The elements ever made.
        self.work = 0  # The edges ever drawn.
        self.agendas: list[Agenda] = [None] * (WAITING + 1)
        self.named_changed = True  # Since the rules and keys were last applied.
        self._trail: list[tuple[dict[Any, Any], Collection[Any]]] = []
        self._labels: list[tuple[Element, Concept, Basis]] = []
        self._links: list[tuple[Element, Role, Element, Basis]] = []
        self._literals: list[tuple[Element, Role, Value, Basis]] = []
        # Named individuals come first, since a merge keeps the earlier element.
        individuals = sorted(self.concepts.individuals, key=lambda each: type(each) is not m.NamedIndividual)
        self.homes = {each: self.element(CERTAIN, type(each) is m.NamedIndividual) for each in individuals}
        for individual, concept in (*self.concepts.individuals.items(), *theory.facts):
            self.label(self.homes[individual], concept, CERTAIN)
        for members in theory.different:
            self.separate([self.homes[each] for each in members], CERTAIN)
        if not self.homes:
            self.element(CERTAIN)

    def element(self, basis: Basis, is_named: bool = False, origin: Origin | None = None) -> Element:
        self.size += 1
        element = Element(self.size, is_named, origin)
        self.label(element, TOP, basis)
        return element

    def label(self, element: Element, concept: Concept, basis: Basis) -> None:
        self._labels.append((element, concept, basis))

    def link(self, source: Element, role: Role, target: Element, basis: Basis) -> None:
        self._links.append((source, role, target, basis))

    def give(self, element: Element, role: Role, value: Value, basis: Basis) -> None:
        self._literals.append((element, role, value, basis))

    def separate(self, elements: list[Element], basis: Basis) -> None:
        group = object()
        for element in elements:
            self.record(element.groups, group, basis)

    def postpone(self, element: Element, concept: Concept, urgency: int) -> None:
        self.agendas[urgency] = element, concept, self.agendas[urgency]

    def record(self, table: dict[Any, Any], key: object, value: object) -> None:
        """Add an entry that backtracking takes out again."""
        if key not in table:
            table[key] = value
            self._trail.append((table, (key,)))

    def merge(self, one: Element, other: Element, basis: Basis) -> None:
        """Make two elements one. Call it only once `propagate` has ended."""
        kept, gone = sorted((one, other), key=lambda element: element.number)
        for group in kept.groups.keys() & gone.groups.keys():
            raise Clash(basis | kept.groups[group] | gone.groups[group])
        self.record(gone.merged, kept, basis)
        self.named_changed |= kept.is_named
        for group, reason in gone.groups.items():
            self.record(kept.groups, group, basis | reason)
        for concept in gone.label.keys() - kept.label.keys():
            self.label(kept, concept, basis | gone.label[concept])
        for role, targets in gone.edges.items():
            for target, reason in targets.items():
                self.link(kept, role, kept if target is gone else target, basis | reason)
        for role, values in gone.values.items():
            for value, reason in values.items():
                self.give(kept, role, value, basis | reason)

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(len(self._trail), self.agendas.copy(), self.named_changed)

    def restore(self, checkpoint: Checkpoint) -> None:
        for table, keys in self._trail[checkpoint.trail :]:
            for key in keys:
                del table[key]
        del self._trail[checkpoint.trail :], self._labels[:], self._links[:], self._literals[:]
        self.agendas, self.named_changed = checkpoint.agendas.copy(), checkpoint.named_changed

    def commit(self) -> None:
        """Nothing that is in the graph now will be taken back."""
        self._trail.clear()

    def propagate(self, most: int) -> bool:
        """Apply the deterministic rules, for up to `most` edges. True once none is left. Raises `Clash`."""
        labels, links, literals = self._labels, self._links, self._literals
        while labels or links or literals:
            if labels:
                element, concept, basis = labels.pop()
                if concept not in element.label and not element.merged:
                    self._add_label(element, concept, basis)
            elif literals:
                self._add_value(*literals.pop())
            elif (most := most - 1) < 0:
                return False
            else:
                self._add_edge(*links.pop())
        return True

    def _add_label(self, element: Element, concept: Concept, basis: Basis) -> None:
        concepts, label = self.concepts, element.label
        new = concepts.closure(concept).difference(label)
        if BOTTOM in new:
            raise Clash(basis)
        label.update(dict.fromkeys(new, basis))
        self._trail.append((label, new))
        if element.is_named:
            self.named_changed = True
        for each in new & concepts.active:
            if partners := concepts.joint.get(each):
                for other in partners.keys() & label.keys():
                    self._labels.append((element, partners[other], basis | label[other]))
            if each in concepts.demands:
                self._meet(element, each, basis)
            for role in concepts.counted_by.get(each, ()):
                for source, _ in element.neighbours(role ^ 1):
                    self._recount(source, role)

    def _meet(self, element: Element, concept: Concept, basis: Basis) -> None:
        demand = self.concepts.demands[concept]
        if type(demand) is demands.Only:
            for target, reason in element.edges.get(demand.role, _NO_EDGES).items():
                if demand.filler not in target.label:
                    self._labels.append((target, demand.filler, basis | reason))
        elif (urgency := URGENCY.get(type(demand))) is not None:
            self.agendas[urgency] = element, concept, self.agendas[urgency]
        elif type(demand) is demands.LinkTo:
            target, reason = (self.homes[demand.individual] if demand.individual else element).current()
            self.link(element, demand.role, target, basis | reason)
        elif type(demand) is demands.HasLiteral:
            value, doubt = self.value(demand.literal, basis)
            self.give(element, demand.role, value, basis | doubt)
        else:
            self._check_values(element, concept)

    def _add_edge(self, source: Element, role: Role, target: Element, basis: Basis) -> None:
        if target in source.edges.get(role, _NO_EDGES) or source.merged or target.merged:
            return
        if source.is_named and target.is_named:
            self.named_changed = True
        new = []
        for start, direction, end in ((source, role, target), (target, role ^ 1, source)):
            domain, stored = self.theory.edge_rules[direction]
            if domain not in start.label:
                self._labels.append((start, domain, basis))
            for each in stored:
                targets = start.edges.setdefault(each, {})
                if end not in targets:
                    targets[end] = basis
                    self._trail.append((targets, (end,)))
                    new.append((start, each, end))
        for start, each, end in new:  # After all are stored, since two of them may form a chain.
            self._follow(start, each, end, basis)

    def _follow(self, source: Element, role: Role, target: Element, basis: Basis) -> None:
        """Apply the rules that read a new edge."""
        concepts, theory, label = self.concepts, self.theory, source.label
        self.work += 1
        if universals := concepts.universals.get(role):
            for concept in universals.keys() & label.keys():
                if universals[concept] not in target.label:
                    self._labels.append((target, universals[concept], basis | label[concept]))
        if role in concepts.limits:
            self._recount(source, role)
        if source is target and role in concepts.loops:
            self.label(source, concepts.loops[role], basis)
        for other in theory.disjoint.get(role, ()):
            if target in source.edges.get(other, _NO_EDGES):
                raise Clash(basis | source.edges[other][target])
        for second, head in theory.followed_by.get(role, ()):
            if onward := target.edges.get(second):
                known = source.edges.get(head, _NO_EDGES)
                self._links += [
                    (source, head, end, basis | onward[end]) for end in onward if end not in known
                ]

    def _recount(self, element: Element, role: Role) -> None:
        if len(element.edges[role]) > 1:
            for concept in element.label.keys() & self.concepts.limits[role]:
                self.postpone(element, concept, URGENCY[demands.AtMost])

    def _add_value(self, element: Element, role: Role, value: Value, basis: Basis) -> None:
        concepts = self.concepts
        domain, stored = self.theory.edge_rules[role]
        self.label(element, domain, basis)
        for each in stored:
            values = element.values.setdefault(each, {})
            if value in values:
                continue
            self.record(values, value, basis)
            self.named_changed |= element.is_named
            for other in self.theory.disjoint.get(each, ()):
                if value in element.values.get(other, ()):
                    raise Clash(basis | element.values[other][value])
            for sought, concept in concepts.value_triggers.get(each, ()):
                is_inside, doubt = self.is_in(sought, value)
                if is_inside is not False:
                    self.label(element, concept, basis | doubt)
            for concept in element.label.keys() & concepts.value_restrictions.get(each, ()):
                self._check_values(element, concept)

    def _check_values(self, element: Element, concept: Concept) -> None:
        demand = self.concepts.demands[concept]
        assert isinstance(demand, demands.OnlyValues | demands.AtMostValues)
        is_limit = isinstance(demand, demands.AtMostValues)
        offending = list(self._values_where(element, demand.role, demand.values, is_limit))
        if len(offending) > (demand.number if isinstance(demand, demands.AtMostValues) else 0):
            raise Clash(element.label[concept].union(*offending))

    def _values_where(
        self, element: Element, role: Role, values: m.DataRange, inside: bool
    ) -> Iterator[Basis]:
        """The basis of each value of the element that may lie inside the range, or may lie outside it."""
        for value, basis in element.values.get(role, {}).items():
            is_inside, doubt = self.is_in(values, value)
            if is_inside in (inside, None):
                yield basis | doubt

    def is_in(self, values: m.DataRange, value: Value) -> tuple[bool | None, Basis]:
        """Whether the range holds the value, with `ASSUMED` if OWL 2 does not settle that."""
        is_inside, is_certain = self.theory.datatypes.membership(values, value)
        return is_inside, CERTAIN if is_certain else ASSUMED

    @staticmethod
    def value(literal: m.Literal, basis: Basis) -> tuple[Value, Basis]:
        try:
            return value_of(literal), CERTAIN if is_standard(literal.datatype) else ASSUMED
        except UnsupportedData:
            raise Clash(basis | ASSUMED) from None
