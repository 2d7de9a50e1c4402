"""What a preview offers for a new class: a concept that may mean the same, and its siblings' logical definition."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from axiomlens.edit.change import Created
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.signature import signature, substituted
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.iterables import group_by

_FEWEST_EXAMPLES = 2  # One definition is no pattern.
_MOST_EXAMPLES = 500
_LIKELY = 0.5  # The ranker's chance that a label means an existing concept.
_SLOT = m.Class("urn:axiomlens:slot")


class OfferedDefinition(NamedTuple):
    cls: m.Class
    axiom: m.EquivalentClasses
    examples: list[m.Class]  # The siblings that are defined in this pattern.


class _Pattern(NamedTuple):
    """A logical definition with a slot for one filler, and the words around that filler in its examples' labels."""

    expression: m.ClassExpression
    examples: list[m.Class]
    wordings: set[tuple[str, str]]


def similar_concepts(ontology: Ontology, created: Sequence[Created]) -> Iterator[tuple[Created, m.Entity]]:
    """Each new term with an existing concept that may mean the same. A broader one needs the very same name."""
    vocabulary = ontology.vocabulary
    for kind, new in group_by(created, lambda each: type(each.entity)).items():
        from axiomlens.search.concepts import match_phrases  # A change that creates nothing need not load it.

        matches = match_phrases(ontology, [each.label for each in new], 1, kind)
        for each, match in zip(new, matches, strict=True):
            named = [e for e in vocabulary.find(each.label, kind) if e.iri not in vocabulary.obsolete]
            likely = [hit.entity for hit in match.concepts if hit.score >= _LIKELY]
            for entity in named[:1] or [e for e in likely if not _is_broader(ontology, e, each)]:
                yield each, entity


def _is_broader(ontology: Ontology, entity: m.Entity, new: Created) -> bool:
    """Whether the new term is put under it, or adds a word to one of its names."""
    above = ontology.hierarchy.ancestors(new.parent) if isinstance(new.parent, m.Class) else []
    words, names = set(new.label.lower().split()), ontology.vocabulary.names(entity.iri)
    return entity in (new.parent, *above) or any(set(name.text.lower().split()) < words for name in names)


def offered_definition(ontology: Ontology, new: Created) -> OfferedDefinition | None:
    """The pattern of most siblings whose labels are worded like the new one, with the filler that this names."""
    if not (isinstance(new.entity, m.Class) and isinstance(new.parent, m.Class)):
        return None
    label = f" {new.label} "
    for expression, examples, wordings in _patterns(ontology, new.parent):
        for before, after in sorted(wordings, key=lambda each: (-len("".join(each)), each)):
            fits = label.lower().startswith(before) and label.lower().endswith(after)
            name = label[len(before) : len(label) - len(after)] if fits else ""
            found = ontology.vocabulary.find(name, m.Class, strict=True) if name else []
            is_clear = len(found) == 1 and found[0] != new.entity
            if is_clear and found[0].iri not in ontology.vocabulary.obsolete:
                axiom = m.EquivalentClasses(frozenset([new.entity, substituted(expression, _SLOT, found[0])]))
                return OfferedDefinition(new.entity, axiom, examples)
    return None


@indexed()
def _patterns(ontology: Ontology, parent: m.Class) -> list[_Pattern]:
    """Those of the parent, its children and then their descendants, the commonest first."""
    examples: dict[m.ClassExpression, dict[m.Class, None]] = defaultdict(dict)
    wordings: dict[m.ClassExpression, set[tuple[str, str]]] = defaultdict(set)
    for cls in [parent, *ontology.hierarchy.descendants(parent)][:_MOST_EXAMPLES]:
        label = f" {ontology.vocabulary.label(cls.iri).lower()} "
        for definition in _definitions(ontology, cls):
            for filler in ordered(each for each in signature(definition) if isinstance(each, m.Class)):
                expression = substituted(definition, filler, _SLOT)
                examples[expression][cls] = None
                for name in ontology.vocabulary.names(filler.iri):
                    before, found, after = label.partition(f" {name.text.lower()} ")
                    if found:
                        wordings[expression].add((f"{before} ", f" {after}"))
    patterns = (_Pattern(each, list(found), wordings[each]) for each, found in examples.items())
    shared = (each for each in patterns if len(each.examples) >= _FEWEST_EXAMPLES and each.wordings)
    return sorted(shared, key=lambda each: (-len(each.examples), functional(each.expression)))


def _definitions(ontology: Ontology, cls: m.Class) -> Iterator[m.ClassExpression]:
    for axiom in ontology.mentions.get(cls, ()):
        if isinstance(axiom, m.EquivalentClasses) and cls in axiom.operands:
            yield from (each for each in axiom.operands if isinstance(each, m.ObjectIntersectionOf))
