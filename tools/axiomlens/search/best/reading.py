"""Which concepts a text is about: the one that it describes, or the several that it discusses."""

from typing import NamedTuple

import numpy as np

from axiomlens.search.best.evidence import CANDIDATES, Evidence
from axiomlens.search.best.features import Table, concept_features
from axiomlens.search.best.index import Index
from axiomlens.search.best.lexicon import Kind
from axiomlens.search.best.mention_features import mention_features
from axiomlens.search.best.mentions import Fidelity, Mention
from axiomlens.search.best.network import Model
from axiomlens.search.best.query import Query, probes
from axiomlens.search.best.ragged import Floats, Ints
from axiomlens.search.text import fits, passages, sentences

_MOST_SENTENCES = 24  # A longer text is read a passage at a time.
_SURE = 0.9  # That the whole text describes one concept, so that its sentences need no reading.
_ASIDE = 0.02  # What a mention is worth in a text that describes something else.
_EXACT = 0.98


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
    """`count` is how many concepts are weighed for each part of the text."""
    whole = _judge(index, Query(index, text), model, count) if fits(text) else None
    pieces = sentences(text)
    if whole and (len(pieces) < 2 or whole.describes > _SURE):
        pieces = []
    elif len(pieces) > _MOST_SENTENCES:
        pieces = passages(text)
    parts = [_judge(index, query, model, count) for query in _queries(index, pieces)]

    single = whole.describes if whole else 0.0
    weighed = [(whole, 1.0)] if whole else []
    weighed += [(part, 1 - single) for part in parts]
    described: dict[int, Focus] = {}
    for part, weight in weighed:
        for concept, chance in zip(part.concepts.tolist(), part.chances.tolist(), strict=True):
            _keep(described, concept, Focus(weight * max(part.describes, _ASIDE) * chance, part.query))

    parts = parts or [part for part, _ in weighed]
    mentioned: dict[int, Focus] = {}
    for part in parts:
        weight = max((1 - single) * (1 - part.describes if part is not whole else 1), _ASIDE)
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


def _judge(index: Index, query: Query, model: Model, count: int) -> _Part:
    evidence = Evidence(index, query)
    concepts, rough = evidence.shortlist(count)
    if not len(concepts):
        return _Part(query, concepts, rough, 0, 0)
    chances, describes, on_topic = model.judge(
        Table.of(concept_features(evidence, concepts, rough), len(concepts))
    )
    if named := _named_exactly(index, query):
        others = np.setdiff1d(named, concepts)
        concepts, chances = np.append(concepts, others), np.append(chances, np.zeros(len(others)))
        exact = np.isin(concepts, named) * (chances + 0.05)
        return _Part(query, concepts, _EXACT * exact / exact.sum() + (1 - _EXACT) * chances, 1, 1)
    return _Part(query, concepts, chances, describes, on_topic)


def _named_exactly(index: Index, query: Query) -> list[int]:
    """The concepts with the best claim to the text as their name. No model overrules them."""
    claims = {
        mention.concept: (
            mention.end - mention.start,
            mention.fidelity,
            -index.lexicon.kind[mention.name].clip(max=Kind.LOOSE),
        )
        for mention in query.mentions
        if mention.fidelity >= Fidelity.INFLECTED and _share(query, mention) == 1
    }
    return [concept for concept, claim in claims.items() if claim == max(claims.values())]


def _meant(index: Index, query: Query, model: Model) -> list[float]:
    """The chance that each mention means its concept. One that is much of the text surely does."""
    if not query.mentions:
        return []
    chances = model.trust(Table.of(mention_features(index, query), len(query.mentions)))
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
