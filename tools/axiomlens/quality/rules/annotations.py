"""The rules on other annotations: stray spaces, cross-references, subsets, synonym types and the header."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import chain

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.model.signature import substituted
from axiomlens.quality.problem import Fix, exchange
from axiomlens.quality.rules.fixes import rewording
from axiomlens.quality.rules.scope import Finding, RuleScope, TextAnnotation, cited

_CURIE = re.compile(r"\w(?:[\w.-]*\w)?:\S+")
_SPACED_CURIE = re.compile(r"\s*([\w.-]+)\s*:\s*(\S*\d\S*)\s*")
_ALIKE = 0.8  # How close an undeclared name is to a declared one when it may be a misspelling of it.


def annotation_whitespace(scope: RuleScope) -> Iterator[Finding]:
    for prop, assertions in scope.vocabulary.by_property.items():
        if prop in scope.properties.labels:
            continue
        spaced = (
            TextAnnotation(scope.entities[str(axiom.subject)], text, value.language, axiom)
            for axiom in assertions
            if type(value := axiom.value) is m.Literal
            and (text := value.lexical) != text.strip(" ")
            and axiom.subject in scope.entities
        )
        for each in dict.fromkeys(spaced):
            evidence = f"Its '{scope.vocabulary.label(prop)}' text starts or ends with a space: {cited(each.text, 80)}"
            fix = rewording(scope, "Trim the text.", each, each.text.strip())
            yield Finding(each.entity, evidence, [each.axiom], fix=fix)


def invalid_xref(scope: RuleScope) -> Iterator[Finding]:
    """The references of a definition, a synonym or an axiom count too."""
    for xref in scope.texts([well_known.XREF]):
        if _is_invalid(xref.axiom.value):
            mended = _without_spaces(xref.text)
            fix = rewording(scope, f"Write it as {mended}.", xref, mended) if mended else None
            yield Finding(xref.entity, _not_a_curie(xref.text), [xref.axiom], fix=fix)
    for entity, statement, annotation in _axiom_annotations(scope, well_known.XREF, _is_invalid):
        if type(value := annotation.value) is m.Literal:
            fix = _mended_reference(scope, statement, value)
            yield Finding(entity, _not_a_curie(value.lexical), [statement.axiom], fix=fix)


def _is_invalid(xref: object) -> bool:
    return type(xref) is m.Literal and not _CURIE.fullmatch(xref.lexical)


def _not_a_curie(text: str) -> str:
    return f"The reference {cited(text)} is not of the form PREFIX:id, with a word for PREFIX and no space."


def _without_spaces(text: str) -> str | None:
    """
    >>> _without_spaces("PMID: 12"), _without_spaces("Wikipedia: Coral reef")
    ('PMID:12', None)
    """
    spaced = _SPACED_CURIE.fullmatch(text)
    return mended if spaced and _CURIE.fullmatch(mended := f"{spaced[1]}:{spaced[2]}") else None


def _mended_reference(scope: RuleScope, statement: m.Annotated, old: m.Literal) -> Fix | None:
    if not (mended := _without_spaces(old.lexical)) or not scope.is_editable(statement.axiom):
        return None
    new = m.Literal(mended, old.datatype, old.language)
    annotations = frozenset(substituted(each, old, new) for each in statement.annotations)
    return Fix(f"Write it as {mended}.", exchange([statement], [m.Annotated(statement.axiom, annotations)]))


def _axiom_annotations(
    scope: RuleScope, prop: str, is_wanted: Callable[[object], bool] = bool
) -> Iterator[tuple[m.Entity, m.Annotated, m.Annotation]]:
    """The annotations with a property on statements about checked entities."""
    for statement in chain.from_iterable(scope.annotated.values()):
        for annotation in statement.annotations:
            is_chosen = annotation.property.iri == prop and is_wanted(annotation.value)
            if is_chosen and (entity := scope.entities.get(home_iri(statement) or "")):
                yield entity, statement, annotation


def missing_subset_declaration(scope: RuleScope) -> Iterator[Finding]:
    uses = ((axiom.value, entity) for entity, axiom in scope.assertions([well_known.IN_SUBSET]))
    return _undeclared(scope, uses, well_known.SUBSET_PROPERTY, "subset")


def missing_synonymtype_declaration(scope: RuleScope) -> Iterator[Finding]:
    uses = (
        (annotation.value, entity)
        for entity, _, annotation in _axiom_annotations(scope, well_known.HAS_SYNONYM_TYPE)
    )
    return _undeclared(scope, uses, well_known.SYNONYM_TYPE_PROPERTY, "synonym type")


def _undeclared(
    scope: RuleScope, uses: Iterable[tuple[object, m.Entity]], parent: str, noun: str
) -> Iterator[Finding]:
    declared = set(scope.vocabulary.sub_properties(parent))
    users: dict[str, dict[m.Entity, None]] = defaultdict(dict)
    for value, entity in uses:
        if type(value) is str and value not in declared:
            users[value][entity] = None
    for iri in sorted(users):
        name, tag, using = local_name(iri), m.AnnotationProperty(iri), list(users[iri])
        evidence = f"The {noun} {cited(name)} is not declared. It is used on {scope.listed(using)}."
        fix = None
        if alike := get_close_matches(name, sorted(map(local_name, declared)), 1, _ALIKE):
            evidence += f" A declared one is {cited(alike[0])}."
        elif not scope.ontology.missing_imports:
            below = m.SubAnnotationPropertyOf(tag, m.AnnotationProperty(parent))
            fix = Fix(f"Declare the {noun}.", exchange(add=[m.Declaration(tag), below]))
        yield Finding(tag, evidence, fix=fix)


def missing_ontology_title(scope: RuleScope) -> Iterator[Finding]:
    return _missing_from_header(scope, "title")


def missing_ontology_description(scope: RuleScope) -> Iterator[Finding]:
    return _missing_from_header(scope, "description")


def missing_ontology_license(scope: RuleScope) -> Iterator[Finding]:
    return _missing_from_header(scope, "license")


def _missing_from_header(scope: RuleScope, name: str) -> Iterator[Finding]:
    """Only a root needs these. An OBO file writes Dublin Core's terms in several ways, so the last word counts."""
    stated = {
        re.split("[-_:]", local_name(each.property.iri))[-1]
        for each in scope.ontology.root.document.annotations
    }
    if name not in stated and scope.is_root:
        yield Finding(None, f"The ontology's header has no {name} (dcterms:{name}).")
