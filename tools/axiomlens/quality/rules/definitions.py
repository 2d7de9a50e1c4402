"""The rules on textual definitions."""

from collections.abc import Iterator

from axiomlens.owl import model as m
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import is_opaque
from axiomlens.quality.rules.counting import exceptions, is_customary, several, shared
from axiomlens.quality.rules.fixes import rewording
from axiomlens.quality.rules.scope import Finding, Scope, TextAnnotation, cited

_FEWEST_WORDS = 4  # Outside OBO, a shorter text that repeats is a placeholder.


def missing_definition(scope: Scope) -> Iterator[Finding]:
    """Outside OBO, an ontology that defines few of its classes gets one finding for them all."""
    expected = [
        entity
        for entity in scope.live
        if type(entity) is not m.NamedIndividual
        and scope.is_described(entity)
        and (
            entity.iri in scope.vocabulary.labels or not is_opaque(entity.iri)
        )  # `missing_label` has the others.
    ]
    defined = {entity for entity in expected if entity.iri in scope.vocabulary.definitions}
    odd = set(expected) - defined if scope.is_obo else exceptions(expected, defined)
    commented = {each.entity for each in scope.texts(scope.properties.comments)}
    for entity in filter(odd.__contains__, expected):
        yield Finding(
            entity, "It has a comment, but no definition." if entity in commented else "It has no definition."
        )
    classes = [entity for entity in expected if type(entity) is m.Class]
    if lacking := sum(cls not in defined and cls not in odd for cls in classes):
        yield Finding(None, f"{lacking} of its {len(classes)} classes have no definition.")


def multiple_definitions(scope: Scope) -> Iterator[Finding]:
    return several(scope, _definitions(scope), "definitions")


def duplicate_definition(scope: Scope) -> Iterator[Finding]:
    """Where comments stand in for definitions, one on more than two entities is a note, and is let be."""
    texts = scope.all_texts(scope.properties.definitions)
    long = (each for each in texts if scope.is_obo or len(each.text.split()) >= _FEWEST_WORDS)
    for finding in shared(scope, long, "definition"):
        (axiom,) = finding.axioms
        assert isinstance(axiom, m.AnnotationAssertion)
        if not scope.is_obo and scope.ontology.holds(_inverses(finding)):
            continue  # One sentence often describes a relation both ways.
        prop = axiom.property.iri
        is_stand_in = len(finding.related) == 1 and prop in scope.vocabulary.defining_properties(
            str(axiom.subject)
        )
        if is_stand_in or scope.properties.role(prop) is Role.DEFINITION:
            yield finding


def lowercase_definition(scope: Scope) -> Iterator[Finding]:
    """Outside OBO, many ontologies write them in lower case on purpose, as ISO 704 asks."""
    definitions = _definitions(scope)
    lower = [
        each for each in definitions if each.text[:1].islower() and (scope.is_obo or _opens_with_word(each))
    ]
    if scope.is_obo or not (
        is_customary(scope, len(lower), len(definitions)) or 2 * len(lower) >= len(definitions)
    ):
        for each in lower:
            capitalised = each.text[0].upper() + each.text[1:]
            fix = (
                rewording(scope, "Start it with a capital.", each, capitalised)
                if _opens_with_word(each)
                else None
            )
            yield Finding(
                each.entity,
                f"Its definition starts in lower case: {cited(each.text, 80)}",
                [each.axiom],
                fix=fix,
            )


def _inverses(finding: Finding) -> m.InverseObjectProperties:
    entities = finding.concept, *finding.related
    return m.InverseObjectProperties(
        frozenset(each for each in entities if isinstance(each, m.ObjectProperty))
    )


def _opens_with_word(definition: TextAnnotation) -> bool:
    """A variable, as in "x overlaps y", or a name such as mRNA, has its case for a reason."""
    word = definition.text.split()[0]
    is_article = word == "a" and type(definition.entity) is m.Class
    return word.isascii() and word.isalpha() and word.islower() and (len(word) > 1 or is_article)


def _definitions(scope: Scope) -> list[TextAnnotation]:
    return [
        each
        for each in scope.texts(scope.properties.having(Role.DEFINITION))
        if each.entity.iri not in scope.obsolete
    ]
