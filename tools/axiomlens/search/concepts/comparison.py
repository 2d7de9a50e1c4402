"""A text beside its likeliest concepts, token by token. This finds "increases" in "positive regulation"."""

from collections.abc import Iterator, Mapping

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.ranking.ragged import Floats, Ints, Ragged
from axiomlens.search.concepts.evidence import Evidence
from axiomlens.search.concepts.meanings import unit
from axiomlens.search.concepts.name_features import Feature

FINALISTS = 12
_MOST_NAMES = 4
_LONGEST_NAME = 160  # Characters.
_OPENING_TOKENS = 8
_GRAM = 4


class Comparison:
    """`texts` are those whose token vectors `features` needs. Too many to keep, they are made for each query."""

    def __init__(self, evidence: Evidence, concepts: Ints) -> None:
        graph, lexicon = evidence.index.graph, evidence.index.lexicon
        names = lexicon.names.take(concepts)
        ranked = np.lexsort((-evidence.name_cover[names.values], names.places > 0, names.owners))
        self._lists = {
            "names": Ragged(names.bounds, names.values[ranked]).where(names.places < _MOST_NAMES),
            "parents": graph.parents.take(concepts, 3),
            "fillers": graph.fillers.take(concepts, 3),
        }
        self._asked = evidence.query.plain
        self._texts = {
            relation: [lexicon.texts[name][:_LONGEST_NAME] for name in each.values.tolist()]
            for relation, each in self._lists.items()
        }
        self.texts = [self._asked, *(text for texts in self._texts.values() for text in texts)]

    def features(self, vectors: Mapping[str, Vectors]) -> Iterator[Feature]:
        """A token counts by the length of its vector, which the encoder makes small for empty words."""
        names, asked = self._lists["names"], vectors[self._asked]
        shares = _lengths(asked) / _lengths(asked).sum()
        tokens, own = _joined(self._texts["names"], vectors, asked)
        shared, cosines = own.mean(axis=0), unit(own) @ unit(asked).T
        for sense, each in {
            "plain": cosines,
            "local": unit(own - shared) @ unit(asked - shared).T,
            "apart": unit(own - shared) @ unit(asked - asked.mean(axis=0)).T,
        }.items():
            found, explained = each.max(axis=1), tokens.max(each)
            by_name = {
                "cover": _weighed(tokens, found, _lengths(own)),
                "weakest": tokens.min(found),
                "explains": explained @ shares,
                "unsaid": (tokens.sum(found * (cosines.max(axis=1) < 0.7)) + 0.4)
                / (tokens.sum((cosines.max(axis=1) < 0.7) * 1.0) + 1),
            }
            yield from _by_name(f"token.{sense}", names, by_name)
            yield from _explaining(f"token.{sense}.names", names.max(explained), shares)
        whole = unit(tokens.sum(own - shared)) @ unit((asked - shared).sum(axis=0))
        yield from _by_name("token.whole", names, {"cosine": whole, **self._spelling()})

        named = known = names.max(tokens.max(cosines))
        for relation in ("parents", "fillers"):
            related, (tokens, own) = self._lists[relation], _joined(self._texts[relation], vectors, asked)
            cosines = unit(own) @ unit(asked).T
            cover = _weighed(tokens, cosines.max(axis=1), _lengths(own))
            explained = related.max(tokens.max(cosines))
            known = np.maximum(known, explained)
            yield f"token.{relation}.best", related.max(cover)
            yield f"token.{relation}.mean", related.mean(cover)
            yield f"token.{relation}.explains", explained @ shares
            yield f"token.{relation}.opening", explained[:, :_OPENING_TOKENS] @ shares[:_OPENING_TOKENS]
            yield f"token.{relation}.adds", (explained - named).clip(0) @ shares
            yield f"token.{relation}.lacks", (named - explained).clip(0) @ shares
        yield from _explaining("token.all", known, shares)

    def _spelling(self) -> dict[str, Floats]:
        """Shared runs of letters, for compounds such as "glucosaminyltransferase"."""
        asked, grams = _grams(self._asked), list(map(_grams, self._texts["names"]))
        sizes, shared = np.array([(len(each), len(each & asked)) for each in grams], np.float32).T
        return {"letters": shared / (sizes + 1), "letters_explain": shared / (len(asked) + 1)}


def _by_name(prefix: str, names: Ragged, columns: dict[str, Floats]) -> Iterator[Feature]:
    for feature, values in columns.items():
        yield f"{prefix}.label.{feature}", values[names.bounds[:-1]]
        yield f"{prefix}.best.{feature}", names.max(values)
        yield f"{prefix}.mean.{feature}", names.mean(values)


def _explaining(prefix: str, explained: Floats, shares: Floats) -> Iterator[Feature]:
    """`explained` is concepts by the text's tokens. A token tells most where the concepts differ on it."""
    ahead = explained - explained.mean(axis=0)
    telling = shares * ahead.max(axis=0)
    yield f"{prefix}.explains", explained @ shares
    yield f"{prefix}.telling", explained @ telling / (telling.sum() + 1e-6)
    yield f"{prefix}.ahead", ahead.max(axis=1)


def _joined(texts: list[str], vectors: Mapping[str, Vectors], like: Vectors) -> tuple[Ragged, Vectors]:
    """The vectors of all the texts' tokens, and which belong to each text."""
    rows = np.concatenate([like[:0], *(vectors[text] for text in texts)])
    return Ragged.sized([len(vectors[text]) for text in texts], np.arange(len(rows))), rows


def _weighed(tokens: Ragged, values: Floats, weights: Floats) -> Floats:
    means: Floats = tokens.sum(values * weights) / (tokens.sum(weights) + 1e-3)
    return means


def _lengths(vectors: Vectors) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=1)
    return lengths


def _grams(text: str) -> set[str]:
    padded = [f" {word} " for word in text.lower().replace("-", " ").split()]
    return {word[start : start + _GRAM] for word in padded for start in range(len(word) - _GRAM + 1)}
