"""The few candidates whose names and definitions are encoded, and what the encoder says of them."""

from collections.abc import Iterator, Mapping

import numpy as np

from axiomlens.language.encoders import Vectors, unit
from axiomlens.ranking.features import Feature, Features
from axiomlens.ranking.ragged import Floats, Ragged
from axiomlens.ranking.top import largest
from axiomlens.search.concepts.features import Comparison
from axiomlens.search.concepts.query import encodable

_MOST_FINALISTS = 40
_LEAST_CHANCE = 0.0005  # By the words, for a place among the finalists.
_MOST_NAMES = 4  # Of a finalist: its label, and the synonyms that match best.
_MOST_WORDS = 36  # Of a name or a definition.
_COSINES = ("label", "name", "names", "definition", "whole", "nearest", "apart", "parent")


class Finalists:
    """`rows` are their places in the comparison, and `texts` are those whose vectors `table` needs."""

    def __init__(self, comparison: Comparison, chances: Floats) -> None:
        (graph, lexicon, _), names = comparison.index, comparison.names
        rows = largest(chances, _MOST_FINALISTS)
        self.rows = rows[: max(1, np.count_nonzero(chances[rows] >= _LEAST_CHANCE))]
        self._comparison, concepts = comparison, comparison.concepts[self.rows]
        by_merit = np.lexsort((-comparison.merits, names.places > 0, names.owners))
        self._names = Ragged(names.bounds, names.values[by_merit]).take(self.rows, _MOST_NAMES)
        self._parents = graph.parents.take(concepts, 1)
        named = [
            lexicon.texts[name] for name in (*self._names.values.tolist(), *self._parents.values.tolist())
        ]
        defining = [lexicon.definitions[concept] or lexicon.labels[concept] for concept in concepts.tolist()]
        self.texts = [comparison.query.plain, *(encodable(text, _MOST_WORDS) for text in named + defining)]

    def table(self, vectors: Mapping[str, Vectors] | None) -> Features:
        """All the finalists' features. Without `vectors`, the cosines are 0."""
        cosines = (
            self._cosines(np.array([vectors[text] for text in self.texts]))
            if vectors
            else [0] * len(_COSINES)
        )
        features: Iterator[Feature] = zip((f"cosine.{name}" for name in _COSINES), cosines, strict=True)
        return self._comparison.table.joined(self.rows, [*features, ("cosine.known", bool(vectors))])

    def _cosines(self, vectors: Vectors) -> list[Floats]:
        """A value for each of `_COSINES`. A finalist without a definition has its label for one."""
        names, asked = self._names, vectors[0]
        named, parents, definitions = np.split(
            vectors[1:], np.cumsum([len(names.values), len(self._parents.values)])
        )
        by_name, by_definition, together = named @ asked, definitions @ asked, unit(names.sum(named))
        whole = unit(together + definitions)
        shared = whole.sum(axis=0) / (len(whole) + 1)  # What the finalists have in common tells nothing.
        return [
            by_name[names.bounds[:-1]],
            names.max(by_name),
            together @ asked,
            by_definition,
            whole @ asked,
            np.maximum(names.max(by_name), by_definition),
            unit(whole - shared) @ unit(asked - shared),
            self._parents.max(parents @ asked),
        ]
