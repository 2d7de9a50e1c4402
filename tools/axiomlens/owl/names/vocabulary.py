"""What an ontology's entities are called, how they are defined, and which are obsolete."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from axiomlens import settings
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import OBO, Prefixes, curie, expand_curie, local_name
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.assertions import NODE_TEXTS, Assertions, as_annotation
from axiomlens.owl.names.lookup import Kinds, Lookup
from axiomlens.owl.names.obsolete import Obsolescence
from axiomlens.owl.names.properties import Properties, StatedConventions
from axiomlens.owl.names.roles import OBO_LABELS, Name, NameKind, Role
from axiomlens.owl.names.words import fold, iri_words, is_opaque, namespace_of
from axiomlens.runtime.iterables import reach
from axiomlens.runtime.lazy import gc_paused, lazy

_SNOMED = "http://snomed.info/id/"
_OBO_RELATIONS = {
    "BFO_0000050": "part of", "BFO_0000051": "has part", "BFO_0000062": "preceded by", "BFO_0000063": "precedes",
    "BFO_0000066": "occurs in", "RO_0000052": "characteristic of", "RO_0000053": "has characteristic",
    "RO_0000056": "participates in", "RO_0000057": "has participant", "RO_0000058": "is concretized as",
    "RO_0000059": "concretizes", "RO_0000080": "quality of",
    "RO_0000079": "function of", "RO_0000081": "role of", "RO_0000085": "has function",
    "RO_0000086": "has quality", "RO_0000087": "has role",
    "RO_0001000": "derives from", "RO_0001025": "located in", "RO_0002000": "2D boundary of",
    "RO_0002002": "has 2D boundary", "RO_0002131": "overlaps", "RO_0002162": "in taxon",
    "RO_0002202": "develops from", "RO_0002211": "regulates", "RO_0002215": "capable of",
    "RO_0002220": "adjacent to", "RO_0002350": "member of", "RO_0002351": "has member",
    "RO_0000092": "disposition of", "RO_0002100": "has soma location", "RO_0002104": "has plasma membrane part",
    "RO_0002160": "only in taxon", "RO_0002292": "expresses", "RO_0002353": "output of", "RO_0003000": "produces",
    "RO_0015015": "has high plasma membrane amount", "RO_0015016": "has low plasma membrane amount",
}  # fmt: skip


class Vocabulary:
    """Names, definitions and identifiers by IRI. The `language` setting says which language is preferred."""

    def __init__(
        self,
        entities: Mapping[m.Entity, Sequence[m.Axiom]],
        by_property: Mapping[str, Sequence[m.AnnotationAssertion]],
        prefixes: Mapping[str, str],
        super_properties: Mapping[str, Sequence[str]],
        stated: StatedConventions,
    ) -> None:
        self.entities = entities
        self.by_property = by_property
        self.prefixes = Prefixes(prefixes)
        self.super_properties = super_properties
        self.stated = stated
        self.language = settings.current().language.lower()
        self.assertions = Assertions(entities, by_property, self.prefixes, self.language)

    def label(self, iri: str) -> str:
        """The label in the preferred language or, failing that, plain words from the IRI."""
        return self.labels.get(iri) or OBO_LABELS.get(iri) or iri_words(iri)

    def names(self, iri: str) -> list[Name]:
        """The label first, then the other labels in every language, then synonyms. Each text once."""
        texts: dict[str, NameKind] = {self.label(iri): "label"}
        for text, kind in self.stated_names.get(iri, ()):
            texts.setdefault(text, kind)
        return [Name(*pair) for pair in texts.items()]

    def definition(self, iri: str) -> str | None:
        return self.definitions.get(iri)

    def defining_properties(self, iri: str) -> tuple[str, ...]:
        """The properties that hold definitions in this entity's namespace."""
        stand_ins = self.properties.stand_ins
        return *self.properties.having(Role.DEFINITION), *stand_ins.get(namespace_of(iri), ())

    def sub_properties(self, iri: str) -> list[str]:
        """The annotation properties that are stated to be directly below one, as subsets and synonym types are."""
        return [sub for sub, supers in self.super_properties.items() if iri in supers]

    def curie(self, iri: str) -> str | None:
        return curie(iri, self.prefixes)

    def expand_curie(self, text: str) -> str | None:
        return expand_curie(text, self.prefixes)

    def resolve(self, name: str, kinds: Kinds = m.Entity, strict: bool = False) -> m.Entity:
        """The entity that a name or identifier means. Errors list the choices.

        An edit is `strict`: it takes a label, an exact synonym or the entity's own id, and nothing looser.
        """
        return self.lookup.resolve(name, kinds, strict)

    def find(self, name: str, kinds: Kinds = m.Entity, strict: bool = False) -> list[m.Entity]:
        """As `resolve`, but returns every equally good match, or none."""
        return self.lookup.find(name, kinds, strict)

    def is_foreign(self, value: m.Literal) -> bool:
        """Whether the text is tagged with a language other than the preferred one and English."""
        return self.assertions.is_foreign(value.language)

    def is_retirement_class(self, iri: str) -> bool:
        """Whether retired classes are put under it, as under `oboInOwl:ObsoleteClass`."""
        return m.Class(iri) in self.obsolescence.holders

    def rests_on(self, axiom: m.LogicalAxiom) -> bool:
        """Whether adding or removing this logical axiom can change a name, a definition or what is obsolete."""
        if fact := as_annotation(axiom):
            prop = fact.property.iri
            return prop in NODE_TEXTS or self.properties.fact_role(prop) is not None
        # A class without a label becomes a rival for its name once an axiom describes it.
        sub = axiom.sub.iri if type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class else None
        is_rival = sub is not None and sub not in self.labels and self.lookup.is_label(local_name(sub))
        return is_rival or any(map(self.obsolescence.concerns, signature(axiom)))

    def replacements(self, iri: str) -> list[str]:
        """The live IRIs that replace an obsolete one, through any chain of replacements."""

        def successors(link: str) -> Sequence[str]:
            return self.obsolescence.replaced_by.get(link, ()) if link == iri or link in self.obsolete else ()

        return [link for link in reach([iri], successors) if link != iri and link not in self.obsolete]

    @lazy
    def properties(self) -> Properties:
        return Properties(self.assertions, self.super_properties, self.stated)

    @lazy
    def lookup(self) -> Lookup:
        return Lookup(self)

    @lazy
    def obsolescence(self) -> Obsolescence:
        return Obsolescence(self.assertions, self.properties, self.labels)

    @lazy
    def labels(self) -> dict[str, str]:
        """The stated labels, and the well-known names of OBO relations that the files leave unnamed.

        A worded IRI beats a label in a language that the user does not prefer.
        """
        properties = self.properties.labels
        labels = {
            iri: " ".join(value.lexical.split())
            for iri, (value, *_) in self.assertions.first_of(properties).items()
            if not self.is_foreign(value) or is_opaque(iri) or _spells_iri(iri, value.lexical)
        }
        # SNOMED CT's labels end in a tag, as in "Ulcer (disorder)".
        if well_known.PREF_LABEL in properties[1:]:
            for iri, (term, *_) in self.assertions.preferred(well_known.PREF_LABEL).items():
                is_tagged = labels.get(iri, "").lower().startswith(term.lexical.lower() + " (")
                if is_tagged or iri.startswith(_SNOMED):
                    labels[iri] = term.lexical
        taken = set(labels.values())
        for local, name in _OBO_RELATIONS.items():
            if m.ObjectProperty(OBO + local) in self.entities and name not in taken:
                labels.setdefault(OBO + local, name)
        return labels

    @lazy
    def stated_names(self) -> dict[str, list[Name]]:
        found: dict[str, list[Name]] = defaultdict(list)
        kinds: dict[str, NameKind] = dict.fromkeys(self.properties.labels, "label")
        kinds.update(self.properties.synonyms)
        with gc_paused():
            for prop, kind in kinds.items():
                for iri, value in self.assertions.texts(prop):
                    found[iri].append(Name(value.lexical.strip(), kind))
        return dict(found)

    @lazy
    def definitions(self) -> dict[str, str]:
        """Each entity's definition. Several in one language are joined."""
        chosen = self.assertions.first_of(self.properties.having(Role.DEFINITION))
        stand_ins = self.properties.stand_ins
        texts = {prop: self.assertions.preferred(prop) for prop in set().union(*stand_ins.values())}
        for iri in sorted(set().union(*texts.values()) - chosen.keys()):
            options = (texts[prop].get(iri) for prop in stand_ins.get(namespace_of(iri), ()))
            if values := next(filter(None, options), None):
                chosen[iri] = values
        return {iri: " ".join([value.lexical.strip() for value in values]) for iri, values in chosen.items()}

    @lazy
    def codes(self) -> dict[str, list[str]]:
        """Each entity's own codes and notations, other than its CURIE."""
        return self._values([prop for prop in self.properties.identifiers if prop != well_known.OBO_ID])

    @lazy
    def xrefs(self) -> dict[str, list[str]]:
        """The ids that other resources give each entity."""
        return self._values(self.properties.xrefs)

    @lazy
    def identifiers(self) -> dict[str, list[str]]:
        """Each entity's codes, alternative ids and xrefs."""
        found: dict[str, list[str]] = defaultdict(list)
        for stated in (self.codes, self._values(self.properties.alternative_ids), self.xrefs):
            for iri, values in stated.items():
                found[iri] += values
        return dict(found)

    @property
    def obsolete(self) -> set[str]:
        return self.obsolescence.retired

    @property
    def alternative_ids(self) -> dict[str, list[str]]:
        """The IRIs of the terms that were merged into each IRI."""
        return self.obsolescence.alternative_ids

    @lazy
    def considered(self) -> dict[str, list[str]]:
        """What to consider in place of an obsolete IRI that has no one replacement."""
        found = self.assertions.links(self.properties.consider)
        for iri, others in self.assertions.links([well_known.SEE_ALSO]).items():
            if iri in self.obsolete and (known := list(filter(self.assertions.is_entity, others))):
                found.setdefault(iri, known)
        return found

    def value_text(self, value: m.AnnotationValue) -> str:
        """An annotation's value as people write it: its text, or an IRI's CURIE."""
        if isinstance(value, m.Literal):
            return value.lexical.strip()
        return (self.curie(value) or value) if isinstance(value, str) else ""

    def _values(self, properties: Sequence[str]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        with gc_paused():
            for each in (each for prop in properties for each in self.assertions.of(prop)):
                if type(each.subject) is str and (text := self.value_text(each.value)):
                    found[each.subject].append(text)
        return dict(found)


def _spells_iri(iri: str, label: str) -> bool:
    """Whether the label is the local name with its accents, as `Gebäude` is for `Gebaude`."""
    return not label.isascii() and fold(local_name(iri)) == fold(label)
