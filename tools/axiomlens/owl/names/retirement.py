"""How an ontology retires a term, learnt from the terms that it has retired."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model.iris import DCTERMS, OBO, OBO_IN_OWL, OWL, RDFS, XSD
from axiomlens.owl.names import peers
from axiomlens.owl.names.obsolete import MARK
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_iris
from axiomlens.runtime.lazy import lazy

_Flag = tuple[m.AnnotationProperty, str | m.AnonymousIndividual | m.Literal]
_DEPRECATED: _Flag = m.AnnotationProperty(OWL + "deprecated"), m.Literal("true", XSD + "boolean")
_TERMS_MERGED: _Flag = m.AnnotationProperty(OBO + "IAO_0000231"), OBO + "IAO_0000227"


class Retirement(NamedTuple):
    add: list[m.Statement]
    remove: list[m.Statement]


class Affixes(NamedTuple):
    before: str = ""
    after: str = ""


class RetirementStyle:
    """An ontology that has retired nothing gets OBO's way if it is an OBO one, and else `owl:deprecated`."""

    def __init__(self, ontology: Ontology, is_obo: bool) -> None:
        self._ontology = ontology
        self._vocabulary = ontology.vocabulary
        self._is_obo = is_obo

    def retire(
        self, entity: m.Entity, replacement: m.Entity | None, merged: bool, stated: Sequence[m.Statement]
    ) -> Retirement:
        iri = entity.iri
        is_stub = bool(merged and replacement and self.merges_leave_stub)
        flags = [_DEPRECATED, _TERMS_MERGED] if is_stub else self.flags
        if not (flags or self.holder(type(entity)) or any(self.label_affixes) or replacement):
            flags = [_DEPRECATED]  # This ontology retires by naming a successor, and there is none.
        result = Retirement([m.AnnotationAssertion(prop, iri, value) for prop, value in flags], [])
        if holder := self.holder(type(entity)):
            result.add.append(_inclusion(entity, holder))
        if replacement:
            result.add.append(self._succession(entity, replacement, is_stub))
        if is_stub and replacement:
            prop = (*self._vocabulary.properties.alternative_ids, OBO_IN_OWL + "hasAlternativeId")[0]
            old = m.Literal(self._vocabulary.value_text(iri))
            result.add.append(m.AnnotationAssertion(m.AnnotationProperty(prop), replacement.iri, old))
        for statement in stated:
            note = m.bare(statement)
            assert isinstance(note, m.AnnotationAssertion)
            if note in result.add:
                result.add.remove(note)
            elif is_stub or any(note.property == prop for prop, _ in flags):
                result.remove.append(statement)
            elif marked := self._marked(note):
                result.remove.append(statement)
                result.add.append(m.annotated(marked, m.annotations_of(statement)))
        return result

    def _marked(self, note: m.AnnotationAssertion) -> m.AnnotationAssertion | None:
        """The label or definition with the mark that retired terms have."""
        vocabulary, value, prop = self._vocabulary, note.value, note.property.iri
        if not isinstance(value, m.Literal) or vocabulary.is_foreign(value) or MARK.search(value.lexical):
            return None
        if prop == self._label_property:
            before, after = self.label_affixes
        elif prop in vocabulary.defining_properties(str(note.subject)):
            before, after = self.definition_affixes
        else:
            return None
        return (
            replace(note, value=replace(value, lexical=before + value.lexical + after))
            if before or after
            else None
        )

    def _succession(self, old: m.Entity, new: m.Entity, is_stub: bool) -> m.Axiom:
        if self.replaces_by_equivalence and isinstance(old, m.Class) and isinstance(new, m.Class):
            return m.EquivalentClasses(frozenset((old, new)))
        prop = self.replacement_property
        if m.ObjectProperty(prop) in self._ontology.mentions:
            pair = m.NamedIndividual(old.iri), m.NamedIndividual(new.iri)
            return m.ObjectPropertyAssertion(m.ObjectProperty(prop), *pair)
        values = [
            each.value
            for each in peers.annotations(self._ontology, self._examples)
            if each.property.iri == prop
        ]
        texts = sum(isinstance(value, m.Literal) for value in values)
        is_text = not is_stub and (2 * texts > len(values) or self._ontology.root.syntax is Syntax.OBO)
        value = m.Literal(self._vocabulary.value_text(new.iri)) if is_text else new.iri
        return m.AnnotationAssertion(m.AnnotationProperty(prop), old.iri, value)

    @lazy
    def replacement_property(self) -> str:
        properties = self._vocabulary.properties
        used = (each.property.iri for each in peers.annotations(self._ontology, self._examples))
        return (
            properties.stated.get(Role.REPLACEMENT)
            or peers.commonest(prop for prop in used if prop in properties.replacements)
            or (*properties.replacements, OBO + "IAO_0100001" if self._is_obo else DCTERMS + "isReplacedBy")[
                0
            ]
        )

    @lazy
    def replaces_by_equivalence(self) -> bool:
        """As FIBO does: the retired class stays equivalent to its successor."""
        equivalents = self._vocabulary.obsolescence.equivalents
        return not self._vocabulary.properties.replacements and self._most(map(equivalents, self._examples))

    @lazy
    def keeps_parents(self) -> bool:
        """Whether retired classes stay where they were in the hierarchy."""
        obsolete, parents = self._vocabulary.obsolete, self._ontology.hierarchy.parents
        classes = [each for each in self._examples if isinstance(each, m.Class)]
        live = sum(any(parent.iri not in obsolete for parent in parents(cls)) for cls in classes)
        return not self._is_obo and 2 * live > len(classes)

    @lazy
    def merges_leave_stub(self) -> bool:
        """Whether a merged term's id becomes an alternative id, more often than it stays a labelled, obsolete term."""
        vocabulary = self._vocabulary
        merged = {
            old for iri, olds in vocabulary.alternative_ids.items() if self._is_own(iri) for old in olds
        }
        replaced = [
            iri
            for iri in vocabulary.obsolescence.replaced_by
            if self._is_own(iri) and iri in vocabulary.labels
        ]
        return len(merged - vocabulary.labels.keys()) >= len(replaced) and (bool(merged) or self._is_obo)

    @lazy
    def flags(self) -> list[_Flag]:
        """The annotations that say "retired" on most retired terms."""
        is_flag = self._vocabulary.obsolescence.is_flag
        found = [
            (each.property, each.value)
            for each in peers.annotations(self._ontology, self._examples)
            if is_flag(each)
        ]
        usual = [flag for flag in dict.fromkeys(found) if 2 * found.count(flag) > len(self._examples)]
        if not usual and 2 * len(found) > len(self._examples):
            usual = [max(found, key=found.count)]
        return usual or ([] if self._examples else [_DEPRECATED])

    def holder(self, kind: type[m.Entity]) -> m.Entity | None:
        """The class or property that most retired terms of this kind are under."""
        holders = sorted(
            (each for each in self._vocabulary.obsolescence.holders if type(each) is kind), key=repr
        )
        examples = {each for each in self._examples if type(each) is kind}
        held = (
            holder
            for holder in holders
            for child in peers.children(self._ontology, holder)
            if child in examples
        )
        return peers.majority(held, len(examples)) if examples else next(iter(holders), None)

    @lazy
    def _label_property(self) -> str:
        """The one that most retired terms are labelled with."""
        used = (each.property.iri for each in peers.annotations(self._ontology, self._examples))
        labels = self._vocabulary.properties.labels
        return peers.commonest(prop for prop in used if prop in labels) or next(iter(labels), RDFS + "label")

    @lazy
    def label_affixes(self) -> Affixes:
        return self._affixes(self._vocabulary.labels.get(each.iri) for each in self._examples) or Affixes(
            "obsolete " if self._is_obo else ""
        )

    @lazy
    def definition_affixes(self) -> Affixes:
        return self._affixes(self._vocabulary.definition(each.iri) for each in self._examples) or Affixes(
            "OBSOLETE. " if self._is_obo else ""
        )

    def _affixes(self, texts: Iterable[str | None]) -> Affixes | None:
        """The commonest mark, if most of the texts have one. None if there are no texts."""
        if not (found := [MARK.search(text) for text in texts if text]):
            return None
        marks = [Affixes("", mark[0]) if mark.start() else Affixes(mark[0]) for mark in found if mark]
        return (peers.commonest(marks) if 2 * len(marks) >= len(found) else None) or Affixes()

    def _most(self, answers: Iterator[object]) -> bool:
        return 2 * sum(map(bool, answers)) > len(self._examples)

    def _is_own(self, iri: str) -> bool:
        return iri in own_iris(self._ontology)

    @lazy
    def _examples(self) -> Sequence[m.Entity]:
        """The ontology's own retired terms, without the bare ids that merges have left."""
        vocabulary = self._vocabulary
        stubs = {
            old
            for olds in vocabulary.alternative_ids.values()
            for old in olds
            if old not in vocabulary.labels
        }
        retired = vocabulary.obsolete - stubs - {each.iri for each in vocabulary.obsolescence.holders}
        return peers.spread([e for e in self._ontology.mentions if e.iri in retired and self._is_own(e.iri)])


def _inclusion(sub: m.Entity, sup: m.Entity) -> m.Axiom:
    match sub:
        case m.ObjectProperty():
            return m.SubObjectPropertyOf(sub, m.ObjectProperty(sup.iri))
        case m.DataProperty():
            return m.SubDataPropertyOf(sub, m.DataProperty(sup.iri))
    return m.SubClassOf(m.Class(sub.iri), m.Class(sup.iri))
