"""The lines that say a statement. Each is read back before it is offered, so a wrong guess does no harm."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.formats.obo import tags
from axiomlens.owl.formats.obo.mapping import Annotations, LineMapping
from axiomlens.owl.formats.obo.syntax import Clause, clause_on, escape
from axiomlens.owl.model import well_known
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import XSD

_TAG_OF = {
    tags.tag_iri(tag): tag for tag in (*tags.ORDER[tags.TYPEDEF], *tags.HEADER_ORDER, *tags.PROPERTIES)
}
_STANDARD_TAGS = {*tags.ORDER[tags.TYPEDEF], *tags.HEADER_ORDER, "instance_of"}
_CHARACTERISTIC_TAGS = {axiom: tag for tag, axiom in tags.CHARACTERISTICS.items()}
_PAIR_TAGS: dict[type, str] = {
    m.EquivalentClasses: "equivalent_to",
    m.DisjointClasses: "disjoint_from",
    m.EquivalentObjectProperties: "equivalent_to",
    m.DisjointObjectProperties: "disjoint_from",
    m.InverseObjectProperties: "inverse_of",
}
_BARE_SECOND_COLON = re.compile(r'(?:\nxref: |" \[|[A-Z] \[)[\w.-]++:[^\s,\]"\\:]++:\S')
# Older versions of the OWL API put no quotes around a value that looks like an id.
_ID_LIKE, _BARE_VALUE = re.compile(r'[^\s"{!\\:]*:[^\s"{!\\]*'), r'\nproperty_value: \S++ [^"\s]++ xsd:'


class BareLine(NamedTuple):
    """A line before its annotations and its comment are added."""

    tag: str
    value: str
    about: tuple[str, ...] = ()  # IRIs whose labels make the comment
    qualifiers: tuple[tuple[str, str], ...] = ()


class StanzaLines(NamedTuple):
    """One way to say a statement in a stanza."""

    entity: m.Entity  # Whose stanza takes the lines
    tag: str
    lines: list[str]


def quoted(text: str) -> str:
    return '"' + escape(text, '"') + '"'


def unquoted(text: str) -> str:
    return escape(text, "{}!")


class LineWriter:
    """Writes lines in the style of the file `text`. `label` gives an IRI's label, for a `! comment`."""

    def __init__(self, mapping: LineMapping, text: str, label: Callable[[str], str | None]) -> None:
        self.mapping = mapping
        self._in_use = cache(lambda snippet: snippet in text or snippet.replace("\n", "\r\n") in text)
        self._matches = cache(lambda pattern: re.search(pattern, text) is not None)
        self.label = label
        self._text = text
        # Each list in a removed line, as it was written.
        self.moved_xrefs: dict[frozenset[m.Annotation], str] = {}
        self.name = cache(lambda iri: escape(mapping.ids.id(iri), '{}!" '))

    def options(self, statement: m.Statement, subject: m.Entity | None) -> Iterator[StanzaLines]:
        """Each way to say `statement`, the usual one first. `subject` is what an annotation is about."""
        axiom = m.bare(statement)
        annotations = m.annotations_of(statement)
        options: Iterator[tuple[Any, list[str], str]]
        if isinstance(axiom, m.AnnotationAssertion):
            is_typedef = isinstance(subject, m.ObjectProperty | m.AnnotationProperty)
            own_tags = tags.DESCRIBING_A_TYPEDEF if is_typedef else tags.DESCRIBING
            lines = self.annotation_lines(m.Annotation(axiom.property, axiom.value, annotations), own_tags)
            options = ((subject, [line], line.partition(":")[0]) for line in lines)
        else:
            options = (
                (entity, [self._line(bare, annotations) for bare in bare_lines], bare_lines[0].tag)
                for entity, bare_lines in self._bare_lines(axiom)
                if bare_lines
            )
        for entity, written, tag in options:
            if isinstance(entity, m.Entity) and self._says(entity, written, statement):
                yield StanzaLines(entity, tag, written)

    def annotation_lines(self, annotation: m.Annotation, own_tags: Container[str]) -> Iterator[str]:
        """The lines that may say an annotation: its own tag, if in `own_tags`, and then `property_value`."""
        iri, value, annotations = annotation.property.iri, annotation.value, annotation.annotations
        prop, tag = self.name(iri), _TAG_OF.get(iri) or iri.removeprefix(tags.tag_iri(""))
        if isinstance(value, str):
            if tag == "subset" and tag in own_tags:
                yield self._line(BareLine(tag, self.name(value)), annotations)
            is_tag = iri in self.mapping.metadata and not self._in_use(f"\nproperty_value: {prop} ")
            if is_tag or self._in_use(f"\nrelationship: {prop} "):
                yield self._line(
                    BareLine("relationship", f"{prop} {self.name(value)}", (value,)), annotations
                )
            yield self._line(BareLine("property_value", f"{prop} {self.name(value)}"), annotations)
        elif isinstance(value, m.Literal):
            words = value.lexical.split()
            is_custom = tag not in _STANDARD_TAGS and ":" not in tag and self._in_use(f"\n{tag}: ")
            if (tag in own_tags or is_custom) and words and (len(words) == 1 or tag not in tags.ONE_WORD):
                yield self._tagged(tag, value.lexical, annotations)
            datatype = value.datatype.removeprefix(XSD)
            if tag != "id" and (datatype in tags.DATATYPES or self._in_use(f" xsd:{datatype}\n")):
                is_bare = _ID_LIKE.fullmatch(value.lexical) and self._matches(_BARE_VALUE)
                text = f"{prop} {value.lexical if is_bare else quoted(value.lexical)} xsd:{datatype}"
                yield self._line(BareLine("property_value", text), annotations)

    def definition_line(self, tag: str, statement: m.Statement, text: str, scopes: list[str]) -> str:
        """A `subsetdef` or `synonymtypedef` line for the property that `statement` puts under its parent."""
        value = " ".join([self.name(home_iri(statement) or ""), quoted(text), *scopes])
        return self._line(BareLine(tag, value), m.annotations_of(statement))

    def note_removed(self, line: str) -> None:
        """A list of cross-references that is written again keeps its order and spelling."""
        if (clause := clause_on(line)) and clause.xrefs:
            self.moved_xrefs[self.mapping.annotations(Clause("", [], None, clause.xrefs))] = clause.xrefs

    def _xref(self, text: str, special: str) -> str:
        prefix, colon, rest = escape(text, special).partition(":")
        return prefix + colon + (rest.replace(":", "\\:") if ":" in rest and self._escapes_colons else rest)

    @cached_property
    def _escapes_colons(self) -> bool:
        """Whether cross-references have a backslash before each colon but the first, as the OWL API writes them."""
        escaped = self._text.count("\\:")
        return escaped > 0 and escaped > len(_BARE_SECOND_COLON.findall(self._text))

    def _tagged(self, tag: str, text: str, annotations: Annotations) -> str:
        if tag in tags.SCOPES or tag in tags.QUOTED:
            return self._with_xrefs(tag, text, annotations)
        if tag == "xref":
            label, others = _take(annotations, well_known.LABEL, 1)
            words = [self._xref(text, '{}!",]'), *(quoted(_text(each)) for each in label)]
            return self._line(BareLine(tag, " ".join(words)), others)
        return self._line(BareLine(tag, unquoted(text)), annotations)

    def _says(self, entity: m.Entity, lines: list[str], statement: m.Statement) -> bool:
        if not isinstance(entity, tags.ENTITY_KINDS) or any("\r" in line for line in lines):
            return False
        return [said for said, _ in self.mapping.statements(entity, lines)] == [statement]

    def _with_xrefs(self, tag: str, text: str, annotations: Annotations) -> str:
        xrefs, annotations = _take(annotations, well_known.XREF)
        words = [quoted(text)]
        if tag in tags.SCOPES:
            kinds, annotations = _take(annotations, well_known.HAS_SYNONYM_TYPE, 1)
            tag, words = "synonym", [*words, tag, *(self.name(_text(kind)) for kind in kinds)]
        listed = (
            " ".join([self._xref(_text(xref), '",]{}'), *(quoted(_text(note)) for note in xref.annotations)])
            for xref in xrefs
        )
        references = self.moved_xrefs.get(frozenset(xrefs)) or ", ".join(sorted(listed, key=str.lower))
        return self._line(BareLine(tag, f"{' '.join(words)} [{references}]"), annotations)

    def _line(self, bare: BareLine, annotations: Annotations) -> str:
        line = f"{bare.tag}: {bare.value}"
        notes = [(self._qualifier(note.property.iri), _text(note)) for note in ordered(annotations)]
        if qualifiers := [*bare.qualifiers, *notes]:
            line += " {" + ", ".join(f"{name}={quoted(value)}" for name, value in qualifiers) + "}"
        if labels := [
            label for label in map(self.label, bare.about) if label and self._is_commented(bare.tag)
        ]:
            line += " ! " + " ".join(" ".join(labels).split())
        return line

    def _is_commented(self, tag: str) -> bool:
        """Whether this file puts labels after a tag's ids. Newer versions of the OWL API put none after a chain."""
        return (
            tag != "holds_over_chain"
            or not self._in_use(f"\n{tag}: ")
            or self._matches(rf"\n{tag}: [^\n!]*+!")
        )

    def _qualifier(self, iri: str) -> str:
        tag = _TAG_OF.get(iri) or iri.removeprefix(tags.tag_iri(""))
        if ":" not in tag:
            return tag
        return self.name(iri) if ":" in self.name(iri) else iri

    def _to(self, tag: str, *targets: object) -> list[BareLine]:
        """A line that names entities, or nothing if one of them is an expression."""
        iris = tuple(target.iri for target in targets if isinstance(target, m.Entity))
        return [BareLine(tag, " ".join(map(self.name, iris)), iris)] if len(iris) == len(targets) else []

    def _bare_lines(self, axiom: m.Axiom) -> Iterator[tuple[object, list[BareLine]]]:
        match axiom:
            case m.SubClassOf(sub, sup):
                cls, context = self._general(sub)
                bare_lines = self._to("is_a", sup) or self._restriction("relationship", sup)
                yield cls, [bare._replace(qualifiers=(*bare.qualifiers, *context)) for bare in bare_lines]
            case m.SubObjectPropertyOf(m.ObjectPropertyChain(links), sup) if len(links) == 2:
                yield sup, self._to("transitive_over", links[1])
                yield sup, self._to("holds_over_chain", *links)
            case m.SubObjectPropertyOf(sub, sup) | m.SubAnnotationPropertyOf(sub, sup):
                yield sub, self._to("is_a", sup)
            case m.ObjectPropertyDomain(prop, domain):
                yield prop, self._to("domain", domain)
            case m.ObjectPropertyRange(prop, range_):
                yield prop, self._to("range", range_)
            case m.ClassAssertion(cls, individual):
                yield individual, self._to("instance_of", cls)
            case m.ObjectPropertyAssertion(prop, source, target):
                yield source, self._to("relationship", prop, target)
            case _:
                yield from self._other_bare_lines(axiom)

    def _other_bare_lines(self, axiom: Any) -> Iterator[tuple[object, list[BareLine]]]:
        if tag := _CHARACTERISTIC_TAGS.get(type(axiom)):
            yield axiom.property, [BareLine(tag, "true")]
        elif (tag := _PAIR_TAGS.get(type(axiom))) and len(axiom.operands) <= 2:
            members = ordered(axiom.operands)
            other: Any
            for subject, other in zip(members, reversed(members), strict=True):
                yield subject, self._to(tag, other)
                for defining, kind in tags.DEFINING.items():
                    if type(other) is kind and len(other.operands) > 1:
                        parts = [
                            self._to(defining, p) or self._restriction(defining, p)
                            for p in ordered(other.operands)
                        ]
                        yield subject, [bare for part in parts for bare in part]

    def _general(self, sub: m.ClassExpression) -> tuple[object, tuple[tuple[str, str], ...]]:
        """The class and the `gci_` qualifiers that make up `C and (relation some filler)`."""
        if isinstance(sub, m.ObjectIntersectionOf):
            match ordered(sub.operands):
                case [cls, m.ObjectSomeValuesFrom(m.ObjectProperty(relation), m.Class(filler))]:
                    return cls, (("gci_relation", self.name(relation)), ("gci_filler", self.name(filler)))
        return sub, ()

    def _restriction(self, tag: str, expression: m.ClassExpression) -> list[BareLine]:
        parts: list[Any] = (
            ordered(expression.operands) if isinstance(expression, m.ObjectIntersectionOf) else [expression]
        )
        qualifiers = []
        for part in parts:
            match part:
                case m.ObjectSomeValuesFrom(prop, target) | m.ObjectHasValue(prop, target):
                    qualifiers += [("all_some", "true")] if len(parts) > 1 else []
                case m.ObjectAllValuesFrom(prop, m.ObjectComplementOf(target)):
                    qualifiers.append(("cardinality", "0"))
                case m.ObjectAllValuesFrom(prop, target):
                    qualifiers.append(("all_only", "true"))
                case m.ObjectExactCardinality(count, prop, target):
                    qualifiers.append(("cardinality", str(count)))
                case m.ObjectMinCardinality(count, prop, target):
                    qualifiers.append(("minCardinality", str(count)))
                case m.ObjectMaxCardinality(count, prop, target):
                    qualifiers.append(("maxCardinality", str(count)))
                case _:
                    return []
        # A relation with a readable id, such as part_of, is not repeated in the comment.
        return [
            bare._replace(about=bare.about[":" not in bare.value.split()[0] :], qualifiers=tuple(qualifiers))
            for bare in self._to(tag, prop, target)
        ]


def _take(
    annotations: Annotations, iri: str, most: int | None = None
) -> tuple[list[m.Annotation], Annotations]:
    """Split annotations into those with one property, and the rest."""
    taken = [note for note in ordered(annotations) if note.property.iri == iri][:most]
    return taken, annotations.difference(taken)


def _text(annotation: m.Annotation) -> str:
    return annotation.value.lexical if isinstance(annotation.value, m.Literal) else str(annotation.value)
