"""The syntax graph and the atomic graph of Chen, Dong, Chen and Horrocks (ECAI 2024), edge by edge.

The syntax graph leads from α to β when the right side of α shares a name with the left side of β. The atomic
graph keeps the edges along which the atom of α is, or depends on, the atom of β. That is so exactly when β
lies in the module of α's signature, so no edge needs the whole decomposition.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from axiomlens.logic.conditions import holds
from axiomlens.logic.locality import BOTTOM
from axiomlens.logic.modules import Kind, module
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology

Direction = Literal["out", "in"]

# A search with a limit gives up after this many tries for each neighbour that it was asked for.
_TRIES_PER_NEIGHBOUR = 10
_DEFINING = m.Equivalence | m.DisjointUnion | m.InverseObjectProperties | m.DatatypeDefinition
_BOTH_WAYS = _DEFINING | m.SameIndividual | m.DLSafeRule  # Each name in these is on both sides.


class Sides(NamedTuple):
    left: set[m.Entity]
    right: set[m.Entity]


class Neighbour(NamedTuple):
    """An axiom next to the start. `edge` says if the start depends on it, is needed by it, or shares its atom."""

    axiom: m.LogicalAxiom
    edge: Literal["same_atom", "depends_on", "needed_by"]
    direction: Direction
    via: m.Entity
    weight: float  # Up to 1; the more axioms meet in `via`, the lower.


def sides(axiom: m.LogicalAxiom) -> Sides:
    """The names on each side of the axiom, read as one or more inclusions."""
    match axiom:
        case m.SubClassOf(sub, sup) | m.SubObjectPropertyOf(sub, sup) | m.SubDataPropertyOf(sub, sup):
            return Sides(_names(sub), _names(sup))
        case (
            m.ObjectPropertyDomain(left, right)
            | m.ObjectPropertyRange(left, right)
            | m.DataPropertyDomain(left, right)
            | m.DataPropertyRange(left, right)
            | m.ClassAssertion(right, left)
        ):
            return Sides(_names(left), _names(right))
        case m.ObjectPropertyAssertion(prop, source, target) | m.DataPropertyAssertion(prop, source, target):
            return Sides(_names(source), _names(prop) | _names(target))
    if isinstance(axiom, _BOTH_WAYS):
        return Sides(_names(axiom), _names(axiom))
    return Sides(_names(axiom), set())  # Disjointness, keys and characteristics lead to no further name.


def syntax_edges(ontology: Ontology, axiom: m.LogicalAxiom) -> Iterator[m.LogicalAxiom]:
    """Where the syntax graph leads from `axiom`."""
    right = sides(axiom).right
    users = dict.fromkeys(
        user for entity in _rarest_first(ontology, right) for user in ontology.mentions[entity]
    )
    return (user for user in users if user != axiom and not right.isdisjoint(sides(user).left))


def neighbours(
    ontology: Ontology, axiom: m.LogicalAxiom, kind: Kind = "bottom", limit: int | None = 50
) -> list[Neighbour]:
    """The axioms next to `axiom` in the atomic graph, those joined by the rarest name first.

    `limit` bounds each direction, so a hub can neither flood the result nor crowd out the other direction.
    """
    own = sides(axiom)
    below = module(ontology, signature(axiom), kind)
    inside = set(below)
    rank = {entity: place for place, entity in enumerate(_rarest_first(ontology, own.right))}

    def depends_on_start(other: m.LogicalAxiom) -> bool:
        names = signature(other)
        if kind == "bottom" and holds(BOTTOM.condition(axiom), names):
            return True
        return axiom in module(ontology, names, kind)

    def link(other: m.LogicalAxiom, direction: Direction, via: m.Entity) -> Neighbour:
        weight = 1 / math.log2(max(2, len(ontology.mentions[via])))
        if direction == "in":
            return Neighbour(other, "same_atom" if other in inside else "needed_by", direction, via, weight)
        return Neighbour(
            other, "same_atom" if depends_on_start(other) else "depends_on", direction, via, weight
        )

    outgoing = [
        (other, min(shared, key=rank.__getitem__))
        for other in below
        if other != axiom and (shared := rank.keys() & sides(other).left)
    ]
    outgoing.sort(key=lambda edge: rank[edge[1]])
    found = [link(other, "out", via) for other, via in outgoing[:limit]]
    candidates = islice(_incoming(ontology, axiom, own.left), limit and limit * _TRIES_PER_NEIGHBOUR)
    incoming = (link(other, "in", via) for other, via in candidates if depends_on_start(other))
    return sorted([*found, *islice(incoming, limit)], key=lambda neighbour: -neighbour.weight)


def _incoming(
    ontology: Ontology, axiom: m.LogicalAxiom, left: set[m.Entity]
) -> Iterator[tuple[m.LogicalAxiom, m.Entity]]:
    seen = {axiom}
    for entity in _rarest_first(ontology, left):
        for other in ontology.mentions[entity]:
            if other not in seen and entity in sides(other).right:
                seen.add(other)
                yield other, entity


def _rarest_first(ontology: Ontology, entities: Iterable[m.Entity]) -> list[m.Entity]:
    mentions = ontology.mentions
    known = [entity for entity in entities if entity in mentions]
    return sorted(known, key=lambda entity: (len(mentions[entity]), entity.iri, type(entity).__name__))


def _names(node: m.Node) -> set[m.Entity]:
    return {entity for entity in signature(node) if not is_builtin(entity.iri)}
