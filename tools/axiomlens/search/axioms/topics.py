"""Which concepts a text is about: the one that it describes, or the several that it discusses."""

from typing import NamedTuple

import numpy as np

from axiomlens.search.concepts.matching import CONFIDENT, Matcher
from axiomlens.search.concepts.query import Query
from axiomlens.search.concepts.ranker import Ranked, TextVerdict
from axiomlens.search.concepts.rewording import Reworded
from axiomlens.search.mentions.annotator import Span, mentions_in
from axiomlens.search.text import fits, passages, sentences

_MOST_SENTENCES = 24  # A longer text is read a passage at a time.
_MOST_ENCODED = 3  # Sentences. With more, their finalists are not encoded.
_SURE = 0.9  # That the whole text describes one concept, so that its sentences and names need no reading.
_DISCUSSED = 0.7  # A passage with a mention this likely is a good match.
_ASIDE = 0.02  # The least weight of each way to take the text, since the judge may be wrong about it.
_UNNAMED = 0.45  # What a sentence's description is worth in a passage, beside a name.
_OF_PROPERTY = 0.3  # Properties go by everyday words, such as "above".


class DescribingPart(NamedTuple):
    chance: float  # That the concept matters.
    query: Query  # The part of the text that describes it.


class Topics(NamedTuple):
    text: Reworded
    described: dict[int, DescribingPart]
    mentioned: dict[int, Span]  # Each with the chance that it matters.
    on_topic: float  # The chance that the text is on the ontology's subject at all.
    whole: Query | None  # If the text fits the encoder's window.
    single: float  # The chance that all of it describes one concept.
    parts: list[Query]
    is_sure: bool  # Of the concept that it describes, or of one that it discusses.

    def chances(self) -> dict[int, float]:
        """That each concept matters, the likeliest first."""
        chances = {concept: each.chance for concept, each in self.described.items()}
        for concept, span in self.mentioned.items():
            chances[concept] = max(chances.get(concept, 0), span.chance)
        return dict(sorted(chances.items(), key=lambda item: -item[1]))


def topics_of(matcher: Matcher, text: Reworded) -> Topics:
    allowed = matcher.allowed(among=text.identified or None)  # An id says nothing of other concepts.
    whole = matcher.rank([text], [allowed], may_ask=True) if text.identified or fits(text.text) else []
    single = _describes(whole[0][1]) if whole else 0.0
    pieces = sentences(text.text)
    if whole and (len(pieces) < 2 or single > _SURE):
        pieces = []
    elif len(pieces) > _MOST_SENTENCES:
        pieces = passages(text.text)
    parts = matcher.rank([*map(Reworded, pieces)], [allowed] * len(pieces), len(pieces) <= _MOST_ENCODED)

    described: dict[int, DescribingPart] = {}
    for weight, rankings in ((1.0, whole), ((1 - single) * _UNNAMED, parts)):
        for query, ranked in rankings:
            chances = weight * max(_describes(ranked), _ASIDE) * ranked.chances
            for concept, chance in zip(ranked.concepts.tolist(), chances.tolist(), strict=True):
                if concept not in described or chance > described[concept].chance:
                    described[concept] = DescribingPart(chance, query)

    spans = [] if single > _SURE else _trusted_mentions(matcher, text.text)
    weight = max((1 - single) ** (2 if parts else 4), _ASIDE / 10)
    mentioned = {span.concept: span._replace(chance=weight * span.chance) for span in spans}
    topical = sorted((_on_topic(ranked) for _, ranked in parts), reverse=True)[: len(parts) // 4 + 1]
    on_topic = max([float(np.mean(topical or 0)), *(_on_topic(ranked) for _, ranked in whole)])
    is_sure = any(ranked.verdict[TextVerdict.RIGHT] >= CONFIDENT for _, ranked in whole) or any(
        span.chance * on_topic >= _DISCUSSED for span in mentioned.values()
    )
    queries = [query for query, _ in parts or whole]
    return Topics(
        text, described, mentioned, on_topic, whole[0][0] if whole else None, single, queries, is_sure
    )


def _trusted_mentions(matcher: Matcher, text: str) -> list[Span]:
    """From the least likely up. A mention that is much of the text surely means its concept."""
    is_property, spans = matcher.index.graph.is_property, []
    for span in mentions_in(matcher, text, matcher.allowed(), _ASIDE):
        chance = span.chance * (_OF_PROPERTY if is_property[span.concept] else 1)
        spans.append(span._replace(chance=chance + (1 - chance) * (span.end - span.start) / len(text)))
    return sorted(spans, key=lambda span: span.chance)


def _on_topic(ranked: Ranked) -> float:
    return float(1 - ranked.verdict[TextVerdict.UNRELATED])


def _describes(ranked: Ranked) -> float:
    """The chance that the text describes one concept, if it is on topic."""
    return float(1 - ranked.verdict[TextVerdict.SEVERAL] / max(_on_topic(ranked), 1e-6))
