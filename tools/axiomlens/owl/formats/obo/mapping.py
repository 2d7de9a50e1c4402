"""What each line of a stanza means in OWL."""

from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.restrictions import qualified
from axiomlens.owl.formats.obo.syntax import Clause, parse, split_qualifiers, split_xrefs
from axiomlens.owl.model import well_known

Value: TypeAlias = str | m.Literal
Annotations: TypeAlias = frozenset[m.Annotation]
_NONE: Annotations = frozenset()
_RECENT = 1 << 13


class Operand(NamedTuple):
    """One `intersection_of` or `union_of` line."""

    tag: str
    expression: m.ClassExpression
    annotations: Annotations


# A line's meaning, for whichever entity's stanza holds it. Lines repeat a lot, so these are cached.
Meaning: TypeAlias = Callable[[Any], Any]  # From an entity to a statement or an `Operand`
LineReader: TypeAlias = Callable[[str], tuple[str, Meaning] | None]


def definition(cls: m.Class, parts: list[Operand]) -> m.Statement:
    """The one axiom that all of a term's `intersection_of` lines, or its `union_of` lines, make."""
    expression = tags.DEFINING[parts[0].tag](frozenset(part.expression for part in parts))
    annotations = _NONE.union(*(part.annotations for part in parts))
    return m.annotated(m.EquivalentClasses(frozenset((cls, expression))), annotations)


def alternative_id(entity: m.Entity, assertion: m.Statement, ids: OboIds) -> list[m.Statement]:
    """What an `alt_id` line says of that id: it is an obsolete entity that was merged into this one."""
    match m.bare(assertion):
        case m.AnnotationAssertion(value=m.Literal(name)) if isinstance(entity, m.Class | m.ObjectProperty):
            iri = ids.iri(name)
            return [
                m.Declaration(type(entity)(iri)),
                m.AnnotationAssertion(tags.DEPRECATED, iri, m.TRUE),
                m.AnnotationAssertion(tags.REPLACED_BY, iri, entity.iri),
                m.AnnotationAssertion(tags.OBSOLESCENCE_REASON, iri, well_known.TERMS_MERGED),
            ]
    return []


class LineMapping:
    """Translates one file's lines. It gathers what they bring about without stating it: see `take_implied`."""

    def __init__(
        self, ids: OboIds, metadata: Set[str] = frozenset(), class_level: Set[str] = frozenset()
    ) -> None:
        self.ids = ids
        self.metadata = metadata  # IRIs of the typedefs that are annotation properties
        self.class_level = class_level
        self._implied: dict[m.Statement, None] = {}
        self.iri = cache(ids.iri)
        self.cls = cache(lambda name: m.Class(self.iri(name)))
        self.relation = cache(lambda name: m.ObjectProperty(self.iri(name)))
        self.annotation_property = cache(lambda name: m.AnnotationProperty(self.iri(name)))
        self.tag_property = cache(self._tag_property)
        self.form = cache(self._form)
        self._listed = cache(self._annotations)
        self._meanings = {
            m.Class: self._cached(self._term),
            m.ObjectProperty: self._cached(self._typedef),
            m.AnnotationProperty: self._cached(self._metadata_tag),
            m.NamedIndividual: self._cached(self._instance),
        }

    def take_implied(self) -> list[m.Statement]:
        """What the lines that were translated since the last call imply."""
        implied, self._implied = list(self._implied), {}
        for cached in (self.tag_property, self.form, self._listed, *self._meanings.values()):
            cached.cache_clear()
        return implied

    def entity(self, kind: str, name: str) -> m.Entity:
        """The entity that a stanza of this kind and id is about."""
        if kind == tags.TERM:
            return self.cls(name)
        if kind == tags.INSTANCE:
            return m.NamedIndividual(self.iri(name))
        return self.annotation_property(name) if self.iri(name) in self.metadata else self.relation(name)

    def meanings(self, entity: m.Entity) -> LineReader:
        """The function from a line of `entity`'s stanza to its tag and meaning. It raises `Unreadable`."""
        reader: LineReader = self._meanings[type(entity)]
        return reader

    def statements(self, entity: m.Entity, lines: Sequence[str]) -> Iterator[tuple[m.Statement, list[int]]]:
        """What some lines of a stanza say, each with the numbers of its lines. Those with no reading say nothing."""
        operands: dict[str, dict[int, Operand]] = {}
        for number, line in enumerate(lines):
            with suppress(Unreadable):
                made = (meaning := self.meanings(entity)(line)) and meaning[1](entity)
                if isinstance(made, Operand):
                    operands.setdefault(made.tag, {})[number] = made
                elif made:
                    yield made, [number]
        for parts in operands.values():
            yield definition(m.Class(entity.iri), list(parts.values())), list(parts)

    def annotations(self, clause: Clause) -> Annotations:
        return self._listed(clause.xrefs, clause.qualifiers) if clause.xrefs or clause.qualifiers else _NONE

    def annotation(self, clause: Clause) -> tuple[m.AnnotationProperty, Value, Annotations]:
        """A clause read as an annotation: its property, its value, and the annotations on it."""
        tag, words, text = clause.tag, clause.words, clause.text
        annotations = self.annotations(clause)
        value: Value
        if tag == "property_value":
            return self.annotation_property(words[0]), self._property_value(words, text), annotations
        if tag == "synonym":
            tag = "RELATED"
            if words and words[0].upper() in tags.SCOPES:
                tag, words = words[0].upper(), words[1:]
            if words:
                kind = m.Annotation(self.tag_property("has_synonym_type"), self.iri(_one(words)))
                annotations = self._with(annotations, kind)
            value = m.Literal(text or "")
        elif tag == "xref":
            value = m.Literal(words[0])
            if text is not None:
                annotations = self._with(annotations, m.Annotation(tags.LABEL, m.Literal(text)))
        elif text is not None:
            if words:
                raise Unreadable("there are stray words after the quoted text")
            value = m.Literal(text)
        elif tag == "subset":
            value = self.iri(_one(words))
        elif tag in tags.BOOLEAN:
            value = m.TRUE if is_true(clause) else m.FALSE
        else:
            value = m.Literal(" ".join(words))
        return self.tag_property(tag), value, annotations

    def _form(self, before: str, after: str) -> tuple[m.AnnotationProperty, Annotations] | None:
        """The property and annotations of a line `before` + text + `after`, if that text is its whole value."""
        with suppress(Unreadable):
            if (clause := parse(f"{before}x{after}")) and (clause.text or clause.words[0]) == "x":
                prop, _, annotations = self.annotation(clause)
                return prop, annotations
        return None

    def _cached(self, translate: Callable[[Clause], Meaning]) -> Any:
        @cache
        def meaning(line: str) -> tuple[str, Meaning] | None:
            clause = parse(line)
            return (clause.tag, translate(clause)) if clause else None

        return meaning

    def _term(self, clause: Clause) -> Meaning:
        tag, words = clause.tag, clause.words
        if tag not in _TERM_LOGIC:
            return self._described(clause)
        if tag == "relationship" and self._is_metadata(words):
            return self._linked(clause)
        qualifiers = dict(split_qualifiers(clause.qualifiers)) if clause.qualifiers else {}
        annotations = self.annotations(clause)
        if tag == "relationship" or (tag in tags.DEFINING and len(words) > 1):
            other = self._restriction(*_two(words), qualifiers)
        else:
            other = self.cls(_one(words))
        if tag in tags.DEFINING:
            operand = Operand(tag, other, annotations)
            return lambda _: operand
        build = _TERM_LOGIC[tag]
        if qualifiers.get("gci_relation") and qualifiers.get("gci_filler"):
            context = self._restriction(qualifiers["gci_relation"], qualifiers["gci_filler"], {})
            return lambda cls: m.annotated(
                build(m.ObjectIntersectionOf(frozenset((cls, context))), other), annotations
            )
        return _about(lambda cls: build(cls, other), annotations)

    def _typedef(self, clause: Clause) -> Meaning:
        tag, words = clause.tag, clause.words
        annotations = self.annotations(clause)
        if tag in _PROPERTY_LOGIC:
            other = self.cls(_one(words)) if tag in ("domain", "range") else self.relation(_one(words))
            return _about(lambda prop: _PROPERTY_LOGIC[tag](prop, other), annotations)
        if tag in ("holds_over_chain", "equivalent_to_chain"):
            if len(words) < 2:
                raise Unreadable("a chain needs at least two relations")
            links = m.ObjectPropertyChain(tuple(map(self.relation, words)))
            if tag == "equivalent_to_chain":
                annotations |= {tags.REVERSIBLE_CHAIN}
            return _about(lambda prop: m.SubObjectPropertyOf(links, prop), annotations)
        if tag in tags.CHARACTERISTICS and is_true(clause):
            return _about(tags.CHARACTERISTICS[tag], annotations)
        if tag == "relationship" and self._is_metadata(words):
            return self._linked(clause)
        if tag == "relationship" or tag in tags.DEFINING:
            raise Unreadable(f"OWL has no axiom for `{tag}` between relations")
        return self._described(clause)

    def _metadata_tag(self, clause: Clause) -> Meaning:
        if clause.tag == "is_a":
            parent = self.annotation_property(_one(clause.words))
            return _about(lambda prop: m.SubAnnotationPropertyOf(prop, parent), self.annotations(clause))
        return self._described(clause)

    def _instance(self, clause: Clause) -> Meaning:
        if clause.tag == "instance_of":
            cls = self.cls(_one(clause.words))
            return _about(lambda individual: m.ClassAssertion(cls, individual), self.annotations(clause))
        if clause.tag != "relationship":
            return self._described(clause)
        if self._is_metadata(clause.words):
            return self._linked(clause)
        prop, target = self.relation(clause.words[0]), m.NamedIndividual(self.iri(clause.words[1]))
        return _about(
            lambda source: m.ObjectPropertyAssertion(prop, source, target), self.annotations(clause)
        )

    def _described(self, clause: Clause) -> Meaning:
        if clause.tag in tags.HEADER_ONLY:
            raise Unreadable(f"`{clause.tag}` belongs above the first stanza")
        return _asserted(*self.annotation(clause))

    def _is_metadata(self, words: list[str]) -> bool:
        return self.iri(_two(words)[0]) in self.metadata

    def _linked(self, clause: Clause) -> Meaning:
        relation, target = clause.words
        return _asserted(self.annotation_property(relation), self.iri(target), self.annotations(clause))

    def _restriction(self, relation: str, target: str, qualifiers: dict[str, str]) -> m.ClassExpression:
        prop, filler = self.relation(relation), self.cls(target)
        self._implied[m.Declaration(filler)] = None
        if qualifiers and (restricted := qualified(prop, filler, qualifiers)):
            return restricted
        if prop.iri in self.class_level:
            return m.ObjectHasValue(prop, m.NamedIndividual(filler.iri))
        return m.ObjectSomeValuesFrom(prop, filler)

    def _property_value(self, words: list[str], text: str | None) -> Value:
        match words, text:
            case [_, datatype], str(lexical):
                return m.literal(lexical, self.iri(datatype))
            case [_], str(lexical):
                return m.Literal(lexical)
            case [_, lexical, datatype], None:
                return m.literal(lexical, self.iri(datatype))
            case [_, target], None:
                return self.iri(target)
        raise Unreadable("`property_value` needs a property, then an id or a value and its datatype")

    def _tag_property(self, tag: str) -> m.AnnotationProperty:
        prop = m.AnnotationProperty(self.iri(tag) if ":" in tag else tags.tag_iri(tag))
        self._implied[m.Declaration(prop)] = None
        if label := tags.PROPERTIES.get(tag, ("", ""))[1]:
            self._implied[m.AnnotationAssertion(tags.LABEL, prop.iri, m.Literal(label))] = None
        return prop

    def _annotations(self, xrefs: str | None, qualifiers: str | None) -> Annotations:
        found = []
        for name, description in split_xrefs(xrefs or ""):
            label = [m.Annotation(tags.LABEL, m.Literal(description))] if description else None
            nested = frozenset(label) if label else _NONE
            found.append(m.Annotation(self.tag_property("xref"), m.Literal(name), nested))
        for name, value in split_qualifiers(qualifiers) if qualifiers else ():
            if name not in tags.LOGICAL_QUALIFIERS:
                found.append(m.Annotation(self.tag_property(name), m.Literal(value)))
        return frozenset(found)

    @staticmethod
    @lru_cache(_RECENT)
    def _with(annotations: Annotations, another: m.Annotation) -> Annotations:
        return annotations | {another}


def is_true(clause: Clause) -> bool:
    value = _one(clause.words).lower()
    if value not in ("true", "false"):
        raise Unreadable(f"`{clause.tag}` is either true or false")
    return value == "true"


def _asserted(prop: m.AnnotationProperty, value: Value, annotations: Annotations) -> Meaning:
    if annotations:
        return lambda entity: m.Annotated(m.AnnotationAssertion(prop, entity.iri, value), annotations)
    return lambda entity: m.AnnotationAssertion(prop, entity.iri, value)


def _about(build: Callable[[Any], m.Axiom], annotations: Annotations) -> Meaning:
    return (lambda entity: m.Annotated(build(entity), annotations)) if annotations else build


def _one(words: list[str]) -> str:
    if len(words) != 1 or words[0].endswith(":"):
        raise Unreadable("expected one id or value; a comment starts with `!`")
    return words[0]


def _two(words: list[str]) -> tuple[str, str]:
    if len(words) != 2 or words[0].endswith(":") or words[1].endswith(":"):
        raise Unreadable("expected a relation and a target; a comment starts with `!`")
    return words[0], words[1]


def _pair(axiom: Callable[[frozenset[Any]], m.Axiom]) -> Callable[[Any, Any], m.Axiom]:
    return lambda first, second: axiom(frozenset((first, second)))


_TERM_LOGIC: dict[str, Any] = {
    "is_a": m.SubClassOf,
    "relationship": m.SubClassOf,
    "equivalent_to": _pair(m.EquivalentClasses),
    "disjoint_from": _pair(m.DisjointClasses),
    **tags.DEFINING,
}
_PROPERTY_LOGIC: dict[str, Callable[[Any, Any], m.Axiom]] = {
    "is_a": m.SubObjectPropertyOf,
    "domain": m.ObjectPropertyDomain,
    "range": m.ObjectPropertyRange,
    "inverse_of": _pair(m.InverseObjectProperties),
    "equivalent_to": _pair(m.EquivalentObjectProperties),
    "disjoint_from": _pair(m.DisjointObjectProperties),
    "transitive_over": lambda prop, over: m.SubObjectPropertyOf(m.ObjectPropertyChain((prop, over)), prop),
}
