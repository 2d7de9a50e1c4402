"""The rules on logical axioms and IRIs."""

import re
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.model.iris import OBO, RDF
from axiomlens.quality.rules.fixes import removing
from axiomlens.quality.rules.scope import Finding, RuleScope

_HAS_ROOT = OBO + "IAO_0000700"
_NEARLY_OBO = re.compile(
    r"https://purl\.obolibrary\.org/|https?://(purl\.org/obo/|www\.obofoundry\.org/(?!ro/)|purl\.obolibrary\.org/(?!obo/))"
)


def missing_superclass(scope: RuleScope) -> Iterator[Finding]:
    """Outside OBO a class with children may be meant as a top class, and so may all where few have parents."""
    ontology, hierarchy = scope.ontology, scope.ontology.hierarchy
    roots = {each.value for each in ontology.root.document.annotations if each.property.iri == _HAS_ROOT}
    classes = [each for each in scope.live if type(each) is m.Class]
    orphans = [
        cls
        for cls in classes
        if not hierarchy.parents(cls)
        and cls.iri not in roots
        and scope.is_described(cls)
        and not any(type(each) is m.SubClassOf and each.sub == cls for each in ontology.mentions[cls])
    ]
    if not scope.is_obo:
        is_flat = 2 * len(orphans) > len(classes)
        orphans = [
            cls for cls in orphans if not (is_flat or hierarchy.children(cls) or cls in scope.equivalents)
        ]
    for cls in orphans:
        children = len(hierarchy.children(cls))
        yield Finding(
            cls, "No superclass is stated for it" + (f", the parent of {children}." if children else ".")
        )


def equivalent_pair(scope: RuleScope) -> Iterator[Finding]:
    for cls, stated in scope.equivalents.items():
        for other, axiom in stated:
            # A pair of checked classes is reported once.
            if type(other) is m.Class and (cls.iri < other.iri or other.iri not in scope.entities):
                evidence = f"It is stated to be the same class as {scope.listed([other])}."
                yield Finding(cls, evidence, [axiom], [other])


def equivalent_class_axiom_no_genus(scope: RuleScope) -> Iterator[Finding]:
    for cls, stated in scope.equivalents.items():
        for other, axiom in stated:
            if type(other) is m.ObjectSomeValuesFrom and type(other.filler) is m.Class:
                evidence = "It is defined by one restriction with no genus, so anything so related is one."
                yield Finding(cls, evidence, [axiom])


def multiple_equivalent_classes(scope: RuleScope) -> Iterator[Finding]:
    """A union covers a class and does not define it, so it is not counted."""
    for cls, stated in scope.equivalents.items():
        if len(axioms := [axiom for other, axiom in stated if type(other) is not m.ObjectUnionOf]) > 1:
            evidence = f"It is stated to be equivalent to {len(axioms)} classes or expressions."
            yield Finding(cls, evidence, list(dict.fromkeys(axioms)))


def multiple_equivalent_class_definitions(scope: RuleScope) -> Iterator[Finding]:
    for cls, stated in scope.equivalents.items():
        if len(axioms := [axiom for other, axiom in stated if type(other) is m.ObjectIntersectionOf]) > 1:
            evidence = f"It has {len(axioms)} logical definitions, and so each implies the other."
            yield Finding(cls, evidence, list(dict.fromkeys(axioms)))


def illegal_use_of_built_in_vocabulary(scope: RuleScope) -> Iterator[Finding]:
    """RDF tools would read what is said of rdf:type as a change to the meaning of every typing triple."""
    iri = RDF + "type"
    annotations = chain.from_iterable(scope.vocabulary.by_property.values())
    if (entity := scope.everything.get(iri)) or iri in map(attrgetter("subject"), annotations):
        for axiom in (m.bare(each) for each in scope.own_statements if home_iri(each) == iri):
            fix = removing(scope, "Remove the statement.", axiom)
            evidence = "The ontology declares or describes rdf:type, which is built in."
            yield Finding(entity or m.AnnotationProperty(iri), evidence, [axiom], fix=fix)


def invalid_entity_uri(scope: RuleScope) -> Iterator[Finding]:
    """A mistyped IRI is in no namespace of the project's, so every entity that an own file declares counts."""
    for iri, entity in scope.everything.items():
        if _NEARLY_OBO.match(iri) and scope.is_editable(m.Declaration(entity)):
            yield Finding(entity, f"Its IRI {iri} looks like an OBO one, but those start with {OBO}.")
