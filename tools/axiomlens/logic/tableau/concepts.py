"""Class expressions as numbered concepts, with the rules that fire when a node is labelled with one.

A concept in a node's label is something that the node must satisfy. An expression on the left of an axiom is
absorbed: it becomes a trigger, a concept that is derived wherever the expression holds. Only what can't be
absorbed leaves a disjunction.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from axiomlens.logic.data.values import UnsupportedData
from axiomlens.logic.el.rules import nominal
from axiomlens.logic.locality import Property
from axiomlens.logic.tableau import demands
from axiomlens.logic.tableau.demands import BOTTOM, TOP, Concept, Role
from axiomlens.owl import model as m
from axiomlens.runtime.iterables import reach


class Trigger(NamedTuple):
    concept: Concept  # It is derived wherever the expression holds.
    is_exact: bool  # It is derived nowhere else.


class Concepts:
    def __init__(self) -> None:
        self.implied: list[list[Concept]] = [[], []]
        self.joint: dict[Concept, dict[Concept, Concept]] = defaultdict(dict)  # What two concepts give.
        self.demands: dict[Concept, demands.Demand] = {}
        self.active: set[Concept] = {BOTTOM}  # Those that do more than imply others.
        self.classes: dict[Concept, m.Class] = {}
        self.individuals: dict[m.Individual, Concept] = {}
        self.roles: dict[m.Node, Role] = {}
        self.used_roles: set[Role] = set()  # Those whose edges some rule reads.
        self.domains: dict[Role, list[Concept]] = defaultdict(list)
        self.universals: dict[Role, dict[Concept, Concept]] = defaultdict(dict)  # With their fillers.
        self.limits: dict[Role, set[Concept]] = defaultdict(set)
        self.counted_by: dict[Concept, set[Role]] = defaultdict(set)
        self.loops: dict[Role, Concept] = {}
        self.value_restrictions: dict[Role, set[Concept]] = defaultdict(set)
        self.value_triggers: dict[Role, list[tuple[m.DataRange, Concept]]] = defaultdict(list)
        self._numbers: dict[m.ClassExpression, Concept] = {m.THING: TOP, m.NOTHING: BOTTOM}
        self._triggers: dict[m.ClassExpression, Trigger] = {}
        self._closures: dict[Concept, frozenset[Concept]] = {}

    def closure(self, concept: Concept) -> frozenset[Concept]:
        """The concept and all that it implies by itself. No rule may be added to these afterwards."""
        if concept not in self._closures:
            self._closures[concept] = frozenset(reach([concept], self.implied.__getitem__))
        return self._closures[concept]

    def forget_closures(self) -> None:
        self._closures.clear()

    def role(self, prop: Property | m.ObjectPropertyChain) -> Role:
        if type(prop) is m.ObjectInverseOf:
            return self.role(prop.property) ^ 1
        if prop == m.TOP_DATA_PROPERTY:
            raise UnsupportedData("owl:topDataProperty")
        return self.roles.setdefault(prop, 2 * len(self.roles))

    def used_role(self, prop: Property) -> Role:
        role = self.role(prop)
        self.used_roles.update((role, role ^ 1))
        return role

    def fresh(self, implied: Iterable[Concept] = ()) -> Concept:
        self.implied.append(list(implied))
        return len(self.implied) - 1

    def of(self, expression: m.ClassExpression) -> Concept:
        """The concept that makes a node satisfy the expression."""
        concept = self._numbers.get(expression)
        if concept is None:
            concept = self._numbers[expression] = self.fresh()
            self._define(concept, expression)
        return concept

    def both(self, first: Concept, second: Concept) -> Concept:
        """A concept that is derived wherever these two are."""
        if first in (TOP, second):
            return second
        if second == TOP:
            return first
        if second not in self.joint[first]:
            self.joint[first][second] = self.joint[second][first] = self.fresh()
            self.active.update((first, second))
        return self.joint[first][second]

    def include(
        self, body: Sequence[m.ClassExpression], head: Sequence[m.ClassExpression], where: Concept = TOP
    ) -> None:
        """Make each node labelled `where` that satisfies all of `body` satisfy one of `head`."""
        body, options = list(body), list[m.ClassExpression]()
        pending = list(head)
        while body or pending:
            if pending:
                match expression := pending.pop():
                    case m.ObjectUnionOf(operands):
                        pending += operands
                    case m.ObjectComplementOf(operand):
                        body.append(operand)
                    case _ if expression != m.NOTHING:
                        options.append(expression)
                continue
            match expression := body.pop():
                case m.ObjectIntersectionOf(operands):
                    body += operands
                case m.ObjectComplementOf(operand):
                    pending.append(operand)
                case _:
                    trigger = self.trigger(expression)
                    where = self.both(where, trigger.concept)
                    if not trigger.is_exact:
                        pending.append(_opposite(expression))
        self._require(where, [self.of(option) for option in options])

    def marker(self, expression: m.ClassExpression, scope: Concept) -> Concept:
        """A concept that labels the nodes that satisfy the expression, among those labelled `scope`."""
        trigger = self.trigger(expression)
        if trigger.is_exact:
            return trigger.concept
        either = [self.of(m.ObjectComplementOf(expression)), self.of(expression)]
        self._require(self.both(scope, trigger.concept), either)
        return self.of(expression)

    def trigger(self, expression: m.ClassExpression) -> Trigger:
        if expression not in self._triggers:
            self._triggers[expression] = self._absorb(expression)
        return self._triggers[expression]

    def _absorb(self, expression: m.ClassExpression) -> Trigger:
        match expression:
            case m.Class():
                return Trigger(self.of(expression), True)
            case m.ObjectHasSelf(prop):
                role = self.used_role(prop)
                return Trigger(self.loops.setdefault(role, self.fresh()), True)
            case m.ObjectIntersectionOf(operands):
                parts, concept = [self.trigger(operand) for operand in operands], TOP
                for part in parts:
                    concept = self.both(concept, part.concept)
                return Trigger(concept, all(part.is_exact for part in parts))
            case m.ObjectOneOf(individuals):
                return self._any([Trigger(self.of(nominal(each)), True) for each in individuals])
            case m.ObjectUnionOf(operands):
                return self._any([self.trigger(operand) for operand in operands])
            case m.ObjectHasValue(prop, individual):
                return self.trigger(m.ObjectSomeValuesFrom(prop, nominal(individual)))
            case m.ObjectSomeValuesFrom(prop, filler):
                inner, concept = self.trigger(filler), self.fresh()
                if inner.concept == TOP:
                    self.domains[self.role(prop)].append(concept)
                else:
                    self.implied[inner.concept].append(self.only(self.used_role(prop) ^ 1, concept))
                return Trigger(concept, inner.is_exact)
            case m.DataHasValue(data, literal):
                return self.trigger(m.DataSomeValuesFrom(data, m.DataOneOf(frozenset([literal]))))
            case m.DataSomeValuesFrom(data, values):
                concept = self.fresh()
                self.value_triggers[self.used_role(data)].append((values, concept))
                return Trigger(concept, True)
            case m.ObjectMinCardinality(number, prop, filler) | m.ObjectExactCardinality(
                number, prop, filler
            ) if number:
                some = self.trigger(m.ObjectSomeValuesFrom(prop, filler))
                return Trigger(
                    some.concept, some.is_exact and expression == m.ObjectMinCardinality(1, prop, filler)
                )
            case m.DataMinCardinality(number, data, values) | m.DataExactCardinality(
                number, data, values
            ) if number:
                some = self.trigger(m.DataSomeValuesFrom(data, values))
                return Trigger(some.concept, expression == m.DataMinCardinality(1, data, values))
        return Trigger(TOP, False)

    def _any(self, parts: list[Trigger]) -> Trigger:
        if len(parts) == 1:
            return parts[0]
        concept = self.fresh()
        for part in parts:
            self.implied[part.concept].append(concept)
        return Trigger(concept, all(part.is_exact for part in parts))

    def _define(self, concept: Concept, expression: m.ClassExpression) -> None:
        implied = self.implied[concept]
        match expression:
            case m.Class():
                self.classes[concept] = expression
            case m.ObjectSomeValuesFrom(prop, filler):
                self._at_least(concept, 1, prop, filler)
            case m.ObjectIntersectionOf(operands):
                implied += [self.of(operand) for operand in operands]
            case m.ObjectUnionOf() | m.ObjectComplementOf():
                self.include([], [expression], concept)
            case m.ObjectOneOf(individuals) if len(individuals) == 1:
                (individual,) = individuals
                self.individuals[individual] = self._demand(demands.Nominal(individual), concept)
            case m.ObjectOneOf(individuals):
                self._require(concept, [self.of(nominal(each)) for each in individuals])
            case m.ObjectAllValuesFrom(prop, filler):
                implied.append(self.only(self.used_role(prop), self.of(filler)))
            case m.ObjectHasValue(prop, individual):
                self.of(nominal(individual))
                self._demand(demands.LinkTo(self.role(prop), individual), concept)
            case m.ObjectHasSelf(prop):
                self._demand(demands.LinkTo(self.role(prop), None), concept)
            case m.ObjectMinCardinality(number, prop, filler):
                self._at_least(concept, number, prop, filler)
            case m.ObjectMaxCardinality(number, prop, filler):
                self._at_most(concept, number, prop, filler)
            case m.ObjectExactCardinality(number, prop, filler):
                limits = (m.ObjectMinCardinality, m.ObjectMaxCardinality)
                implied += [self.of(limit(number, prop, filler)) for limit in limits]
            case m.DataHasValue(data, literal):
                self._demand(demands.HasLiteral(self.role(data), literal), concept)
            case m.DataSomeValuesFrom(data, values):
                self._demand(demands.AtLeastValues(1, self.used_role(data), values), concept)
            case m.DataMinCardinality(number, data, values):
                self._demand(demands.AtLeastValues(number, self.used_role(data), values), concept)
            case m.DataAllValuesFrom(data, values):
                self._demand(demands.OnlyValues(self.used_role(data), values), concept)
                self.value_restrictions[self.role(data)].add(concept)
            case m.DataMaxCardinality(number, data, values):
                self._demand(demands.AtMostValues(number, self.used_role(data), values), concept)
                self.value_restrictions[self.role(data)].add(concept)
            case m.DataExactCardinality(number, data, values):
                bounds = (m.DataMinCardinality, m.DataMaxCardinality)
                implied += [self.of(bound(number, data, values)) for bound in bounds]

    def _at_least(
        self, concept: Concept, number: int, prop: m.ObjectPropertyExpression, filler: m.ClassExpression
    ) -> None:
        if number == 1 and type(filler) is m.ObjectOneOf and len(filler.operands) == 1:
            self.implied[concept].append(self.of(m.ObjectHasValue(prop, *filler.operands)))
        elif number:
            self._demand(demands.AtLeast(number, self.role(prop), self.of(filler)), concept)

    def _at_most(
        self, concept: Concept, number: int, prop: m.ObjectPropertyExpression, filler: m.ClassExpression
    ) -> None:
        if not number:
            self.implied[concept].append(self.of(m.ObjectAllValuesFrom(prop, m.ObjectComplementOf(filler))))
            return
        role, neighbour = self.used_role(prop), self.fresh()
        counted = self.marker(filler, neighbour)
        if not self.trigger(filler).is_exact:
            self.implied[concept].append(self.only(role, neighbour))
        self.limits[role].add(self._demand(demands.AtMost(number, role, counted), concept))
        if counted != TOP:
            self.counted_by[counted].add(role)
            self.active.add(counted)

    def only(self, role: Role, filler: Concept) -> Concept:
        concept = self._demand(demands.Only(role, filler), self.fresh())
        self.universals[role][concept] = filler
        return concept

    def _require(self, concept: Concept, options: list[Concept]) -> None:
        if len(options) > 1:
            options = [self._demand(demands.Either(options), self.fresh())]
        self.implied[concept] += options or [BOTTOM]

    def _demand(self, demand: demands.Demand, concept: Concept) -> Concept:
        self.demands[concept] = demand
        self.active.add(concept)
        return concept


def _opposite(expression: m.ClassExpression) -> m.ClassExpression:
    """The complement of an expression that has no exact trigger, with the negation moved one level in."""
    match expression:
        case m.ObjectUnionOf(operands):
            return m.ObjectIntersectionOf(frozenset(map(m.ObjectComplementOf, operands)))
        case m.ObjectSomeValuesFrom(prop, filler):
            return m.ObjectAllValuesFrom(prop, m.ObjectComplementOf(filler))
        case m.ObjectAllValuesFrom(prop, filler):
            return m.ObjectSomeValuesFrom(prop, m.ObjectComplementOf(filler))
        case m.ObjectMinCardinality(number, prop, filler):
            return m.ObjectMaxCardinality(number - 1, prop, filler) if number else m.NOTHING
        case m.ObjectMaxCardinality(number, prop, filler):
            return m.ObjectMinCardinality(number + 1, prop, filler)
        case m.ObjectExactCardinality(number, prop, filler):
            fewer = _opposite(m.ObjectMinCardinality(number, prop, filler))
            return m.ObjectUnionOf(frozenset([fewer, m.ObjectMinCardinality(number + 1, prop, filler)]))
        case m.DataAllValuesFrom(data, values):
            return m.DataSomeValuesFrom(data, m.DataComplementOf(values))
        case m.DataMinCardinality(number, data, values):
            return m.DataMaxCardinality(number - 1, data, values) if number else m.NOTHING
        case m.DataMaxCardinality(number, data, values):
            return m.DataMinCardinality(number + 1, data, values)
        case m.DataExactCardinality(number, data, values):
            fewer = _opposite(m.DataMinCardinality(number, data, values))
            return m.ObjectUnionOf(frozenset([fewer, m.DataMinCardinality(number + 1, data, values)]))
    raise AssertionError(expression)
