"""Corrections for people's own words, of which the network has seen few. They apply where there are definitions."""

import numpy as np

from axiomlens.ranking.ragged import Floats
from axiomlens.search.concepts.features import Table
from axiomlens.search.concepts.query import Query
from axiomlens.search.text import sentences

_CLOSENESS, _BREVITY, _NAMED = 10, 2, 6  # In log odds.
_UNDEFINED = 0.1  # A cosine: the right concept's definition would be closer than its rivals' are.


def with_definitions(
    query: Query, table: Table, chances: Floats, describes: float, on_topic: float
) -> tuple[Floats, float, float]:
    """The network's judgement, with more say for the definitions' meaning.

    That counts in full for a text of four words or more that is not largely a name.
    """
    exists, cosine, words, label = table.select(
        ["definition.exists", "definition.cosine", "definition.explains", "cosine.whole"]
    ).T
    named, length, names = table.select(["mention.query.share", "name.label.length", "name.count"]).T
    defined = min(2 * exists.mean(), 1)
    say = np.clip((query.before[-1] - 1) / 3, 0, 1) * (1 - named.max()) * defined

    def unlike(threshold: float, most: float = 1) -> float:
        """How far the closest definition falls short of that cosine."""
        return float(np.clip((threshold - cosine.max()) * 4, 0, most))

    # A concept without a definition is credited with what the likely others gain by theirs.
    closeness, weights = cosine + 0.2 * words, exists * np.sqrt(chances)
    gain = (closeness - label) @ weights / (weights.sum() + 1e-30)
    bonus = _CLOSENESS * say * np.where(exists > 0, closeness, label + gain + _UNDEFINED)
    # Someone who uses words of their own mostly means a well-known concept: a short name, and many synonyms.
    bonus += say * unlike(0.9) * (names - _BREVITY * length)
    # A text that is like no definition, such as "microbes living in a volcano", is about what it names.
    bonus += _NAMED * defined * unlike(0.75) * _remark(query, table) * _named(table)
    odds = chances ** (1 - say / 2) * np.exp(bonus)
    if len(sentences(query.words.text)) > 1:  # Several such sentences are a passage.
        describes *= float(1 - say * unlike(0.85, 0.9))
    return odds / odds.sum(), describes, max(on_topic, float(np.clip((cosine.max() - 0.4) * 5, 0, 1)))


def _remark(query: Query, table: Table) -> float:
    """From 0 to 1. Descriptions name other concepts too, but are longer, name several and open with an article."""
    article, names = table.select(["query.article", "query.names"])[0]
    return float((1 - 0.7 * article) * np.clip((9 - query.before[-1]) / 4, 0, 1) / max(1, np.expm1(names)))


def _named(table: Table) -> Floats:
    """The weight of each class's name where the text spells it out."""
    outer, faithful, is_class, weight = table.select(
        ["mention.outer", "mention.faithful", "kind.class", "name.best.found"]
    ).T
    named: Floats = outer * (faithful > 0.6) * is_class * weight
    return named
