"""Small ontologies, written out or drawn at random."""

import random

from axiomlens.owl import model as m
from axiomlens.owl.formats.functional.reader import parse_class_expression, parse_statement
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.iris import STANDARD_PREFIXES, XSD, local_name
from axiomlens.owl.ontology import Ontology

EX = "http://example.org/t#"
PREFIXES = {**STANDARD_PREFIXES, "": EX}


def axiom(text):
    return parse_statement(text, PREFIXES)


def expression(text):
    return parse_class_expression(text, PREFIXES)


def axioms(text):
    """One in functional syntax on each line."""
    return [axiom(line) for line in text.splitlines() if line.strip()]


def ontology(text):
    return Ontology.of(axioms(text), PREFIXES)


def cls(name):
    return m.Class(f"{EX}{name}")


def names(entities):
    return [local_name(entity.iri) for entity in entities]


def shown(nodes):
    return "\n".join(functional(node, local_name) for node in nodes)


def chain(depth):
    """C0 below C1, and so on."""
    return [m.SubClassOf(cls(f"C{n}"), cls(f"C{n + 1}")) for n in range(depth)]


class Drawn:
    """Axioms over so few names that they interact. `level` is "el", "inverses", "dl" or "data"."""

    def __init__(self, seed, level, classes="ABCDE"):
        self.random, self.level = random.Random(seed), level
        self.is_dl = level in ("dl", "data")
        self.classes = [cls(name) for name in classes]
        self.individuals = [m.NamedIndividual(EX + name) for name in "ab"]

    def pick(self, *makers):
        return self.random.choice(makers)()

    def name(self):
        return self.random.choice(self.classes)

    def individual(self):
        return self.random.choice(self.individuals)

    def role(self, choices="rst"):
        prop = m.ObjectProperty(EX + self.random.choice(choices))
        return m.ObjectInverseOf(prop) if self.level != "el" and self.random.random() < 0.15 else prop

    def two(self, make):
        members = {make()}
        while len(members) < 2:
            members.add(make())
        return frozenset(members)

    def data_property(self):
        return m.DataProperty(EX + self.random.choice("de"))

    def number(self):
        return m.Literal(str(self.random.randint(0, 3)), XSD + "integer")

    def values(self):
        facet = XSD + self.random.choice(["minInclusive", "maxExclusive"])
        return self.pick(
            lambda: m.Datatype(XSD + self.random.choice(["integer", "string", "decimal", "boolean"])),
            lambda: m.DataOneOf(self.two(self.number)),
            lambda: m.DatatypeRestriction(
                m.Datatype(XSD + "integer"), frozenset([m.FacetRestriction(facet, self.number())])
            ),
            lambda: m.DataComplementOf(self.values()),
        )

    def expression(self, depth=2):
        if not depth or self.random.random() < 0.45:
            return m.THING if self.random.random() < 0.05 else self.name()

        def inner():
            return self.expression(depth - 1)

        count = self.random.randint(0, 2)
        makers = [lambda: m.ObjectSomeValuesFrom(self.role(), inner())] * 6
        makers += [lambda: m.ObjectIntersectionOf(self.two(inner))] * 3
        makers += [lambda: m.ObjectHasValue(self.role(), self.individual())]
        if self.is_dl:
            makers += [lambda: m.ObjectAllValuesFrom(self.role(), inner())] * 3 + [
                lambda: m.ObjectUnionOf(self.two(inner)),
                lambda: m.ObjectComplementOf(inner()),
                lambda: m.ObjectOneOf(frozenset([self.individual()])),
                lambda: m.ObjectHasSelf(self.role("r")),
                lambda: m.ObjectMinCardinality(count, self.role("r"), inner()),
                lambda: m.ObjectMaxCardinality(count, self.role("r"), inner()),
                lambda: m.ObjectExactCardinality(count, self.role("r"), inner()),
            ]
        if self.level == "data":
            makers += [
                lambda: m.DataSomeValuesFrom(self.data_property(), self.values()),
                lambda: m.DataAllValuesFrom(self.data_property(), self.values()),
                lambda: m.DataHasValue(self.data_property(), self.number()),
                lambda: m.DataMinCardinality(count, self.data_property(), self.values()),
                lambda: m.DataMaxCardinality(count, self.data_property(), self.values()),
            ] * 4
        return self.pick(*makers)

    def axiom(self):
        """Within OWL 2 DL: `r` stays simple, and the chains regular."""
        s, t = (m.ObjectProperty(EX + name) for name in "st")
        makers = [lambda: m.SubClassOf(self.name(), self.expression())] * 10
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
                lambda: m.SameIndividual(frozenset(self.individuals)),
                lambda: m.DifferentIndividuals(frozenset(self.individuals)),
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
        if self.level == "data":
            makers += [
                lambda: m.FunctionalDataProperty(self.data_property()),
                lambda: m.DataPropertyRange(self.data_property(), self.values()),
                lambda: m.DataPropertyDomain(self.data_property(), self.name()),
                lambda: m.SubDataPropertyOf(self.data_property(), self.data_property()),
                lambda: m.DataPropertyAssertion(self.data_property(), self.individual(), self.number()),
            ]
        return self.pick(*makers)

    def ontology(self, size=9):
        return Ontology.of([self.axiom() for _ in range(size)], PREFIXES)

    def statement(self):
        return self.pick(self.axiom, lambda: m.SubClassOf(*self.random.sample(self.classes, 2)))
