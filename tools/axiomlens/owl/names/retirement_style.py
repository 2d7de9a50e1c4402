"""How an ontology retires a term, learnt from the terms that it has retired."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.hierarchy import inclusion
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import DCTERMS
from axiomlens.owl.names import peers
from axiomlens.owl.names.obsolete import MARK
from axiomlens.owl.names.roles import Role
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_iris
from axiomlens.runtime.iterables import commonest, is_majority
from axiomlens.runtime.lazy import lazy

_Flag = tuple[m.AnnotationProperty, m.AnnotationValue]
_DEPRECATED: _Flag = m.AnnotationProperty(well_known.DEPRECATED), m.TRUE
_TERMS_MERGED: _Flag = m.AnnotationProperty(well_known.OBSOLESCENCE_REASON), well_known.TERMS_MERGED


class Retirement(NamedTuple):
    add: list[m.Statement]
    remove: list[m.Statement]


class Affixes(NamedTuple):
    before: str = ""
    after: str = ""


class RetirementStyle:
    """How one ontology retires terms. With no example, that is OBO's way or else just `owl:deprecated`."""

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
        holder = self.holder(type(entity))
        is_implied = self._retires_by_implication and (replacement or any(self.label_affixes))
        flags = flags or ([] if holder or is_implied else [_DEPRECATED])
        result = Retirement([m.AnnotationAssertion(prop, iri, value) for prop, value in flags], [])
        if holder:
            result.add.append(inclusion(entity, holder.iri))
        if replacement:
            result.add.append(self._succession(entity, replacement, is_stub))
        if is_stub and replacement:
            prop = (*self._vocabulary.properties.alternative_ids, well_known.ALTERNATIVE_ID)[0]
            old = m.Literal(self._vocabulary.curie(iri) or _obo_id(stated) or iri)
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
        if prop in vocabulary.properties.labels:
            before, after = self.label_affixes
        elif prop in vocabulary.defining_properties(str(note.subject)):
            before, after = self.definition_affixes
        else:
            return None
        marked = replace(value, lexical=before + value.lexical + after)
        return replace(note, value=marked) if marked != value else None

    def _succession(self, old: m.Entity, new: m.Entity, is_stub: bool) -> m.Axiom:
        if self.replaces_by_equivalence and isinstance(old, m.Class) and isinstance(new, m.Class):
            return m.EquivalentClasses(frozenset((old, new)))
        prop = self.replacement_property
        if m.ObjectProperty(prop) in self._ontology.mentions:
            pair = m.NamedIndividual(old.iri), m.NamedIndividual(new.iri)
            return m.ObjectPropertyAssertion(m.ObjectProperty(prop), *pair)
        values = [each.value for each in self._notes if each.property.iri == prop]
        are_texts = is_majority(isinstance(value, m.Literal) for value in values)
        is_text = not is_stub and (are_texts or self._ontology.root.syntax is Syntax.OBO)
        value = m.Literal(self._vocabulary.value_text(new.iri)) if is_text else new.iri
        return m.AnnotationAssertion(m.AnnotationProperty(prop), old.iri, value)

    @lazy
    def replacement_property(self) -> str:
        properties = self._vocabulary.properties
        default = well_known.REPLACED_BY if self._is_obo else DCTERMS + "isReplacedBy"
        return properties.stated.get(Role.REPLACEMENT) or self._most_used(properties.replacements, default)

    @lazy
    def replaces_by_equivalence(self) -> bool:
        """Whether a retired class stays equivalent to its successor, as in FIBO."""
        equivalents = self._vocabulary.obsolescence.equivalents
        return is_majority(map(equivalents, self._examples)) and not self._vocabulary.properties.replacements

    @lazy
    def keeps_parents(self) -> bool:
        """Whether retired classes stay where they were in the hierarchy."""
        holders, parents = self._vocabulary.obsolescence.holders, self._ontology.hierarchy.parents
        classes = [each for each in self._examples if isinstance(each, m.Class)]
        return not self._is_obo and is_majority(not holders.issuperset(parents(cls)) for cls in classes)

    @lazy
    def merges_leave_stub(self) -> bool:
        """Whether a merged term's id becomes an alternative id, more often than it stays a labelled, obsolete term."""
        vocabulary, own = self._vocabulary, own_iris(self._ontology)
        merged = {old for iri, olds in vocabulary.alternative_ids.items() if iri in own for old in olds}
        replaced = own & vocabulary.obsolescence.replaced_by.keys() & vocabulary.labels.keys()
        return len(merged - vocabulary.labels.keys()) >= len(replaced) and (bool(merged) or self._is_obo)

    @lazy
    def _retires_by_implication(self) -> bool:
        """Whether terms are retired only by naming their successor or marking their label, as in schema.org."""
        declared = self._vocabulary.obsolescence.declared
        return bool(self._examples) and not any(each.iri in declared for each in self._examples)

    @lazy
    def flags(self) -> list[_Flag]:
        """The annotations that say "retired" on most retired terms."""
        is_flag = self._vocabulary.obsolescence.is_flag
        found = [(each.property, each.value) for each in self._notes if is_flag(each)]
        usual = [flag for flag in dict.fromkeys(found) if 2 * found.count(flag) > len(self._examples)]
        if not usual and 2 * len(found) > len(self._examples):
            usual = [max(found, key=found.count)]
        return usual or ([] if self._examples else [_DEPRECATED])

    def holder(self, kind: type[m.Entity]) -> m.Entity | None:
        """The class or property that most retired terms of this kind are under."""
        holders = [each for each in self._vocabulary.obsolescence.holders if type(each) is kind]
        examples = [each for each in self._examples if type(each) is kind]
        above = (up for each in examples for up in peers.parents(self._ontology, each) if up in holders)
        return peers.majority(above, len(examples)) if examples else min(holders, key=repr, default=None)

    def _most_used(self, properties: Sequence[str], default: str) -> str:
        """The one that most retired terms have, or else the first."""
        used = (each.property.iri for each in self._notes if each.property.iri in properties)
        return commonest(used, (*properties, default)[0])

    @lazy
    def label_affixes(self) -> Affixes:
        return self._affixes(self._vocabulary.labels, "obsolete ")

    @lazy
    def definition_affixes(self) -> Affixes:
        return self._affixes(self._vocabulary.definitions, "OBSOLETE. ")

    def _affixes(self, texts: Mapping[str, str], in_obo: str) -> Affixes:
        """The commonest mark on the retired terms' texts, if at least half of them have one."""
        if not (found := [MARK.search(texts[each.iri]) for each in self._examples if each.iri in texts]):
            return Affixes(in_obo if self._is_obo else "")
        marks = [Affixes("", mark[0]) if mark.start() else Affixes(mark[0]) for mark in found if mark]
        return commonest(marks, Affixes()) if 2 * len(marks) >= len(found) else Affixes()

    @lazy
    def _notes(self) -> list[m.AnnotationAssertion]:
        return list(peers.annotations(self._ontology, self._examples))

    @lazy
    def _examples(self) -> Sequence[m.Entity]:
        """The ontology's own retired terms, without the bare ids that merges have left."""
        vocabulary = self._vocabulary
        stubs = set[str]().union(*vocabulary.alternative_ids.values()) - vocabulary.labels.keys()
        holders = {each.iri for each in vocabulary.obsolescence.holders}
        retired = (vocabulary.obsolete - stubs - holders) & own_iris(self._ontology)
        return peers.spread([entity for entity in self._ontology.mentions if entity.iri in retired])


def _obo_id(stated: Sequence[m.Statement]) -> str | None:
    """The id of a term's OBO stanza, which for a relation may be a bare name such as `part_of`."""
    ids = (each.value for each in m.annotation_assertions(stated) if each.property.iri == well_known.OBO_ID)
    return next((value.lexical for value in ids if isinstance(value, m.Literal)), None)
