"""The order among one concept's axioms: its own come first, unless the text asks for others."""

import re

import numpy as np
from numpy.typing import NDArray

from axiomlens.owl import model as m
from axiomlens.owl.model.signature import walk
from axiomlens.ranking.ragged import Floats, Ints, Ragged, distinct
from axiomlens.search.axioms.topics import Topics
from axiomlens.search.concepts.graph import AxiomRole
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.query import Query

# By `AxiomRole`. Someone who names a concept wants to hear of it, and less of what else mentions it.
_IF_DESCRIBED = np.array([1, 0.98, 0.96, 0.85, 0.8, 0.75, 0.3])
_IF_NAMED = np.array([1, 0.98, 0.96, 0.7, 0.55, 0.5, 0.3])
_LONGEST_QUESTION = 7  # Content words.
_ASKED = 0.6  # The bonus for each thing in an axiom that the text asks for.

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
    r"(?:ir)?reflexiv": (m.ReflexiveObjectProperty, m.IrreflexiveObjectProperty),
    r"functional": (m.FunctionalObjectProperty, m.FunctionalDataProperty, m.InverseFunctionalObjectProperty),
}


def preferences(index: Index, topics: Topics, occurrences: Ints) -> Floats:
    graph = index.graph
    concepts, roles = graph.occurring[occurrences], graph.role[occurrences]
    named = np.zeros(len(graph.entities), bool)
    for query in topics.parts:
        named[[mention.concept for mention in query.mentions if not mention.nested]] = True
    members = graph.members.take(graph.occurs_in[occurrences])
    others = members.where(members.values != concepts[members.owners])
    asked: Floats = others.sum(named[others.values] * 1.0)
    if topics.whole and topics.single > 0.5 and topics.whole.length > _LONGEST_QUESTION:
        # A description echoes many of its concept's axioms, which keep their order: what it is comes first.
        asked = others.max((named & ~graph.is_property)[others.values] * 1.0)
    elif len(topics.parts) == 1:
        asked += _asked_for(index, topics.parts[0], occurrences, others, asked > 0)
    by_role = np.where(named[concepts], _IF_NAMED[roles], _IF_DESCRIBED[roles])
    preference: Floats = by_role * (1 + _ASKED * asked.clip(max=5))
    return preference


def _asked_for(
    index: Index, query: Query, occurrences: Ints, others: Ragged, has_named: NDArray[np.bool_]
) -> Floats:
    """A bonus for each axiom that the words around the names ask for, as in "kinds of lake"."""
    graph, lexicon, words = index.graph, index.lexicon, query.words
    outer = [mention for mention in query.mentions if not mention.nested]
    things = [mention for mention in outer if not graph.is_property[mention.concept]]
    inside = {place for mention in things for place in range(mention.start, mention.end)}
    outside = [place for place in range(len(words.stems)) if place not in inside]
    rest = " ".join(words.written(place, place + 1).lower() for place in outside)
    roles, axioms = graph.role[occurrences], graph.occurs_in[occurrences]

    bonus = np.zeros(len(occurrences))
    if query.content[outside].any():
        bonus += others.max(_echoes(index, query, others.values, words.numbers[outside]))
    if _ASKS_CHILDREN.search(rest):
        bonus += 3 * (roles == AxiomRole.CHILD)
    if things and any(graph.is_property[each.concept] and each.end <= things[0].start for each in outer):
        bonus += 3 * (roles == AxiomRole.USES) * has_named
    if values := {lexicon.texts[each.name] for each in outer if lexicon.kind[each.name] == NameKind.VALUE}:
        bonus += [
            any(isinstance(part, m.Literal) and part.lexical in values for part in walk(graph.axioms[axiom]))
            for axiom in axioms.tolist()
        ]
    if kinds := tuple(
        kind for cue, kinds in _ASKS_FOR.items() if re.search(rf"\b(?:{cue})", rest) for kind in kinds
    ):
        bonus += [3 * isinstance(graph.axioms[axiom], kinds) for axiom in axioms.tolist()]
    return bonus


def _echoes(index: Index, query: Query, concepts: Ints, stems: Ints) -> Floats:
    """How far each concept's label has these stems or, for a property, is close to the text in meaning."""
    each = distinct(concepts)
    labels = index.lexicon.words.take(each)
    wordings = index.lexicon.wording.take(each)  # Stop words tell "has part" from "part of".
    if "_have" in query.words.stems:
        stems = np.append(stems, index.lexicon.stems.get("_has", -1))
    echoes = labels.max(np.isin(labels.values, stems) * 1.0) * wordings.mean(
        np.isin(wordings.values, stems) * 1.0
    )
    if index.meanings:
        properties = np.flatnonzero(index.graph.is_property[each])
        cosines = index.meanings.concepts[each[properties]] @ query.vector
        echoes[properties] = np.maximum(echoes[properties], cosines.clip(0, 0.5))
    found: Floats = echoes[np.searchsorted(each, concepts)]
    return found
