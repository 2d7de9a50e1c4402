"""What an ontology's entities are called, how they are defined, and which are obsolete."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from axiomlens import settings
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import (
    DC,
    DCTERMS,
    OBO,
    OBO_IN_OWL,
    OWL,
    RDFS,
    SKOS,
    Prefixes,
    curie,
    expand_curie,
    local_name,
)
from axiomlens.owl.names.lookup import Kinds, Lookup
from axiomlens.owl.names.words import fold, iri_words, is_opaque
from axiomlens.runtime.lazy import gc_paused, lazy

NameKind = Literal["label", "exact", "narrow", "broad", "related"]

# Each in order of preference.
LABELS = (RDFS + "label", SKOS + "prefLabel")
DEFINITIONS = (OBO + "IAO_0000115", SKOS + "definition", OBO + "IAO_0000600")
COMMENTS = (DCTERMS + "description", DC + "description", RDFS + "comment")
SYNONYMS: dict[str, NameKind] = {
    OBO_IN_OWL + "hasExactSynonym": "exact",
    SKOS + "altLabel": "exact",
    OBO + "IAO_0000118": "exact",
    OBO_IN_OWL + "hasNarrowSynonym": "narrow",
    OBO_IN_OWL + "hasBroadSynonym": "broad",
    OBO_IN_OWL + "hasRelatedSynonym": "related",
    OBO_IN_OWL + "hasSynonym": "related",
    SKOS + "hiddenLabel": "related",
}
DEPRECATED = OWL + "deprecated"
REPLACED_BY = (OBO + "IAO_0100001", DCTERMS + "isReplacedBy")
CONSIDER = OBO_IN_OWL + "consider"
ALTERNATIVE_ID = OBO_IN_OWL + "hasAlternativeId"
_NAMING = ("synonym", "alternativeterm", "alternativelabel", "abbreviation", "acronym")
_REPLACING = ("isreplacedby", "replacedby", "supersededby")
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


class Name(NamedTuple):
    text: str
    kind: NameKind


class Vocabulary:
    """Keyed by IRI, as annotations are. `AXIOMLENS_LANGUAGE` sets the preferred language (English)."""

    def __init__(
        self,
        entities: Mapping[m.Entity, Sequence[m.Axiom]],
        by_property: Mapping[str, Sequence[m.AnnotationAssertion]],
        prefixes: Mapping[str, str],
    ) -> None:
        self.entities = entities
        self.by_property = by_property
        self.prefixes = Prefixes(prefixes)
        self.language = settings.current().language.lower()

    def label(self, iri: str) -> str:
        """The label in the preferred language or, failing that, plain words from the IRI."""
        return self.labels.get(iri) or iri_words(iri)

    def names(self, iri: str) -> list[Name]:
        """The label first, then the other labels in every language, then synonyms. Each text once."""
        texts: dict[str, NameKind] = {self.label(iri): "label"}
        for text, kind in self.stated_names.get(iri, ()):
            texts.setdefault(text, kind)
        return [Name(*pair) for pair in texts.items()]

    def definition(self, iri: str) -> str | None:
        return self.definitions.get(iri)

    def curie(self, iri: str) -> str | None:
        return curie(iri, self.prefixes)

    def expand_curie(self, text: str) -> str | None:
        return expand_curie(text, self.prefixes)

    def resolve(self, name: str, kinds: Kinds = m.Entity) -> m.Entity:
        """The entity that a label, synonym, local name, CURIE or IRI names. Errors list the choices."""
        return self.lookup.resolve(name, kinds)

    def find(self, name: str, kinds: Kinds = m.Entity) -> list[m.Entity]:
        """As `resolve`, but returns every equally good match, or none."""
        return self.lookup.find(name, kinds)

    def is_foreign(self, value: m.Literal) -> bool:
        """Whether it is tagged with a language other than the preferred one and English."""
        return self._distance(value.language) == 4

    def rests_on(self, axiom: m.LogicalAxiom) -> bool:
        """Whether it names a replacement, or describes an unlabelled class that rivals another for a name."""
        if type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class:
            return axiom.sub.iri not in self.labels and self.lookup.is_label(local_name(axiom.sub.iri))
        return type(axiom) is m.ObjectPropertyAssertion and self._is_replacing(axiom.property)

    def _is_replacing(self, node: m.Node) -> bool:
        """Whether it is an object property whose facts say what replaces an obsolete class."""
        return type(node) is m.ObjectProperty and self._is_called(node.iri, _REPLACING)

    def replacements(self, iri: str) -> list[str]:
        """The live IRIs that replace an obsolete one, through any chain of replacements."""
        chain, seen = [iri], {iri}
        for link in chain:
            if link == iri or link in self.obsolete:
                later = [new for new in dict.fromkeys(self._replaced_by.get(link, ())) if new not in seen]
                seen.update(later)
                chain += later
        return [link for link in chain[1:] if link not in self.obsolete]

    @lazy
    def lookup(self) -> Lookup:
        return Lookup(self)

    @lazy
    def labels(self) -> dict[str, str]:
        """Only the stated ones, and the well-known names of OBO relations that the files leave unnamed.

        A worded IRI beats a label in a language that the user does not prefer.
        """
        labels = {
            iri: " ".join(value.lexical.split())
            for iri, (value, *_) in self._preferred(LABELS).items()
            if not self.is_foreign(value) or is_opaque(iri) or _spells_iri(iri, value.lexical)
        }
        if LABELS[0] in self.by_property:  # SNOMED CT's labels end in a tag, as in "Ulcer (disorder)".
            for iri, (term, *_) in self._preferred(LABELS[1:]).items():
                if iri.startswith(_SNOMED) or labels.get(iri, "").lower().startswith(
                    term.lexical.lower() + " ("
                ):
                    labels[iri] = term.lexical
        taken = set(labels.values())
        for local, name in _OBO_RELATIONS.items():
            if m.ObjectProperty(OBO + local) in self.entities and name not in taken:
                labels.setdefault(OBO + local, name)
        return labels

    @lazy
    def stated_names(self) -> dict[str, list[Name]]:
        found: dict[str, list[Name]] = defaultdict(list)
        kinds: dict[str, NameKind] = dict.fromkeys(LABELS, "label")
        kinds.update(SYNONYMS)
        for prop in self._properties_called(*_NAMING):
            kinds.setdefault(prop, "exact")
        with gc_paused():
            for prop, kind in kinds.items():
                for iri, value in self._texts(prop):
                    found[iri].append(Name(value.lexical.strip(), kind))
        return dict(found)

    @lazy
    def definition_properties(self) -> list[str]:
        """The standard ones, then the ontology's own, such as NCIt's `DEFINITION`."""
        return list(
            dict.fromkeys([*DEFINITIONS, *self._properties_called("definition", "textualdefinition")])
        )

    @lazy
    def definitions(self) -> dict[str, str]:
        """Several in one language are joined. Comments stand in where an ontology mostly has those alone."""
        stated = self._preferred(self.definition_properties)
        comments = self._preferred(COMMENTS)
        chosen = comments | stated if len(comments.keys() - stated.keys()) > len(stated) else stated
        return {iri: " ".join([value.lexical.strip() for value in values]) for iri, values in chosen.items()}

    @lazy
    def obsolete(self) -> set[str]:
        flags = self._texts(DEPRECATED)
        flagged = {iri for iri, value in flags if value.lexical.strip().lower() in ("true", "1")}
        # OBO makes each `alt_id` obsolete, even one that by a slip is the id of a term that is named and in use.
        merged = (iri for iris in self.alternative_ids.values() for iri in iris if iri in self.labels)
        return flagged - {
            iri for iri in merged if self.entities.get(m.Class(iri)) and "obsolete" not in self.labels[iri]
        }

    @lazy
    def considered(self) -> dict[str, list[str]]:
        """What to consider in place of an obsolete IRI that has no one replacement."""
        return self._links([CONSIDER])

    @lazy
    def alternative_ids(self) -> dict[str, list[str]]:
        """The IRIs of the terms that were merged into each IRI."""
        return self._links([ALTERNATIVE_ID])

    @lazy
    def _replaced_by(self) -> dict[str, list[str]]:
        """Some ontologies have a property of their own for this, even an object property between puns."""
        found = self._links(dict.fromkeys([*REPLACED_BY, *self._properties_called(*_REPLACING)]))
        for entity, axioms in self.entities.items():
            if self._is_replacing(entity):
                for axiom in axioms:
                    match axiom:
                        case m.ObjectPropertyAssertion(_, m.NamedIndividual(old), m.NamedIndividual(new)):
                            found.setdefault(old, []).append(new)
        return found

    def _texts(self, prop: str) -> Iterator[tuple[str, m.Literal]]:
        for assertion in self.by_property.get(prop, ()):
            subject, value = assertion.subject, assertion.value
            if type(value) is m.Literal and type(subject) is str and value.lexical.strip():
                yield subject, value

    def _links(self, properties: Iterable[str]) -> dict[str, list[str]]:
        """Values that point to an entity, which files write as an IRI or as a CURIE in a string."""
        found: dict[str, list[str]] = defaultdict(list)
        for assertion in (each for prop in properties for each in self.by_property.get(prop, ())):
            value = assertion.value
            if isinstance(value, m.Literal):
                value = self.expand_curie(value.lexical.strip()) or value.lexical.strip()
            if isinstance(value, str) and isinstance(assertion.subject, str):
                found[assertion.subject].append(value)
        return dict(found)

    def _properties_called(self, *names: str) -> list[str]:
        return sorted(prop for prop in self.by_property if self._is_called(prop, names))

    def _is_called(self, iri: str, names: Sequence[str]) -> bool:
        return fold(self.label(iri)) in names or fold(local_name(iri)) in names

    def _preferred(self, properties: Sequence[str]) -> dict[str, list[m.Literal]]:
        """For each IRI, the values of its first property in its best language, whatever their order in the file."""
        best: dict[str, list[m.Literal]] = {}
        with gc_paused():
            for prop in reversed(properties):
                own: dict[str, list[m.Literal]] = defaultdict(list)
                for iri, value in self._texts(prop):
                    own[iri].append(value)
                for iri, values in own.items():
                    if len(values) > 1:
                        values = sorted(
                            set(values), key=lambda v: (self._distance(v.language), v.language, v.lexical)
                        )
                        values = [value for value in values if value.language == values[0].language]
                    if iri not in best or self._distance(values[0].language) <= self._distance(
                        best[iri][0].language
                    ):
                        best[iri] = values
        return best

    def _distance(self, language: str) -> int:
        primary = language.partition("-")[0]
        matches = (
            language == self.language,
            primary == self.language.partition("-")[0],
            not language,
            primary == "en",
        )
        return (*matches, True).index(True)


def _spells_iri(iri: str, label: str) -> bool:
    """Whether the label is the local name with its accents, as `Gebäude` is for `Gebaude`."""
    return not label.isascii() and fold(local_name(iri)) == fold(label)
