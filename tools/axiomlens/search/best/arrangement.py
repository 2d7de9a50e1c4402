"""From concepts to axioms: each next axiom is the one that tells most about what is least shown so far."""

import re
from typing import NamedTuple

import numpy as np

from axiomlens.owl import model as m
from axiomlens.search.best.graph import Graph, Role
from axiomlens.search.best.index import Index
from axiomlens.search.best.query import Query
from axiomlens.search.best.ragged import Floats, Ints, largest
from axiomlens.search.best.reading import Reading

_PREFERENCE = np.array([1, 0.98, 0.96, 0.85, 0.8, 0.75])  # By `Role`.
_PATIENCE = 0.5  # A described concept's n-th axiom is worth n ** -_PATIENCE of its first.
_REPEAT = 0.15  # The same for a concept that is only mentioned: each axiom is worth this much of the last.
_CROWDING = 0.0
_ASKED = 0.6  # The bonus for an axiom that has something else that the text asks for.
_MOST_CONCEPTS = 60

_ASKS_CHILDREN = re.compile(
    r"\b(?:(?:sub-?)?(?:kinds|types|classes)|sorts|forms|varieties|examples|children|instances)\b"
)
_ASKS_FOR: dict[str, tuple[type[m.Node], ...]] = {
    r"disjoint|exclusive|incompatible|overlap": (
        m.DisjointClasses,
        m.DisjointUnion,
        m.DisjointObjectProperties,
    ),
    r"domain": (m.ObjectPropertyDomain, m.DataPropertyDomain),
    r"range": (m.ObjectPropertyRange, m.DataPropertyRange),
    r"inverse|opposite": (m.InverseObjectProperties,),
    r"transitiv": (m.TransitiveObjectProperty,),
    r"symmetr": (m.SymmetricObjectProperty, m.AsymmetricObjectProperty),
    r"functional": (m.FunctionalObjectProperty, m.FunctionalDataProperty, m.InverseFunctionalObjectProperty),
}


class Pick(NamedTuple):
    axiom: int
    worth: float
    concepts: list[int]  # Those that it was picked for, the weightiest first.


def arrange(index: Index, reading: Reading, count: int) -> list[Pick]:
    graph = index.graph
    concepts = np.array(list(reading.described.keys() | reading.mentioned.keys()), np.intp)
    described, mentioned = (
        np.array([foci[c].chance if c in foci else 0 for c in concepts.tolist()])
        for foci in (reading.described, reading.mentioned)
    )
    kept = largest(described + mentioned, max(_MOST_CONCEPTS, count))
    concepts, described, mentioned = concepts[kept], described[kept], mentioned[kept]
    occurrences = graph.occurrences.take(concepts)
    if not len(occurrences.values):
        return []
    described *= np.maximum(occurrences.sizes, 1) ** -_CROWDING
    owners = occurrences.owners
    preference = _preference(index, reading, occurrences.values)
    preference /= occurrences.max(preference)[owners]

    # A hub has thousands of axioms, of which no more than `count` can be picked for its sake.
    order = np.lexsort((-preference, owners))[occurrences.places < count]
    owners, preference, rows = owners[order], preference[order], occurrences.values[order]
    axioms, places = np.unique(graph.occurs_in[rows], return_inverse=True)
    preference *= 1 - 1e-9 * places  # Ties go to the file's order.
    shown, open_ = np.zeros(len(concepts)), np.ones(len(axioms))
    picks = []
    for _ in range(min(count, len(axioms))):
        worth = (described * (1 + shown) ** -_PATIENCE + mentioned * _REPEAT**shown + 1e-12)[
            owners
        ] * preference
        totals = np.bincount(places, worth) * open_
        best = int(totals.argmax())
        own = np.flatnonzero(places == best)
        own = own[np.argsort(-worth[own], kind="stable")]
        open_[best] = 0
        shown[owners[own]] += 1
        reasons = own[worth[own] >= 0.25 * worth[own[0]]]
        picks.append(Pick(int(axioms[best]), float(totals[best]), concepts[owners[reasons]].tolist()))
    return picks


def _preference(index: Index, reading: Reading, occurrences: Ints) -> Floats:
    """Among one concept's axioms, its own come first, unless the text asks for others."""
    graph = index.graph
    axioms, roles = graph.occurs_in[occurrences], graph.role[occurrences]
    named = np.zeros(len(graph.entities))
    for query in reading.parts:
        named[[mention.concept for mention in query.mentions if not mention.nested]] = 1
    members = graph.members.take(axioms)
    asked = members.sum(named[members.values]) - named[graph.occurring[occurrences]]
    if len(reading.parts) == 1:
        asked += _asked_for(graph, reading.parts[0], occurrences, asked > 0)
    preference: Floats = _PREFERENCE[roles] * (1 + _ASKED * asked.clip(max=3))
    return preference


def _asked_for(graph: Graph, query: Query, occurrences: Ints, has_company: Floats) -> Floats:
    """From the words around the names: "kinds of lake", "parts of the heart", "the range of has topping"."""
    outer = [mention for mention in query.mentions if not mention.nested]
    things = [mention for mention in outer if not graph.is_property[mention.concept]]
    inside = {place for mention in things for place in range(mention.start, mention.end)}
    words = query.words
    rest = " ".join(words.written(p, p + 1).lower() for p in range(len(words.stems)) if p not in inside)
    roles, bonus = graph.role[occurrences], np.zeros(len(occurrences))
    if _ASKS_CHILDREN.search(rest):
        bonus += roles == Role.CHILD
    if things and any(graph.is_property[each.concept] and each.end <= things[0].start for each in outer):
        bonus += (roles == Role.USES) * has_company
    if kinds := tuple(
        kind for cue, kinds in _ASKS_FOR.items() if re.search(rf"\b(?:{cue})", rest) for kind in kinds
    ):
        bonus += [
            2 * isinstance(graph.axioms[axiom], kinds) for axiom in graph.occurs_in[occurrences].tolist()
        ]
    return bonus
