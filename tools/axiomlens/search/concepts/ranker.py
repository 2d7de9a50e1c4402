"""The one ranker from a text to concepts.

The text is encoded, and a shortlist is made by words and their vectors. The first network picks the finalists. For a
description, their names and definitions are then encoded too, which for a short phrase gains nothing. The second
network ranks the finalists, and the third judges whether its first is right.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.language.encoders.tuned import UPDATE
from axiomlens.ranking.features import Features
from axiomlens.ranking.network import Network, softmax
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.search.concepts.features import Comparison
from axiomlens.search.concepts.finalists import Finalists
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.query import Query, read
from axiomlens.search.concepts.shortlist import Allowed, shortlists

WEIGHTS = Path(__file__).with_name("weights.npz")


class Effort(IntEnum):
    """How far the ranking of a text goes. Each step takes several times as long as the one before."""

    SHORTLIST = 0
    NETWORKS = 1
    ENCODER = 2


class TextVerdict(IntEnum):
    """The outputs of the judge."""

    RIGHT = 0  # The text means the first concept.
    OTHER = 1  # It means one concept, but another.
    SEVERAL = 2  # It discusses several.
    UNRELATED = 3  # It is not on the ontology's subject.


_NO_VERDICT = np.eye(len(TextVerdict))[TextVerdict.UNRELATED]


class RankerModel(NamedTuple):
    by_words: Network
    by_meaning: Network
    judge: Network
    mentions: Network  # The logit that a run of words means a concept.
    update: Path = UPDATE  # The fine-tuning of the encoder that they go with.

    @classmethod
    def load(cls, path: Path, update: Path = UPDATE) -> "RankerModel":
        with np.load(path, allow_pickle=False) as arrays:
            by_words, by_meaning, judge, mentions = (Network.named(name, arrays) for name in cls._fields[:4])
            return cls(by_words, by_meaning, judge, mentions, update)


class Ranked(NamedTuple):
    concepts: Ints  # The likeliest first.
    names: Ints  # Each one's name that is most like the text.
    chances: Floats  # That each is meant, if one of them is.
    verdict: Floats  # A chance for each `TextVerdict`.


@cache
def shipped_model() -> RankerModel:
    return RankerModel.load(WEIGHTS)


def rank(
    index: Index,
    queries: Sequence[Query],
    model: RankerModel,
    allowed: Sequence[Allowed],
    efforts: Sequence[Effort],
) -> list[Ranked]:
    """`allowed` and `efforts` have an entry for each query. The finalists of all are encoded together."""
    found: dict[int, Ranked] = {}
    waiting: dict[int, tuple[Finalists, Floats]] = {}
    if index.meanings:
        read(
            index.meanings,
            [query for query, effort in zip(queries, efforts, strict=True) if effort == Effort.ENCODER],
        )
    for place, shortlist in enumerate(shortlists(index, queries, allowed)):
        if efforts[place] == Effort.SHORTLIST or not len(shortlist.concepts):
            chances = shortlist.scores / (shortlist.scores.sum() + 1e-9)
            found[place] = Ranked(shortlist.concepts, shortlist.concepts, chances, _NO_VERDICT)
            continue
        comparison = Comparison(index, queries[place], shortlist)
        chances = softmax(logits(model.by_words, comparison.table))
        finalists = Finalists(comparison, chances)
        if finalists.are_encoded:
            waiting[place] = finalists, chances
        else:
            found[place] = _ranked(model, finalists, chances, None)
    if index.meanings and waiting:
        texts = [text for finalists, _ in waiting.values() for text in finalists.texts]
        vectors = dict(zip(texts, index.meanings.encoder.encode(texts), strict=True))
        found |= {place: _ranked(model, *each, vectors) for place, each in waiting.items()}
    return [found[place] for place in range(len(queries))]


def _ranked(
    model: RankerModel, finalists: Finalists, chances: Floats, vectors: Mapping[str, Vectors] | None
) -> Ranked:
    table, comparison = finalists.table(vectors), finalists.comparison
    shares = softmax(logits(model.by_meaning, table))
    verdict = softmax(model.judge.outputs(judge_inputs(table.select(model.judge.features), shares)[None])[0])
    chances[finalists.rows] = shares * chances[finalists.rows].sum()
    order = np.argsort(-chances, kind="stable")
    return Ranked(comparison.concepts[order], comparison.best_names[order], chances[order], verdict)


def logits(network: Network, table: Features) -> Floats:
    return network(with_shortfalls(table.select(network.features)))


def with_shortfalls(values: Floats) -> Floats:
    """Each candidate's features, then how far each is below the best candidate's."""
    return np.hstack([values, values - values.max(axis=0)])


def judge_inputs(values: Floats, shares: Floats) -> Floats:
    """The first finalist's features, and how clearly it leads."""
    first, second = np.sort(np.append(shares, np.zeros(1)))[::-1][:2]
    lead = [first, second, np.log(1.001 - first), -shares @ np.log(shares + 1e-9), np.log(len(shares))]
    return np.concatenate([values[shares.argmax()], lead], dtype=np.float32)
