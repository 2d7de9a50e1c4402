"""What the editorial checks ask about a planned change."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from axiomlens.edit.header import THIS_ONTOLOGY
from axiomlens.edit.plan import ChangePlan
from axiomlens.edit.statements import Stated
from axiomlens.edit.values import assertion
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology


class Proposal:
    """A planned change. Methods answer for the project after it, except those whose name starts with "was"."""

    def __init__(self, plan: ChangePlan, roots: Sequence[Ontology]) -> None:
        self.plan = plan
        self.scope = plan.scope
        self.roots = roots
        self.vocabulary = roots[0].vocabulary
        self._role = cache(self.vocabulary.properties.role)
        self.new_annotations = [e for e in plan.added if e.prop and e.subject not in ("", THIS_ONTOLOGY)]
        self.new_labels = self.labels(self.new_annotations)
        claims = (each.text for each in plan.removed if self.role(each) is Role.ALTERNATIVE_ID)
        self._unclaimed = {self.vocabulary.expand_curie(text) or text for text in claims}
        self._former = self._changed_ids()
        flagged = (each.subject for each in self.new_annotations if self._is_flag(each))
        self.newly_retired = {iri: None for iri in flagged if not self.was_obsolete(iri)}

    def _changed_ids(self) -> dict[str, str]:
        """The old IRI of each entity that gets a new one: its label moves there, and nothing is left behind."""
        gone = {e.text: e.subject for e in self.labels(self.plan.removed) if not self.plan.about(e.subject)}
        moved = ((each.subject, gone.get(each.text)) for each in self.new_labels)
        return {iri: old for iri, old in moved if old and not any(self.plan.originally_about(iri))}

    def former(self, iri: str) -> str:
        return self._former.get(iri, iri)

    def was_about(self, iri: str) -> Iterator[Stated]:
        """What was said of an entity before the change, under the id that it had then."""
        return self.plan.originally_about(self.former(iri))

    def role(self, stated: Stated) -> Role | None:
        return self._role(stated.prop) if stated.prop else None

    def labels(self, among: Iterable[Stated]) -> list[Stated]:
        return [each for each in among if self.role(each) is Role.LABEL]

    def was_obsolete(self, iri: str) -> bool:
        return any(self.former(iri) in root.vocabulary.obsolete for root in self.roots)

    def is_obsolete(self, iri: str) -> bool:
        """Whether the entity is retired after the change. Removing its last retirement flag revives it."""
        if not self.was_obsolete(iri):
            return iri in self.newly_retired
        if iri in self._unclaimed and self.labels(self.plan.about(iri)):  # A merge is taken back.
            return any(self._is_flag(each) for each in self.plan.about(iri) if each in self.plan.added)
        is_changed = any(each in self.plan.removed for each in self.was_about(iri))
        return not is_changed or any(map(self._is_flag, self.plan.about(iri)))

    def _is_flag(self, stated: Stated) -> bool:
        is_true = self.role(stated) is Role.DEPRECATED and stated.text.strip().lower() in ("true", "1")
        return is_true or (
            bool(stated.prop) and self.vocabulary.obsolescence.is_flag(assertion(stated.axiom))
        )

    def kinds(self, iri: str) -> set[type[m.Entity]]:
        named = (entity for each in self.plan.about(iri) for entity in signature(each.axiom))
        return {type(entity) for entity in named if entity.iri == iri} or {m.Class}

    def name(self, iri: str) -> str:
        """The label that the user knows an entity by, quoted."""
        old = (root.vocabulary.labels.get(iri) for root in self.roots)
        new = (each.text for each in self.labels(self.plan.about(iri)))
        return repr(next(filter(None, old), None) or next(new, None) or self.vocabulary.label(iri))

    def id(self, iri: str) -> str:
        return self.vocabulary.value_text(iri)
