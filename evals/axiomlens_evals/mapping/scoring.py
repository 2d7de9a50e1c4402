"""Figures for one system on one set."""

from collections.abc import Callable, Collection, Iterable, Sequence, Set
from pathlib import Path
from typing import NamedTuple

import numpy as np

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.search.concepts import Matcher
from axiomlens.search.concepts.ranker import RankerModel
from axiomlens.search.mentions.annotator import mentions_in
from axiomlens_evals.mapping import baselines
from axiomlens_evals.mapping.baselines import DEPTH, Found, Rankings
from axiomlens_evals.mapping.corpora import MarkedText
from axiomlens_evals.mapping.phrases import PhraseSet

OURS = "axiomlens"
BASELINES: dict[str, Callable[[Ontology, Sequence[str]], Rankings]] = {
    "nearest-name": baselines.nearest_name,
    "nearest-definition": baselines.nearest_definition,
    "stems": baselines.same_stems,
}


class PhraseScores(NamedTuple):
    first: float  # The share of texts whose first concept is right.
    top_ten: float
    confident_right: float | None = None  # The share of confident matches that are right.
    right_confident: float | None = None  # And of right ones that are confident.


class MentionScores(NamedTuple):
    precision: float
    recall: float
    f1: float  # Of exact spans with the right class.
    f1_by_document: float  # Of the classes that each document mentions.


def score_phrases(
    system: str, phrases: PhraseSet, model: RankerModel | None, peers: Path | None
) -> PhraseScores:
    texts, confident = list(phrases.answers), None
    if system in BASELINES:
        rankings = BASELINES[system](phrases.ontology, texts)
    elif system in baselines.PEERS and peers:
        rankings = baselines.peer(system, peers, phrases.ontology, texts)[0]
    else:
        matcher = Matcher(phrases.ontology, model=model)
        matches = matcher.match(texts, DEPTH, [matcher.allowed()] * len(texts))
        rankings = [[hit.entity.iri for hit in match.concepts] for match in matches]
        confident = np.array([match.confident for match in matches])
    first, top_ten = (
        np.array(
            [
                not phrases.answers[text].isdisjoint(iris[:depth])
                for text, iris in zip(texts, rankings, strict=True)
            ]
        )
        for depth in (1, DEPTH)
    )
    if confident is None:
        return PhraseScores(first.mean(), top_ten.mean())
    both = int((first & confident).sum())
    return PhraseScores(
        first.mean(), top_ten.mean(), _share(both, confident.sum()), _share(both, first.sum())
    )


def score_mentions(
    system: str, ontology: Ontology, texts: list[MarkedText], model: RankerModel | None
) -> MentionScores:
    """A mention that is marked with a concept which the ontology lacks counts for nothing, found or not."""
    counts = np.zeros((2, 3))
    for text, marks in texts:
        spans = (
            _mentions(ontology, text, model) if system == OURS else baselines.stem_mentions(ontology, text)
        )
        unknown = [mark for mark in marks if not mark.iris]
        found = [span for span in spans if not any(k.start < span[1] and span[0] < k.end for k in unknown)]
        marked = [{(mark.start, mark.end, iri) for iri in mark.iris} for mark in marks if mark.iris]
        counts[0] += _counts(set(found), marked)
        counts[1] += _counts({iri for _, _, iri in found}, {mark.iris for mark in marks if mark.iris})
    right, predicted, wanted = counts.T
    f1 = 2 * right / np.maximum(predicted + wanted, 1)
    return MentionScores(_share(right[0], predicted[0]), _share(right[0], wanted[0]), *f1)


def _mentions(ontology: Ontology, text: str, model: RankerModel | None) -> Iterable[Found]:
    matcher = Matcher(ontology, model=model)
    entities = matcher.index.graph.entities
    spans = mentions_in(matcher, text, matcher.allowed((m.Class, m.NamedIndividual)))
    return [(span.start, span.end, entities[span.concept].iri) for span in spans]


def _counts(found: Set[object], marked: Collection[Set[object]]) -> tuple[int, int, int]:
    """How many are right, found and marked. Each of `marked` holds the answers that are right for one mark."""
    return min(sum(not found.isdisjoint(each) for each in marked), len(found)), len(found), len(marked)


def _share(part: float, whole: float) -> float:
    return float(part / max(whole, 1))
