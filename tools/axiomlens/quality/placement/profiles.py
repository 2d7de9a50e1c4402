"""What the placement model knows of a concept, apart from its place in the hierarchy."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from axiomlens.corpus.terms.variants import variant_key
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import told_superclasses
from axiomlens.owl.ontology import Ontology
from axiomlens.search.text import words as stems

Words = tuple[str, ...]

_MOST_SYNONYMS = 5
MOST_WORDS = 48  # Of a definition. What a class is, its first words say.
_MOST_CHARACTERS = 12 * MOST_WORDS
_WORD = re.compile(r"[^\W_]+")
_ARTICLES = frozenset(("a", "an", "the", "any"))


class Profile(NamedTuple):
    label: str
    definition: str | None = None
    synonyms: tuple[str, ...] = ()
    relations: tuple[tuple[str, str], ...] = ()  # The IRIs of a property and a filler: `part of some heart`.

    @property
    def names(self) -> tuple[str, ...]:
        return self.label, *self.synonyms


class Wording(NamedTuple):
    """A profile as words."""

    label: Words
    synonyms: tuple[Words, ...]
    definition: Words

    @classmethod
    def of(cls, profile: Profile) -> "Wording":
        label, definition = words(profile.label), words(profile.definition) if profile.definition else ()
        if definition[: len(label) + 1] == (*label, "is"):  # "A reef is a landform" says "a landform".
            definition = definition[len(label) + 1 :]
        return cls(label, tuple(map(words, profile.synonyms)), definition)


def words(text: str) -> Words:
    """The stems of a text's words. Unlike search, this keeps prepositions, which mark where a name's head ends.

    >>> words("The tumours of Bones")
    ('tumor', 'of', 'bone')
    """
    found = _WORD.findall(text[:_MOST_CHARACTERS].lower())
    kept = [word for word in found if word not in _ARTICLES] or found
    return tuple(map(_stem, kept[:MOST_WORDS]))


def singulars(text: str) -> set[str]:
    """A text's words, apart from their case, number and British spelling."""
    return set(map(variant_key, _WORD.findall(text[:_MOST_CHARACTERS].lower()))) - _ARTICLES


@lru_cache(maxsize=1 << 18)
def _stem(word: str) -> str:
    return "".join(stems(word)) or word


def profiles(ontology: Ontology, classes: Sequence[m.Class]) -> list[Profile]:
    relations: dict[m.Class, dict[tuple[str, str], None]] = defaultdict(dict)
    for axiom in ontology.logical_axioms:
        for cls, above in told_superclasses(axiom):
            match above:
                case m.ObjectSomeValuesFrom(m.ObjectProperty(prop), m.Class(filler)):
                    relations[cls][prop, filler] = None
                case m.ObjectHasValue(m.ObjectProperty(prop), m.NamedIndividual(filler)):
                    relations[cls][prop, filler] = None
    vocabulary = ontology.vocabulary

    def profile(cls: m.Class) -> Profile:
        exact = [name.text for name in vocabulary.stated_names.get(cls.iri, ()) if name.kind == "exact"]
        label, definition = vocabulary.label(cls.iri), vocabulary.definition(cls.iri)
        return Profile(label, definition, tuple(exact[:_MOST_SYNONYMS]), tuple(relations.get(cls, ())))

    return list(map(profile, classes))
