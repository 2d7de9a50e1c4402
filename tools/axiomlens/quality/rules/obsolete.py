"""The rules on obsolete entities: how they are marked, what replaces them, and where they are still used."""

from collections.abc import Iterator

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import XSD, is_builtin
from axiomlens.owl.model.signature import signature, substituted
from axiomlens.owl.names.words import namespace_of
from axiomlens.quality.problem import Fix, with_id
from axiomlens.quality.rules.fixes import removing, replacing
from axiomlens.quality.rules.scope import Finding, RuleScope, cited

_BOOLEAN = XSD + "boolean"
# Such an axiom is as much about one of its members as about another.
_MUTUAL = m.Equivalence | m.DisjointClasses | m.DisjointObjectProperties | m.InverseObjectProperties


def deprecated_boolean_datatype(scope: RuleScope) -> Iterator[Finding]:
    for flag in scope.texts([well_known.DEPRECATED]):
        if isinstance(value := flag.axiom.value, m.Literal) and value.datatype != _BOOLEAN:
            typed = m.Literal(flag.text.strip().lower(), _BOOLEAN)
            new = m.AnnotationAssertion(flag.axiom.property, flag.axiom.subject, typed)
            is_clear = typed.lexical in ("true", "false")
            fix = replacing(scope, "Make it a boolean.", flag.axiom, new) if is_clear else None
            evidence = f"Its owl:deprecated value {cited(flag.text)} is not typed as a boolean."
            yield Finding(flag.entity, evidence, [flag.axiom], fix=fix)


def misused_replaced_by(scope: RuleScope) -> Iterator[Finding]:
    for entity, axiom in scope.assertions(scope.properties.replacements):
        if entity.iri not in scope.obsolete:
            named = scope.id(_target(scope, axiom))
            evidence = f"It is not marked as deprecated, yet it names {named} as its replacement."
            yield Finding(entity, evidence, [axiom])


def unusable_replacement(scope: RuleScope) -> Iterator[Finding]:
    """A replacement that is itself obsolete, or that has an id of this ontology and is not in it."""
    complete = set() if scope.ontology.missing_imports else set(map(namespace_of, scope.entities))
    for entity, axiom in scope.assertions(scope.properties.replacements):
        if entity not in scope.labels and scope.is_obo:
            continue  # A merged id stays with its term, also once that is obsolete.
        target = _target(scope, axiom)
        if target in scope.obsolete:
            named = with_id(scope.ontology, scope.everything.get(target) or m.Class(target))
            fix = _skipping(scope, axiom, scope.vocabulary.replacements(target))
            too = " too" * (entity.iri in scope.obsolete)
            yield Finding(entity, f"Its replacement {named} is obsolete{too}.", [axiom], fix=fix)
        elif target not in scope.everything and namespace_of(target) in complete:
            yield Finding(entity, f"Its replacement {scope.id(target)} is not in the ontology.", [axiom])


def _target(scope: RuleScope, axiom: m.AnnotationAssertion) -> str:
    """Files give a replacement as an IRI, or as an id in a string."""
    if isinstance(value := axiom.value, m.Literal):
        return scope.vocabulary.expand_curie(value.lexical.strip()) or value.lexical.strip()
    return str(value)


def _skipping(scope: RuleScope, axiom: m.AnnotationAssertion, final: list[str]) -> Fix | None:
    if len(final) != 1 or final[0] not in scope.everything:
        return None
    value = m.Literal(scope.id(final[0])) if isinstance(axiom.value, m.Literal) else final[0]
    new = m.AnnotationAssertion(axiom.property, axiom.subject, value)
    return replacing(scope, f"Point it at {scope.listed([scope.everything[final[0]]])}.", axiom, new)


def deprecated_class_reference(scope: RuleScope) -> Iterator[Finding]:
    return _uses(scope, (m.Class,))


def deprecated_property_reference(scope: RuleScope) -> Iterator[Finding]:
    yield from _uses(scope, (m.ObjectProperty, m.DataProperty))
    for prop in sorted(scope.obsolete & scope.vocabulary.by_property.keys()):
        old = m.AnnotationProperty(prop)
        for entity, axiom in scope.assertions([prop]):
            if entity.iri not in scope.obsolete:
                yield _use(scope, entity, old, axiom)


def _uses(scope: RuleScope, kinds: tuple[type[m.Entity], ...]) -> Iterator[Finding]:
    """Each own axiom that has an obsolete entity. Outside OBO, obsolete entities keep their own axioms."""
    for old in (kind(iri) for iri in sorted(scope.obsolete) for kind in kinds):
        if scope.vocabulary.is_retirement_class(old.iri):
            continue
        for axiom in filter(scope.is_editable, scope.ontology.mentions.get(old, ())):
            subject = home(axiom)
            is_mutual = isinstance(axiom, _MUTUAL) and old in axiom.operands
            if subject == old or (is_mutual and not scope.is_obo):
                if scope.is_obo and (old.iri in scope.entities or is_mutual) and _reaches_live(scope, axiom):
                    # Its children, until they are moved, inherit through its axioms.
                    is_unused = all(home(each) == old for each in scope.ontology.mentions[old])
                    fix = removing(scope, "Remove the axiom.", axiom) if is_unused else None
                    yield Finding(old, "It is obsolete, but it still has a logical axiom.", [axiom], fix=fix)
            elif not isinstance(subject, m.Entity):
                yield _use(scope, old, old, axiom)
            elif subject.iri in scope.entities and subject.iri not in scope.obsolete:
                yield _use(scope, subject, old, axiom)


def _reaches_live(scope: RuleScope, axiom: m.LogicalAxiom) -> bool:
    """Filing an obsolete class under another, or under a class such as ObsoleteClass, is no use of it."""
    return any(each.iri not in scope.obsolete and not is_builtin(each.iri) for each in signature(axiom))


def _use(scope: RuleScope, user: m.Entity, old: m.Entity, axiom: m.Axiom) -> Finding:
    kind, vocabulary = type(old), scope.vocabulary
    evidence = f"{'A general axiom' if user == old else 'It'} uses {scope.listed([old])}, which is obsolete"
    fix = None
    if replacements := [kind(iri) for iri in vocabulary.replacements(old.iri)]:
        evidence += f" and replaced by {scope.listed(replacements)}"
        fix = _replaced(scope, axiom, old, replacements[0]) if len(replacements) == 1 else None
    elif options := vocabulary.considered.get(old.iri):
        evidence += f" and says to consider {scope.listed([kind(iri) for iri in options])}"
    return Finding(user, evidence + ".", [axiom], [old] if user != old else [], fix)


def _replaced(scope: RuleScope, axiom: m.Axiom, old: m.Entity, new: m.Entity) -> Fix | None:
    """None where the replacement is unknown, or would make an axiom about itself or close a loop."""
    if new not in scope.ontology.mentions or new in signature(axiom):
        return None
    if isinstance(new, m.Class) and home(axiom) in scope.ontology.hierarchy.ancestors(new):
        return None
    rewritten = substituted(axiom, old, new)
    if scope.ontology.holds(rewritten):
        return removing(scope, "Remove the axiom: the same is stated with the replacement.", axiom)
    return replacing(scope, f"Use {scope.listed([new])} in its place.", axiom, rewritten)
