"""Statements as nested RDF descriptions, by the W3C's mapping from OWL 2 to RDF graphs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import astuple

from axiomlens.owl import model as m
from axiomlens.owl.document import Header
from axiomlens.owl.formats.rdf.mapping_tables import SHAPES, TRIPLE_AXIOMS
from axiomlens.owl.formats.rdf.terms import (
    ANNOTATED,
    CARDINALITIES,
    CHARACTERISTICS,
    DECLARATIONS,
    FIRST,
    REST,
    SWRL,
    TYPE,
    Term,
    is_unlabelled,
)
from axiomlens.owl.model.canonical import functional, is_unqualified, operands, ordered
from axiomlens.owl.model.iris import OWL, XSD
from axiomlens.owl.model.signature import walk


class NodeDescription(NamedTuple):
    """Predicates and values about a subject, which is None for a blank node that needs no label."""

    subject: str | None
    pairs: list[Pair]


Value: TypeAlias = "Term | NodeDescription | list[Value]"
Pair: TypeAlias = "tuple[str, Value]"

_DECLARED_AS: dict[type, str] = {kind: name for name, kind in DECLARATIONS.items()}
_CHARACTERISTICS: dict[object, str] = {kind: name for name, kind in CHARACTERISTICS.items()}
_CHARACTERISTICS[m.FunctionalDataProperty] = OWL + "FunctionalProperty"
_CARDINALITIES: dict[type, tuple[str, str]] = {kind: row[:2] for row in CARDINALITIES for kind in row[2:]}
_PREDICATES = {kind: predicate for predicate, kinds in TRIPLE_AXIOMS.items() for kind in kinds}
_GROUPS: dict[type, tuple[str, str]] = {
    m.DisjointClasses: (OWL + "AllDisjointClasses", OWL + "members"),
    m.DisjointObjectProperties: (OWL + "AllDisjointProperties", OWL + "members"),
    m.DisjointDataProperties: (OWL + "AllDisjointProperties", OWL + "members"),
    m.DifferentIndividuals: (OWL + "AllDifferent", OWL + "distinctMembers"),
}
_CHAINED = m.Equivalence | m.SameIndividual


def as_stored(statement: m.Statement) -> list[m.Statement]:
    """The statement or, where RDF has no form for it, the equivalent ones that a file holds in its place."""
    axiom = m.bare(statement)
    axioms: list[m.Axiom] = [axiom]
    if isinstance(axiom, _CHAINED) and len(axiom.operands) > 2:
        axioms = [type(axiom)(frozenset(pair)) for pair in pairwise(_members(axiom))]
    elif isinstance(axiom, m.ObjectPropertyAssertion) and isinstance(axiom.property, m.ObjectInverseOf):
        axioms = [m.ObjectPropertyAssertion(axiom.property.property, axiom.target, axiom.source)]
    elif isinstance(axiom, m.InverseObjectProperties):
        inverted = [each.property for each in axiom.operands if isinstance(each, m.ObjectInverseOf)]
        if len(inverted) == len(axiom.operands):
            axioms = [m.InverseObjectProperties(frozenset(inverted))]
    annotations = m.annotations_of(statement)
    return [m.annotated(each, annotations) for each in axioms]


def describe(statement: m.Statement) -> list[NodeDescription]:
    """The descriptions that state a statement which `as_stored` gave, the main one first."""
    axiom = m.bare(statement)
    annotations = m.annotations_of(statement)
    if type(axiom) in _GROUPS and len(members := _members(axiom)) > 2:
        kind, predicate = _GROUPS[type(axiom)]
        return describe_annotated(None, [(TYPE, kind), (predicate, _value(members))], annotations)
    if type(axiom) in SHAPES:
        variables = ordered({node for node in walk(axiom) if isinstance(node, m.Variable)})
        typed = [NodeDescription(variable.iri, [(TYPE, SWRL + "Variable")]) for variable in variables]
        return describe_annotated(None, _shape(axiom), annotations) + typed
    source, predicate, target = _triple(axiom)
    node, value = _value(source), _value(target)
    subject, pairs = node if isinstance(node, NodeDescription) else NodeDescription(str(node), [])
    if not annotations:
        return [NodeDescription(subject, [*pairs, (predicate, value)])]
    # The owl:Axiom block points at the main triple's blank nodes, so they need labels.
    subject = subject or fresh_label(statement, "source")
    shared = []
    if isinstance(value, list) and value:
        value = NodeDescription(None, [(FIRST, value[0]), (REST, value[1:])])
    if isinstance(value, NodeDescription):
        shared = [NodeDescription(fresh_label(statement, "target"), value.pairs)]
        value = fresh_label(statement, "target")
    main = NodeDescription(subject, [*pairs, (predicate, value)])
    return [main, *shared, *_block(OWL + "Axiom", (subject, predicate, value), annotations)]


def describe_header(header: Header) -> list[NodeDescription]:
    pairs: list[Pair] = [(TYPE, OWL + "Ontology")]
    if header.version_iri:
        pairs.append((OWL + "versionIRI", header.version_iri))
    pairs += [(OWL + "imports", iri) for iri in header.imports]
    return describe_annotated(header.iri, pairs, header.annotations)


def describe_annotated(
    subject: str | None, pairs: list[Pair], annotations: frozenset[m.Annotation]
) -> list[NodeDescription]:
    """A node with its annotations, then an owl:Annotation block for each that has some of its own."""
    listed = ordered(annotations)
    blocks: list[NodeDescription] = []
    remarked = {(each.property, each.value) for each in listed if each.annotations}
    for annotation in listed:
        if (annotation.property, annotation.value) in remarked:
            subject = subject or fresh_label(pairs, listed)
            triple = (subject, annotation.property.iri, _value(annotation.value))
            blocks += _block(OWL + "Annotation", triple, annotation.annotations)
    return [NodeDescription(subject, pairs + [(a.property.iri, _value(a.value)) for a in listed]), *blocks]


def fresh_label(*content: object) -> str:
    """A blank node label that no other content leads to."""
    parts = (each for part in content for each in (part if isinstance(part, list) else [part]))
    text = " ".join(functional(part) if isinstance(part, m.Node) else repr(part) for part in parts)
    return "_:genid" + blake2b(text.encode(errors="surrogatepass"), digest_size=6).hexdigest()


def merged(descriptions: Iterable[NodeDescription]) -> Iterator[NodeDescription]:
    """One description for each subject, in the place of its first, with each term stated once."""
    found: dict[object, NodeDescription] = {}
    seen: set[tuple[object, str, Value]] = set()
    for number, (subject, pairs) in enumerate(descriptions):
        key = subject or number
        for predicate, value in pairs:
            if isinstance(value, str | m.Literal):
                if (key, predicate, value) in seen:
                    continue
                seen.add((key, predicate, value))
            found.setdefault(key, NodeDescription(subject, [])).pairs.append((predicate, value))
    return iter(found.values())


def pairs_within(values: Iterable[Value]) -> Iterator[Pair]:
    """The pairs of these descriptions, at any depth."""
    for value in values:
        if isinstance(value, NodeDescription):
            yield from value.pairs
            yield from pairs_within(inner for _, inner in value.pairs)
        elif isinstance(value, list):
            yield from pairs_within(value)


def _block(
    kind: str, triple: tuple[str, str, Value], annotations: frozenset[m.Annotation]
) -> list[NodeDescription]:
    return describe_annotated(None, [(TYPE, kind), *zip(ANNOTATED, triple, strict=True)], annotations)


def _members(axiom: Any) -> list[Any]:
    """The operands, named ones first and by IRI, so that the axiom is written beside the first."""
    members = operands(axiom, axiom.operands)
    return sorted(members, key=lambda member: (0, member.iri) if isinstance(member, m.Entity) else (1, ""))


def _triple(axiom: m.Axiom) -> tuple[Any, str, Any]:
    match axiom:
        case m.AnnotationAssertion() | m.ObjectPropertyAssertion() | m.DataPropertyAssertion():
            prop, subject, value = astuple(axiom)
            return subject, prop.iri, value
        case m.Declaration(entity):
            return entity, TYPE, _DECLARED_AS[type(entity)]
        case m.ClassAssertion(cls, individual):
            return individual, TYPE, cls
        case m.SubObjectPropertyOf(m.ObjectPropertyChain(links), sup):
            return sup, OWL + "propertyChainAxiom", links
        case m.HasKey(cls, objects, data):
            return cls, OWL + "hasKey", ordered(objects) + ordered(data)
        case m.DisjointUnion(cls, parts):
            return cls, OWL + "disjointUnionOf", operands(axiom, parts)
    fields = astuple(axiom)
    if type(axiom) in _CHARACTERISTICS:
        return fields[0], TYPE, _CHARACTERISTICS[type(axiom)]
    first, second = fields if len(fields) == 2 else _members(axiom)
    return first, _PREDICATES[type(axiom)], second


def _shape(node: m.Node) -> list[Pair]:
    kind, *predicates = SHAPES[type(node)]
    fields = [operands(node, field) if isinstance(field, frozenset) else field for field in astuple(node)]
    return [(TYPE, kind), *zip(predicates, map(_value, fields), strict=True)]


def _value(part: Any) -> Value:
    match part:
        case str() | m.Literal():
            return part
        case m.Entity(iri) | m.Variable(iri):
            return iri
        case list() | tuple():
            return list(map(_value, part))
        case m.AnonymousIndividual(label):
            is_valid = re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]*", label) and not is_unlabelled("_:" + label)
            return "_:" + label if is_valid else fresh_label(label)
        case m.ObjectInverseOf(prop):
            return NodeDescription(None, [(OWL + "inverseOf", prop.iri)])
        case m.FacetRestriction(facet, value):
            return NodeDescription(None, [(facet, value)])
    if type(part) in SHAPES:
        return NodeDescription(None, _shape(part))
    pairs: list[Pair] = [(TYPE, OWL + "Restriction"), (OWL + "onProperty", _value(part.property))]
    if isinstance(part, m.ObjectHasSelf):
        return NodeDescription(None, [*pairs, (OWL + "hasSelf", m.TRUE)])
    unqualified, qualified = _CARDINALITIES[type(part)]
    number = m.Literal(str(part.cardinality), XSD + "nonNegativeInteger")
    if is_unqualified(part):
        return NodeDescription(None, [*pairs, (unqualified, number)])
    on = OWL + ("onDataRange" if isinstance(part.property, m.DataProperty) else "onClass")
    return NodeDescription(None, [*pairs, (qualified, number), (on, _value(part.filler))])
