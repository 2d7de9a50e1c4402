"""The ranker with the rules that no network overrules: a text that is just a name or an id gets its concept."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import NameKind
from axiomlens.search.concepts.query import Query
from axiomlens.search.concepts.ranker import Effort, Ranked, RankerModel, TextVerdict, rank
from axiomlens.search.concepts.shortlist import Allowed
from axiomlens.search.concepts.spans import ExactMention, Fidelity

_NAMED = 0.98  # The chance that a text means what it is the label, exact synonym or id of.
_CONTESTED = 0.7  # What is left of that chance where the words name another concept too, though less exactly.
_LONGEST_CASED = 4  # Letters. In a name this short, such as "mS", case matters.
_OTHER_SYMBOL = 0.5  # What is left of the chance where the text is another symbol than the name.
_WORD = re.compile(r"[^\W\d_]{4}")  # A symbol has no run of so many letters.
_CASED_SYMBOL = re.compile(r"^\W*\w\W*\w?\W*$|[a-z][A-ZΩ]")  # "Mg" or "mPa", but not "DNA" or "Sea".
_OPERATOR = re.compile(r"[/*^·⋅]")
_CONSTRUCT = r"domain|range|inverse|disjoint|transitive|a?symmetric|(?:ir)?reflexive|functional"
_ASKING = (
    r"(?:sub|super)?(?:kind|type|class(?:es)?)s?|(?:sort|example|instance|parent|axiom|definition)s?|children|"
    r"defined?|describe|explain|show|list|tell|find|give|all|ontology|say|mean|please|"
    rf"parts?|made|composed|consists?|cause[sd]?|located|found|occurs?|used|related|known?|{_CONSTRUCT}"
)


class Asked(NamedTuple):
    text: str
    identified: list[int]  # The allowed concepts that it is the id or the symbol of.
    allowed: Allowed


def rank_names_first(
    index: Index, model: RankerModel, texts: Sequence[Asked], encode: bool, may_ask: bool = False
) -> list[tuple[Query, Ranked]]:
    """Without `encode`, finalists are ranked by their words' vectors alone, which is much quicker.

    With `may_ask`, a text counts as a name even with words of asking around it.
    """
    queries, allowed = [Query(index, each.text) for each in texts], [each.allowed for each in texts]
    named = [
        {concept: concept for concept in each.identified} or _spelt_out(index, query, each.allowed, may_ask)
        for each, query in zip(texts, queries, strict=True)
    ]
    found = rank(index, queries, model, allowed, [_effort(index, own, encode) for own in named])
    found = [
        _named_first(index, query, ranked, own, kept) if own else ranked
        for query, ranked, own, kept in zip(queries, found, named, allowed, strict=True)
    ]
    return [
        (query, _doubting_symbols(index, query, ranked)) for query, ranked in zip(queries, found, strict=True)
    ]


def _effort(index: Index, named: dict[int, int], encode: bool) -> Effort:
    """A name that is one concept's alone leaves only the runners-up to find."""
    if len(named) != 1:
        return Effort.ENCODER if encode else Effort.NETWORKS
    is_loose = index.lexicon.kind[next(iter(named.values()))] == NameKind.LOOSE
    return Effort.NETWORKS if is_loose else Effort.SHORTLIST


def _named_first(
    index: Index, query: Query, ranked: Ranked, named: dict[int, int], allowed: Allowed
) -> Ranked:
    """No network overrules a name. It only orders homonyms, and says how sure a loose synonym is."""
    missing = [concept for concept in named if concept not in ranked.concepts]
    concepts = np.append(ranked.concepts, np.array(missing, np.intp))
    names = np.array(
        [named.get(*pair) for pair in zip(concepts.tolist(), [*ranked.names, *missing], strict=True)]
    )
    chances = np.append(ranked.chances, np.zeros(len(missing)))
    own = np.isin(concepts, list(named)) * (chances + 0.1)
    chances = _NAMED * own / own.sum() + (1 - _NAMED) * chances
    order = np.argsort(-chances, kind="stable")
    right = chances.max()
    if index.lexicon.kind[names[order[0]]] == NameKind.LOOSE:
        right *= max(0.5, ranked.verdict[TextVerdict.RIGHT] * (order[0] == 0))
    elif any(
        _is_rival(index, query, each)
        for each in query.mentions
        if allowed[each.concept] and each.concept not in named
    ):
        right *= _CONTESTED
    return Ranked(concepts[order], names[order], chances[order], np.array([right, 1 - right, 0, 0]))


def _doubting_symbols(index: Index, query: Query, ranked: Ranked) -> Ranked:
    """Words are compared without case or punctuation, but "mS" is not "MS", and "/ms" is not "ms"."""
    if not len(ranked.names):
        return ranked
    text, name = query.words.text, index.lexicon.texts[ranked.names[0]]
    if _WORD.search(f"{text} {name}"):
        return ranked
    text, name = "".join(text.split()), "".join(name.split())
    telling = _CASED_SYMBOL if text.lower() == name.lower() else _OPERATOR
    if text == name or not (telling.search(text) or telling.search(name)):
        return ranked
    verdict, doubt = ranked.verdict.copy(), ranked.verdict[TextVerdict.RIGHT] * (1 - _OTHER_SYMBOL)
    verdict[[TextVerdict.RIGHT, TextVerdict.OTHER]] += -doubt, doubt
    return ranked._replace(verdict=verdict)


def _is_rival(index: Index, query: Query, mention: ExactMention) -> bool:
    """Whether the whole text is this name too. A short name in another case is another name."""
    lexicon, is_whole = index.lexicon, query.share(mention.start, mention.end) == 1 and not mention.nested
    is_close = mention.fidelity >= Fidelity.INFLECTED and lexicon.kind[mention.name] < NameKind.LOOSE
    return is_whole and is_close and len(lexicon.texts[mention.name]) > _LONGEST_CASED


def _spelt_out(index: Index, query: Query, allowed: Allowed, may_ask: bool) -> dict[int, int]:
    """The concepts whose name is all that the text asks about, each with that name.

    With `may_ask`, there may also be words of asking and a property, as in "list the parts of the heart". A property
    that no axiom uses says nothing of the other concept, so it is itself what is asked about.
    """
    (graph, lexicon, _), words = index, query.words
    mentions = [
        each for each in query.mentions if each.fidelity >= Fidelity.INFLECTED and allowed[each.concept]
    ]
    subject = _subject(query) if may_ask else set(np.flatnonzero(query.content).tolist())
    properties = [each for each in mentions if may_ask and graph.is_property[each.concept]]
    relation = {place for each in properties for place in range(each.start, each.end)}
    merits = {}
    for start, end, concept, name, fidelity, _ in mentions:
        rest, text = subject.difference(range(start, end)), lexicon.texts[name]
        is_wanted = query.share(start, end) == 1 or subject - rest
        if is_wanted and (not rest or (rest <= relation and not graph.is_property[concept])):
            is_cased = len(text) > _LONGEST_CASED or text == words.written(start, end)
            kind = min(lexicon.kind[name], NameKind.LOOSE)
            merits[concept, name] = (not rest, end - start, kind < NameKind.LOOSE, fidelity, is_cased, -kind)
    best = max(merits.values(), default=(True,))
    unused = {each.concept: each.name for each in properties if not len(graph.occurrences.row(each.concept))}
    return (not best[0] and unused) or dict(key for key, merit in merits.items() if merit == best)


def _subject(query: Query) -> set[int]:
    """The places of the words that say what the text asks about."""
    places = np.flatnonzero(query.content).tolist()
    # In a bare compound, such as "mountain range", every word names.
    for asking in () if query.content.all() else (_ASKING, _CONSTRUCT):
        if rest := {at for at in places if not re.fullmatch(asking, query.words.written(at, at + 1).lower())}:
            return rest
    return set(places)
