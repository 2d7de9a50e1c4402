"""The concepts that phrases mean, with calibrated chances."""

from collections.abc import Collection, Iterable, Sequence
from itertools import tee
from typing import NamedTuple

import numpy as np

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.names.lookup import Kinds
from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.ragged import Floats
from axiomlens.search.concepts.bulk import rank_in_bulk
from axiomlens.search.concepts.index import index_of, word_encoder
from axiomlens.search.concepts.names_first import Asked, rank_names_first
from axiomlens.search.concepts.query import Query
from axiomlens.search.concepts.ranker import Ranked, RankerModel, TextVerdict, shipped_model
from axiomlens.search.concepts.rewording import Reworded, reword
from axiomlens.search.concepts.shortlist import Allowed
from axiomlens.search.concepts.tokens import TOKEN

CONFIDENT = 0.9  # The least chance of a confident match.


class ConceptHit(NamedTuple):
    entity: m.Entity
    score: float  # The chance that the text means it.
    matched: str  # Its name that is most like the text, or the id that the text is.


class Match(NamedTuple):
    concepts: list[ConceptHit]  # The likeliest first.
    confident: bool


class Matcher:
    """The ranker on one ontology. It goes by words alone without `semantic`, or where no encoder can be had."""

    def __init__(self, ontology: Ontology, semantic: bool = True, model: RankerModel | None = None) -> None:
        self.ontology, self.model, self.notes = ontology, model or shipped_model(), list[str]()
        try:
            encoder = word_encoder(self.model.update) if semantic else None
        except AxiomlensError as error:
            encoder = None
            self.notes.append(f"Matched by words alone, as there is no encoder. {error}")
        self.index = index_of(ontology, encoder)

    def allowed(self, kinds: Kinds = m.Entity, among: Collection[m.Entity] | None = None) -> Allowed:
        graph = self.index.graph
        kept = np.isin(
            graph.kind, [number for number, kind in enumerate(graph.kinds) if issubclass(kind, kinds)]
        )
        if among is None:
            return kept & ~graph.is_alias
        return kept & np.isin(np.arange(len(kept)), [graph.numbers.get(entity, -1) for entity in among])

    def under(self, roots: Iterable[m.Entity]) -> Allowed:
        """These entities, with their descendants and instances."""
        graph = self.index.graph
        numbers = [graph.numbers[root] for root in roots if root in graph.numbers]
        return graph.reached(numbers, graph.children) & ~graph.is_alias

    def match(
        self, texts: Sequence[str], k: int, allowed: Sequence[Allowed], encode: bool = True
    ) -> list[Match]:
        reworded, ahead = tee(reword(self.ontology, text) for text in texts)
        asked = (self._asked(*each) for each in zip(ahead, allowed, strict=True))
        found = rank_in_bulk(self.index, self.model, asked, len(texts), encode)
        return [self._match(text, ranked, k) for text, ranked in zip(reworded, found, strict=True)]

    def rank(
        self,
        texts: Sequence[Reworded],
        allowed: Sequence[Allowed],
        encode: bool = True,
        may_ask: bool = False,
    ) -> list[tuple[Query, Ranked]]:
        """`rank_names_first` for a few texts, each with its entry of `allowed`."""
        asked = [self._asked(*each) for each in zip(texts, allowed, strict=True)]
        return rank_names_first(self.index, self.model, asked, encode, may_ask)

    def _asked(self, text: Reworded, allowed: Allowed) -> Asked:
        numbers, lookup = self.index.graph.numbers, self.ontology.vocabulary.lookup
        # A symbol such as "%" has no words to look up.
        entities = text.identified or ([] if TOKEN.search(text.text) else lookup.exact(text.text))
        given = [numbers[entity] for entity in entities if entity in numbers]
        return Asked(text.text, [concept for concept in given if allowed[concept]], allowed)

    def _match(self, text: Reworded, ranked: Ranked, k: int) -> Match:
        graph, lexicon, _ = self.index
        entities = [graph.entities[concept] for concept in ranked.concepts[:k].tolist()]
        hits = [
            ConceptHit(entity, score, text.id if entity in text.identified else lexicon.texts[name])
            for entity, name, score in zip(
                entities, ranked.names.tolist(), scores(ranked).tolist(), strict=False
            )
        ]
        return Match(hits, bool(hits) and hits[0].score >= CONFIDENT)


def match_phrases(
    ontology: Ontology, texts: Sequence[str], k: int = 5, kinds: Kinds = m.Class, encode: bool = True
) -> list[Match]:
    """The live entities that each text may mean."""
    matcher = Matcher(ontology)
    return matcher.match(texts, k, [matcher.allowed(kinds)] * len(texts), encode)


def scores(ranked: Ranked) -> Floats:
    """The chance that the text means each concept: the judge's for the first, and no more for the others."""
    chances, right = ranked.chances, ranked.verdict[TextVerdict.RIGHT]
    if not len(chances):
        return chances
    scale = min(right / chances[0], (1 - right) / (1 - chances[0] + 1e-9))
    return np.append(right, chances[1:] * scale)
