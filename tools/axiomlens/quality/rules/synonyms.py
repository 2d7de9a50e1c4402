"""The rules on synonyms."""

from collections.abc import Iterator
from operator import attrgetter

from axiomlens.quality.problem import quoted
from axiomlens.quality.rules.counting import is_customary, shared
from axiomlens.quality.rules.fixes import removing
from axiomlens.quality.rules.scope import Finding, RuleScope, cited
from axiomlens.runtime.iterables import group_by


def duplicate_exact_synonym(scope: RuleScope) -> Iterator[Finding]:
    exact = [prop for prop, kind in scope.properties.synonyms.items() if kind == "exact"]
    return shared(scope, scope.all_texts(exact), "exact synonym")


def duplicate_label_synonym(scope: RuleScope) -> Iterator[Finding]:
    repeats = [
        synonym
        for synonym in scope.texts(scope.properties.synonyms)
        for label in scope.labels.get(synonym.entity, ())
        if synonym.text.strip() == label.text.strip()
        and scope.language_of(synonym) == scope.language_of(label)
        and synonym.entity.iri not in scope.obsolete
    ]
    if is_customary(scope, len(repeats), len(scope.labels)):
        return
    for synonym in dict.fromkeys(repeats):
        # A synonym's references or type say something that the label does not.
        fix = (
            None
            if synonym.axiom in scope.annotated
            else removing(scope, "Remove the synonym.", synonym.axiom)
        )
        evidence = f"Its label {cited(synonym.text)} is also one of its own synonyms."
        yield Finding(synonym.entity, evidence, [synonym.axiom], fix=fix)


def duplicate_scoped_synonym(scope: RuleScope) -> Iterator[Finding]:
    kinds = scope.properties.synonyms
    groups = group_by(scope.texts(kinds), attrgetter("entity", "text"))
    for group in (group for group in groups.values() if len(group) > 1):
        for synonym in group:
            kind = kinds[synonym.axiom.property.iri]
            same_language = (each for each in group if scope.language_of(each) == scope.language_of(synonym))
            if others := [each for each in same_language if kinds[each.axiom.property.iri] != kind]:
                one, *names = (quoted(scope.ontology, [each.axiom.property]) for each in (synonym, *others))
                evidence = (
                    f"It has {cited(synonym.text)} both as {one} and as {' and '.join(dict.fromkeys(names))}."
                )
                yield Finding(synonym.entity, evidence, [synonym.axiom, *(each.axiom for each in others)])
