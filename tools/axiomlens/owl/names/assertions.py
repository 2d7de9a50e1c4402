"""What an ontology asserts of its entities, property by property, as texts and links."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import DC, DCTERMS, RDF, SKOS, SKOS_XL, Prefixes, expand_curie, local_name
from axiomlens.owl.names.words import namespace_of
from axiomlens.runtime.iterables import multimap, spaced_sample
from axiomlens.runtime.lazy import gc_paused, lazy

# Where a label or definition is a node of its own, the first of these that the node has holds its text.
NODE_TEXTS = (
    SKOS_XL + "literalForm",
    RDF + "value",
    SKOS + "definition",
    well_known.COMMENT,
    DCTERMS + "description",
    DC + "description",
    well_known.LABEL,
)
_TEXT_PROPERTY = re.compile(r"(?i)\w*(?:literal|text|value)")  # As ESCO's `nodeLiteral`.
_SAMPLE = 200
_FOREIGN = 4


class Assertions:
    """Annotations by property. Facts count too, as some ontologies state a code with a data property."""

    def __init__(
        self,
        entities: Mapping[m.Entity, Sequence[m.Axiom]],
        annotations: Mapping[str, Sequence[m.AnnotationAssertion]],
        prefixes: Prefixes,
        language: str,
    ) -> None:
        self.entities = entities
        self.annotations = annotations
        self.prefixes = prefixes
        self.language = language
        self._facts: dict[str, list[m.AnnotationAssertion]] = {}

    @lazy
    def fact_properties(self) -> list[str]:
        return [e.iri for e in self.entities if type(e) is m.DataProperty or type(e) is m.ObjectProperty]

    def of(self, prop: str) -> Sequence[m.AnnotationAssertion]:
        """The assertions with this property. Facts come in the form of annotations."""
        if prop in self.annotations:
            return self.annotations[prop]
        if prop not in self._facts:
            uses = (
                use
                for kind in (m.DataProperty, m.ObjectProperty)
                for use in self.entities.get(kind(prop), ())
            )
            self._facts[prop] = [note for use in uses if (note := as_annotation(use))]
        return self._facts[prop]

    def sample(self, prop: str) -> list[m.AnnotationAssertion]:
        """A few hundred assertions about entities, spread over the file."""
        return [each for each in spaced_sample(self.of(prop), _SAMPLE) if self.is_entity(each.subject)]

    def is_entity(self, subject: object) -> bool:
        return isinstance(subject, str) and any(kind(subject) in self.entities for kind in m.ENTITY_KINDS)

    def subjects(self, properties: Iterable[str]) -> set[str]:
        return {iri for prop in properties for iri, _ in self.texts(prop)}

    def texts(self, prop: str) -> Iterator[tuple[str, m.Literal]]:
        """Each subject with its text, be that the value or the text of the node that the value points to."""
        for assertion in self.of(prop):
            subject, value = assertion.subject, assertion.value
            if type(subject) is not str:
                continue
            if type(value) is not m.Literal:
                yield from ((subject, text) for text in self.node_texts.get(value, ()))
            elif value.lexical.strip():
                yield subject, value

    @lazy
    def node_texts(self) -> dict[object, list[m.Literal]]:
        """The text of each node that may stand for a label or a definition. A class or property is no such node."""
        found: dict[object, list[m.Literal]] = {}
        own_words = [prop for prop in self.annotations if _TEXT_PROPERTY.fullmatch(local_name(prop))]
        for prop in reversed((*NODE_TEXTS, *own_words)):
            texts = ((each.subject, each.value) for each in self.of(prop) if type(each.value) is m.Literal)
            found.update(multimap((node, text) for node, text in texts if self._is_node(node)).items())
        return found

    def _is_node(self, subject: str | m.AnonymousIndividual) -> bool:
        if not isinstance(subject, str):
            return True
        if m.Class(subject) in self.entities:
            return False
        return m.NamedIndividual(subject) in self.entities or not self.is_entity(subject)

    def links(self, properties: Iterable[str]) -> dict[str, list[str]]:
        """Values that point to an entity, which files write as an IRI, or as a CURIE or local name in a string."""
        found: dict[str, list[str]] = defaultdict(list)
        for assertion in (each for prop in properties for each in self.of(prop)):
            subject, value = assertion.subject, assertion.value
            if isinstance(subject, str) and not isinstance(value, m.AnonymousIndividual):
                found[subject].append(value if isinstance(value, str) else self.target(subject, value))
        return dict(found)

    def target(self, subject: str, value: m.Literal) -> str:
        text = value.lexical.strip()
        if ":" in text:
            return expand_curie(text, self.prefixes) or text
        namespace = namespace_of(subject)
        options = (namespace + text, namespace[: namespace.rfind("/") + 1] + text)
        return next(filter(self.is_entity, options), text)

    def preferred(self, prop: str) -> dict[str, list[m.Literal]]:
        """Each subject's texts in the language nearest the user's, whatever their order in the file."""
        with gc_paused():
            found = multimap(self.texts(prop))
            for iri, values in found.items():
                if len(values) > 1:
                    values = sorted(
                        set(values), key=lambda v: (self.distance(v.language), v.language, v.lexical)
                    )
                    found[iri] = [value for value in values if value.language == values[0].language]
        return dict(found)

    def first_of(self, properties: Sequence[str]) -> dict[str, list[m.Literal]]:
        """Each subject's preferred texts under the first property that has them in the nearest language."""
        chosen: dict[str, list[m.Literal]] = {}
        for prop in properties:
            own = self.preferred(prop)
            for iri in own.keys() & chosen.keys():
                if self.distance(chosen[iri][0].language) <= self.distance(own[iri][0].language):
                    del own[iri]
            chosen.update(own)
        return chosen

    def distance(self, language: str) -> int:
        """How far a language is from the user's: 0 for the same, then its variants, no tag, English, and any other."""
        primary = language.partition("-")[0]
        matches = (
            language == self.language,
            primary == self.language.partition("-")[0],
            not language,
            primary == "en",
        )
        return (*matches, True).index(True)

    def is_foreign(self, language: str) -> bool:
        return self.distance(language) == _FOREIGN


def as_annotation(axiom: m.Axiom) -> m.AnnotationAssertion | None:
    """A fact in the form of an annotation, or None for any other axiom."""
    match axiom:
        case m.DataPropertyAssertion(prop, subject, value):
            return m.AnnotationAssertion(m.AnnotationProperty(prop.iri), _node(subject), value)
        case m.ObjectPropertyAssertion(m.ObjectProperty(iri), subject, target):
            return m.AnnotationAssertion(m.AnnotationProperty(iri), _node(subject), _node(target))
    return None


def _node(individual: m.NamedIndividual | m.AnonymousIndividual) -> str | m.AnonymousIndividual:
    return individual.iri if isinstance(individual, m.NamedIndividual) else individual
