"""What a query's words say about every concept, and the shortlist that is worth a closer look."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.ranking.ragged import Floats, Ints, Ragged, distinct
from axiomlens.ranking.top import largest
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.query import Query

Masks = NDArray[np.uint64]

CANDIDATES = 48
_NEAREST = 120
_BEST_WORDED = 120
_BEST_DEFINED = 30
_ASSURED = 12


class Evidence:
    """Arrays with an entry for each concept. A mask has a bit for each of the query's terms."""

    def __init__(self, index: Index, query: Query) -> None:
        self.index, self.query = index, query
        lexicon, count = index.lexicon, len(index.graph.entities)
        name_found = np.zeros(len(lexicon.texts), np.float32)
        self.named: Masks = np.zeros(count, np.uint64)
        self.defined: Masks = np.zeros(count, np.uint64)
        self.shared = np.zeros(count, np.float32)  # The weight of the query's terms in any of its names.
        self.defining = np.zeros(count, np.float32)  # The same for its definition.
        for bit, term in enumerate(query.terms.tolist()):
            if term >= 0:
                name_found[lexicon.names_with.row(term)] += lexicon.weight[term]
                concepts = lexicon.concepts_with.row(term)
                self.named[concepts] |= np.uint64(1 << bit)
                self.shared[concepts] += lexicon.weight[term]
                concepts = lexicon.defined_with.row(term)
                self.defined[concepts] |= np.uint64(1 << bit)
                self.defining[concepts] += lexicon.definition_weight[term]
        names = np.flatnonzero(name_found)
        self.name_cover = np.zeros(len(lexicon.texts), np.float32)  # The share of a name that the text has.
        self.name_cover[names] = name_found[names] / lexicon.name_weight[names]
        self.cover = np.zeros(count, np.float32)
        np.maximum.at(self.cover, lexicon.concept[names], self.name_cover[names])
        self.total = float(query.weights.sum()) + 1e-3

    def bits(self, masks: Masks) -> Floats:
        """A row of zeros and ones for each mask."""
        unpacked = np.unpackbits(masks.astype("<u8").view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")
        return unpacked[:, : len(self.query.terms)].astype(np.float32)

    def explained(self, masks: Masks) -> Floats:
        """The share of the query that each mask covers."""
        share: Floats = self.bits(masks) @ self.query.weights / self.total
        return share

    def around(self, neighbours: Ragged) -> Masks:
        return neighbours.reduce(np.bitwise_or, self.named[neighbours.values])

    def shortlist(self, count: int = CANDIDATES) -> tuple[Ints, Floats]:
        """The likeliest concepts, best first, with the rough scores that chose them."""
        graph, meanings, query = self.index.graph, self.index.meanings, self.query
        worded = self.cover + 2 * self.shared / self.total
        sources = [
            _positive(worded, _BEST_WORDED),
            _positive(self.defining / np.sqrt(self.index.lexicon.definition_mass + 4), _BEST_DEFINED),
            np.array([mention.concept for mention in query.mentions], np.intp),
        ]
        if meanings and query.vectors is not None:
            probe = meanings.probe(query.vectors[:1])
            sources.append(meanings.labels.top(probe, max(_NEAREST, count))[0][0])
            sources.append(meanings.defined[meanings.definitions.top(query.vectors[:1], _BEST_DEFINED)[0][0]])
        named = np.array([mention.concept for mention in query.mentions if not mention.nested], np.intp)
        sources += [graph.children.take(named, 80).values, graph.holders.take(named, 20).values]
        concepts = distinct(np.concatenate(sources))

        parents, fillers = graph.parents.take(concepts, 8), graph.fillers.take(concepts, 12)
        own = self.named[concepts]
        genus = np.zeros(len(graph.entities), np.float32)  # What a description opens with is likely a parent.
        genus[
            [each.concept for each in query.mentions if query.before[each.start] <= 1 and not each.nested]
        ] = 1
        score: NDArray[Any] = (
            0.25 * self.cover[concepts]
            + 0.3 * self.explained(own)
            + 0.4 * self.explained(own | self.around(parents) | self.around(fillers))
            + 0.1 * parents.max(self.cover[parents.values])
            + 0.25 * parents.max(genus[parents.values])
            + 0.1 * fillers.mean(self.cover[fillers.values])
            + 0.4 * self.explained(own | self.defined[concepts])
        )
        if meanings and query.vectors is not None:
            closeness = meanings.centred(meanings.of(concepts)) @ meanings.centred(query.vectors[0])
            score += 1.2 * closeness + 0.5 * (self.definition_cosine(concepts) - closeness).clip(0)
        # A paraphrase may share nothing with the concept's names, so the best definitions are sure of a place.
        defining = self.definition_cosine(concepts) + 0.3 * self.explained(self.defined[concepts])
        assured = np.zeros(len(concepts))
        assured[_positive(defining, _ASSURED)] = 100
        best = largest(score + assured, count)
        best = best[np.argsort(-score[best], kind="stable")]
        return concepts[best], score[best]

    def definition_cosine(self, concepts: Ints) -> Floats:
        """0 for a concept that has no definition."""
        meanings, cosines = self.index.meanings, np.zeros(len(concepts), np.float32)
        if meanings and self.query.vectors is not None:
            rows = meanings.definition_row[concepts]
            vectors = meanings.centred(meanings.definitions.vectors[rows[rows >= 0]])
            cosines[rows >= 0] = vectors @ meanings.centred(self.query.vectors[0])
        return cosines


def _positive(scores: Floats, count: int) -> Ints:
    places = np.flatnonzero(scores > 0)
    return places[largest(scores[places], count)]
