"""Texts that are missing, repeated or shared: what the rules on labels, definitions and synonyms have in common."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice

from axiomlens.owl import model as m
from axiomlens.quality.problem import stated_equivalents, text_name
from axiomlens.quality.rules.scope import Finding, RuleScope, TextAnnotation, cited
from axiomlens.runtime.iterables import group_by

# Outside OBO, what this share of an ontology's entities do is its custom and no slip, once a few do it.
_CUSTOMARY_SHARE, _CUSTOMARY_COUNT = 0.2, 5
_MOST_RELATED = 5
_MOST_CITED = 4


def is_customary(scope: RuleScope, count: int, total: int) -> bool:
    return not scope.is_obo and count >= _CUSTOMARY_COUNT and count > _CUSTOMARY_SHARE * total


def exceptions(entities: Iterable[m.Entity], having: Container[m.Entity]) -> set[m.Entity]:
    """The entities that lack something which at least half of their kind have."""
    lacking, balance = [], Counter[type]()
    for entity in entities:
        balance[type(entity)] += 1 if entity in having else -1
        if entity not in having:
            lacking.append(entity)
    return {entity for entity in lacking if balance[type(entity)] >= 0}


def several(scope: RuleScope, annotations: Sequence[TextAnnotation], plural: str) -> Iterator[Finding]:
    """Each entity with more than one text under one property and in one language."""
    per_entity = Counter(each.entity.iri for each in annotations)
    of_several = (each for each in annotations if per_entity[each.entity.iri] > 1)
    groups = group_by(
        of_several, lambda each: (each.entity, each.axiom.property.iri, scope.language_of(each))
    )
    repeated = [group for group in groups.values() if len({each.text for each in group}) > 1]
    counts = Counter(group[0].axiom.property.iri for group in repeated)
    for group in repeated:
        prop = group[0].axiom.property.iri
        if not is_customary(scope, counts[prop], len(per_entity)):
            texts = ", ".join(cited(each.text, 80) for each in group[:_MOST_CITED])
            tags = {each.language for each in group}
            language = "in one language" if all(tags) else "with no language tag"
            language += " or the English one" * (len(tags) > 1)
            evidence = f"It has {len(group)} {plural} {language}: {texts}."
            yield Finding(group[0].entity, evidence, [each.axiom for each in group])


def shared(scope: RuleScope, annotations: Iterable[TextAnnotation], noun: str = "") -> Iterator[Finding]:
    """Each checked, live entity whose text another live one has, unless the two are stated to be the same.

    Outside OBO, where names need not be unique across ontologies or kinds, only own entities of one kind clash.
    Without a `noun`, the texts are definitions or what stands in for them.
    """
    first: dict[str, TextAnnotation] = {}
    repeats: dict[str, list[TextAnnotation]] = {}
    for each in annotations:
        text = each.text.strip()
        if (
            text
            and each.entity.iri not in scope.obsolete
            and (earlier := first.setdefault(text, each)) is not each
        ):
            repeats.setdefault(text, [earlier]).append(each)
    for holders in repeats.values():
        groups: dict[object, dict[m.Entity, TextAnnotation]] = defaultdict(dict)
        for each in holders:
            if scope.is_obo or each.entity.iri in scope.entities:
                groups[scope.language_of(each), scope.is_obo or type(each.entity)][each.entity] = each
        for group in groups.values():
            yield from _clashes(scope, group, noun)


def _clashes(scope: RuleScope, holders: dict[m.Entity, TextAnnotation], noun: str) -> Iterator[Finding]:
    for entity, annotation in holders.items():
        if entity.iri not in scope.entities:
            continue
        same = stated_equivalents(scope.ontology, entity)
        others = list(islice((other for other in holders if other not in same), _MOST_RELATED))
        if others:
            total = len(holders) - len(holders.keys() & same)
            name = noun or text_name(scope.ontology, annotation.axiom.property.iri)
            evidence = f"It shares the {name} {cited(annotation.text)} with {scope.listed(others, total)}."
            yield Finding(entity, evidence, [annotation.axiom], others)
