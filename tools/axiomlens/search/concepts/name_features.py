"""How well the candidates' names match a query, word by word."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from axiomlens.ranking.ragged import Floats, Ints, Ragged, distinct
from axiomlens.search.concepts.evidence import Evidence
from axiomlens.search.concepts.lexicon import Kind

Feature = tuple[str, ArrayLike]  # A value for each candidate, or one for all.

_MOST_NAMES = 16


class WordMatches:
    """Stems of names (rows) against the query's terms (columns), each from 0 to 1, in several senses."""

    def __init__(self, evidence: Evidence, stems: Ints) -> None:
        query, lexicon = evidence.query, evidence.index.lexicon
        self.stems = stems
        self.same = (stems[:, None] == query.terms).astype(np.float32)
        spellings = [lexicon.stems.spellings[stem] for stem in stems.tolist()]
        spelt = process.cdist(spellings, query.spellings, scorer=JaroWinkler.similarity, score_cutoff=0.8)
        self.spelt = np.maximum(self.same, (spelt * 5 - 4).clip(0) * 0.9)
        self.kin = self.same.copy()
        known = query.terms >= 0
        kin = lexicon.kinship(query.terms[known], stems) * query.weights[known]
        self.kin[:, known] = np.maximum(self.same[:, known], np.sqrt(kin))
        self.any = np.maximum(self.spelt, self.kin)

    def rows(self, stems: Ints) -> Ints:
        return np.searchsorted(self.stems, stems)


def name_features(evidence: Evidence, concepts: Ints) -> Iterator[Feature]:
    query, graph, lexicon = evidence.query, evidence.index.graph, evidence.index.lexicon
    names = lexicon.names.take(concepts, _MOST_NAMES)
    words = lexicon.words.take(names.values, 24)
    parent_words = graph.parents.take(concepts, 4).then(lexicon.words, 16)
    filler_words = graph.fillers.take(concepts, 6).then(lexicon.words, 16)
    matches = WordMatches(
        evidence, distinct(np.concatenate([words.values, parent_words.values, filler_words.values]))
    )
    rows, weights = matches.rows(words.values), lexicon.weight[words.values]
    senses = {
        "same": matches.same,
        "spelt": matches.spelt,
        "kin": matches.kin,
        "any": matches.any,
    }
    found = {sense: table.max(axis=1, initial=0)[rows] for sense, table in senses.items()}
    early = 1 / (1 + query.before[query.places] / 6)
    head = query.places < query.head
    in_head, in_body = ((matches.any * part).max(axis=1, initial=0)[rows] for part in (head, ~head))
    noun = matches.any[:, np.flatnonzero(head)[-1:]].max(axis=1, initial=0)[rows]

    # A word that the parents' labels lack is what sets a concept apart from its siblings.
    size, owner = len(lexicon.stems), names.owners[words.owners]
    inherited = np.isin(owner * size + words.values, parent_words.owners * size + parent_words.values)
    own = weights * ~inherited
    total, own_total = words.sum(weights) + 1e-3, words.sum(own)
    explained = words.max(matches.any[rows])
    by_name = {f"cover_{sense}": words.sum(weights * each) / total for sense, each in found.items()} | {
        "found": np.log1p(words.sum(weights * found["any"])),
        "missing": np.log1p(words.sum(weights * (1 - found["any"]))),
        "missing_same": np.log1p(words.sum(weights * (1 - found["same"]))),
        "worst": words.max(weights * (1 - found["any"])),
        "weakest": words.min(found["any"]),
        "rarest": words.max(weights * found["same"]),
        "own_same": (words.sum(own * found["same"]) + 0.05) / (own_total + 0.1),
        "own_any": (words.sum(own * found["any"]) + 0.05) / (own_total + 0.1),
        "own_weight": np.log1p(own_total),
        "first": words.sum(found["any"] * (words.places == 0)),
        "last": words.sum(found["any"] * (words.places == words.sizes[words.owners] - 1)),
        "early": words.sum(weights * (matches.any * early).max(axis=1, initial=0)[rows]) / total,
        "head": words.sum(weights * in_head) / total,
        "body": words.sum(weights * in_body) / total,
        "own_body": words.sum(own * in_body) / (own_total + 0.1),
        "noun": words.max(noun),
        "number": words.max(lexicon.is_number[words.values] * (1 - found["same"])),
        "length": np.log1p(words.sizes),
        "explains": explained @ query.weights / evidence.total,
        **_order(evidence, words),
    }
    merit = by_name["cover_any"] + by_name["cover_same"] + 2 * by_name["explains"]
    best = np.lexsort((-merit, names.owners))[names.bounds[:-1]]
    for feature, values in by_name.items():
        yield f"name.label.{feature}", values[names.bounds[:-1]]
        yield f"name.best.{feature}", values[best]
    yield "name.best.is_label", best == names.bounds[:-1]
    yield "name.best.is_loose", lexicon.kind[names.values[best]] >= Kind.LOOSE
    yield "name.mean.cover", names.mean(by_name["cover_any"])
    yield "name.count", np.log(lexicon.names.sizes_of(concepts))

    by_names = names.max(explained)
    by_parents = parent_words.max(matches.any[matches.rows(parent_words.values)])
    by_fillers = filler_words.max(matches.any[matches.rows(filler_words.values)])
    by_all = np.maximum(np.maximum(by_names, by_parents), by_fillers)
    # A term that few candidates match tells more than one that they all do.
    telling = (1 - by_all.mean(axis=0)) * by_all.max(axis=0, initial=0)
    weightings = {"rare": 1, "early": early, "head": head, "late": (1 - early) ** 2, "telling": telling}
    for weighting, factor in weightings.items():
        shares = query.weights * factor / ((query.weights * factor).sum() + 1e-3)
        yield f"explains.{weighting}.names", by_names @ shares
        yield f"explains.{weighting}.parents", by_parents @ shares
        yield f"explains.{weighting}.all", by_all @ shares
        yield f"explains.{weighting}.beyond_parents", (by_names - by_parents).clip(0) @ shares
    yield (
        "explains.overlooked",
        ((by_all.max(axis=0, initial=0) - by_all) * query.weights).max(axis=1, initial=0),
    )
    for relation, related in {"parents": parent_words, "fillers": filler_words}.items():
        weights = lexicon.weight[related.values]
        each = matches.any.max(axis=1, initial=0)[matches.rows(related.values)]
        yield f"name.{relation}.cover", related.sum(weights * each) / (related.sum(weights) + 1e-3)


def _order(evidence: Evidence, words: Ragged) -> dict[str, Floats]:
    """How many of a name's neighbouring words are neighbours in the text too."""
    query, size = evidence.query, len(evidence.index.lexicon.stems) + 1
    text = query.words.numbers[query.content] + 1
    pairs = (np.roll(words.values, 1) + 1) * size + words.values + 1
    inner, count = words.places > 0, np.maximum(words.sizes - 1, 1)
    forwards = text[:-1] * size + text[1:]
    nearby = np.concatenate(
        [text[1:] * size + text[:-1], text[:-2] * size + text[2:], text[2:] * size + text[:-2]]
    )
    adjacent = np.isin(pairs, forwards) & inner
    return {
        "adjacent": words.sum(adjacent * 1.0) / count,
        "nearby": words.sum((adjacent | (np.isin(pairs, nearby) & inner)) * 1.0) / count,
    }
