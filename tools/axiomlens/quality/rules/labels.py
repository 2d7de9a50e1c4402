"""The rules on labels."""

import re
from collections.abc import Iterator

from axiomlens.owl import model as m
from axiomlens.owl.names.obsolete import MARK
from axiomlens.owl.names.words import is_opaque
from axiomlens.quality.rules.counting import exceptions, is_customary, several, shared
from axiomlens.quality.rules.fixes import rewording
from axiomlens.quality.rules.scope import Finding, RuleScope, TextAnnotation, cited

_FORMATTING = re.compile(r"[\n\r\t]")
_OBSOLETE = re.compile(r"(?i)\s*obsolete(?![a-z])")


def missing_label(scope: RuleScope) -> Iterator[Finding]:
    """Outside OBO an individual needs none, and a worded IRI is name enough unless nearly all terms have one."""
    terms = [each for each in scope.live if scope.is_obo or type(each) is not m.NamedIndividual]
    stated = {iri for prop in scope.properties.labels for iri, _ in scope.vocabulary.assertions.texts(prop)}
    lacking = [entity for entity in terms if entity.iri not in stated and scope.is_described(entity)]
    if not lacking:
        return
    labelled = {entity for entity in terms if entity.iri in stated}
    odd = exceptions([*labelled, *lacking], labelled)
    if is_customary(scope, len(odd), len(labelled) + len(lacking)):
        odd = set()
    for entity in lacking:
        if is_opaque(entity.iri):
            yield Finding(entity, "It has no label, and its id is a code.")
        elif scope.is_obo or entity in odd:
            yield Finding(entity, "It has no label.")


def multiple_labels(scope: RuleScope) -> Iterator[Finding]:
    return several(scope, scope.texts(scope.properties.labels), "labels")


def duplicate_label(scope: RuleScope) -> Iterator[Finding]:
    """Only the labels that entities go by: translations may coincide, and so may the names of individuals."""
    shown = scope.vocabulary.labels
    labels = (
        each
        for each in scope.all_texts(scope.properties.labels)
        if scope.is_obo
        or (type(each.entity) is not m.NamedIndividual and shown.get(each.entity.iri) == each.text)
    )
    return shared(scope, labels, "label")


def label_whitespace(scope: RuleScope) -> Iterator[Finding]:
    spaced = (each for each in scope.texts(scope.properties.labels) if each.text != each.text.strip(" "))
    return (_untidy(scope, each, "starts or ends with a space", "Trim the label.") for each in spaced)


def label_formatting(scope: RuleScope) -> Iterator[Finding]:
    broken = (each for each in scope.texts(scope.properties.labels) if _FORMATTING.search(each.text))
    return (
        _untidy(scope, each, "holds a line break or a tab", "Write the label on one line.") for each in broken
    )


def _untidy(scope: RuleScope, label: TextAnnotation, fault: str, summary: str) -> Finding:
    fix = rewording(scope, summary, label, " ".join(label.text.split()))
    return Finding(label.entity, f"Its label {cited(label.text)} {fault}.", [label.axiom], fix=fix)


def missing_obsolete_label(scope: RuleScope) -> Iterator[Finding]:
    for entity, labels in scope.labels.items():
        is_unmarked = entity.iri in scope.obsolete and not any(_OBSOLETE.match(each.text) for each in labels)
        if is_unmarked and not scope.vocabulary.is_retirement_class(entity.iri):
            label = labels[0]
            evidence = f'It is obsolete, but its label {cited(label.text)} does not start with "obsolete".'
            marked = f"obsolete {MARK.sub('', label.text).strip()}"
            fix = rewording(scope, 'Put "obsolete" before the label.', label, marked)
            yield Finding(entity, evidence, [label.axiom], fix=fix)


def misused_obsolete_label(scope: RuleScope) -> Iterator[Finding]:
    """Outside OBO "obsolete equipment" is a class like any other, unless deprecated terms are labelled so."""
    flagged, holders = scope.vocabulary.obsolescence.flagged, scope.vocabulary.obsolescence.holders
    marked = [each for each in scope.texts(scope.properties.labels) if _OBSOLETE.match(each.text)]
    if scope.is_obo or any(each.entity.iri in flagged for each in marked):
        for label in marked:
            is_status = _OBSOLETE.fullmatch(label.text)  # The word alone names a state that things are in.
            if label.entity.iri not in flagged and label.entity not in holders and not is_status:
                evidence = f"Its label is {cited(label.text)}, but it is not marked as deprecated."
                yield Finding(label.entity, evidence, [label.axiom])
