"""Every name and definition of the concepts, indexed by stem and by whole phrase."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.ragged import Floats, Ints, Ragged
from axiomlens.runtime.lazy import gc_paused, lazy
from axiomlens.search.concepts.graph import Graph
from axiomlens.search.concepts.stemming import stemmed
from axiomlens.search.concepts.tokens import STOP

_TRANSPARENT = (STOP + "of", STOP + "the")  # "valve of the heart" is the phrase "heart valve".


class Kind(IntEnum):
    LABEL = 0
    EXACT = 1
    LOOSE = 2
    VALUE = 3  # A literal in one of the concept's axioms.


_KINDS = {"label": Kind.EXACT, "exact": Kind.EXACT}


class Lexicon:
    """A name is a place in `texts`. Names `0..n` are the labels of concepts `0..n`."""

    def __init__(self, ontology: Ontology, graph: Graph) -> None:
        vocabulary, count = ontology.vocabulary, len(graph.entities)
        self._graph = graph
        with gc_paused():
            self.labels = [vocabulary.label(entity.iri) for entity in graph.entities]
            stated = vocabulary.stated_names
            others = [
                (concept, text, _KINDS.get(kind, Kind.LOOSE))
                for concept, (entity, label) in enumerate(zip(graph.entities, self.labels, strict=True))
                for text, kind in stated.get(entity.iri, ())
                if text != label
            ]
            others += [(concept, text, Kind.VALUE) for concept, text in graph.literals]
            self.texts = self.labels + [text for _, text, _ in others]
            self.concept = np.array([*range(count), *(name[0] for name in others)], np.intp)
            self.kind = np.array([0] * count + [name[2] for name in others], np.intp)
            self.definitions = [vocabulary.definition(entity.iri) or "" for entity in graph.entities]
            self.stems, self.name_stems, wording, defining = stemmed(
                ontology.path, tuple(self.texts), tuple(self.definitions)
            )

        size = len(self.stems)
        is_content = np.array([not stem.startswith(STOP) for stem in self.stems], bool)
        self.is_number = np.array([stem.isdigit() for stem in self.stems], bool)
        self.names = Ragged.grouped(self.concept, np.arange(len(self.texts)), count)
        self.wording = wording
        self.words = wording.where(is_content[wording.values])
        self.names_with = self.words.inverse(size)
        self.concepts_with = self.names.then(self.words).inverse(size)
        self.weight = _rarity(self.concepts_with.sizes, count)
        self.name_weight = np.bincount(
            self.names_with.values, self.weight[self.names_with.owners], len(self.texts)
        ).clip(1e-3)

        self.defined_with = defining.where(is_content[defining.values]).inverse(size)
        self.definition_weight = _rarity(self.defined_with.sizes, count)
        self.definition_mass = np.bincount(
            self.defined_with.values, self.definition_weight[self.defined_with.owners], count
        )

        self.codes = np.random.default_rng(0).integers(1, 2**63, size + 1, np.uint64)  # The last: unknown.
        self.codes[[self.stems[stem] for stem in _TRANSPARENT if stem in self.stems]] = 0
        phrases = wording.sum(self.codes[wording.values])
        self._by_phrase = np.argsort(phrases, kind="stable")
        self._phrases = phrases[self._by_phrase]

    def called(self, phrases: NDArray[np.uint64]) -> Ragged:
        """The names whose stems' codes add up to each of `phrases`."""
        starts = np.searchsorted(self._phrases, phrases)
        found = Ragged.sized(np.searchsorted(self._phrases, phrases, "right") - starts, [])
        places = np.arange(found.bounds[-1]) + np.repeat(starts - found.bounds[:-1], found.sizes)
        return Ragged(found.bounds, self._by_phrase[places])

    def kinship(self, stems: Ints, label_stems: Ints) -> Floats:
        """How often a concept with each label stem (rows) has each other stem (columns) close by.

        This is the ontology's own thesaurus: "hepatic" labels have "liver" in synonyms and related concepts.
        """
        together, counts = self._cooccurrence
        shared: Floats = together[stems][:, label_stems].toarray().T / (counts[label_stems, None] + 2)
        return shared

    @lazy
    def _cooccurrence(self) -> tuple[sparse.csr_array, Ints]:
        graph, size = self._graph, len(self.stems)
        labels = self.words.take(np.arange(len(self.labels)))
        own = _incidence(labels, size)
        near = _incidence(self.names.then(self.words), size)
        near += _incidence(graph.parents.then(labels, 20), size) + _incidence(
            graph.fillers.then(labels), size
        )
        return (near.sign() - own).T.tocsr() @ own, np.bincount(own.indices, minlength=size)


def _incidence(lists: Ragged, columns: int) -> sparse.csr_array:
    ones = np.ones(len(lists.values), np.float32)
    matrix = sparse.csr_array((ones, lists.values.copy(), lists.bounds.copy()), (len(lists.sizes), columns))
    matrix.sum_duplicates()
    return matrix.sign()


def _rarity(frequencies: Ints, concepts: int) -> Floats:
    """Inverse document frequency, from 0 to 1 whatever the ontology's size."""
    rarity: Floats = np.log((concepts + 2) / np.maximum(frequencies, 1)) / np.log(concepts + 2)
    return rarity
