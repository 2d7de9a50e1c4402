"""Axioms as rules over concepts. What EL can't express stays an opaque name, so every rule is sound."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from axiomlens.logic.el.roles import Property, Role, RoleRule, Roles
from axiomlens.logic.simplified import ring, spelled_out
from axiomlens.owl import model as m

# A class expression, a `Met`, a `Filler`, or a frozenset of two concepts that holds when both do.
Concept: TypeAlias = Hashable

_SPECIAL_PROPERTIES = frozenset([m.TOP_OBJECT_PROPERTY, m.BOTTOM_OBJECT_PROPERTY])


class Met(m.Node, frozen=True):
    """An expression that was found to hold from its parts, and so need not be taken apart again."""

    expression: m.ClassExpression


class Filler(m.Node, frozen=True):
    """The target of a link, for a property that has a range."""

    expression: m.ClassExpression
    property: Property


class Inclusion(NamedTuple):
    body: Concept
    head: Concept
    axiom: m.LogicalAxiom | None  # None for what holds in any ontology.


class Existential(NamedTuple):
    """Whatever has a link of `role` to `filler` is a `head`."""

    role: Role
    filler: Concept
    head: Concept
    axiom: m.LogicalAxiom | None = None


class Exclusion(NamedTuple):
    members: frozenset[Concept]
    axiom: m.LogicalAxiom | None


def nominal(individual: m.Individual) -> m.ObjectOneOf:
    return m.ObjectOneOf(frozenset([individual]))


class Rules:
    """The saturation rules of some axioms. `outside` lists those that the rules may not capture in full."""

    def __init__(self, axioms: Iterable[m.LogicalAxiom], questions: Iterable[m.SubClassOf] = ()) -> None:
        self._inclusions: list[Inclusion] = []  # Without the many from a conjunction to its parts.
        self.heads: dict[Concept, list[Concept]] = defaultdict(list)
        self.partners: dict[Concept, dict[Concept, Concept]] = defaultdict(dict)
        self.exclusions: dict[Concept, list[Exclusion]] = defaultdict(list)
        self.existentials: dict[Concept, list[Existential]] = defaultdict(list)  # By filler.
        self.links: dict[Concept, tuple[Role | None, Concept | None]] = {}  # No target: a loop.
        self.role_rules: list[RoleRule] = []
        self.individuals: set[Concept] = set()
        self.outside: dict[m.LogicalAxiom, None] = {}
        self.goals: list[tuple[Concept, Concept]] = []
        self._roles = Roles()
        self._stated: dict[Concept, tuple[Property, m.ClassExpression | None]] = {}
        self._stated_properties: set[Property] = set()
        self._with_inverses: dict[m.LogicalAxiom, None] = {}
        self._with_values: list[tuple[Property, m.LogicalAxiom]] = []
        self._seen: set[Hashable] = set()
        for self._current in axioms:
            for basic in (
                [self._current] if type(self._current) is m.SubClassOf else spelled_out(self._current)
            ):
                self._add(basic)
        for self._current in questions:
            self.goals.append((self._root(self._current.sub), self._sought(self._current.sup)))
        self._check_backward_links()
        self._plan_links()

    def inclusions(self) -> Iterator[Inclusion]:
        yield from self._inclusions
        for body, heads in self.heads.items():
            if type(body) is m.ObjectIntersectionOf:
                yield from (Inclusion(body, head, None) for head in heads)

    def assume(self, above: Mapping[m.ClassExpression, Iterable[m.Class]]) -> None:
        """Take in subsumptions that another reasoner has proved. They can't be traced."""
        for subject, classes in above.items():
            self.heads[subject] += classes

    def _add(self, basic: m.LogicalAxiom) -> None:
        axiom = self._current
        match basic:
            case m.SubClassOf(sub, sup):
                self._subclass(sub, sup)
            case m.EquivalentClasses(operands):
                for sub, sup in ring(operands):
                    self._subclass(sub, sup)
            case m.DisjointClasses(operands):
                self._exclude([self._sought(operand) for operand in operands], axiom)
            case m.SubObjectPropertyOf(m.ObjectPropertyChain(chain), head):
                self._subproperty(chain, head)
            case m.SubObjectPropertyOf(m.ObjectProperty() | m.ObjectInverseOf() as prop, head):
                self._subproperty((prop,), head)
            case m.ObjectPropertyDomain(prop, cls):
                self._subclass(m.ObjectSomeValuesFrom(prop, m.THING), cls)
            case m.ClassAssertion(cls, individual):
                self._subclass(nominal(individual), cls)
            case m.ObjectPropertyAssertion(prop, source, target):
                self._stated_properties.add(self._property(prop))
                for role, start, end in ((prop, source, target), (m.inverse(prop), target, source)):
                    value = m.ObjectHasValue(role, end)
                    self._stated[value] = (role, nominal(end))
                    self._include(self._sought(nominal(start)), value, axiom)
            case m.NegativeObjectPropertyAssertion(prop, source, target):
                self._exclude(
                    [self._sought(nominal(source)), self._sought(m.ObjectHasValue(prop, target))], axiom
                )
            case m.SameIndividual(individuals):
                for one, other in ring(map(nominal, individuals)):
                    self._include(self._sought(one), other, axiom)
            case m.DifferentIndividuals(individuals):
                self._exclude([self._sought(nominal(individual)) for individual in individuals], axiom)
            case _:
                self.outside[axiom] = None

    def _subclass(self, sub: m.ClassExpression, sup: m.ClassExpression) -> None:
        self._include(self._sought(sub), self._given(sup), self._current)

    def _subproperty(self, body: tuple[Property, ...], head: Property) -> None:
        self._roles.include(tuple(map(self._property, body)), self._property(head), self._current)

    def _include(self, body: Concept, head: Concept, axiom: m.LogicalAxiom | None = None) -> None:
        if axiom is None:
            if (body, head) in self._seen:
                return
            self._seen.add((body, head))
        self._inclusions.append(Inclusion(body, head, axiom))
        self.heads[body].append(head)

    def _exclude(self, members: list[Concept], axiom: m.LogicalAxiom | None) -> None:
        exclusion = Exclusion(frozenset(members), axiom)
        for member in exclusion.members:
            self.exclusions[member].append(exclusion)
            if members.count(member) > 1 if len(exclusion.members) < len(members) else len(members) == 1:
                self._include(member, m.NOTHING, axiom)

    def _property(self, prop: Property) -> Property:
        if isinstance(prop, m.ObjectInverseOf):
            self._with_inverses[self._current] = None
        if getattr(prop, "property", prop) in _SPECIAL_PROPERTIES:
            self.outside[self._current] = None
        return prop

    def _root(self, expression: m.ClassExpression) -> Concept:
        return self._sought(expression) if _is_nominal(expression) else self._given(expression)

    def _given(self, expression: m.ClassExpression) -> Concept:
        """Add the rules that take a known `expression` apart."""
        match expression:
            case m.Class():
                pass
            case m.ObjectSomeValuesFrom(prop, filler):
                self._link(expression, prop, filler)
            case m.ObjectIntersectionOf(operands):
                self.heads[expression] = [self._given(operand) for operand in operands]
            case m.ObjectHasValue(prop, individual):
                self._link(expression, prop, nominal(individual))
            case m.ObjectComplementOf(operand):
                self._exclude([expression, self._sought(operand)], None)
            case m.ObjectUnionOf(operands) if len(operands) == 1:
                self._include(expression, self._given(*operands))
            case m.ObjectMinCardinality(1, prop, filler):
                self._link(expression, prop, filler)
            case _:
                self.outside[self._current] = None
                self._weaken(expression)
        return expression

    def _weaken(self, expression: m.ClassExpression) -> None:
        match expression:
            case m.ObjectMinCardinality(count, prop, filler) | m.ObjectExactCardinality(count, prop, filler):
                if count:
                    self._link(expression, prop, filler)
            case m.ObjectHasSelf(prop):
                mirrored = m.ObjectHasSelf(m.inverse(prop))
                self._stated[expression], self._stated[mirrored] = (prop, None), (m.inverse(prop), None)
                self._include(expression, mirrored)

    def _link(self, expression: m.ClassExpression, prop: Property, filler: m.ClassExpression) -> None:
        self._stated_properties.add(self._property(prop))
        self._stated[expression] = (prop, filler)
        self._root(filler)
        if _is_nominal(filler):
            self._with_values.append((prop, self._current))

    def _sought(self, expression: m.ClassExpression) -> Concept:
        """Add the rules that find `expression` from its parts. Returns the concept that marks it found."""
        match expression:
            case m.Class():
                return expression
            case m.ObjectSomeValuesFrom(prop, filler) | m.ObjectMinCardinality(1, prop, filler):
                met = Met(m.ObjectSomeValuesFrom(prop, filler))
                rule = Existential(self._property(prop), self._sought(filler), met)
                if met not in self._seen:
                    self._seen.add(met)
                    self.existentials[rule.filler].append(rule)
                return met
            case m.ObjectIntersectionOf(operands):
                both, *others = map(self._sought, operands)
                for other in others:
                    if other != both:
                        pair = self.partners[both].setdefault(other, frozenset([both, other]))
                        self.partners[other][both] = pair
                        both = pair
                return both
            case m.ObjectHasValue(prop, individual):
                return self._sought(m.ObjectSomeValuesFrom(prop, nominal(individual)))
            case m.ObjectOneOf(individuals) if len(individuals) == 1:
                self.individuals.add(expression)
                return expression
            case m.ObjectOneOf(individuals):
                return self._either(expression, map(nominal, individuals))
            case m.ObjectUnionOf(operands):
                return self._either(expression, operands)
        self.outside[self._current] = None
        return expression

    def _either(self, expression: m.ClassExpression, operands: Iterable[m.ClassExpression]) -> Concept:
        for concept in (expression, *map(self._sought, operands)):
            self._include(concept, Met(expression))
        return Met(expression)

    def _domains(self, prop: Property) -> set[Concept]:
        """What follows for anything that has a link of `prop`."""
        found: set[Concept] = set()
        for above in self._roles.above(prop):
            if (met := Met(m.ObjectSomeValuesFrom(above, m.THING))) in self._seen:
                found.update(self.heads.get(met, ()))
                if met in self._conditions:
                    found.add(met)
        return found

    def _check_backward_links(self) -> None:
        """Links are followed from source to target only. Note the axioms for which that is not enough."""
        self._conditions = {*self.partners, *self.exclusions, *self.existentials, *(g for _, g in self.goals)}
        backward = self._roles.fed_by(map(m.inverse, self._stated_properties))
        sought = (rule for filler, rules in self.existentials.items() if filler != m.THING for rule in rules)
        if any(rule.role in backward for rule in sought):
            self.outside.update(self._with_inverses)
        for chain in self._roles.chains():
            if not backward.isdisjoint(chain.body) and self._domains(chain.head) - self._domains(
                chain.body[0]
            ):
                self.outside[chain.axiom] = None
        ranged = {prop for prop, _ in self._with_values if self._domains(m.inverse(prop))}
        self.outside.update((axiom, None) for prop, axiom in self._with_values if prop in ranged)

    def _plan_links(self) -> None:
        sought = [rule for rules in self.existentials.values() for rule in rules]
        plan = self._roles.plan(
            {rule.role for rule in sought if rule.filler != m.THING},  # type: ignore[misc]
            {rule.role for rule in sought if rule.filler == m.THING},  # type: ignore[misc]
        )
        self.role_rules = plan.rules
        for prop, axiom in plan.transitive:
            for rule in sought:
                if rule.role == prop and rule.filler != m.THING:
                    self.existentials[rule.head].append(Existential(prop, rule.head, rule.head, axiom))
        properties = {prop for prop, _ in self._stated.values()}
        ranged = {prop for prop in properties if self._domains(m.inverse(prop))}
        for concept, (prop, filler) in self._stated.items():
            target: Concept = filler
            if filler is not None and prop in ranged:
                # Being a target is having a link of the inverse property, to anything.
                target, reached = Filler(filler, prop), m.ObjectSomeValuesFrom(m.inverse(prop), m.THING)
                self._include(target, filler)
                self._include(target, reached)
                self.links.setdefault(reached, (plan.entry.get(m.inverse(prop)), m.THING))
            self.links[concept] = (plan.entry.get(prop), target)


def _is_nominal(expression: m.ClassExpression) -> bool:
    return type(expression) is m.ObjectOneOf and len(expression.operands) == 1
