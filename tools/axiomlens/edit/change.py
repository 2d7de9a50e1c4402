"""A change while its edits are compiled: the plan so far, and what to tell the user about it."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit.lookup import EditLookup, NewNames
from axiomlens.edit.minting import Minter
from axiomlens.edit.plan import ChangePlan
from axiomlens.edit.schema import Edit
from axiomlens.edit.scope import Scope
from axiomlens.edit.statements import Stated
from axiomlens.owl import model as m
from axiomlens.owl.names.conventions import Conventions, conventions
from axiomlens.owl.names.lookup import Kinds
from axiomlens.owl.names.words import fold
from axiomlens.runtime.messages import first_of_many


class Created(NamedTuple):
    entity: m.Entity
    label: str
    parent: m.Entity | None


class Listed(NamedTuple):
    """What an `add` or `remove` edit listed. It is put in words once the new labels are known."""

    is_added: bool
    statements: list[m.Statement]


class Change:
    def __init__(self, scope: Scope, minter: Minter, editor: str) -> None:
        self.scope = scope
        self.minter = minter
        self.editor = editor
        self.plan = ChangePlan(scope)
        self.steps: list[str | Listed] = []  # What each edit does.
        self.notes: list[str] = []
        self.objections: list[str] = []  # Faults that only the edits show, and not the plan.
        self.created: dict[m.Entity, Created] = {}
        self.added_as_text: list[Stated] = []
        self.removed_unseen: list[Stated] = []  # Removed with annotations that the user did not list.
        self._conventions = cache(conventions)
        self.left_undeclared: set[m.Entity] = set()  # At the user's wish.
        self.new_names = NewNames()
        # Names are looked up in the named ontology, and failing that in the project's related ones.
        self.near = EditLookup(scope, self.new_names, scope.near)
        self.far = EditLookup(scope, self.new_names, lambda: [*scope.related(), *scope.near()])

    def resolve(self, name: str | None, kinds: Kinds = m.Entity) -> m.Entity:
        """Importers are loaded only for a name that the named ontology lacks."""
        assert name is not None  # `Edit` checks that each action has its fields.
        return (self.near if self.near.find(name, kinds) else self.far).resolve(name, kinds)

    def model_for(self, entity: m.Entity | None) -> m.Entity | None:
        """The entity or, if this change creates it, its nearest ancestor that the ontology has already."""
        while entity in self.created:
            entity = self.created[entity].parent
        return entity

    def conventions(self, entity: m.Entity | None) -> Conventions:
        return self._conventions(self.scope.holder(self.model_for(entity)))

    def was_obsolete(self, entity: m.Entity) -> bool:
        return entity.iri in self.scope.holder(entity).vocabulary.obsolete

    def file_for(self, edit: Edit, entity: m.Entity | None) -> Path:
        if edit.file:
            return self.scope.locate(edit.file)
        return self.plan.file_for(entity) if entity else self.scope.path

    def within_file(self, edit: Edit, found: list[Stated]) -> list[Stated]:
        """Those in the edit's `file`, or else in the editable files. Those in copies count if there are no others."""
        if edit.file:
            path = self.scope.locate(edit.file)
            return [each for each in found if each.path == path]
        return [each for each in found if self.scope.is_editable(each.path)] or found

    def annotations(self, edit: Edit, iri: str, properties: Collection[str]) -> list[Stated]:
        """The annotations of an IRI that an edit applies to."""
        return self.within_file(edit, self.plan.annotations(iri, properties))

    def name(self, *entities: m.Entity) -> str:
        """Quoted labels, for a sentence."""
        return first_of_many((repr(self.near.label(each.iri)) for each in entities), 5)

    def name_beside(self, entity: m.Entity, other: m.Entity | None) -> str:
        """With its id, if its label does not tell it from another's."""
        is_alike = other and fold(self.near.label(entity.iri)) == fold(self.near.label(other.iri))
        return f"{self.name(entity)} ({self.id(entity.iri)})" if is_alike else self.name(entity)

    def id(self, iri: str) -> str:
        return self.scope.ontology.vocabulary.curie(iri) or iri
