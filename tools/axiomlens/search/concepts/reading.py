"""Which concepts a text is about: the one that it describes, or the several that it discusses."""

import re
from typing import NamedTuple

import numpy as np

from axiomlens.language.encoders import TokenEncoder
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.ranking.top import largest
from axiomlens.search.concepts.comparison import FINALISTS, Comparison
from axiomlens.search.concepts.evidence import CANDIDATES, Evidence
from axiomlens.search.concepts.features import Table, concept_features
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.lexicon import Kind
from axiomlens.search.concepts.mention_features import mention_features
from axiomlens.search.concepts.mentions import Fidelity, Mention
from axiomlens.search.concepts.network import Model
from axiomlens.search.concepts.priors import with_definitions
from axiomlens.search.concepts.query import Query, probes
from axiomlens.search.text import fits, passages, sentences

_MOST_SENTENCES = 24  # A longer text is read a passage at a time.
_SURE = 0.9  # That the whole text describes one concept, so that its sentences need no reading.
_ASIDE = 0.02  # The least weight of a reading, since the network may have misjudged what the text does.
_UNNAMED = 0.45  # What a sentence's description is worth in a passage, beside a name.
_OF_PROPERTY = 0.3  # Properties go by everyday words, such as "above".
_WORTH_A_LOOK, _SETTLED = 0.1, 0.95  # Comparing tokens takes longer than the rest of a search.
_EXACT = 0.98
_FILLING = 1e-5
_ASKING = re.compile(
    r"(?:sub|super)?(?:kind|type|class(?:es)?)s?|(?:sort|example|instance|parent|axiom|definition)s?|children|"
    r"defined?|describe|explain|show|list|tell|find|give|all|ontology|say|mean|please|domain|range|inverse|disjoint|"
    r"parts?|made|composed|consists?|cause[sd]?|located|found|occurs?|used|related|known?",
    re.IGNORECASE,
)


class Focus(NamedTuple):
    """A chance that a concept matters, and the part of the text that says so."""

    chance: float
    query: Query
    mention: Mention | None = None


class Reading(NamedTuple):
    described: dict[int, Focus]
    mentioned: dict[int, Focus]
    on_topic: float  # The chance that the text is on the ontology's subject at all.
    whole: Query | None  # If the text fits the encoder's window.
    single: float  # The chance that all of it describes one concept.
    parts: list[Query]


class _Part(NamedTuple):
    query: Query
    concepts: Ints
    chances: Floats  # That each is the one described, if any is.
    describes: float
    on_topic: float


def read(index: Index, text: str, model: Model, count: int = CANDIDATES) -> Reading:
    """`count` is how many concepts to find for each part of the text."""
    whole = _judge(index, Query(index, text), model, count, closely=True) if fits(text) else None
    pieces = sentences(text)
    if whole and (len(pieces) < 2 or whole.describes > _SURE):
        pieces = []
    elif len(pieces) > _MOST_SENTENCES:
        pieces = passages(text)
    parts = [_judge(index, query, model, count) for query in _queries(index, pieces)]

    single = whole.describes if whole else 0.0
    weighed = [(whole, 1.0)] if whole else []
    weighed += [(part, (1 - single) * _UNNAMED) for part in parts]
    described: dict[int, Focus] = {}
    for part, weight in weighed:
        for concept, chance in zip(part.concepts.tolist(), part.chances.tolist(), strict=True):
            _keep(described, concept, Focus(weight * max(part.describes, _ASIDE) * chance, part.query))

    parts = parts or [part for part, _ in weighed]
    mentioned: dict[int, Focus] = {}
    for part in parts:
        weight = max(
            (1 - single) ** (4 if part is whole else 2) * (1 - part.describes / 2 * (part is not whole)),
            _ASIDE / 10,
        )
        for mention, chance in zip(part.query.mentions, _meant(index, part.query, model), strict=True):
            _keep(mentioned, mention.concept, Focus(weight * chance, part.query, mention))
    topical = sorted((part.on_topic for part in parts), reverse=True)[: len(parts) // 4 + 1]
    on_topic = max(float(np.mean(topical)) if topical else 0, whole.on_topic if whole else 0)
    return Reading(
        described, mentioned, on_topic, whole.query if whole else None, single, [part.query for part in parts]
    )


def _queries(index: Index, texts: list[str]) -> list[Query]:
    """Embedded in one batch."""
    if not index.meanings or not texts:
        return [Query(index, text) for text in texts]
    vectors = index.meanings.encoder.encode([probe for text in texts for probe in probes(text)])
    return [Query(index, text, own) for text, own in zip(texts, np.split(vectors, len(texts)), strict=True)]


def _judge(index: Index, query: Query, model: Model, count: int, closely: bool = False) -> _Part:
    evidence = Evidence(index, query)
    concepts, rough = evidence.shortlist()
    if not len(concepts):
        return _Part(query, concepts, rough, 0, 0)
    table = Table.of(concept_features(evidence, concepts, rough), len(concepts))
    chances, describes, on_topic = model.judge(table)
    named = _named_exactly(index, query)
    if closely and not named and describes * on_topic > _WORTH_A_LOOK and chances.max() < _SETTLED:
        chances = _looked_closer(evidence, concepts, table, chances, model)
    if index.meanings:
        chances, describes, on_topic = with_definitions(query, table, chances, describes, on_topic)
    if count > CANDIDATES:  # These only fill a long list, so that its start is the same as a short one's.
        more = evidence.shortlist(count)[0]
        more = more[~np.isin(more, concepts)]
        concepts, chances = (
            np.append(concepts, more),
            np.append(chances, _FILLING / (1 + np.arange(len(more)))),
        )
    if named:
        others = np.setdiff1d(named, concepts)
        concepts, chances = np.append(concepts, others), np.append(chances, np.zeros(len(others)))
        exact = np.isin(concepts, named) * (chances + 0.05)
        return _Part(query, concepts, _EXACT * exact / exact.sum() + (1 - _EXACT) * chances, 1, 1)
    return _Part(query, concepts, chances, describes, on_topic)


def _looked_closer(evidence: Evidence, concepts: Ints, table: Table, chances: Floats, model: Model) -> Floats:
    encoder = evidence.index.meanings and evidence.index.meanings.encoder
    if isinstance(encoder, TokenEncoder) and model.knows_tokens_of(encoder):
        rows = largest(chances, FINALISTS)
        comparison = Comparison(evidence, concepts[rows])
        texts = list(dict.fromkeys(comparison.texts))
        features = comparison.features(dict(zip(texts, encoder.encode_tokens(texts), strict=True)))
        chances[rows] = model.rejudge(table.joined(rows, features), chances[rows])
    return chances


def _named_exactly(index: Index, query: Query) -> list[int]:
    """The concepts whose name is all that the text asks about. No model overrules them.

    Beside the name there may be words of asking and a property, as in "list the parts of the heart".
    """
    mentions = [mention for mention in query.mentions if mention.fidelity >= Fidelity.INFLECTED]
    places = np.flatnonzero(query.content).tolist()
    subject = set(places)
    if not query.content.all():  # In a bare compound, such as "mountain range", every word names.
        subject -= {place for place in places if _ASKING.fullmatch(query.words.written(place, place + 1))}
    is_property = index.graph.is_property
    relation = {p for each in mentions if is_property[each.concept] for p in range(each.start, each.end)}
    claims: dict[int, tuple[int, ...]] = {}
    for mention in mentions:
        rest = subject.difference(range(mention.start, mention.end))
        is_wanted = _share(query, mention) == 1 or subject - rest
        if is_wanted and (not rest or (rest <= relation and not is_property[mention.concept])):
            kind = min(index.lexicon.kind[mention.name], Kind.LOOSE)
            claim = (not rest, mention.end - mention.start, mention.fidelity, -kind)
            claims[mention.concept] = max(claims.get(mention.concept, claim), claim)
    return [concept for concept, claim in claims.items() if claim == max(claims.values())]


def _meant(index: Index, query: Query, model: Model) -> list[float]:
    """The chance that each mention means its concept. One that is much of the text surely does."""
    if not query.mentions:
        return []
    chances = model.trust(Table.of(mention_features(index, query), len(query.mentions)))
    chances[index.graph.is_property[[mention.concept for mention in query.mentions]]] *= _OF_PROPERTY
    return [
        chance if mention.nested else chance + (1 - chance) * _share(query, mention)
        for mention, chance in zip(query.mentions, chances.tolist(), strict=True)
    ]


def _share(query: Query, mention: Mention) -> float:
    words = query.before[-1]
    return float((query.before[mention.end] - query.before[mention.start]) / words) if words else 1.0


def _keep(foci: dict[int, Focus], concept: int, focus: Focus) -> None:
    if concept not in foci or focus.chance > foci[concept].chance:
        foci[concept] = focus
