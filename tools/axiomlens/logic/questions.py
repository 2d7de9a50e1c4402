"""Any axiom as a question about subsumption, which is all that a reasoner is asked."""

from collections.abc import Iterable
from itertools import combinations, permutations
from typing import NamedTuple

from axiomlens.logic.el.roles import Property
from axiomlens.logic.el.rules import nominal
from axiomlens.logic.simplified import FRESH, spelled_out
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import signature, walk

MAX_MEMBERS = 100  # The most members of a disjointness or an equivalence, as each pair is a goal.

_MARK = m.Class(FRESH + "mark")
_SOMEONE = m.NamedIndividual(FRESH + "someone")
_VALUE = m.DataProperty(FRESH + "value")


class Question(NamedTuple):
    """An axiom as subsumptions. It follows exactly when every goal does, once the `given` axioms are added."""

    goals: list[m.SubClassOf]
    given: tuple[m.LogicalAxiom, ...] = ()

    @property
    def signature(self) -> set[m.Entity]:
        return signature(*self.goals, *self.given)


def question_for(axiom: m.LogicalAxiom) -> Question | None:
    """The axiom as a question, or None if no subsumption expresses it: rules, keys on data, most blank nodes."""
    if len(getattr(axiom, "operands", ())) > MAX_MEMBERS:
        return None
    if any(type(part) is m.AnonymousIndividual for part in walk(axiom)):
        return _about_something(axiom)
    match axiom:
        case m.SubClassOf():
            return Question([axiom])
        case m.EquivalentClasses(operands):
            return _asking(permutations(ordered(operands), 2))
        case m.DisjointClasses(operands):
            return _apart(ordered(operands))
        case m.ClassAssertion(cls, individual):
            return _asking([(nominal(individual), cls)])
        case m.ObjectPropertyAssertion(prop, source, target):
            return _asking([(nominal(source), m.ObjectHasValue(prop, target))])
        case m.NegativeObjectPropertyAssertion(prop, source, target):
            return _apart([nominal(source), m.ObjectHasValue(prop, target)])
        case m.DataPropertyAssertion(data, source, value):
            return _asking([(nominal(source), m.DataHasValue(data, value))])
        case m.NegativeDataPropertyAssertion(data, source, value):
            return _apart([nominal(source), m.DataHasValue(data, value)])
        case m.SameIndividual(individuals):
            return _asking(permutations(map(nominal, ordered(individuals)), 2))
        case m.DifferentIndividuals(individuals):
            return _apart([nominal(individual) for individual in ordered(individuals)])
        case m.HasKey(cls, properties, data_properties) if not data_properties:
            return _key(cls, ordered(properties))
    return _about_object_properties(axiom) or _about_data(axiom) or _about_abbreviation(axiom)


def _about_abbreviation(axiom: m.LogicalAxiom) -> Question | None:
    """The goals of the basic axioms that it stands for, such as a chain for transitivity."""
    basics = ordered(spelled_out(axiom))
    parts = [part for basic in basics if basic != axiom and (part := question_for(basic))]
    return Question([goal for part in parts for goal in part.goals]) if len(parts) == len(basics) else None


def _about_object_properties(axiom: m.LogicalAxiom) -> Question | None:
    match axiom:
        case m.SubObjectPropertyOf(m.ObjectPropertyChain(chain), prop):
            return _asking([(_path(*chain), _path(prop))])
        case m.SubObjectPropertyOf(m.ObjectProperty() | m.ObjectInverseOf() as sub, prop):
            return _asking([(_path(sub), _path(prop))])
        case m.InverseObjectProperties(properties):
            first, last = ordered(properties)[0], ordered(properties)[-1]
            return _asking([(_path(first), _path(m.inverse(last))), (_path(m.inverse(last)), _path(first))])
        case m.DisjointObjectProperties(properties):
            return _apart([m.ObjectHasValue(prop, _SOMEONE) for prop in ordered(properties)])
        case m.ObjectPropertyDomain(prop, cls):
            return _asking([(m.ObjectSomeValuesFrom(prop, m.THING), cls)])
        case m.ObjectPropertyRange(prop, cls):
            return _asking([(_path(prop), m.ObjectSomeValuesFrom(prop, _both(_MARK, cls)))])
        case m.FunctionalObjectProperty(prop):
            return _apart([_path(prop), m.ObjectSomeValuesFrom(prop, m.ObjectComplementOf(_MARK))])
        case m.ReflexiveObjectProperty(prop):
            return _asking([(_MARK, _path(prop))])
        case m.IrreflexiveObjectProperty(prop):
            return _apart([nominal(_SOMEONE), m.ObjectHasValue(prop, _SOMEONE)])
    return None


def _about_data(axiom: m.LogicalAxiom) -> Question | None:
    match axiom:
        case m.DataPropertyDomain(prop, cls):
            return _asking([(m.DataSomeValuesFrom(prop, m.RDFS_LITERAL), cls)])
        case m.DataPropertyRange(prop, values):
            return _asking([(m.THING, m.DataAllValuesFrom(prop, values))])
        case m.FunctionalDataProperty(prop):
            return _asking([(m.THING, m.DataMaxCardinality(1, prop, m.RDFS_LITERAL))])
        case m.SubDataPropertyOf(sub, sup):
            return _no_value([(sub, sup)], inside=False)
        case m.EquivalentDataProperties(properties):
            return _no_value(permutations(ordered(properties), 2), inside=False)
        case m.DisjointDataProperties(properties):
            members = ordered(properties)
            return _no_value(combinations(members * 2 if len(members) == 1 else members, 2), inside=True)
        case m.DatatypeDefinition(datatype, values):
            pairs = permutations([datatype, values])
            return _asking((m.DataAllValuesFrom(_VALUE, a), m.DataAllValuesFrom(_VALUE, b)) for a, b in pairs)
    return None


def _about_something(axiom: m.LogicalAxiom) -> Question | None:
    """A blank node stands for "something": the statement holds if having no such thing is inconsistent."""
    described: m.ClassExpression
    match axiom:
        case m.ClassAssertion(described, m.AnonymousIndividual()):
            pass
        case m.ObjectPropertyAssertion(prop, m.NamedIndividual() as source, m.AnonymousIndividual()):
            return _asking([(nominal(source), m.ObjectSomeValuesFrom(prop, m.THING))])
        case m.DataPropertyAssertion(data, m.AnonymousIndividual(), value):
            described = m.DataHasValue(data, value)
        case _:
            return None
    if any(type(part) is m.AnonymousIndividual for part in walk(described)):
        return None
    return Question([m.INCONSISTENCY], (m.SubClassOf(described, m.NOTHING),))


def _no_value(pairs: Iterable[tuple[m.DataProperty, m.DataProperty]], inside: bool) -> Question:
    """Asks that, for each pair, no value of the first property is `inside` the second, or else outside it."""
    goals: list[m.SubClassOf] = []
    given: list[m.LogicalAxiom] = []
    for number, (first, second) in enumerate(pairs):
        part = m.DataProperty(f"{_VALUE.iri}{number}")
        apart = m.DisjointDataProperties(frozenset([part, second]))
        given += [m.SubDataPropertyOf(part, first), m.SubDataPropertyOf(part, second) if inside else apart]
        goals.append(m.SubClassOf(m.DataSomeValuesFrom(part, m.RDFS_LITERAL), m.NOTHING))
    return Question(goals, tuple(given))


def _key(cls: m.ClassExpression, properties: list[Property]) -> Question:
    """Asks that two new individuals of the class that share a value of each property are the same."""
    pair = [m.NamedIndividual(f"{FRESH}keyed{number}") for number in range(2)]
    given: list[m.LogicalAxiom] = [m.ClassAssertion(cls, individual) for individual in pair]
    for number, prop in enumerate(properties):
        value = m.NamedIndividual(f"{FRESH}key{number}")
        given += [m.ObjectPropertyAssertion(prop, individual, value) for individual in pair]
    return Question([m.SubClassOf(*map(nominal, pair))], tuple(given))


def _asking(pairs: Iterable[tuple[m.ClassExpression, m.ClassExpression]]) -> Question:
    return Question([m.SubClassOf(sub, sup) for sub, sup in pairs])


def _apart(members: list[m.ClassExpression]) -> Question:
    pairs = combinations(members * 2 if len(members) == 1 else members, 2)
    return _asking((_both(*pair), m.NOTHING) for pair in pairs)


def _both(*operands: m.ClassExpression) -> m.ClassExpression:
    return m.ObjectIntersectionOf(frozenset(operands))


def _path(*properties: Property) -> m.ClassExpression:
    """What reaches a marked thing along the properties. The mark is new, so it could be on anything."""
    expression: m.ClassExpression = _MARK
    for prop in reversed(properties):
        expression = m.ObjectSomeValuesFrom(prop, expression)
    return expression
