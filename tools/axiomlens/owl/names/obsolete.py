"""Which entities an ontology has retired, in any of the usual ways, and what replaces them."""

import re
from collections.abc import Iterator, Mapping

from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.names.assertions import Assertions
from axiomlens.owl.names.properties import Properties
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import fold
from axiomlens.runtime.iterables import reach
from axiomlens.runtime.lazy import lazy

_STATUS = re.compile(r"(?:deprecated|obsoleted?|retired|archaic|withdrawn|super[sc]eded)(?:concept|term)?")
_HOLDER = re.compile(
    r"(?:obsolete|deprecated|retired)(?:class|term|concept|entit[yi]|(?:object|data)?propert[yi]|relation)(?:e?s)?"
)
_BARE_HOLDERS = ("obsolete", "deprecated")
# A label's or definition's mark of retirement, as in "obsolete pot", "OBSOLETE. A pot." or "pot (deprecated)".
MARK = re.compile(
    r"(?i)^[\[(]?(?:obsolete|deprecated)(?:[\])]|[.:]| -)?[ _]| ?[\[(](?:obsolete|deprecated)[\])]$"
)
_HINT = re.compile("bsolete|eprecated|etired|BSOLETE|EPRECATED")
_KINDS = (m.Class, m.ObjectProperty, m.DataProperty)


class Obsolescence:
    """The retired entities of one ontology, and their replacements."""

    def __init__(self, assertions: Assertions, properties: Properties, labels: Mapping[str, str]) -> None:
        self._assertions = assertions
        self._properties = properties
        self._labels = labels

    @lazy
    def retired(self) -> set[str]:
        """All retired IRIs. A replacement or marked label counts only where the ontology mostly retires that way."""
        retired = set(self.declared)
        marked = {iri for iri, label in self._hinted.items() if self._is_marked(iri, label)}
        # OBO's `replaced_by` retires nothing by itself.
        replacing = (prop for prop in self._properties.replacements if prop != well_known.REPLACED_BY)
        for iris in (*(set(self._assertions.links([prop])) for prop in replacing), marked):
            if len(iris - retired) > len(iris & retired):
                retired |= iris
        return retired

    @lazy
    def declared(self) -> set[str]:
        """The IRIs that a flag, a status or their place in the hierarchy retires."""
        return self.flagged | self._below_holders()

    @lazy
    def flagged(self) -> set[str]:
        """The IRIs with `owl:deprecated`, or a flag or status of the ontology's own."""
        properties = self._properties.having(Role.DEPRECATED, Role.STATUS)
        flags = (each for prop in properties for each in self._assertions.of(prop))
        flagged = {str(each.subject) for each in flags if self.is_flag(each)}
        # OBO makes each `alt_id` obsolete, even one that by a slip is the id of a term that is named and in use.
        merged = (iri for iris in self.alternative_ids.values() for iri in iris if iri in self._labels)
        return flagged - {
            iri
            for iri in merged
            if self._assertions.entities.get(m.Class(iri)) and "obsolete" not in self._labels[iri]
        }

    def is_flag(self, assertion: m.AnnotationAssertion) -> bool:
        """Whether this annotation says that its subject is retired."""
        value, role = assertion.value, self._properties.roles.get(assertion.property.iri)
        if isinstance(value, m.AnonymousIndividual):
            return False
        text = value.lexical if isinstance(value, m.Literal) else self._name(value)
        if role is Role.DEPRECATED:
            return text.strip().lower() in ("true", "1", "yes")
        return role is Role.STATUS and bool(_STATUS.fullmatch(fold(text)))

    @lazy
    def holders(self) -> set[m.Entity]:
        """The classes and properties that retired ones are put under, such as `oboInOwl:ObsoleteClass`."""
        options = (kind(iri) for iri in self._hinted for kind in _KINDS)
        return {each for each in options if each in self._assertions.entities and self._is_holder(each)}

    def _is_holder(self, entity: m.Entity) -> bool:
        """Whether retired terms are put under it. One that is just called "obsolete" must be a root with children."""
        if (name := fold(self._name(entity.iri))) in _BARE_HOLDERS:
            links = list(self._inclusions(entity))
            return bool(links) and all(sup in (entity, m.THING) for _, sup in links)
        return bool(_HOLDER.fullmatch(name))

    def _below_holders(self) -> set[str]:
        """The holders and all below them, except what is below a flagged class: that only has an obsolete parent."""

        def children(entity: m.Entity) -> list[m.Entity]:
            is_open = entity in self.holders or entity.iri not in self.flagged
            return [sub for sub, sup in self._inclusions(entity) if sup == entity] if is_open else []

        return {entity.iri for entity in reach(self.holders, children)}

    def _inclusions(self, entity: m.Entity) -> Iterator[tuple[m.Entity, m.Node]]:
        for axiom in self._assertions.entities.get(entity, ()):
            if isinstance(axiom, m.Inclusion) and isinstance(axiom.sub, m.Entity):
                yield axiom.sub, axiom.sup

    def _is_marked(self, iri: str, label: str) -> bool:
        """Whether a label marks its term as retired. A term in use, such as "Obsolete equipment", needs more."""
        if not (mark := MARK.search(label)):
            return False
        is_plain_word = mark[0].strip().isalpha() and not mark[0].isupper()
        return not (is_plain_word and any(self._assertions.entities.get(kind(iri)) for kind in _KINDS))

    @lazy
    def _hinted(self) -> dict[str, str]:
        """The names that speak of retirement at all."""
        found = {iri: label for iri, label in self._labels.items() if _HINT.search(label)}
        unlabelled = (e.iri for e in self._assertions.entities if e.iri not in self._labels)
        return found | {iri: local_name(iri) for iri in unlabelled if _HINT.search(iri)}

    def _name(self, iri: str) -> str:
        return self._labels.get(iri) or local_name(iri)

    def concerns(self, entity: m.Entity) -> bool:
        """Whether an axiom about this entity can change what is retired, or what replaces it."""
        return entity.iri in self.retired or entity.iri in self._hinted

    @lazy
    def alternative_ids(self) -> dict[str, list[str]]:
        return self._assertions.links(self._properties.alternative_ids)

    @lazy
    def replaced_by(self) -> dict[str, list[str]]:
        """The stated replacements or, for a retired entity that has none, its equivalents."""
        found = self._assertions.links(self._properties.replacements)
        for entity in (kind(iri) for iri in self.retired - found.keys() for kind in _KINDS):
            if same := self.equivalents(entity):
                found[entity.iri] = same
        return found

    def equivalents(self, entity: m.Entity) -> list[str]:
        uses = self._assertions.entities.get(entity, ())
        groups = (
            axiom.operands for axiom in uses if isinstance(axiom, m.Equivalence) and entity in axiom.operands
        )
        return sorted(e.iri for group in groups for e in group if isinstance(e, m.Entity) and e != entity)
