"""From the name that a user types to the entity that they mean."""

import re
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.names.words import fold, iri_words
from axiomlens.runtime.lazy import lazy

if TYPE_CHECKING:
    from axiomlens.owl.names.vocabulary import Vocabulary

Kinds: TypeAlias = type[m.Entity] | tuple[type[m.Entity], ...]

# When one IRI is several kinds of entity, a bare name means the first of these.
_KINDS = (m.Class, m.ObjectProperty, m.DataProperty, m.NamedIndividual, m.AnnotationProperty, m.Datatype)
_BUILT_IN = (
    m.THING, m.NOTHING, m.RDFS_LITERAL,
    m.TOP_OBJECT_PROPERTY, m.BOTTOM_OBJECT_PROPERTY, m.TOP_DATA_PROPERTY, m.BOTTOM_DATA_PROPERTY,
)  # fmt: skip
_TYPED = re.compile(
    rf"({'|'.join(kind.__name__ for kind in _KINDS)})\((.+)\)"
)  # As in `NamedIndividual(eagle)`.
_MOST_CHOICES = 10


class _Index:
    """The IRIs of each key. Nearly every key has one, and a list for each would double the memory."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.first: dict[str, str] = {}
        self._further: dict[str, list[str]] = defaultdict(list)
        for key, iri in pairs:
            if self.first.setdefault(key, iri) != iri:
                self._further[key].append(iri)

    def get(self, key: str) -> list[str]:
        return [self.first[key], *self._further.get(key, ())] if key in self.first else []


class Lookup:
    def __init__(self, vocabulary: "Vocabulary") -> None:
        # It holds this lookup, and a cycle would keep a snapshot's names until a full collection.
        self._vocabulary: Vocabulary = weakref.proxy(vocabulary)

    def find(self, name: str, kinds: Kinds = m.Entity) -> list[m.Entity]:
        """The matches of the most exact kind that there are; live ones, if any is."""
        if typed := _TYPED.fullmatch(name.strip()):
            kind = getattr(m, typed[1])
            return self.find(typed[2], kind) if issubclass(kind, kinds) else []
        for iris in self._matches(name.strip()):
            options = (self._entity(iri, kinds) for iri in dict.fromkeys(iris))
            if found := [entity for entity in options if entity]:
                return [entity for entity in found if entity.iri not in self._vocabulary.obsolete] or found
        return []

    def is_label(self, name: str) -> bool:
        return name in self._labels.first

    def resolve(self, name: str, kinds: Kinds = m.Entity) -> m.Entity:
        found = self.find(name, kinds)
        if len(found) == 1:
            return found[0]
        if found:
            more = f", and {len(found) - _MOST_CHOICES} more" if len(found) > _MOST_CHOICES else ""
            choices = self._listed(found[:_MOST_CHOICES])
            raise AxiomlensError(f"{name!r} is ambiguous. Give one of these by its id: {choices}{more}.")
        if other := self.find(name):
            kind = type(other[0]).__name__
            raise AxiomlensError(f"{name!r} is declared as {kind}, which does not fit here.")
        raise self.unknown(name, kinds)

    def unknown(self, name: str, kinds: Kinds = m.Entity) -> AxiomlensError:
        nearest = self.nearest(name, kinds)
        hint = f"Nearest: {self._listed(nearest)}. " if nearest else ""
        return AxiomlensError(
            f"Nothing is called {name[:200]!r}. {hint}search_axioms finds concepts by meaning."
        )

    def nearest(self, name: str, kinds: Kinds = m.Entity, count: int = 5) -> list[m.Entity]:
        from rapidfuzz import fuzz, process

        indexes = (self._folded_labels, self._folded_names, self._exact_synonyms)
        keys = list(dict.fromkeys(key for index in indexes for key in index.first))
        close = process.extract(fold(name[:200]), keys, scorer=fuzz.ratio, limit=count * 10, score_cutoff=45)
        iris = dict.fromkeys(iri for key, *_ in close for index in indexes for iri in index.get(key))
        live = (self._entity(iri, kinds) for iri in iris if iri not in self._vocabulary.obsolete)
        return [entity for entity in live if entity][:count]

    def _matches(self, name: str) -> Iterator[Iterable[str]]:
        """From the most exact reading of the name to the loosest. An index is built only if it is reached."""
        expanded = self._vocabulary.expand_curie(name) or name.removeprefix("<").removesuffix(">")
        yield [expanded, name]
        if labelled := self._labels.get(name):  # An entity without a label goes by its local name.
            yield [*labelled, *self._unlabelled.get(name)]
        if len(name) > 2 and name[0] in "'\"‘“" and name[-1] in "'\"’”":
            yield from self._matches(name[1:-1].replace("\\'", "'").strip("'\""))
        yield self._local_names.get(name)
        key = fold(name)
        yield self._folded_labels.get(key)
        yield self._folded_names.get(key) or self._folded_names.get(fold(name.replace(":", "_")))
        yield self._exact_synonyms.get(key)
        yield self._loose_synonyms.get(key)
        yield self._folded_labels.get("obsolete" + key)
        yield [iri for iri, merged in self._vocabulary.alternative_ids.items() if expanded in merged]
        yield [entity.iri for entity in _BUILT_IN if fold(local_name(entity.iri)) == key]

    def _entity(self, iri: str, kinds: Kinds) -> m.Entity | None:
        options = (kind(iri) for kind in _KINDS if issubclass(kind, kinds))
        return next((e for e in options if e in self._vocabulary.entities or e in _BUILT_IN), None)

    def _listed(self, entities: Iterable[m.Entity]) -> str:
        vocabulary = self._vocabulary
        return ", ".join(f"{vocabulary.label(e.iri)} ({vocabulary.curie(e.iri) or e.iri})" for e in entities)

    @lazy
    def _labels(self) -> _Index:
        return _Index((label, iri) for iri, label in self._vocabulary.labels.items())

    @lazy
    def _unlabelled(self) -> _Index:
        """Only classes that the ontology describes: one that it merely points to is no rival for a name."""
        labels = self._vocabulary.labels
        return _Index(
            (local_name(entity.iri), entity.iri)
            for entity, uses in self._vocabulary.entities.items()
            if entity.iri not in labels
            and any(type(use) is m.SubClassOf and use.sub == entity for use in uses)
        )

    @lazy
    def _local_names(self) -> _Index:
        return _Index((local_name(entity.iri), entity.iri) for entity in self._vocabulary.entities)

    @lazy
    def _folded_labels(self) -> _Index:
        return _Index((fold(self._vocabulary.label(e.iri)), e.iri) for e in self._vocabulary.entities)

    @lazy
    def _folded_names(self) -> _Index:
        """Labels in other languages, and local names."""
        return _Index(chain(self._stated("label"), self._spelled()))

    @lazy
    def _exact_synonyms(self) -> _Index:
        return _Index(self._stated("exact"))

    @lazy
    def _loose_synonyms(self) -> _Index:
        return _Index(self._stated("narrow", "broad", "related"))

    def _spelled(self) -> Iterator[tuple[str, str]]:
        for iri in (entity.iri for entity in self._vocabulary.entities):
            yield fold(name := local_name(iri)), iri
            if "_" in name or ":" in name:  # Otherwise its words fold to the same.
                yield fold(iri_words(iri)), iri

    def _stated(self, *kinds: str) -> Iterator[tuple[str, str]]:
        """Less the preferred labels, which are looked up before any of these."""
        labels = self._vocabulary.labels
        for iri, names in self._vocabulary.stated_names.items():
            for text, kind in names:
                if kind in kinds and text != labels.get(iri):
                    yield fold(text), iri
