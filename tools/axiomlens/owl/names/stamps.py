"""Stamps: what a new term gets because its siblings have it, such as a creator, a date or a namespace."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import XSD, local_name
from axiomlens.owl.names import peers, value_style
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import is_opaque, split_code
from axiomlens.owl.ontology import Ontology, indexed

_UNIVERSAL = 0.8  # The share of all terms that must have a property of no known role for it to be a stamp.
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def stamps(
    ontology: Ontology, entity: m.Entity, parent: m.Entity | None, editor: str, label: str, file: Path | None
) -> Iterator[m.Axiom]:
    for prop, examples in stamped(ontology, parent, type(entity), file).items():
        for value in _values(ontology, prop, examples, entity, editor, label):
            yield m.AnnotationAssertion(m.AnnotationProperty(prop), entity.iri, value)
    if isinstance(entity, m.Class):
        yield from _pun(ontology, peers.closest(ontology, parent, m.Class, file), entity)


@indexed()
def stamped(
    ontology: Ontology, parent: m.Entity | None, kind: type[m.Entity], file: Path | None
) -> dict[str, list[m.AnnotationAssertion]]:
    """The properties that a new term under `parent` is stamped with, each with examples of its use."""
    vocabulary = ontology.vocabulary
    siblings, everyone = peers.closest(ontology, parent, kind, file), peers.everyone(ontology, kind)
    near, far = (peers.by_property(ontology, tuple(terms)) for terms in (siblings, everyone))
    if (stated := vocabulary.stated.stamps) is not None:
        chosen = map(vocabulary.properties.called, stated)
        return {p: near.get(p) or far.get(p) or vocabulary.assertions.sample(p) for p in chosen}
    found = {}
    for prop in sorted({*near, *far}):
        role = vocabulary.properties.roles.get(prop)
        is_near = _share(near.get(prop, ()), siblings) > 0.5
        everywhere = _share(far.get(prop, ()), everyone)
        if (
            (is_near and role in (Role.HOME, Role.STATUS, Role.LABEL, Role.IDENTIFIER))
            or (role in (Role.CREATOR, Role.DATE) and (is_near or everywhere > 0.5))
            or (
                is_near
                and role in (None, Role.XREF, Role.SUBSET)
                and everywhere > _UNIVERSAL
                and len(everyone) >= peers.ENOUGH
            )
        ):
            found[prop] = near.get(prop) or far[prop]
    # Ways to record a creator or date change over the years, so there the newest terms overrule the siblings.
    newest, roles = peers.newest(ontology, kind), vocabulary.properties.roles
    recent = {
        prop: examples
        for prop, examples in peers.by_property(ontology, tuple(newest)).items()
        if roles.get(prop) in (Role.CREATOR, Role.DATE) and _share(examples, newest) > 0.5
    }
    replaced = {roles[prop] for prop in recent}
    return {prop: examples for prop, examples in found.items() if roles.get(prop) not in replaced} | recent


@indexed()
def definition_copies(ontology: Ontology, parent: m.Entity | None, kind: type[m.Entity]) -> list[str]:
    """The properties under which most siblings repeat their definition, as W3C's do in `rdfs:comment`."""
    siblings, definitions = peers.closest(ontology, parent, kind), ontology.vocabulary.definitions
    repeating = Counter(
        each.property.iri
        for each in peers.annotations(ontology, siblings)
        if isinstance(each.value, m.Literal)
        and each.value.lexical.strip() == definitions.get(str(each.subject))
    )
    return [prop for prop, count in repeating.items() if 2 * count > len(siblings)]


def _share(assertions: Sequence[m.AnnotationAssertion], entities: Sequence[m.Entity]) -> float:
    return len({each.subject for each in assertions}) / (len(entities) or 1)


def _values(
    ontology: Ontology,
    prop: str,
    examples: Sequence[m.AnnotationAssertion],
    entity: m.Entity,
    editor: str,
    label: str,
) -> Sequence[m.AnnotationValue]:
    """A stamp's values. There are none where the value can't be known, as a creator's can't without an editor."""
    vocabulary = ontology.vocabulary
    values = [each.value for each in examples]
    texts = [value for value in values if isinstance(value, m.Literal)]
    role = vocabulary.properties.role(prop)
    if role is Role.DATE:
        return [_now(texts)]
    if role is Role.CREATOR:
        iris = [value for value in values if isinstance(value, str)]
        if editor and len(iris) >= len(texts) and (iri := value_style.link(vocabulary, editor, iris)):
            return [iri]
        text = editor if len(texts) >= len(iris) else ""
    elif role is Role.LABEL:
        return [value_style.prose(vocabulary, label, texts)] if label else []
    elif not (text := _own_id(examples, entity.iri)) and role not in (Role.IDENTIFIER, Role.XREF):
        counts, terms = Counter(values), len({each.subject for each in examples})
        shared = [
            v for v, count in counts.items() if 2 * count > terms and type(v) is not m.AnonymousIndividual
        ]
        is_needed = prop == well_known.OBO_NAMESPACE
        return shared or [value for value, _ in counts.most_common(1) if is_needed]
    return [value_style.literal(text, texts)] if text else []


def _now(examples: Sequence[m.Literal]) -> m.Literal:
    """The current time, as precise as the latest example."""
    dated = (each for each in examples if _DAY.match(each.lexical))
    latest = max(dated, key=lambda each: each.lexical, default=m.Literal("T", XSD + "dateTime"))
    text = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ" if "T" in latest.lexical else "%Y-%m-%d")
    return m.literal(text, latest.datatype, latest.language)


def _own_id(examples: Sequence[m.AnnotationAssertion], iri: str) -> str:
    """The id annotation for this IRI, if most examples repeat their subject's id after one fixed prefix."""
    prefixes = [
        each.value.lexical.removesuffix(key)
        for each in examples
        if isinstance(each.value, m.Literal)
        and each.value.lexical.endswith(key := _id_key(str(each.subject)))
    ]
    prefix = peers.majority(prefixes, len(examples))
    is_alike = is_opaque(iri) == is_opaque(str(examples[0].subject)) if examples else False
    coded = {bool(split_code(local_name(str(each)))[0]) for each in (iri, *(e.subject for e in examples[:1]))}
    return prefix + _id_key(iri) if prefix is not None and is_alike and len(coded) == 1 else ""


def _id_key(iri: str) -> str:
    """The part of an IRI that an id annotation repeats.

    >>> [_id_key(f"http://x.org/{name}") for name in ("GO_0005634", "E53_Place", "FryingPan")]
    ['0005634', 'E53', 'FryingPan']
    """
    name = local_name(iri)
    return split_code(name)[0] or (name.rpartition("_")[2] if is_opaque(iri) else name)


def _pun(ontology: Ontology, siblings: Sequence[m.Entity], cls: m.Class) -> Iterator[m.Axiom]:
    """The axioms that make a class an individual too, if most siblings are instances of themselves or of one class."""
    twins = [twin for each in siblings if (twin := m.NamedIndividual(each.iri)) in ontology.mentions]
    if len(siblings) < peers.ENOUGH or 2 * len(twins) <= len(siblings):
        return
    types = (
        cls if axiom.cls == m.Class(twin.iri) else axiom.cls
        for twin in twins
        for axiom in ontology.mentions[twin]
        if type(axiom) is m.ClassAssertion and type(axiom.cls) is m.Class
    )
    if shared := peers.majority(types, len(siblings)):
        yield m.Declaration(m.NamedIndividual(cls.iri))
        yield m.ClassAssertion(shared, m.NamedIndividual(cls.iri))
