"""Every name and definition of the concepts, indexed by stem and by whole phrase."""

import re
from collections import Counter
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.ragged import Floats, Ints, Ragged
from axiomlens.runtime.lazy import gc_paused, lazy
from axiomlens.search.concepts.graph import Graph
from axiomlens.search.concepts.swaps import Swaps, contrasts, equivalents
from axiomlens.search.concepts.tokens import STOP, Stems

# A tag in brackets, as in "yield (exact)", or a last word that only says what all the concepts are.
_ENDINGS = (")", " trait", " phenotype", " measurement", " attribute")
_SUFFIX = re.compile(r"(?<=\S) (?:\([a-z][A-Za-z /]+\)|\w+)$")
_CUSTOM = 20  # Names that share an ending.
_MOST_EXPANSIONS = 24  # Of an acronym.
_TRANSPARENT = (STOP + "of", STOP + "the")  # "valve of the heart" is the phrase "heart valve".


class NameKind(IntEnum):
    LABEL = 0
    EXACT = 1
    LOOSE = 2  # A broad, narrow or related synonym.
    VALUE = 3  # A literal in one of the concept's axioms.


_KINDS = {"label": NameKind.EXACT, "exact": NameKind.EXACT}


class PhraseTable(NamedTuple):
    """Finds the places of given codes in a list."""

    codes: NDArray[np.uint64]  # Sorted.
    places: Ints

    @classmethod
    def of(cls, codes: NDArray[np.uint64]) -> "PhraseTable":
        places = np.argsort(codes, kind="stable")
        return cls(codes[places], places)

    def find(self, codes: NDArray[np.uint64], most: int) -> Ragged:
        """The first few places of each code."""
        starts, sizes = np.searchsorted(self.codes, codes), np.zeros(len(codes), np.intp)
        if len(self.codes):  # Most codes are absent, and need no second search.
            held = np.flatnonzero(self.codes.take(starts, mode="clip") == codes)
            sizes[held] = np.searchsorted(self.codes, codes[held], "right") - starts[held]
        found = Ragged.sized(sizes.clip(max=most), [])
        return Ragged(
            found.bounds,
            self.places[np.arange(found.bounds[-1]) + np.repeat(starts - found.bounds[:-1], found.sizes)],
        )


class ConceptLexicon:
    """A name is a place in `texts`. Names `0..n` are the labels of concepts `0..n`.

    `wording` has all the stems of each name, `words` those that are no stop words, and `defining` those of each
    concept's definition. Each stem has a random code, and a phrase is known by the sum of its stems' codes.
    """

    def __init__(self, ontology: Ontology, graph: Graph) -> None:
        vocabulary, count = ontology.vocabulary, len(graph.entities)
        self.stems = Stems()
        with gc_paused():
            self.labels = [vocabulary.label(entity.iri) for entity in graph.entities]
            stated = vocabulary.stated_names
            others = [
                (concept, text, _KINDS.get(kind, NameKind.LOOSE))
                for concept, (entity, label) in enumerate(zip(graph.entities, self.labels, strict=True))
                for text, kind in stated.get(entity.iri, ())
                if text != label
            ]
            labelled = ((concept, label, NameKind.EXACT) for concept, label in enumerate(self.labels))
            others += _without_suffixes([*labelled, *others])
            others += [(concept, text, NameKind.VALUE) for concept, text in graph.literals]
            self.texts = self.labels + [text for _, text, _ in others]
            self.concept = np.array([*range(count), *(name[0] for name in others)], np.intp)
            self.kind = np.array([0] * count + [name[2] for name in others], np.intp)
            self.definitions = [vocabulary.definition(entity.iri) or "" for entity in graph.entities]
            self.wording = self.stems.number(self.texts)
            self.name_stems = len(self.stems)  # The stems of names come first.
            defining = self.stems.number(self.definitions)

        size = len(self.stems)
        is_content = np.array([not stem.startswith(STOP) for stem in self.stems], bool)
        self.is_number = np.array([stem.isdigit() for stem in self.stems], bool)
        self.names = Ragged.grouped(self.concept, np.arange(len(self.texts)), count)
        self.words = self.wording.where(is_content[self.wording.values])
        self.defining = defining.where(is_content[defining.values])
        self.names_with, self.defined_with = self.words.inverse(size), self.defining.inverse(size)

        # Inverse document frequency, from 0 to 1 whatever the ontology's size.
        holders = np.maximum(self.names.then(self.words).inverse(size).sizes, self.defined_with.sizes)
        self.weight: Floats = (1 - np.log(holders.clip(1)) / np.log(count + 2)).astype(np.float32)
        self.name_norm, self.definition_norm = self.norms(self.words), self.norms(self.defining)

        self.codes = np.random.default_rng(0).integers(1, 2**63, size + 1, np.uint64)  # The last: unknown.
        self.codes[[self.stems[stem] for stem in _TRANSPARENT if stem in self.stems]] = 0
        self.phrases = PhraseTable.of(self.wording.sum(self.codes[self.wording.values]))

    def norms(self, texts: Ragged) -> Floats:
        """The length of each text's vector of stem weights."""
        norms: Floats = np.sqrt(texts.sum(self.weight[texts.values] ** 2) + np.float32(1e-6))
        return norms

    def with_initials(self, acronym: str) -> Ints:
        """The first names whose words, apart from stop words, start with just these lower-case letters."""
        letters = Ragged.sized([len(acronym)], list(map(ord, acronym)))
        return self._initials.find(_spelling_codes(letters), _MOST_EXPANSIONS).values

    @lazy
    def _initials(self) -> PhraseTable:
        firsts = np.array([ord(stem[0]) for stem in self.stems], np.intp)
        return PhraseTable.of(_spelling_codes(Ragged(self.words.bounds, firsts[self.words.values])))

    @lazy
    def equivalents(self) -> Swaps:
        return equivalents(self.words, self.concept, self.codes)

    @lazy
    def contrasts(self) -> Swaps:
        return contrasts(self.words.take(np.arange(len(self.labels))), self.codes)


def _spelling_codes(letters: Ragged) -> NDArray[np.uint64]:
    """A hash of each row of letters, in their order."""
    return letters.sum(letters.values.astype(np.uint64) * np.uint64(131) ** letters.places.astype(np.uint64))


def _without_suffixes(names: list[tuple[int, str, NameKind]]) -> list[tuple[int, str, NameKind]]:
    """Further names, less an ending that the ontology adds by custom and people leave off."""
    ended = [
        (name, found) for name in names if name[1].endswith(_ENDINGS) and (found := _SUFFIX.search(name[1]))
    ]
    uses = Counter(found[0] for _, found in ended)
    return [
        (concept, text[: found.start()], kind)
        for (concept, text, kind), found in ended
        if uses[found[0]] >= _CUSTOM
    ]
