"""Putting the axioms of an explanation in the order in which a person follows them."""

from collections.abc import Iterable

from axiomlens.logic.graph import sides
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.runtime.iterables import multimap


def reading_order(statement: m.LogicalAxiom, axioms: Iterable[m.LogicalAxiom]) -> list[m.LogicalAxiom]:
    """The axioms of a justification in order: from the statement's subject upward, a branch at a time.

    An axiom about one name comes when that name is reached. One that joins several, such as a disjointness or
    a definition used from right to left, comes when all are. Axioms on properties wait for those on classes.
    """
    left = dict.fromkeys(axioms)
    about = multimap((entity, axiom) for axiom in left for entity in signature(axiom))
    subject = statement.sub if isinstance(statement, m.SubClassOf) else statement
    stack = _stacked(signature(subject) if subject is not statement else sides(statement).left)
    reached = set(stack)
    placed: list[m.LogicalAxiom] = []
    properties: list[m.Entity] = []
    while left:
        if not stack and not properties:
            axiom = _loose_end(left, reached)
        else:
            entity = (stack or properties)[-1]
            ready = (each for each in about[entity] if each in left and _follows(each, entity, reached))
            if (found := next(ready, None)) is None:
                (stack or properties).pop()
                continue
            axiom = found
        del left[axiom]
        placed.append(axiom)
        for entity in _stacked(signature(axiom) - reached):
            reached.add(entity)
            (stack if isinstance(entity, m.Class | m.NamedIndividual) else properties).append(entity)
    return placed


def _stacked(entities: Iterable[m.Entity]) -> list[m.Entity]:
    return sorted(entities, key=lambda entity: entity.iri, reverse=True)


def _follows(axiom: m.LogicalAxiom, entity: m.Entity, reached: set[m.Entity]) -> bool:
    match axiom:
        case m.EquivalentClasses(operands):
            return entity in operands or any(signature(operand) <= reached for operand in operands)
        case m.DisjointClasses(operands):
            return sum(signature(operand) <= reached for operand in operands) > 1
    left = sides(axiom).left
    return entity in left and (left <= reached or not isinstance(axiom, m.SubClassOf))


def _loose_end(axioms: Iterable[m.LogicalAxiom], reached: set[m.Entity]) -> m.LogicalAxiom:
    """Where to go on when nothing follows: a fact about an individual, or what is nearest to hand."""

    def distance(axiom: m.LogicalAxiom) -> tuple[bool, bool, bool]:
        is_fact = isinstance(axiom, m.ClassAssertion | m.ObjectPropertyAssertion | m.DataPropertyAssertion)
        return not is_fact, isinstance(axiom, m.DisjointClasses), reached.isdisjoint(signature(axiom))

    return min(axioms, key=distance)
