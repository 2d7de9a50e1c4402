"""From a name in an edit to the entity that it means, given the edits before it."""

from collections.abc import Callable, Sequence
from typing import Any

from axiomlens.edit.annotation_properties import properties_called
from axiomlens.edit.scope import Scope
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_absolute
from axiomlens.owl.names.lookup import Kinds
from axiomlens.owl.names.roles import OBO_LABELS
from axiomlens.owl.names.words import fold, iri_words
from axiomlens.owl.ontology import Ontology


class NewNames:
    """What the edits so far have done to names and entities."""

    def __init__(self) -> None:
        self.labels: dict[str, str] = {}  # By IRI.
        self.entities: dict[str, tuple[m.Entity, ...]] = {}  # By IRI: those that the change brings in.
        self.successors: dict[str, str] = {}  # The new IRI of an old one. Empty for a deleted entity.
        self.by_label: dict[str, str] = {}
        self.by_folded_label: dict[str, str] = {}
        self._log: list[tuple[dict[str, Any], str, object]] = []  # What each entry was, or None.

    def note_label(self, iri: str, label: str, is_shown: bool = True) -> None:
        if is_shown:
            self._set(self.labels, iri, label)
        self._set(self.by_label, label, iri)
        self._set(self.by_folded_label, fold(label), iri)

    def note_entity(self, entity: m.Entity) -> None:
        self.note_successor(entity.iri, entity.iri)
        if entity not in (known := self.entities.get(entity.iri, ())):
            self._set(self.entities, entity.iri, (*known, entity))

    def note_successor(self, iri: str, successor: str) -> None:
        self._set(self.successors, iri, successor)

    def is_freed(self, iri: str) -> bool:
        return self.successors.get(iri, iri) != iri

    def mark(self) -> int:
        return len(self._log)

    def rewind(self, mark: int) -> None:
        while len(self._log) > mark:
            table, key, value = self._log.pop()
            if value is None:
                del table[key]
            else:
                table[key] = value

    def _set(self, table: dict[str, Any], key: str, value: object) -> None:
        self._log.append((table, key, table.get(key)))
        table[key] = value


class EditLookup:
    """Takes only a label, an exact synonym or an id. `ontologies` gives those to look in, the nearest first."""

    def __init__(self, scope: Scope, new: NewNames, ontologies: Callable[[], Sequence[Ontology]]) -> None:
        self._scope = scope
        self._new = new
        self._ontologies = ontologies

    def find(self, name: str, kinds: Kinds = m.Entity) -> list[m.Entity]:
        name = name.strip()
        exact = self._new.by_label.get(name) or self.spelt_iri(name)
        if found := self._new_entities(exact, kinds):
            return found
        for ontology in self._ontologies():
            if found := ontology.vocabulary.find(name, kinds, strict=True):
                successors = ((type(e), self._new.successors.get(e.iri, e.iri)) for e in found)
                return [kind(iri) for kind, iri in successors if iri]
        return self._new_entities(self._new.by_folded_label.get(fold(name.strip("'\""))), kinds)

    def resolve(self, name: str, kinds: Kinds = m.Entity) -> m.Entity:
        found = self.find(name, kinds)
        if len({each.iri for each in found}) == 1:
            return found[0]
        ontologies = self._ontologies()
        # The error of an ontology that knows the name in some way says most.
        knowing = next((each for each in ontologies if each.vocabulary.find(name)), ontologies[-1])
        knowing.vocabulary.resolve(name, kinds, strict=True)
        raise AxiomlensError(f"{name!r} is deleted by an earlier edit of this change.")

    def spelt_iri(self, text: str) -> str | None:
        """The IRI that a CURIE or an IRI spells out, whether or not anything has it."""
        text = text.strip().removeprefix("<").removesuffix(">")
        if len(text.split()) != 1:
            return None
        named = self._scope.ontology
        if text.startswith(":") and "" in named.prefixes:
            return named.prefixes[""] + text[1:]
        is_iri = is_absolute(text) and ("/" in text or text.startswith(("urn:", "mailto:", "tag:")))
        return named.vocabulary.expand_curie(text) or (text if is_iri else None)

    def label(self, iri: str) -> str:
        stated = (each.vocabulary.labels.get(iri) for each in self._scope.looked_at())
        return self._new.labels.get(iri) or next(filter(None, stated), OBO_LABELS.get(iri)) or iri_words(iri)

    def _new_entities(self, iri: str | None, kinds: Kinds) -> list[m.Entity]:
        """An IRI that has only been given a label so far is taken for a class."""
        if iri is None or not (iri := self._new.successors.get(iri, iri)):
            return []
        found = list(self._new.entities.get(iri, ()))
        if not found:
            known = (e for each in self._ontologies() for e in each.vocabulary.find(f"<{iri}>", kinds))
            found = [*known] or ([m.Class(iri)] if iri in self._new.labels else [])
        return [each for each in found if isinstance(each, kinds)]


class AxiomLookup:
    """In the text of an axiom, a name may also be that of an annotation property which is nowhere declared."""

    def __init__(self, lookup: EditLookup, ontology: Ontology) -> None:
        self._lookup = lookup
        self._ontology = ontology

    def find(self, name: str, kinds: Kinds = m.Entity) -> list[m.Entity]:
        if (found := self._lookup.find(name, kinds)) or not issubclass(m.AnnotationProperty, kinds):
            return found
        return [m.AnnotationProperty(iri) for iri in properties_called(self._ontology, name)[:1]]

    def resolve(self, name: str, kinds: Kinds = m.Entity) -> m.Entity:
        return self._lookup.resolve(name, kinds)
