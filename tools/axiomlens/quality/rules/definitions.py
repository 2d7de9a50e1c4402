"""The rules on textual definitions."""

from collections.abc import Iterator

from axiomlens.owl import model as m
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import is_opaque
from axiomlens.quality.rules.counting import exceptions, is_customary, several, shared
from axiomlens.quality.rules.fixes import rewording
from axiomlens.quality.rules.scope import Finding, RuleScope, TextAnnotation, cited

_FEWEST_WORDS = 4  # Outside OBO, a shorter text that repeats is a placeholder.
_SENTENCE = 5  # A text with so many spaces is prose, and no name or code.


def missing_definition(scope: RuleScope) -> Iterator[Finding]:
    """Outside OBO, an ontology that defines few of its classes gets one finding for them all."""
    expected = [entity for entity in scope.live if _needs_definition(scope, entity)]
    defined = {entity for entity in expected if entity.iri in scope.vocabulary.definitions}
    reported = set(expected) - defined if scope.is_obo else exceptions(expected, defined)
    commented = {
        each.entity
        for each in scope.texts([*scope.properties.comments, *scope.properties.having(Role.DESCRIPTION)])
    }
    for entity in filter(reported.__contains__, expected):
        evidence = (
            "It has no definition"
            + ", apart from a note, comment or description"
            * (entity in commented or _has_prose(scope, entity))
            + "."
        )
        yield Finding(entity, evidence)
    classes = [entity for entity in expected if type(entity) is m.Class]
    if lacking := sum(cls not in defined and cls not in reported for cls in classes):
        yield Finding(None, f"{lacking} of its {len(classes)} classes have no definition.")


def _has_prose(scope: RuleScope, entity: m.Entity) -> bool:
    """Whether it has a sentence under a property of unknown role, which may be the ontology's own for definitions."""
    return any(
        isinstance(each, m.AnnotationAssertion)
        and isinstance(each.value, m.Literal)
        and each.value.lexical.count(" ") >= _SENTENCE
        and scope.properties.role(each.property.iri) is None
        for each in map(m.bare, scope.ontology.annotations.get(entity.iri, ()))
    )


def _needs_definition(scope: RuleScope, entity: m.Entity) -> bool:
    """A term with no name at all is left to `missing_label`."""
    has_name = entity.iri in scope.vocabulary.labels or not is_opaque(entity.iri)
    return has_name and type(entity) is not m.NamedIndividual and scope.is_described(entity)


def multiple_definitions(scope: RuleScope) -> Iterator[Finding]:
    return several(scope, _definitions(scope), "definitions")


def duplicate_definition(scope: RuleScope) -> Iterator[Finding]:
    texts = scope.all_texts(scope.properties.definitions)
    long = (each for each in texts if scope.is_obo or len(each.text.split()) >= _FEWEST_WORDS)
    for finding in shared(scope, long):
        if not _is_shared_note(scope, finding) and not _is_between_inverses(scope, finding):
            yield finding


def _is_shared_note(scope: RuleScope, finding: Finding) -> bool:
    """Where comments stand in for definitions, one that more than two entities have is a note."""
    (axiom,) = finding.axioms
    assert isinstance(axiom, m.AnnotationAssertion)
    if scope.properties.role(axiom.property.iri) is Role.DEFINITION:
        return False
    defining = scope.vocabulary.defining_properties(str(axiom.subject))
    return len(finding.related) > 1 or axiom.property.iri not in defining


def _is_between_inverses(scope: RuleScope, finding: Finding) -> bool:
    """Outside OBO, one sentence often describes a relation in both directions."""
    holders = finding.concept, *finding.related
    properties = frozenset(each for each in holders if isinstance(each, m.ObjectProperty))
    return not scope.is_obo and scope.ontology.holds(m.InverseObjectProperties(properties))


def lowercase_definition(scope: RuleScope) -> Iterator[Finding]:
    """Outside OBO, many ontologies write them in lower case on purpose, as ISO 704 asks."""
    definitions = _definitions(scope)
    lower = [each for each in definitions if each.text[:1].islower()]
    if not scope.is_obo:
        lower = list(filter(_opens_with_word, lower))
        if is_customary(scope, len(lower), len(definitions)) or 2 * len(lower) >= len(definitions):
            return
    for each in lower:
        evidence, fix = f"Its definition starts in lower case: {cited(each.text, 80)}", None
        if _opens_with_word(each):
            fix = rewording(scope, "Start it with a capital.", each, each.text[0].upper() + each.text[1:])
        yield Finding(each.entity, evidence, [each.axiom], fix=fix)


def _opens_with_word(definition: TextAnnotation) -> bool:
    """A variable, as in "x overlaps y", or a name such as mRNA, has its case for a reason."""
    word = definition.text.split()[0]
    is_article = word == "a" and type(definition.entity) is m.Class
    return word.isascii() and word.isalpha() and word.islower() and (len(word) > 1 or is_article)


def _definitions(scope: RuleScope) -> list[TextAnnotation]:
    stated = scope.texts(scope.properties.having(Role.DEFINITION))
    return [each for each in stated if each.entity.iri not in scope.obsolete]
