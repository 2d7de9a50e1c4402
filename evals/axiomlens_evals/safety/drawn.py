"""Random axioms, for comparing reasoners."""

import random
from collections.abc import Callable
from typing import Literal, TypeVar

from axiomlens.logic.el.rules import nominal
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import STANDARD_PREFIXES, XSD
from axiomlens.owl.ontology import Ontology

T = TypeVar("T")

EX = "http://example.org/t#"
PREFIXES = {**STANDARD_PREFIXES, "": EX}

# Each has all of the one before. "rules" adds keys, rules, enumerations and more individuals.
Level = Literal["el", "inverses", "dl", "data", "rules"]


class Drawn:
    """Axioms over so few names that they interact."""

    def __init__(self, seed: int, level: Level, classes: str = "ABCDE") -> None:
        self.random, self.level = random.Random(seed), level
        self.is_dl = level in ("dl", "data", "rules")
        self.has_data = level in ("data", "rules")
        self.classes = [m.Class(EX + name) for name in classes]
        self.individuals = [m.NamedIndividual(EX + name) for name in ("abcd" if level == "rules" else "ab")]

    def entities(self) -> list[m.Entity]:
        properties: list[m.Entity] = [m.ObjectProperty(EX + name) for name in "rst"]
        return [*self.classes, *properties, *(m.DataProperty(EX + name) for name in "de"), *self.individuals]

    def pick(self, *makers: Callable[[], T]) -> T:
        return self.random.choice(makers)()

    def name(self) -> m.Class:
        return self.random.choice(self.classes)

    def individual(self) -> m.NamedIndividual:
        return self.random.choice(self.individuals)

    def role(self, choices: str = "rst") -> m.ObjectPropertyExpression:
        prop = m.ObjectProperty(EX + self.random.choice(choices))
        return m.ObjectInverseOf(prop) if self.level != "el" and self.random.random() < 0.15 else prop

    def two(self, make: Callable[[], T]) -> frozenset[T]:
        members = {make()}
        while len(members) < 2:
            members.add(make())
        return frozenset(members)

    def data_property(self) -> m.DataProperty:
        return m.DataProperty(EX + self.random.choice("de"))

    def number(self) -> m.Literal:
        return m.Literal(str(self.random.randint(0, 3)), XSD + "integer")

    def values(self) -> m.DataRange:
        facet = XSD + self.random.choice(["minInclusive", "maxExclusive"])
        makers: list[Callable[[], m.DataRange]] = [
            lambda: m.Datatype(XSD + self.random.choice(["integer", "string", "decimal", "boolean"])),
            lambda: m.DataOneOf(self.two(self.number)),
            lambda: m.DatatypeRestriction(
                m.Datatype(XSD + "integer"), frozenset([m.FacetRestriction(facet, self.number())])
            ),
            lambda: m.DataComplementOf(self.values()),
        ]
        return self.pick(*makers)

    def expression(self, depth: int = 2) -> m.ClassExpression:
        if not depth or self.random.random() < 0.45:
            return m.THING if self.random.random() < 0.05 else self.name()

        def inner() -> m.ClassExpression:
            return self.expression(depth - 1)

        count = self.random.randint(0, 2)
        makers: list[Callable[[], m.ClassExpression]] = [
            lambda: m.ObjectSomeValuesFrom(self.role(), inner())
        ] * 6
        makers += [lambda: m.ObjectIntersectionOf(self.two(inner))] * 3
        makers += [lambda: m.ObjectHasValue(self.role(), self.individual())]
        if self.is_dl:
            makers += [lambda: m.ObjectAllValuesFrom(self.role(), inner())] * 3 + [
                lambda: m.ObjectUnionOf(self.two(inner)),
                lambda: m.ObjectComplementOf(inner()),
                lambda: nominal(self.individual()),
                lambda: m.ObjectHasSelf(self.role("r")),
                lambda: m.ObjectMinCardinality(count, self.role("r"), inner()),
                lambda: m.ObjectMaxCardinality(count, self.role("r"), inner()),
                lambda: m.ObjectExactCardinality(count, self.role("r"), inner()),
            ]
        if self.has_data:
            makers += [
                lambda: m.DataSomeValuesFrom(self.data_property(), self.values()),
                lambda: m.DataAllValuesFrom(self.data_property(), self.values()),
                lambda: m.DataHasValue(self.data_property(), self.number()),
                lambda: m.DataMinCardinality(count, self.data_property(), self.values()),
                lambda: m.DataMaxCardinality(count, self.data_property(), self.values()),
            ] * (1 if self.level == "rules" else 4)
        if self.level == "rules":
            makers += [
                lambda: m.ObjectOneOf(self.pair()),
                lambda: m.ObjectMinCardinality(self.random.randint(2, 3), self.role("r"), self.name()),
            ] * 2
        return self.pick(*makers)

    def axiom(self) -> m.LogicalAxiom:
        """Within OWL 2 DL: `r` stays simple, and the chains regular."""
        s, t = (m.ObjectProperty(EX + name) for name in "st")
        makers: list[Callable[[], m.LogicalAxiom]] = [
            lambda: m.SubClassOf(self.name(), self.expression())
        ] * 10
        makers += [lambda: m.SubClassOf(self.expression(), self.name())] * 5
        makers += [lambda: m.EquivalentClasses(frozenset([self.name(), self.expression()]))] * 3
        makers += [
            lambda: m.DisjointClasses(self.two(self.name)),
            lambda: m.SubObjectPropertyOf(self.role("r"), self.role("st")),
            lambda: m.SubObjectPropertyOf(self.role("s"), t),
            lambda: m.TransitiveObjectProperty(self.role("st")),
            lambda: m.SubObjectPropertyOf(
                m.ObjectPropertyChain((self.role("r"), s)), self.random.choice([s, t])
            ),
            lambda: m.SubObjectPropertyOf(m.ObjectPropertyChain((t, self.role("rs"), self.role("rs"))), t),
            lambda: m.ObjectPropertyDomain(self.role(), self.expression(1)),
            lambda: m.ObjectPropertyRange(self.role(), self.expression(1)),
            lambda: m.ClassAssertion(self.expression(1), self.individual()),
            lambda: m.ObjectPropertyAssertion(self.role(), self.individual(), self.individual()),
        ]
        if self.level != "el":
            makers += [
                lambda: m.SymmetricObjectProperty(self.role()),
                lambda: m.SameIndividual(self.pair()),
                lambda: m.DifferentIndividuals(self.pair()),
                lambda: m.NegativeObjectPropertyAssertion(
                    self.role("r"), self.individual(), self.individual()
                ),
            ]
        if self.is_dl:
            makers += [
                lambda: m.FunctionalObjectProperty(self.role("r")),
                lambda: m.ReflexiveObjectProperty(self.role()),
                lambda: m.IrreflexiveObjectProperty(self.role("r")),
                lambda: m.AsymmetricObjectProperty(self.role("r")),
            ]
        if self.has_data:
            makers += [
                lambda: m.FunctionalDataProperty(self.data_property()),
                lambda: m.DataPropertyRange(self.data_property(), self.values()),
                lambda: m.DataPropertyDomain(self.data_property(), self.name()),
                lambda: m.SubDataPropertyOf(self.data_property(), self.data_property()),
                lambda: m.DataPropertyAssertion(self.data_property(), self.individual(), self.number()),
            ]
        if self.level == "rules":
            makers += [
                self.key,
                self.rule,
                lambda: m.EquivalentClasses(frozenset([self.name(), m.ObjectOneOf(self.pair())])),
                lambda: m.DisjointUnion(self.name(), self.two(self.name)),
                lambda: m.DisjointClasses(self.two(self.name)),
                lambda: m.DifferentIndividuals(self.pair()),
                lambda: m.ClassAssertion(self.name(), self.individual()),
                lambda: m.ObjectPropertyAssertion(self.role(), self.individual(), self.individual()),
                lambda: m.DataPropertyAssertion(self.data_property(), self.individual(), self.number()),
            ] * 3
        return self.pick(*makers)

    def pair(self) -> frozenset[m.Individual]:
        return self.two(self.individual) if self.level == "rules" else frozenset(self.individuals)

    def key(self) -> m.HasKey:
        on_data = self.random.random() < 0.6
        objects = frozenset([] if on_data else [self.role("r")])
        return m.HasKey(self.expression(0), objects, frozenset([self.data_property()] if on_data else []))

    def rule(self) -> m.DLSafeRule:
        """Over the simple property, since HermiT misses rules over the others."""
        x, y, value = (m.Variable(EX + name) for name in ("x", "y", "value"))
        role = m.ObjectProperty(EX + "r")
        shared = [m.DataPropertyAtom(self.data_property(), each, value) for each in (x, y)]
        bodies: list[list[m.Atom]] = [
            [m.ClassAtom(self.name(), x), m.ClassAtom(self.name(), y)],
            [m.ObjectPropertyAtom(role, x, y)],
            [m.ObjectPropertyAtom(role, x, y), m.ClassAtom(self.name(), y)],
            [*shared],
        ]
        heads: list[m.Atom] = [
            m.ClassAtom(self.name(), x),
            m.ObjectPropertyAtom(role, y, x),
            m.SameIndividualAtom(x, y),
            m.DataPropertyAtom(self.data_property(), x, self.number()),
        ]
        return m.DLSafeRule(frozenset(self.random.choice(bodies)), frozenset([self.random.choice(heads)]))

    def ontology(self, size: int = 9) -> Ontology:
        return Ontology.of([self.axiom() for _ in range(size)], PREFIXES)

    def statement(self) -> m.LogicalAxiom:
        return self.pick(self.axiom, lambda: m.SubClassOf(*self.random.sample(self.classes, 2)))
