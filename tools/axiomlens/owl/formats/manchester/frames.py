"""The grammar of frames and their sections. It keeps where each part stands, which edits need."""

from abc import ABC
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from msgspec import Struct

from axiomlens.owl import model as m
from axiomlens.owl.formats.common import constructors as c
from axiomlens.owl.formats.common.parsing import Unreadable
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.expressions import ExpressionParser
from axiomlens.owl.formats.manchester.rules import rule

ItemParser: TypeAlias = Callable[["FrameParser", Any], m.Axiom]

_ANNOTATION_PROPERTY = "an annotation property"


class FrameSection(Struct, frozen=True):
    keyword: str
    start: int
    items: list[c.Located]

    @property
    def end(self) -> int:
        return self.items[-1].end if self.items else self.start + len(self.keyword)


class Frame(Struct, frozen=True):
    """A frame and its place in the file. `heading` is its declaration, or the axiom if it stands alone."""

    keyword: str
    subject: m.Node | None
    heading: m.Statement | None
    start: int
    heading_end: int
    sections: list[FrameSection]

    @property
    def end(self) -> int:
        return self.sections[-1].end if self.sections else self.heading_end

    def statements(self) -> list[m.Statement]:
        stated = [item.node for section in self.sections for item in section.items]
        return [self.heading, *stated] if self.heading else stated


class FrameParser(ExpressionParser, ABC):
    """Adds frames, sections and annotations to the grammar of expressions."""

    def frame(self) -> Frame:
        start, keyword = self.start, self.token
        if keyword not in k.FRAMES and keyword not in k.ALONE:
            self.fail("a keyword such as 'Class:' or 'SubClassOf:'")
        self.advance()
        annotations = self.annotations()
        if keyword in k.ALONE:
            alone = None
            try:
                alone = m.annotated(rule(self) if keyword == "Rule:" else self._nary(keyword), annotations)
            except Unreadable as reason:
                self.note_unread(start, str(reason), reason.matters)
            return Frame(keyword, None, alone, start, self.end, [])
        kind = k.FRAMES[keyword]
        subject = self.subject(kind)
        if annotations and not isinstance(subject, m.Entity):
            self.refuse("only the declaration of a named entity takes annotations here")
        heading = m.annotated(m.Declaration(subject), annotations) if isinstance(subject, m.Entity) else None
        return Frame(keyword, subject, heading, start, self.end, self.sections(kind, subject))

    def subject(self, kind: type[m.Entity]) -> Any:
        return self.named(kind, "a datatype") if kind is m.Datatype else self.part(kind)

    def sections(self, kind: type[m.Entity], subject: Any) -> list[FrameSection]:
        sections, parsers = [], ITEM_PARSERS[kind]
        while self.token in parsers:
            section = FrameSection(self.token, self.start, [])
            parse = parsers[self.advance()]
            more = self.token == "Annotations:" or self.token not in k.HEADINGS
            while more:
                start = self.found.start(1)
                annotations = self.annotations() if self.token == "Annotations:" else None
                try:
                    axiom = parse(self, subject)
                    statement = m.Annotated(axiom, annotations) if annotations else axiom
                    section.items.append(c.Located(statement, start, self.found.start()))
                except Unreadable as reason:
                    self.note_unread(section.start, str(reason), reason.matters)
                more = self.accept(",")
            sections.append(section)
        if self.token in k.SECTIONS:
            self.fail(f"a section that a {k.FRAME_OF[kind][:-1]} has ({' '.join(parsers)})")
        return sections

    def annotations(self) -> frozenset[m.Annotation]:
        if self.token != "Annotations:":
            return frozenset()
        self.descend()
        self.advance()
        found = self.listed(self.one_annotation)
        self.depth -= 1
        return frozenset(found)

    def annotation_assertion(self, subject: Any) -> m.AnnotationAssertion:
        if not isinstance(subject, (m.Entity, m.AnonymousIndividual)):
            self.refuse("an expression cannot have annotations of its own")
        about = subject.iri if isinstance(subject, m.Entity) else subject
        return m.AnnotationAssertion(
            self.named(m.AnnotationProperty, _ANNOTATION_PROPERTY), about, self._annotation_value()
        )

    def fact(self, subject: m.Individual, negative: bool = False) -> m.Axiom:
        negative ^= self.accept("not")
        prop = self.any_property()
        if isinstance(prop, m.DataProperty):
            data = m.NegativeDataPropertyAssertion if negative else m.DataPropertyAssertion
            return data(prop, subject, self.literal())
        kind = m.NegativeObjectPropertyAssertion if negative else m.ObjectPropertyAssertion
        return kind(prop, subject, self.individual())

    def characteristic(self, subject: Any) -> m.Axiom:
        return self.characteristic_of(isinstance(subject, m.DataProperty))(subject)

    def characteristic_of(self, is_data: bool) -> Callable[..., m.Axiom]:
        """The type of axiom that the next word names, for a data property or an object property."""
        kinds = {"Functional": m.FunctionalDataProperty} if is_data else m.CHARACTERISTICS
        return kinds[self.advance()] if self.token in kinds else self.fail(" or ".join(kinds))

    def chain(self) -> m.ObjectPropertyChain:
        return m.ObjectPropertyChain(tuple(self.listed(self.object_property, "o")))

    def key(self, subject: m.ClassExpression) -> m.HasKey:
        keys = [self.any_property()]
        while self.accept(",") or self.at_inverse() or self.is_name(self.token):  # The OWL API writes commas.
            keys.append(self.any_property())
        return m.has_key(subject, *keys)

    def disjoint_union(self, subject: Any) -> m.DisjointUnion:
        if not isinstance(subject, m.Class):
            self.refuse("only a named class can be a disjoint union")
        return m.DisjointUnion(subject, self._operands(m.DisjointUnion, m.Class))

    def one_annotation(self) -> m.Annotation:
        annotations = self.annotations()
        return m.Annotation(
            self.named(m.AnnotationProperty, _ANNOTATION_PROPERTY), self._annotation_value(), annotations
        )

    def _annotation_value(self) -> Any:
        if self.token.startswith('"') or k.bare_literal(self.token):
            return self.literal()
        if self.token.startswith("_:"):
            return self.individual()
        return self.named(m.Entity, "a literal or an IRI").iri

    def _nary(self, keyword: str) -> Any:
        kinds = {kind: axiom for axiom, (_, alone, kind) in k.NARY.items() if alone == keyword}
        kind = next(iter(kinds))
        if m.DataProperty in kinds and self._lists_data_properties():
            kind = m.DataProperty
        return kinds[kind](self._operands(kinds[kind], kind))

    def _operands(self, axiom: type, kind: type) -> frozenset[Any]:
        start = self.start
        members = self.listed(partial(self.part, kind))
        if c.repeats_operand(axiom, members):
            self.note_unread(start, c.REPEATED)
        if len(members) < 2:
            raise c.too_few_operands(axiom)
        return frozenset(members)

    def _lists_data_properties(self) -> bool:
        resume = self.end
        known = [self.kinds(token) for token in self.listed(self.advance) if self.is_name(token)]
        self.seek(resume)
        return any(m.DataProperty in kinds and m.ObjectProperty not in kinds for kinds in known)


def _binary(axiom: type, other: type, parser: FrameParser, subject: Any) -> Any:
    return axiom(subject, parser.part(other))


def _pair(axiom: type, kind: type, parser: FrameParser, subject: Any) -> Any:
    return axiom(frozenset((subject, parser.part(kind))))


def _item_parsers() -> dict[type[m.Entity], dict[str, ItemParser]]:
    parsers: dict[type[m.Entity], dict[str, ItemParser]] = {
        kind: {"Annotations:": FrameParser.annotation_assertion} for kind in k.FRAME_OF
    }
    for axiom, (section, kind, other) in k.BINARY.items():
        parsers[kind][section] = partial(_binary, axiom, other)
    for axiom, (section, _, kind) in k.NARY.items():
        parsers[kind][section] = partial(_pair, axiom, kind)
    parsers[m.Class] |= {
        "DisjointUnionOf:": FrameParser.disjoint_union,
        "HasKey:": FrameParser.key,
        "SuperClassOf:": lambda parser, subject: m.SubClassOf(parser.description(), subject),
        "Individuals:": lambda parser, subject: m.ClassAssertion(subject, parser.individual()),
    }
    parsers[m.ObjectProperty] |= {
        "Characteristics:": FrameParser.characteristic,
        "SubPropertyChain:": lambda parser, subject: m.SubObjectPropertyOf(parser.chain(), subject),
    }
    parsers[m.DataProperty]["Characteristics:"] = FrameParser.characteristic
    parsers[m.NamedIndividual] |= {
        "Types:": lambda parser, subject: m.ClassAssertion(parser.description(), subject),
        "Facts:": FrameParser.fact,
    }
    return parsers


ITEM_PARSERS = _item_parsers()
