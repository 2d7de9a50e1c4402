"""A text that sets two concepts side by side is answered with the proof of how they are related.

No sentence pattern is looked for. The text's two main names are linked, and the ontology says which is a kind
or a part of which. The words between them only decide what is tried first.
"""

import re
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from axiomlens.logic.deadline import Deadline
from axiomlens.logic.justifications import Selection, justify, union_of_justifications
from axiomlens.logic.modules import close_by, module
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import OBO
from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.top import largest
from axiomlens.search.axioms.topics import Topics
from axiomlens.search.concepts.graph import AxiomRole
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.query import Query
from axiomlens.search.concepts.spans import ExactMention, Fidelity

_MOST_OTHER_WORDS = 16
_MOST_DOMAIN_WORDS = 4
_MOST_MENTIONS = 150
_MOST_SHORTENED_WORDS = 8
_MOST_PAIRS = 24
_MOST_QUESTIONS = 8
_SECONDS = 2.0
_LEAST_SHARE = 0.6  # Of the weight of all the names in the text.

_RELATING = re.compile(
    r"(?:sub)?(?:kind|type|sort|form|class|part|portion|component|example|instance|member)s?"
)
_OF_PARTS = re.compile(
    r"\b(?:parts?|portion|component|constituent|piece|region|section|within|inside|in|contain\w*)\b"
)
_DESCRIPTION = re.compile(
    r"\s*:\s*(?:an?|any|the|it)\b|\s*,?\s*(?:that|which|whose|where|characteri[sz]ed|consisting|composed|located|with)\b"
)
_COPULAS = frozenset({"_is", "_are"})
_PARTHOOD = (OBO + "BFO_0000050", OBO + "BFO_0000051")


Pair = tuple[ExactMention, ExactMention]


class Proof(NamedTuple):
    statement: m.LogicalAxiom
    shortest: list[m.LogicalAxiom]
    others: list[m.LogicalAxiom]  # The rest of all its justifications.


def claimed_pairs(index: Index, topics: Topics) -> list[Pair]:
    """The pairs of names that the text could be relating, the likeliest first."""
    if (query := topics.whole) is None:
        return []
    things = [each for each in query.mentions if not index.graph.is_property[each.concept]]
    named = _pairs(index, query, things)
    pairs = [pair for pair in named if all(each.fidelity != Fidelity.DERIVED for each in pair)]
    if completed := _completions(index, query):
        loose = _pairs(index, query, sorted([*things, *completed]))
        pairs += [
            (one, other)
            for one, other in loose
            if (one in completed) != (other in completed) and _telling(query) <= _places(one, other)
        ]
    pairs = list(dict.fromkeys([*pairs, *named]))[:_MOST_PAIRS]
    return [pair for pair in pairs if not _is_description(topics, query, pair)]


def is_plain_claim(query: Query, pair: Pair) -> bool:
    """Whether the text surely asks about kinds or parts, unlike "Which habitats are flooded by the tide?"."""
    is_direct = _telling(query).isdisjoint(range(pair[0].end, pair[1].start))
    return is_direct and not _COPULAS.isdisjoint(query.words.stems) and {*pair} <= {*query.mentions}


def prove(ontology: Ontology, index: Index, query: Query, pairs: list[Pair]) -> Proof | None:
    """The first proof that relates a pair. Facts slow reasoning, so all are used only last, for individuals."""
    asked = (statement for pair in pairs for statement in _statements(index, query, pair))
    of_individuals = []
    for statement in islice(asked, _MOST_QUESTIONS):
        if proof := _proof(ontology, statement, close_by, _SECONDS):
            return proof
        of_individuals += [statement] if isinstance(statement, m.Assertion) else []
    deadline = Deadline(_SECONDS)
    proofs = (_proof(ontology, each, module, deadline.left) for each in of_individuals if deadline.left > 0)
    return next(filter(None, proofs), None)


def _proof(ontology: Ontology, statement: m.LogicalAxiom, among: Selection, seconds: float) -> Proof | None:
    union = union_of_justifications(ontology, statement, 50, seconds=seconds, among=among).axioms
    if ontology.holds(statement):
        shortest = [statement]
    elif union:
        shortest = [*justify(ontology, statement, 1, seconds=seconds, among=among), union][0]
    else:
        return None
    others = sorted((axiom for axiom in union if axiom not in shortest), key=_is_not_plain)
    return Proof(statement, shortest, others)


def _is_not_plain(axiom: m.LogicalAxiom) -> bool:
    return not isinstance(axiom, m.SubClassOf)


def _completions(index: Index, query: Query) -> list[ExactMention]:
    """Mentions that lack the last word of their name: "Parkinson's" for "Parkinson's disease".

    That is a guess, so it is only made in a text that says nothing but the two names and how they are related.
    """
    lexicon, numbers = index.lexicon, query.words.numbers
    if query.length > _MOST_SHORTENED_WORDS:
        return []
    spans = {(each.start, each.end) for each in query.mentions if not each.nested}
    known = query.places[query.in_names].tolist()
    spans |= {(place, place + 1) for place in known if not any(a <= place < b for a, b in spans)}
    found = []
    for start, end in sorted(spans):
        names = lexicon.names_with.row(numbers[start])
        names = names[
            (lexicon.wording.sizes_of(names) == end - start + 1) & (lexicon.kind[names] <= NameKind.EXACT)
        ]
        wordings = lexicon.wording.take(names).values.reshape(len(names), end - start + 1)
        fits = (wordings[:, :-1] == numbers[start:end]).all(axis=1)
        for name in names[fits][largest(-lexicon.weight[wordings[fits, -1]], 3)].tolist():
            found.append(ExactMention(start, end, int(lexicon.concept[name]), name, Fidelity.DERIVED, False))
    return found


def _pairs(index: Index, query: Query, mentions: list[ExactMention]) -> list[Pair]:
    words, lexicon = query.words, index.lexicon
    if not 2 <= len(mentions) <= _MOST_MENTIONS:
        return []
    weights = np.where(words.numbers >= 0, lexicon.weight[words.numbers], 0) * query.content
    telling = _telling(query)
    names = [_places(each) for each in mentions if not each.nested]
    sure = _places(*(each for each in mentions if _is_sure(index, query, each)))
    merits = {}
    for one, other in combinations(mentions, 2):
        covered = _places(one, other)
        if (
            one.end > other.start
            or one.concept == other.concept
            or len(telling - covered) > _MOST_OTHER_WORDS
        ):
            continue
        is_compound = one.end == other.start  # "desert planet" does not relate deserts to planets.
        cuts_a_name = any(
            name & covered
            and ((name & telling) - covered or (covered <= name and (is_compound or telling <= name)))
            for name in names
        )
        weight, rest = weights[list(covered)].sum(), weights[list((sure & telling) - covered)].sum()
        if not cuts_a_name and weight >= _LEAST_SHARE * (weight + rest):
            spelling = min(one.fidelity, Fidelity.INFLECTED) + min(other.fidelity, Fidelity.INFLECTED)
            kinds = lexicon.kind[one.name] + lexicon.kind[other.name]
            merits[one, other] = (covered & telling <= sure, round(float(weight), 3), spelling, -kinds)
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _places(*mentions: ExactMention) -> set[int]:
    return {place for mention in mentions for place in range(mention.start, mention.end)}


def _telling(query: Query) -> set[int]:
    """The places of the content words, less those such as "kind" and "part"."""
    places = np.flatnonzero(query.content).tolist()
    return {
        place for place in places if not _RELATING.fullmatch(query.words.written(place, place + 1).lower())
    }


def _is_sure(index: Index, query: Query, mention: ExactMention) -> bool:
    """Whether a mention is more than a derived form, or a word such as "all" that is spelt like an acronym."""
    is_acronym = index.lexicon.texts[mention.name].isupper()
    is_written_so = query.words.written(mention.start, mention.end).isupper()
    return mention.fidelity != Fidelity.DERIVED and (is_written_so or not is_acronym)


def _is_description(topics: Topics, query: Query, pair: Pair) -> bool:
    """Whether the pair only serves to describe a third concept, as in "A bone that is part of a limb"."""
    words = query.words
    opens = all(stem in ("_a", "_any", "_the") for stem in words.stems[: pair[0].start])
    if opens and _DESCRIPTION.match(words.text, words.spans[pair[0].end - 1][1]):
        return True
    theirs = sum(topics.described[each.concept].chance for each in pair if each.concept in topics.described)
    others = sum(
        is_known and not any(each.start <= place < each.end for each in pair)
        for place, is_known in zip(query.places, query.in_names, strict=True)
    )
    return topics.single > 0.5 and others > (1 if topics.single - theirs > 0.5 else _MOST_DOMAIN_WORDS)


def _statements(index: Index, query: Query, pair: Pair) -> Iterator[m.LogicalAxiom]:
    """What could hold between the two, either way round, and is not ruled out by a walk along the links."""
    graph, words = index.graph, query.words
    outside = [p for p in range(len(words.stems)) if not any(each.start <= p < each.end for each in pair)]
    named = [
        graph.entities[each.concept]
        for each in query.mentions
        if graph.is_property[each.concept] and each.start in outside and each.end - 1 in outside
    ]
    parthood = _parthood(index)
    is_of_parts = _OF_PARTS.search(" ".join(words.written(place, place + 1).lower() for place in outside))
    relations = [*named, *parthood, None] if is_of_parts else [*named, None, *parthood]
    ways = [
        (
            one.concept,
            other.concept,
            graph.reached([one.concept], graph.parents, graph.fillers)[other.concept],
        )
        for one, other in (pair, pair[::-1])
    ]
    for relation in dict.fromkeys(relations):
        for source, target, is_linked in ways:
            is_defined = AxiomRole.DEFINES in graph.role[graph.occurrences.row(target)[:1]]
            is_open = is_linked or (relation is None and is_defined and not any(way[2] for way in ways))
            if is_open and (
                statement := _statement(graph.entities[source], relation, graph.entities[target])
            ):
                yield statement


def _statement(source: m.Entity, relation: m.Entity | None, target: m.Entity) -> m.LogicalAxiom | None:
    match source, relation, target:
        case m.Class() as sub, None, m.Class() as sup:
            return m.SubClassOf(sub, sup)
        case m.Class() as sub, m.ObjectProperty() as prop, m.Class() as filler:
            return m.SubClassOf(sub, m.ObjectSomeValuesFrom(prop, filler))
        case m.NamedIndividual() as individual, None, m.Class() as cls:
            return m.ClassAssertion(cls, individual)
        case m.NamedIndividual() as individual, m.ObjectProperty() as prop, m.NamedIndividual() as value:
            return m.ObjectPropertyAssertion(prop, individual, value)
    return None


def _parthood(index: Index) -> list[m.Entity]:
    """The most used properties such as "part of" and "has part"."""
    graph = index.graph
    found = [
        concept
        for concept in np.flatnonzero(graph.is_property).tolist()
        if graph.entities[concept].iri in _PARTHOOD or "part" in index.lexicon.labels[concept].lower().split()
    ]
    found.sort(key=lambda concept: -len(graph.occurrences.row(concept)))
    return [graph.entities[concept] for concept in found[:3]]
