"""Labels and definitions that are missing or that clash."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import log10
from textwrap import shorten

from axiomlens.owl import model as m
from axiomlens.owl.names.vocabulary import LABELS
from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes
from axiomlens.quality.problem import Problem, with_id
from axiomlens.quality.problems.structure import stated_equivalents

UNLABELLED = "It has no label, unlike most classes here."
_SHORTEST_DEFINITION = 4  # In words. Anything shorter that repeats is a placeholder.


def labels(ontology: Ontology) -> Iterator[Problem]:
    vocabulary, own = ontology.vocabulary, own_classes(ontology)
    yield from missing_labels(ontology)
    for cls in own:
        if vocabulary.labels.get(cls.iri, "").lower().startswith("obsolete ") and ontology.hierarchy.parents(
            cls
        ):
            yield Problem("label", 0.6, cls, "Its label says obsolete, but it is not marked owl:deprecated.")
    for cls, others in _sharing(ontology, vocabulary.labels, str.casefold):
        evidence = f"Its label is also that of {', '.join(with_id(ontology, each) for each in others[:3])}."
        yield Problem(
            "label", 0.78 if any(each in own for each in others) else 0.5, cls, evidence, related=others
        )
    for cls, texts in _several(ontology, LABELS):
        evidence = f"It has {len(texts)} labels in one language: {', '.join(map(repr, texts[:4]))}."
        yield Problem("label", 0.5, cls, evidence)


def missing_labels(ontology: Ontology) -> Iterator[Problem]:
    own = own_classes(ontology)
    labelled = {each.subject for prop in LABELS for each in ontology.vocabulary.by_property.get(prop, ())}
    lacking = [cls for cls in own if cls.iri not in labelled]
    for cls in lacking:
        if is_opaque(cls.iri):
            if not ontology.missing_imports or ontology.hierarchy.parents(cls):
                yield Problem("label", 0.6, cls, "It has no label, and its id says nothing of its meaning.")
        elif 2 * len(lacking) <= len(own):
            yield Problem("label", 0.4, cls, UNLABELLED)


def definitions(ontology: Ontology) -> Iterator[Problem]:
    vocabulary, own = ontology.vocabulary, own_classes(ontology)
    texts = {
        iri: text for iri, text in vocabulary.definitions.items() if len(text.split()) >= _SHORTEST_DEFINITION
    }
    stated = {
        each.subject for p in vocabulary.definition_properties for each in vocabulary.by_property.get(p, ())
    }
    for cls, others in _sharing(ontology, texts, lambda text: " ".join(text.casefold().rstrip(".").split())):
        if (
            cls.iri in stated or len(others) == 1
        ):  # A comment on many classes is a note, not their definition.
            listed = ", ".join(with_id(ontology, each) for each in others[:3])
            evidence = f'Its definition is also that of {listed}: "{texts[cls.iri][:160]}"'
            yield Problem("definition", 0.66 if cls.iri in stated else 0.3, cls, evidence, related=others)
    for cls, several in _several(ontology, vocabulary.definition_properties):
        openings = ", ".join(f'"{shorten(text, 100)}"' for text in several[:3])
        yield Problem(
            "definition", 0.45, cls, f"It has {len(several)} definitions in one language: {openings}"
        )

    lacking = [cls for cls in own if cls.iri not in vocabulary.definitions and not _is_stub(ontology, cls)]
    if 2 * len(lacking) > len(own):
        yield Problem(
            "definition", 0.2, m.THING, f"{len(lacking)} of its {len(own)} classes have no definition."
        )
        return
    for cls in lacking:
        children = len(ontology.hierarchy.children(cls))
        evidence = "It has no definition" + (
            f", yet it is the parent of {children}." if children > 1 else "."
        )
        yield Problem("definition", min(0.45, 0.22 + 0.1 * log10(1 + children)), cls, evidence)


def _is_stub(ontology: Ontology, cls: m.Class) -> bool:
    """It is already reported for having no label."""
    return is_opaque(cls.iri) and cls.iri not in ontology.vocabulary.labels


def _sharing(
    ontology: Ontology, texts: Mapping[str, str], key: Callable[[str], str]
) -> Iterator[tuple[m.Class, list[m.Class]]]:
    """One of the ontology's own classes, with the other live ones that have its text."""
    holders: dict[str, list[m.Class]] = defaultdict(list)
    for cls in ontology.live_classes:
        if text := texts.get(cls.iri):
            holders[key(text)].append(cls)
    own = own_classes(ontology)
    for classes in holders.values():
        if len(classes) > 1 and (first := next((cls for cls in reversed(classes) if cls in own), None)):
            same = stated_equivalents(ontology, first)
            if others := [cls for cls in classes if cls not in same]:
                yield first, others


def _several(ontology: Ontology, properties: Iterable[str]) -> Iterator[tuple[m.Class, list[str]]]:
    own = own_classes(ontology)
    for prop in properties:
        values: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for each in ontology.vocabulary.by_property.get(prop, ()):
            if type(each.value) is m.Literal and type(each.subject) is str:
                values[each.subject, each.value.language][each.value.lexical.strip()] = None
        for (iri, _), texts in values.items():
            if len(texts) > 1 and m.Class(iri) in own:
                yield m.Class(iri), list(texts)
