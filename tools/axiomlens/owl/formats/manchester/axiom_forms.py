"""The forms of an axiom outside a frame, with names taken from an ontology's vocabulary."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NoReturn, Protocol

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.lexical import STRING
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.formats.manchester.expressions import E
from axiomlens.owl.formats.manchester.frames import ITEM_PARSERS, FrameParser, FrameSection
from axiomlens.owl.formats.manchester.rules import rule
from axiomlens.owl.formats.manchester.segmentation import Segmentation, unquoted
from axiomlens.owl.model.iris import RDFS, XSD, local_name
from axiomlens.owl.names.vocabulary import Vocabulary
from axiomlens.runtime.messages import clipped

_BUILT_IN = {*m.TOPS, *m.BOTTOMS}
_RDFS_ANNOTATIONS = {RDFS + name for name in ("label", "comment", "seeAlso", "isDefinedBy")}
_WEB_ADDRESS = re.compile(r"https?://\S+")
_PLAIN_STRING = re.compile(STRING)


class Mismatch(Exception):
    """One reading of a text fails at `position`: for a `cause`, or because `name` is no entity of `kind`."""

    def __init__(
        self, position: int, cause: str = "", name: str = "", kind: type[m.Entity] = m.Entity
    ) -> None:
        self.position, self.cause, self.name, self.kind = position, cause, name, kind


class NameFinder(Protocol):
    """Finds entities by name, as a `Vocabulary` does. `resolve` raises an error that lists the choices."""

    def find(self, name: str, kinds: Any = m.Entity, /) -> list[m.Entity]: ...

    def resolve(self, name: str, kinds: Any, /) -> m.Entity: ...


class NameTable:
    """What each name token means in one ontology."""

    def __init__(self, vocabulary: Vocabulary, finder: NameFinder | None) -> None:
        self.vocabulary = vocabulary
        self.finder: NameFinder = finder or vocabulary
        self._known: dict[str, list[m.Entity]] = {}

    def matches(self, name: str) -> list[m.Entity]:
        if name not in self._known:
            self._known[name] = self._matches(name)
        return self._known[name]

    def kinds(self, name: str) -> Collection[type[m.Entity]]:
        return {type(entity) for entity in self.matches(name)}

    def iri(self, name: str) -> str | None:
        """The IRI that a name spells out. It may be new, which a label may not."""
        if name.startswith("<"):
            return name[1:-1]
        if name.startswith(("'", '"')):
            return None
        return name if _WEB_ADDRESS.fullmatch(name) else self.vocabulary.expand_curie(name)

    def _matches(self, name: str) -> list[m.Entity]:
        """The best matches, with each kind that their IRIs have."""
        iri = self.iri(name)
        if iri and (known := self._entities(iri) or [e for e in self.finder.find(iri) if e.iri == iri]):
            return known
        if name.startswith("<"):
            return []
        found = self.finder.find(unquoted(name))
        short = k.SHORT_NAMES.get(name)
        if short and not any(name in (self.vocabulary.label(e.iri), local_name(e.iri)) for e in found):
            return [short]
        if not found and RDFS + name in _RDFS_ANNOTATIONS:
            return self._entities(RDFS + name)
        return [entity for each in found for entity in self._entities(each.iri) or [each]]

    def _entities(self, iri: str) -> list[m.Entity]:
        if iri.startswith(XSD) or iri in k.BUILT_IN_DATATYPES:
            return [m.Datatype(iri)]
        entities = (kind(iri) for kind in k.FRAME_OF)
        known = [entity for entity in entities if entity in self.vocabulary.entities or entity in _BUILT_IN]
        is_annotation = iri in self.vocabulary.by_property or iri in _RDFS_ANNOTATIONS
        return [m.AnnotationProperty(iri)] if is_annotation and not known else known


class SentenceParser(FrameParser):
    """Parses one segmentation. If `loose`, a name whose best match is of the wrong kind may mean a lesser one."""

    def __init__(self, segmentation: Segmentation, names: NameTable, loose: bool) -> None:
        super().__init__(segmentation.text)
        self.crlf = False
        self.names = names
        self.loose = loose

    def kinds(self, name: str) -> Collection[type[m.Entity]]:
        return () if name in k.OPERATORS or name == "inv" else self.names.kinds(name)

    def entity(self, name: str, kind: type[E]) -> E:
        matches = self.names.matches(name)
        iris = {entity.iri for entity in matches if isinstance(entity, kind)}
        if not matches and (iri := self.names.iri(name)):
            return kind(iri)
        if not iris and self.loose:
            short = k.SHORT_NAMES.get(name)
            found = [short] if isinstance(short, kind) else self.names.finder.find(unquoted(name), kind)
            iris = {entity.iri for entity in found}
        if not iris and kind is m.Class and m.ObjectProperty in self.kinds(name) and self.is_name(self.token):
            self.fail("some, only, value, min, max or exactly after the property")
        if len(iris) != 1:
            raise Mismatch(self.end - 1, name=unquoted(name), kind=kind)
        return kind(iris.pop())

    def is_name(self, token: str) -> bool:
        return super().is_name(token) or _PLAIN_STRING.fullmatch(token) is not None

    def at_inverse(self) -> bool:
        return self.token == "inverse"

    def literal(self) -> m.Literal:
        return m.Literal(unquoted(self.advance())) if self.token.startswith("'") else super().literal()

    def fail(self, expected: str) -> NoReturn:
        self.refuse(f"expected {expected}")

    def refuse(self, cause: str, position: int | None = None) -> NoReturn:
        raise Mismatch(self.start if position is None else position, clipped(cause))

    def note_unread(self, start: int, reason: str, matters: bool = True) -> None:
        self.refuse(reason)

    def whole(self, form: "Form") -> Any:
        found = form(self)
        if self.token:
            self.fail("'and', 'or' or the end")
        return found

    def annotated(self, form: "Form") -> m.Statement:
        annotations, statement = self.annotations(), form(self)
        inner = m.annotations_of(statement)
        return m.annotated(m.bare(statement), annotations | inner)

    def framed(self) -> m.Statement | None:
        """Parse `Class: A SubClassOf: B`, `Class: A` or `DisjointClasses: A, B, C`."""
        frame = self.frame()
        if frame.sections or not frame.heading:
            return self._only(frame.sections)
        return frame.heading

    def frames(self) -> tuple[m.Statement, ...]:
        frames = [self.frame()]
        while self.token in k.FRAMES or self.token in k.ALONE:
            frames.append(self.frame())
        return tuple(dict.fromkeys(statement for frame in frames for statement in frame.statements()))

    def infix(self, kind: type[m.Entity]) -> m.Statement:
        """Parse `A SubClassOf B`, `r o s SubPropertyOf t` or `r Transitive`."""
        if kind is m.ObjectProperty:
            chain = self.chain()
            if len(chain.properties) > 1:
                self.expect("SubPropertyOf:")
                return m.SubObjectPropertyOf(chain, self.object_property())
            subject: Any = chain.properties[0]
        else:
            subject = self.subject(kind)
        if self.token in m.CHARACTERISTICS and "Characteristics:" in ITEM_PARSERS[kind]:
            return self.characteristic(subject)
        if self.token not in ITEM_PARSERS[kind]:
            self.fail("a keyword such as " + " or ".join(word[:-1] for word in list(ITEM_PARSERS[kind])[1:4]))
        return self._only(self.sections(kind, subject))

    def prefixed(self, kind: type[m.Entity]) -> Any:
        """Parse `Transitive: r`."""
        return self.characteristic_of(kind is m.DataProperty)(self.part(kind))

    def assertion(self) -> m.Axiom:
        """Parse a fact, `i r j` or `not (i r j)`."""
        negative, bracketed = self.accept("not"), self.accept("(")
        axiom = self.fact(self.individual(), negative)
        if bracketed:
            self.expect(")")
        return axiom

    def annotation(self) -> m.Axiom:
        """Parse an annotation, such as `A label "a"`."""
        anonymous = self.token.startswith("_:")
        subject = self.individual() if anonymous else self.named(m.Entity, "a name")
        return self.annotation_assertion(subject) if self.token else self.fail("a keyword such as SubClassOf")

    def _only(self, sections: list[FrameSection]) -> m.Statement:
        items = [item for section in sections for item in section.items]
        statements: list[m.Statement] = [item.node for item in items]
        if len(items) > 1:
            self.refuse(f"this states {len(items)} axioms: give each on its own", items[1].start)
        return statements[0] if items else self.fail("what the axiom says")


Form = Callable[[SentenceParser], Any]


def axiom_forms(segmentation: Segmentation) -> list[Form]:
    """The forms that the keywords of a reading allow, likeliest first."""
    words = [token.text for token in segmentation.tokens]
    forms: list[Form] = []
    if any(word in k.FRAMES or word in k.ALONE for word in words):
        forms.append(SentenceParser.framed)
    elif "->" in words:
        forms.append(rule)
    else:
        if any(word in m.CHARACTERISTICS for word in words):
            forms += [
                partial(SentenceParser.prefixed, kind=kind) for kind in (m.ObjectProperty, m.DataProperty)
            ]
            words.append("Characteristics:")
        is_annotated = words[:1] == ["Annotations:"]
        keywords = k.SECTIONS.intersection(words) - ({"Annotations:"} if is_annotated else set())
        forms += [
            partial(SentenceParser.infix, kind=kind)
            for kind in k.FRAME_OF
            if keywords & ITEM_PARSERS[kind].keys()
        ]
        if not keywords:
            forms += [SentenceParser.assertion, SentenceParser.annotation]
    return [partial(SentenceParser.annotated, form=form) for form in forms]
