"""The rules of the OWL 2 DL profile, as far as the project's own files break them."""

from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from axiomlens.logic.profile import Violation, violations
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.names.words import is_opaque
from axiomlens.quality.problem import TYPING_SLIP, Fix, Level, exchange
from axiomlens.quality.rules.scope import Finding, RuleScope

# A DL reasoner refuses an ontology with one of the errors, and works around the others.
LEVELS: dict[str, Level] = {
    "non_simple_property": "error",
    "irregular_chain": "error",
    "ill_typed_literal": "error",
    "illegal_punning": "warning",
    "reserved_vocabulary": "warning",
    "undefined_datatype": "warning",
    "datatype_definition": "warning",
    "anonymous_individual": "warning",
    "top_data_property": "warning",
    "undeclared_entity": "warning",
}


def outside_profile(rule: str, scope: RuleScope) -> Iterator[Finding]:
    """One finding for each cause, with all the axioms that have it."""
    causes: dict[object, list[Violation]] = defaultdict(list)
    for each in violations(scope.ontology) if _applies(scope, rule) else ():
        if each.rule == rule and scope.is_editable(each.axiom) and not _rests_on_a_guess(scope, each):
            # A pun has a violation for each of its kinds.
            causes[each.entity and each.entity.iri, rule == "illegal_punning" or each.message].append(each)
    for found in causes.values():
        _, axiom, entity, message = found[0]
        own, fix = entity if entity and entity.iri in scope.entities else None, None
        if rule == "undeclared_entity":
            if own is None:
                continue
            if own in scope.labels:
                fix = Fix("Declare it.", exchange(add=[m.Declaration(own)]))
            elif alike := _declared_alike(scope, own):  # A bare name may be a misspelling.
                message += f", unlike {scope.listed(alike)}"
        # An outside entity is not to blame for how this ontology uses it.
        concept = own or scope.entities.get(home_iri(axiom) or "")
        axioms = list(dict.fromkeys(each.axiom for each in found))
        named = f" ({scope.id(entity.iri)})" if entity and not own else ""
        yield Finding(concept, f"This is outside OWL 2 DL: {message}{named}.", axioms, fix=fix)


def _declared_alike(scope: RuleScope, entity: m.Entity) -> list[m.Entity]:
    """The declared entity that a worded name may be a slip for, if there is one."""
    if is_opaque(entity.iri):
        return []
    names = scope.declared_names.get(type(entity), {})
    match = extractOne(
        local_name(entity.iri), names, scorer=ratio, processor=str.lower, score_cutoff=TYPING_SLIP
    )
    return [match[2]] if match else []


def _applies(scope: RuleScope, rule: str) -> bool:
    """A file with no ontology IRI is mostly plain RDFS or data, which is not meant to be in the profile."""
    ontology = scope.ontology
    return not ontology.is_thesaurus and (LEVELS[rule] == "error" or ontology.root.document.iri is not None)


def _rests_on_a_guess(scope: RuleScope, violation: Violation) -> bool:
    """The kind of a name that a missing import would declare is guessed from each use, and may differ."""
    entity = violation.entity
    is_outside = entity is not None and entity.iri not in scope.entities
    return violation.rule == "illegal_punning" and is_outside and bool(scope.ontology.missing_imports)
