"""The few candidates whose names and definitions are encoded, and what the encoder says of them."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from axiomlens.language.encoders import Vectors, unit
from axiomlens.ranking.features import Feature, Features
from axiomlens.ranking.ragged import Floats, Ragged
from axiomlens.ranking.top import largest
from axiomlens.search.concepts.features import Comparison
from axiomlens.search.concepts.query import encodable

# The most finalists, and the least chance by the words that one needs. On EMMO, SOMA and TO, more gain nothing.
_MOST, _LEAST = 24, 0.002
_NAMED = 0.9  # A long text is a name, and no description, if one name has this share of its words.
_MOST_NAMES = 3  # Of a finalist: its label, and the synonyms that match best.
_OPENING_WORDS = 6  # With these a description says what kind of thing it means.
_MOST_WORDS = 36  # Of a name or a definition.
_COSINES = ("label", "name", "names", "definition", "whole", "nearest", "apart", "parent", "opening", "genus")


class Finalists:
    """`rows` are their places in the comparison."""

    def __init__(self, comparison: Comparison, chances: Floats) -> None:
        rows = largest(chances, _MOST)
        self.comparison, self.rows = comparison, rows[: max(1, np.count_nonzero(chances[rows] >= _LEAST))]
        query, named = comparison.query, comparison.table.select(["name.explains.same"])[self.rows].max()
        self.are_encoded = query.is_read and query.is_description and named < _NAMED

    @cached_property
    def texts(self) -> list[str]:
        """What `table` needs vectors of: the query and its opening, then names, parents' labels and definitions."""
        lexicon, query = self.comparison.index.lexicon, self.comparison.query
        named = [lexicon.texts[name] for name in (*self._names.values, *self._parents.values)]
        concepts = self.comparison.concepts[self.rows].tolist()
        defining = [lexicon.definitions[each] or lexicon.labels[each] for each in concepts]
        opening = encodable(query.plain, _OPENING_WORDS)
        return [query.plain, opening, *(encodable(text, _MOST_WORDS) for text in named + defining)]

    @cached_property
    def _names(self) -> Ragged:
        names = self.comparison.names
        by_merit = np.lexsort((-self.comparison.merits, names.places > 0, names.owners))
        return Ragged(names.bounds, names.values[by_merit]).take(self.rows, _MOST_NAMES)

    @cached_property
    def _parents(self) -> Ragged:
        return self.comparison.index.graph.parents.take(self.comparison.concepts[self.rows], 1)

    def table(self, vectors: Mapping[str, Vectors] | None) -> Features:
        """All the finalists' features. Without `vectors`, the cosines are 0."""
        cosines = (
            self._cosines(np.array([vectors[text] for text in self.texts]))
            if vectors
            else [0] * len(_COSINES)
        )
        features: Iterator[Feature] = zip((f"cosine.{name}" for name in _COSINES), cosines, strict=True)
        return self.comparison.table.joined(self.rows, [*features, ("cosine.known", bool(vectors))])

    def _cosines(self, vectors: Vectors) -> list[Floats]:
        """A value for each of `_COSINES`. A finalist without a definition has its label for one."""
        names, (asked, opening) = self._names, vectors[:2]
        named, parents, definitions = np.split(
            vectors[2:], np.cumsum([len(names.values), len(self._parents.values)])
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
            whole @ opening,
            self._parents.max(parents @ opening),
        ]
