"""From the name that a user types to the entity that they mean."""

import re
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain
from typing import NamedTuple, Protocol, TypeAlias

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.names.roles import Name
from axiomlens.owl.names.words import fold, fold_keeping_case, iri_words, is_opaque, split_code
from axiomlens.runtime.lazy import lazy
from axiomlens.runtime.messages import first_of_many

Kinds: TypeAlias = type[m.Entity] | tuple[type[m.Entity], ...]

# When one IRI is several kinds of entity, a bare name means the first of these.
_KINDS = (m.Class, m.ObjectProperty, m.DataProperty, m.NamedIndividual, m.AnnotationProperty, m.Datatype)
_BUILT_IN = (*m.TOPS, *m.BOTTOMS, m.RDFS_LITERAL)
# As in `NamedIndividual(eagle)`.
_TYPED = re.compile(rf"({'|'.join(kind.__name__ for kind in _KINDS)})\((.+)\)")
_MOST_CHOICES = 10
_ACCESSION = re.compile(r".+[:/#=]([A-Za-z]{0,4}\d{4,}|[A-Za-z]\d+)/?")  # As `D003424` in `MESH:D003424`.


class Names(Protocol):
    """What a lookup reads of a vocabulary."""

    @property
    def entities(self) -> Mapping[m.Entity, Sequence[m.Axiom]]: ...
    @property
    def labels(self) -> Mapping[str, str]: ...
    @property
    def stated_names(self) -> Mapping[str, Sequence[Name]]: ...
    @property
    def codes(self) -> Mapping[str, Sequence[str]]: ...
    @property
    def xrefs(self) -> Mapping[str, Sequence[str]]: ...
    @property
    def alternative_ids(self) -> Mapping[str, Sequence[str]]: ...
    @property
    def obsolete(self) -> Set[str]: ...
    def label(self, iri: str) -> str: ...
    def curie(self, iri: str) -> str | None: ...
    def expand_curie(self, text: str) -> str | None: ...


class _Matches(NamedTuple):
    iris: Iterable[str]
    loosely: str = ""  # How the name is related to them, if it is not their label, exact synonym or id.


class _IrisByKey:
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
    """Finds entities by label, synonym, id or cross-reference. Each index is built when first needed."""

    def __init__(self, vocabulary: Names) -> None:
        # The vocabulary holds this lookup, and a cycle would keep a snapshot's names until a full collection.
        self._vocabulary: Names = weakref.proxy(vocabulary)

    def find(self, name: str, kinds: Kinds = m.Entity, strict: bool = False) -> list[m.Entity]:
        """The closest matches that there are; live ones, if any is."""
        found, loosely = self._closest(name, kinds)
        return [] if strict and loosely else found

    def resolve(self, name: str, kinds: Kinds = m.Entity, strict: bool = False) -> m.Entity:
        found, loosely = self._closest(name, kinds)
        if found and strict and loosely:
            raise AxiomlensError(
                f"{name!r} is only {loosely} of {self._listed(found)}. "
                "An edit needs a label, an exact synonym or an id: give the one that you mean."
            )
        if len(found) == 1:
            return found[0]
        if found:
            raise AxiomlensError(
                f"{name!r} is ambiguous. Give one of these by its id: {self._listed(found)}."
            )
        if other := self.find(name):
            kind = type(other[0]).__name__
            raise AxiomlensError(f"{name!r} is declared as {kind}, which does not fit here.")
        raise self.unknown(name, kinds)

    def identified(self, text: str, kinds: Kinds = m.Entity) -> list[m.Entity]:
        """The entities that have this IRI, CURIE, code, alternative id or xref. Names don't count."""
        text = text.strip()
        coded = (self._local_names.get(name) for name in (text, text.upper().replace(":", "_")))
        matches = chain(
            [_Matches([self._expanded(text), text])],
            (_Matches(filter(is_opaque, iris)) for iris in coded),
            self._own_ids(text),
            self._outside_ids(text),
        )
        return self._first(matches, kinds)[0]

    def exact(self, text: str, kinds: Kinds = m.Entity) -> list[m.Entity]:
        """The entities that have this label or synonym, with the same capitals wherever those can matter."""
        return self._first(self._in_case(text.strip()), kinds)[0]

    def is_label(self, name: str) -> bool:
        return name in self._labels.first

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

    def _closest(self, name: str, kinds: Kinds) -> tuple[list[m.Entity], str]:
        if typed := _TYPED.fullmatch(name.strip()):
            kind = getattr(m, typed[1])
            return self._closest(typed[2], kind) if issubclass(kind, kinds) else ([], "")
        return self._first(self._matches(name.strip()), kinds)

    def _first(self, matches: Iterable[_Matches], kinds: Kinds) -> tuple[list[m.Entity], str]:
        for iris, loosely in matches:
            options = (self._entity(iri, kinds) for iri in dict.fromkeys(iris))
            if found := [entity for entity in options if entity]:
                if len(found) > 1:
                    found = [each for each in found if each.iri not in self._vocabulary.obsolete] or found
                return found, loosely
        return [], ""

    def _matches(self, name: str) -> Iterator[_Matches]:
        """What a name matches, from the closest way to the loosest. An index is built only if it is reached."""
        yield _Matches([self._expanded(name), name])
        if labelled := self._labels.get(name):  # An entity without a label goes by its local name.
            yield _Matches([*labelled, *self._unlabelled.get(name)])
        if len(name) > 2 and name[0] in "'\"‘“" and name[-1] in "'\"’”":
            yield from self._matches(name[1:-1].replace("\\'", "'").strip("'\""))
        yield _Matches(self._local_names.get(name))
        yield from self._in_case(name)
        yield from self._in_any_case(name)
        key = fold(name)
        yield _Matches(self._folded_labels.get("obsolete" + key))
        yield from self._own_ids(name)
        yield _Matches(entity.iri for entity in _BUILT_IN if fold(local_name(entity.iri)) == key)
        yield from self._outside_ids(name)
        yield _Matches(self._uncoded_labels.get(key), "part of the label")

    def _in_any_case(self, name: str) -> Iterator[_Matches]:
        key = fold(name)
        yield _Matches(self._folded_labels.get(key))
        yield _Matches(self._folded_names.get(key) or self._folded_names.get(fold(name.replace(":", "_"))))
        yield _Matches(self._exact_synonyms.get(key))
        yield _Matches(self._loose_synonyms.get(key), "a broad, narrow or related synonym")

    def _in_case(self, name: str) -> Iterator[_Matches]:
        key, vocabulary = fold_keeping_case(name), self._vocabulary

        def is_spelt_so(iri: str) -> bool:
            names = (vocabulary.label(iri), *(text for text, _ in vocabulary.stated_names.get(iri, ())))
            return key in map(fold_keeping_case, names)

        for iris, loosely in self._in_any_case(name):
            yield _Matches(filter(is_spelt_so, iris), loosely)

    def _own_ids(self, text: str) -> Iterator[_Matches]:
        coded, codes = self._codes.get(text.casefold()), self._vocabulary.codes
        yield _Matches(iri for iri in coded if text in codes[iri])
        yield _Matches(coded)
        yield _Matches(self._merged.get(self._expanded(text)))

    def _outside_ids(self, text: str) -> Iterator[_Matches]:
        for spelling in (text, self._vocabulary.curie(self._expanded(text)) or text):
            yield _Matches(self._xrefs.get(_xref_key(spelling)), "a cross-reference")
        if text.isalnum():
            yield _Matches(self._accessions.get(text.casefold()), "part of a cross-reference")

    def _expanded(self, name: str) -> str:
        return self._vocabulary.expand_curie(name) or name.removeprefix("<").removesuffix(">")

    def _entity(self, iri: str, kinds: Kinds) -> m.Entity | None:
        options = (kind(iri) for kind in _KINDS if issubclass(kind, kinds))
        return next((e for e in options if e in self._vocabulary.entities or e in _BUILT_IN), None)

    def _listed(self, entities: Sequence[m.Entity]) -> str:
        vocabulary = self._vocabulary
        choices = (f"{vocabulary.label(e.iri)} ({vocabulary.curie(e.iri) or e.iri})" for e in entities)
        return first_of_many(choices, _MOST_CHOICES)

    @lazy
    def _labels(self) -> _IrisByKey:
        return _IrisByKey((label, iri) for iri, label in self._vocabulary.labels.items())

    @lazy
    def _unlabelled(self) -> _IrisByKey:
        """The local names of unlabelled classes that have a superclass. A class that is only mentioned is left out."""
        labels = self._vocabulary.labels
        return _IrisByKey(
            (local_name(entity.iri), entity.iri)
            for entity, uses in self._vocabulary.entities.items()
            if entity.iri not in labels
            and any(type(use) is m.SubClassOf and use.sub == entity for use in uses)
        )

    @lazy
    def _local_names(self) -> _IrisByKey:
        return _IrisByKey((local_name(entity.iri), entity.iri) for entity in self._vocabulary.entities)

    @lazy
    def _folded_labels(self) -> _IrisByKey:
        return _IrisByKey((fold(self._vocabulary.label(e.iri)), e.iri) for e in self._vocabulary.entities)

    @lazy
    def _folded_names(self) -> _IrisByKey:
        """Labels in other languages, and local names."""
        return _IrisByKey(chain(self._stated("label"), self._spelled()))

    @lazy
    def _exact_synonyms(self) -> _IrisByKey:
        return _IrisByKey(self._stated("exact"))

    @lazy
    def _loose_synonyms(self) -> _IrisByKey:
        return _IrisByKey(self._stated("narrow", "broad", "related"))

    @lazy
    def _uncoded_labels(self) -> _IrisByKey:
        """Labels such as "E53 Place", without their codes."""
        parts = ((split_code(label), iri) for iri, label in self._vocabulary.labels.items())
        return _IrisByKey((fold(rest), iri) for (code, rest), iri in parts if code)

    @lazy
    def _codes(self) -> _IrisByKey:
        return _IrisByKey((code.casefold(), iri) for code, iri in _pairs(self._vocabulary.codes))

    @lazy
    def _merged(self) -> _IrisByKey:
        return _IrisByKey(_pairs(self._vocabulary.alternative_ids))

    @lazy
    def _xrefs(self) -> _IrisByKey:
        return _IrisByKey((_xref_key(xref), iri) for xref, iri in _pairs(self._vocabulary.xrefs))

    @lazy
    def _accessions(self) -> _IrisByKey:
        ids = chain(_pairs(self._vocabulary.codes), _pairs(self._vocabulary.xrefs))
        return _IrisByKey(
            (found[1].casefold(), iri) for text, iri in ids if (found := _ACCESSION.fullmatch(text))
        )

    def _spelled(self) -> Iterator[tuple[str, str]]:
        for iri in (entity.iri for entity in self._vocabulary.entities):
            yield fold(name := local_name(iri)), iri
            if "_" in name or ":" in name:  # Otherwise its words fold to the same.
                yield fold(iri_words(iri)), iri

    def _stated(self, *kinds: str) -> Iterator[tuple[str, str]]:
        """Names of these kinds, except the preferred labels, which are looked up first."""
        labels = self._vocabulary.labels
        for iri, names in self._vocabulary.stated_names.items():
            for text, kind in names:
                if kind in kinds and text != labels.get(iri):
                    yield fold(text), iri


def _pairs(values: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    return ((value, iri) for iri, listed in values.items() for value in listed)


def _xref_key(xref: str) -> str:
    return xref.casefold().replace("_", ":").replace(": ", ":").replace("https:", "http:")
