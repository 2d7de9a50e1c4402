"""Release checks: the rules of `robot report`, under its names and at its levels, and the OWL 2 DL profile.

To add a rule, write a function of the rule's name from a `RuleScope` to `Finding`s, and list it in `RULES`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.quality.problem import Level, Problem
from axiomlens.quality.rules import annotations, definitions, labels, obsolete, profile, structure, synonyms
from axiomlens.quality.rules.scope import Finding, RuleScope
from axiomlens.runtime.lazy import gc_paused


class Rule(NamedTuple):
    kind: str  # The kind of its problems in `find_problems`.
    level: Level
    check: Callable[[RuleScope], Iterable[Finding]]
    # Off where the ontology does not follow OBO's conventions, unless it is given a level.
    obo_only: bool = False


RULES = {
    rule.check.__name__: rule
    for rule in (
        Rule("label", "error", labels.missing_label),
        Rule("label", "error", labels.multiple_labels),
        Rule("label", "error", labels.duplicate_label),
        Rule("label", "error", labels.label_whitespace),
        Rule("label", "error", labels.label_formatting),
        Rule("label", "warning", labels.missing_obsolete_label, obo_only=True),
        Rule("label", "error", labels.misused_obsolete_label),
        Rule("definition", "warning", definitions.missing_definition),
        Rule("definition", "error", definitions.multiple_definitions),
        Rule("definition", "error", definitions.duplicate_definition),
        Rule("definition", "info", definitions.lowercase_definition),
        Rule("synonym", "warning", synonyms.duplicate_exact_synonym, obo_only=True),
        Rule("synonym", "warning", synonyms.duplicate_label_synonym),
        Rule("synonym", "warning", synonyms.duplicate_scoped_synonym),
        Rule("obsolete_use", "error", obsolete.deprecated_class_reference),
        Rule("obsolete_use", "error", obsolete.deprecated_property_reference),
        Rule("annotation", "error", obsolete.deprecated_boolean_datatype),
        Rule("annotation", "error", obsolete.misused_replaced_by),
        Rule("annotation", "warning", obsolete.unusable_replacement),
        Rule("annotation", "warning", annotations.annotation_whitespace),
        Rule("annotation", "warning", annotations.invalid_xref, obo_only=True),
        Rule("annotation", "warning", annotations.missing_subset_declaration, obo_only=True),
        Rule("annotation", "warning", annotations.missing_synonymtype_declaration, obo_only=True),
        Rule("metadata", "error", annotations.missing_ontology_title, obo_only=True),
        Rule("metadata", "error", annotations.missing_ontology_description, obo_only=True),
        Rule("metadata", "error", annotations.missing_ontology_license, obo_only=True),
        Rule("structure", "info", structure.missing_superclass),
        Rule("structure", "warning", structure.equivalent_pair, obo_only=True),
        Rule("structure", "warning", structure.equivalent_class_axiom_no_genus, obo_only=True),
        Rule("structure", "warning", structure.multiple_equivalent_classes, obo_only=True),
        Rule("structure", "error", structure.multiple_equivalent_class_definitions, obo_only=True),
        Rule("structure", "error", structure.illegal_use_of_built_in_vocabulary, obo_only=True),
        Rule("structure", "warning", structure.invalid_entity_uri),
    )
} | {
    name: Rule("profile", level, partial(profile.outside_profile, name))
    for name, level in profile.LEVELS.items()
}


def findings(
    ontology: Ontology, rules: Collection[str] | None = None, all_entities: bool = False
) -> list[Problem]:
    """The breaches of the rules that apply, at their default levels. `policy.configured` applies the project's."""
    scope, known = RuleScope(ontology, all_entities), _known_findings(ontology, all_entities)
    names = [
        name
        for name in RULES
        if (rules is None or name in rules) and ontology.config.checks.get(name) != "off"
    ]
    with gc_paused():
        known |= {name: list(_problems(name, scope)) for name in names if name not in known}
    return [problem for name in names for problem in known[name]]


@indexed()
def _known_findings(ontology: Ontology, all_entities: bool) -> dict[str, list[Problem]]:
    """The findings of each rule that has run. The scope is not kept, since it refers back to the snapshot."""
    return {}


def _problems(name: str, scope: RuleScope) -> Iterator[Problem]:
    (kind, level, check, obo_only), ontology = RULES[name], scope.ontology
    if scope.is_obo or not obo_only or name in ontology.config.checks:
        for concept, evidence, axioms, related, fix in check(scope):
            file = None if concept else ontology.path
            yield Problem(kind, 0, concept, evidence, axioms, related, None, name, level, file, fix)
