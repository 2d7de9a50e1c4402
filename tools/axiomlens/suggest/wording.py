"""Annotations for new, old and retired classes, with the properties and languages that the ontology uses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model.iris import OBO, OBO_IN_OWL, SKOS, XSD
from axiomlens.owl.names.vocabulary import COMMENTS, DEPRECATED, LABELS, REPLACED_BY, SYNONYMS
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.rules import findings
from axiomlens.suggest.repair import Repair

_OBO_NAMESPACE = OBO_IN_OWL + "hasOBONamespace"


def introduction(
    ontology: Ontology, cls: m.Class, parent: m.Class, label: str, definition: str | None = None
) -> list[m.Axiom]:
    """All that a new class needs."""
    vocabulary = ontology.vocabulary
    axioms: list[m.Axiom] = [m.Declaration(cls), label_note(ontology, cls, label)]
    axioms += [definition_note(ontology, cls, definition)] if definition else []
    if parent in own_classes(ontology):
        spaces = [
            each for each in vocabulary.by_property.get(_OBO_NAMESPACE, ()) if each.subject == parent.iri
        ]
        axioms += [m.AnnotationAssertion(each.property, cls.iri, each.value) for each in spaces[:1]]
    return [*axioms, m.SubClassOf(cls, parent)]


def label_note(ontology: Ontology, cls: m.Class, label: str) -> m.AnnotationAssertion:
    return _note(ontology, cls, label, LABELS)


def definition_note(ontology: Ontology, cls: m.Class, definition: str) -> m.AnnotationAssertion:
    vocabulary = ontology.vocabulary
    usual = OBO + "IAO_0000115" if _is_obo(ontology) else SKOS + "definition"
    # Where comments are notes beside real definitions, they are not among `vocabulary.definitions`.
    comments = [
        p for p in COMMENTS if any(_defines(ontology, each) for each in vocabulary.by_property.get(p, ()))
    ]
    return _note(ontology, cls, definition, [usual, *vocabulary.definition_properties, *comments])


def annotations(ontology: Ontology, cls: m.Class, definition: str | None) -> Iterator[Repair]:
    """What an old class lacks: a label, from the words of its IRI, and the definition that the user gave."""
    vocabulary, label = ontology.vocabulary, ontology.vocabulary.label(cls.iri)
    if cls not in own_classes(ontology):
        return
    lacks_label = cls.iri not in vocabulary.labels
    if lacks_label and any(p.concept == cls for p in findings(ontology, ["missing_label"])):
        yield Repair(
            "annotate", 0.46, f"Label it '{label}'", "It has no label.", [label_note(ontology, cls, label)]
        )
    if definition and cls.iri not in vocabulary.definitions:
        add = [definition_note(ontology, cls, definition)]
        yield Repair("annotate", 0.21, f"Give '{label}' this definition", "It has none.", add)


def retirement(ontology: Ontology, old: m.Class, new: m.Class) -> tuple[list[m.Axiom], list[m.Axiom]]:
    """The annotations to add and remove when `new` replaces `old` and takes over its names."""
    vocabulary, label = ontology.vocabulary, ontology.vocabulary.label(old.iri)
    used = [prop for prop in REPLACED_BY if prop in vocabulary.by_property]
    replaced_by = used[0] if used else REPLACED_BY[0 if _is_obo(ontology) else 1]
    add: list[m.Axiom] = [
        m.AnnotationAssertion(m.AnnotationProperty(DEPRECATED), old.iri, m.Literal("true", XSD + "boolean")),
        m.AnnotationAssertion(m.AnnotationProperty(replaced_by), old.iri, new.iri),
    ]
    exact = [prop for prop, kind in SYNONYMS.items() if kind == "exact" and prop in vocabulary.by_property]
    known = {name.text.casefold() for name in vocabulary.names(new.iri)}
    if exact and label.casefold() not in known:
        add.append(_note(ontology, new, label, exact))
    add += [
        m.AnnotationAssertion(each.property, new.iri, each.value)
        for prop in SYNONYMS
        for each in vocabulary.by_property.get(prop, ())
        if each.subject == old.iri and isinstance(each.value, m.Literal)
        if each.value.lexical.casefold() not in known
    ]
    remove: list[m.Axiom] = []
    marked = sum(vocabulary.label(iri).startswith("obsolete") for iri in vocabulary.obsolete)
    if marked or (_is_obo(ontology) and not vocabulary.obsolete):
        for each in vocabulary.by_property.get(LABELS[0], ()):
            if (
                each.subject == old.iri
                and isinstance(value := each.value, m.Literal)
                and value.lexical == label
            ):
                remove.append(each)
                renamed = m.Literal(f"obsolete {label}", value.datatype, value.language)
                add.append(m.AnnotationAssertion(each.property, old.iri, renamed))
    return add, remove


def _note(ontology: Ontology, cls: m.Class, text: str, properties: Sequence[str]) -> m.AnnotationAssertion:
    prop, language = _habit(ontology, tuple(properties))
    return m.AnnotationAssertion(m.AnnotationProperty(prop), cls.iri, m.literal(text, language=language))


@indexed()
def _habit(ontology: Ontology, properties: Sequence[str]) -> tuple[str, str]:
    """The property and language tag that the ontology's own classes most often have."""
    vocabulary, own = ontology.vocabulary, {each.iri for each in own_classes(ontology)}
    habits = Counter(
        (prop, each.value.language)
        for prop in dict.fromkeys(properties)
        for each in vocabulary.by_property.get(prop, ())
        if each.subject in own and isinstance(each.value, m.Literal)
    )
    preferred = ("", vocabulary.language.partition("-")[0])
    prop, language = max(
        habits,
        key=lambda habit: (habit[1].partition("-")[0] in preferred, habits[habit]),
        default=(properties[0], ""),
    )
    return prop, language if language.partition("-")[0] in preferred else vocabulary.language


def _defines(ontology: Ontology, assertion: m.AnnotationAssertion) -> bool:
    subject, value = assertion.subject, assertion.value
    definitions = ontology.vocabulary.definitions
    return isinstance(value, m.Literal) and definitions.get(str(subject)) == value.lexical.strip()


def _is_obo(ontology: Ontology) -> bool:
    return ontology.root.syntax is Syntax.OBO or (ontology.root.document.iri or "").startswith(OBO)
