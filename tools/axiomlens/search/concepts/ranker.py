"""The one ranker from a text to concepts.

A shortlist is made by words. The first network picks its finalists, whose names and definitions are then encoded.
The second network ranks those, and the third judges whether the first of them is right.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.ranking.features import Features
from axiomlens.ranking.network import Network, softmax
from axiomlens.ranking.ragged import Floats, Ints
from axiomlens.search.concepts.features import Comparison
from axiomlens.search.concepts.finalists import Finalists
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.query import Query
from axiomlens.search.concepts.shortlist import Allowed, shortlists

WEIGHTS = Path(__file__).with_name("weights.npz")
_SHORTLIST_FOR_PHRASE, _SHORTLIST_FOR_DESCRIPTION = 40, 160
_LONGEST_PHRASE = 4  # Content words.


class Verdict(IntEnum):
    """The outputs of the judge."""

    RIGHT = 0  # The text means the first concept.
    OTHER = 1  # It means one concept, but another.
    SEVERAL = 2  # It discusses several.
    UNRELATED = 3  # It is not on the ontology's subject.


class RankerModel(NamedTuple):
    by_words: Network
    by_meaning: Network
    judge: Network
    mentions: Network  # The logit that a run of words means a concept.
    is_tuned: bool = True  # Whether it goes with the fine-tuned encoder.

    @classmethod
    def load(cls, path: Path) -> "RankerModel":
        with np.load(path, allow_pickle=False) as arrays:
            by_words, by_meaning, judge, mentions = (Network.named(name, arrays) for name in cls._fields[:4])
            return cls(by_words, by_meaning, judge, mentions, bool(arrays["is_tuned"]))


class Ranked(NamedTuple):
    concepts: Ints  # The likeliest first.
    names: Ints  # Each one's name that is most like the text.
    chances: Floats  # That each is meant, if one of them is.
    verdict: Floats  # A chance for each `Verdict`.


@cache
def shipped_model() -> RankerModel:
    return RankerModel.load(WEIGHTS)


def rank(
    index: Index,
    queries: Sequence[Query],
    model: RankerModel,
    allowed: Sequence[Allowed],
    encode: Sequence[bool],
) -> list[Ranked]:
    """For each query, its allowed concepts and whether to encode its finalists, which takes most of the time."""
    if not queries:
        return []
    compared = list(compare(index, queries, allowed))
    chances = [softmax(logits(model.by_words, each.table)) if each else np.zeros(0) for each in compared]
    finalists = [Finalists(each, own) if each else None for each, own in zip(compared, chances, strict=True)]
    texts = [
        text for each, wanted in zip(finalists, encode, strict=True) if each and wanted for text in each.texts
    ]
    vectors = (
        dict(zip(texts, index.meanings.encoder.encode(texts), strict=True))
        if index.meanings and texts
        else {}
    )
    nothing = Ranked(
        np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0), np.eye(len(Verdict))[Verdict.UNRELATED]
    )
    return [
        _ranked(model, comparison, own, best, vectors if wanted else None) if comparison and best else nothing
        for comparison, own, best, wanted in zip(compared, chances, finalists, encode, strict=True)
    ]


def compare(
    index: Index, queries: Sequence[Query], allowed: Sequence[Allowed]
) -> Iterator[Comparison | None]:
    """None for a query that has nothing in common with any concept."""
    counts = [
        _SHORTLIST_FOR_PHRASE if q.length <= _LONGEST_PHRASE else _SHORTLIST_FOR_DESCRIPTION for q in queries
    ]
    for query, shortlist in zip(queries, shortlists(index, queries, counts, allowed), strict=True):
        yield Comparison(index, query, shortlist) if len(shortlist.concepts) else None


def _ranked(
    model: RankerModel,
    comparison: Comparison,
    chances: Floats,
    finalists: Finalists,
    vectors: Mapping[str, Vectors] | None,
) -> Ranked:
    table = finalists.table(vectors)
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
    first, second = np.sort(np.append(shares, 0))[::-1][:2]
    lead = [first, second, np.log(1.001 - first), -shares @ np.log(shares + 1e-9), np.log(len(shares))]
    return np.concatenate([values[shares.argmax()], lead], dtype=np.float32)
