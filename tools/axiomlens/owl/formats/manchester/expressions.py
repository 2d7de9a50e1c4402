"""The grammar of class expressions, data ranges and their parts."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.constructors import whole_number
from axiomlens.owl.formats.common.cursor import Cursor
from axiomlens.owl.formats.common.lexical import GAP, LANGUAGE, STRING, read_literal
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.model.iris import XSD

T = TypeVar("T")
E = TypeVar("E", bound=m.Entity)

# Angle brackets also compare, as in `integer[<5,>1]`.
IRI = r'<(?:[A-Za-z][\w+.-]*+:[^<>\r\n]*+|(?![=\d"+-])[^\s<>]*+)>'
WORD = r"""[^\s()\[\]{},"'<>^@#?][^\s()\[\]{},"<>^@]*+"""
QUOTED = r"'[^'\\]*+(?:\\[\s\S][^'\\]*+)*+'"
NAME = rf"(?:{IRI}|{WORD}|{QUOTED})"
SUFFIX = rf"(?:\s*+(?:\^\^\s*+{NAME}|{LANGUAGE}))?+"

TOKEN = re.compile(rf"{GAP}(->|{NAME}|{STRING}{SUFFIX}|\?{NAME}|[<>]=|.|\Z)")
_IS_NAME = re.compile(NAME).fullmatch


class ExpressionParser(Cursor, ABC):
    """Parses expressions. The grammar depends on what kind of entity each name is, which a subclass says."""

    def __init__(self, text: str) -> None:
        super().__init__(text, TOKEN)

    @abstractmethod
    def kinds(self, name: str) -> Collection[type[m.Entity]]:
        """What `name` is known to be."""

    @abstractmethod
    def entity(self, name: str, kind: type[E]) -> E:
        """What the name that was just passed stands for. The kind `Entity` asks for its IRI alone."""

    def is_name(self, token: str) -> bool:
        if token in k.OPERATORS:
            return bool(self.kinds(token))
        return token not in k.HEADINGS and _IS_NAME(token) is not None and not token.startswith("_:")

    def name(self, expected: str) -> str:
        if not self.is_name(self.token):
            self.fail(expected)
        return self.advance()

    def named(self, kind: type[E], expected: str) -> E:
        return self.entity(self.name(expected), kind)

    def listed(self, item: Callable[[], T], separator: str = ",") -> list[T]:
        items = [item()]
        while self.accept(separator):
            items.append(item())
        return items

    def part(self, kind: type) -> Any:
        """Parse whatever may stand where an entity of this kind may."""
        if kind is m.Class:
            return self.description()
        if kind is m.Datatype:
            return self.data_range()
        if kind is m.ObjectProperty:
            return self.object_property()
        if kind is m.NamedIndividual:
            return self.individual()
        if kind is str:
            return self.named(m.Entity, "an IRI").iri
        return self.named(kind, "a data property" if kind is m.DataProperty else "an annotation property")

    def description(self) -> m.ClassExpression:
        expression: m.ClassExpression = self._boolean(self.primary, m.ObjectIntersectionOf, m.ObjectUnionOf)
        return expression

    def data_range(self) -> m.DataRange:
        found: m.DataRange = self._boolean(self.data_primary, m.DataIntersectionOf, m.DataUnionOf)
        return found

    def primary(self) -> m.ClassExpression:
        token = self.token
        if token == "(":
            return self._nested(self.description, self.description)
        if token == "not":
            self.advance()
            return m.ObjectComplementOf(self._nested(self.primary, self.description))
        if token == "{":
            return m.ObjectOneOf(self._enclosed(self.individual, "}"))
        if self.at_inverse():
            return self._restriction(self.object_property())
        name = self.name("a class expression")
        if self.token not in k.RESTRICTIONS and self.token != "Self":
            return self.entity(name, m.Class)
        return self._restriction(self.entity(name, self.property_kind(name)))

    def data_primary(self) -> m.DataRange:
        if self.token == "(":
            return self._nested(self.data_range, self.data_range)
        if self.accept("not"):
            return m.DataComplementOf(self._nested(self.data_primary, self.data_range))
        if self.token == "{":
            return m.DataOneOf(self._enclosed(self.literal, "}"))
        datatype = self.named(m.Datatype, "a data range")
        return (
            m.DatatypeRestriction(datatype, self._enclosed(self._facet, "]"))
            if self.token == "["
            else datatype
        )

    def at_inverse(self) -> bool:
        return self.token == "inverse" or (self.token == "inv" and not self.kinds(self.token))

    def object_property(self) -> m.ObjectPropertyExpression:
        if not self.at_inverse():
            return self.named(m.ObjectProperty, "an object property")
        self.advance()
        bracketed = self.accept("(")
        inverse = m.ObjectInverseOf(self.named(m.ObjectProperty, "an object property"))
        if bracketed:
            self.expect(")")
        return inverse

    def any_property(self) -> Any:
        """An object property expression or a data property."""
        if self.at_inverse():
            return self.object_property()
        name = self.name("a property")
        return self.entity(name, self.property_kind(name))

    def property_kind(self, name: str) -> type[m.Entity]:
        """The kind of the property just passed. One that is undeclared, or both, goes by what follows it."""
        kinds = self.kinds(name)
        is_data = m.DataProperty in kinds
        if is_data == (m.ObjectProperty in kinds):
            is_data = self.data_follows()
        return m.DataProperty if is_data else m.ObjectProperty

    def data_follows(self) -> bool:
        """Whether the next value or filler is a literal or a data range."""
        resume = self.end
        if self.token in k.RESTRICTIONS and self.advance() in k.CARDINALITIES:
            self.advance()
        while self.token in ("(", "not", "{"):
            self.advance()
        token = self.token
        kinds = self.kinds(token) if self.is_name(token) else ()
        self.seek(resume)
        if kinds:
            return m.Datatype in kinds and m.Class not in kinds
        return token.startswith('"') or k.bare_literal(token) is not None

    def individual(self) -> m.Individual:
        if self.token.startswith("_:"):
            return m.AnonymousIndividual(self.advance()[2:])
        return self.named(m.NamedIndividual, "an individual")

    def literal(self) -> m.Literal:
        if self.token.startswith('"') and len(self.token) > 1:
            return read_literal(self.advance(), self._datatype_iri, self.crlf)
        found = k.bare_literal(self.token) or self.fail("a literal")
        self.advance()
        return found

    def _datatype_iri(self, name: str) -> str:
        return self.entity(name, m.Datatype).iri

    def _boolean(self, primary: Callable[[], Any], intersection: type, union: type) -> Any:
        alternatives = []
        while True:
            parts = [primary()]
            while self.token in ("and", "that"):
                self.advance()
                parts.append(primary())
            alternatives.append(intersection(frozenset(parts)) if len(parts) > 1 else parts[0])
            if not self.accept("or"):
                return union(frozenset(alternatives)) if len(alternatives) > 1 else alternatives[0]

    def _nested(self, bare: Callable[[], T], bracketed: Callable[[], T]) -> T:
        """Parse one level deeper: with `bracketed` if a bracket opens here, and otherwise with `bare`."""
        self.descend()
        if self.accept("("):
            inner = bracketed()
            self.expect(")")
        else:
            inner = bare()
        self.depth -= 1
        return inner

    def _enclosed(self, item: Callable[[], T], closing: str) -> frozenset[T]:
        self.advance()
        items = self.listed(item)
        self.expect(closing)
        return frozenset(items)

    def _facet(self) -> m.FacetRestriction:
        if self.token in k.FACETS:
            facet = k.FACETS[self.advance()]
        elif XSD + self.token.removeprefix("xsd:") in k.FACETS.values():
            facet = XSD + self.advance().removeprefix("xsd:")
        else:
            facet = self.named(m.Entity, "a facet, such as >= or pattern").iri
        return m.FacetRestriction(facet, self.literal())

    def _restriction(self, prop: Any) -> m.ClassExpression:
        is_data = isinstance(prop, m.DataProperty)
        if not is_data and self.accept("Self"):
            return m.ObjectHasSelf(prop)
        if self.token not in k.RESTRICTIONS:
            self.fail("some, only, value, min, max or exactly")
        keyword = self.advance()
        kind: Callable[..., m.ClassExpression] = k.RESTRICTIONS[keyword][is_data]
        if keyword == "value":
            return kind(prop, self.literal() if is_data else self.individual())
        if keyword == "some" and not is_data and self.token == "Self" and not self.kinds("Self"):
            self.advance()  # As the OWL API once wrote it.
            return m.ObjectHasSelf(prop)
        parsers: Any = (self.data_primary, self.data_range) if is_data else (self.primary, self.description)
        if keyword not in k.CARDINALITIES:
            return kind(prop, self._nested(*parsers))
        count = whole_number(self.token)
        if count is None:
            self.fail(f"a whole number after {keyword!r}")
        self.advance()
        if self.token in ("(", "{", "not", "inverse") or (
            self.token not in k.OPERATORS and self.is_name(self.token)
        ):
            return kind(count, prop, self._nested(*parsers))
        return kind(count, prop, m.RDFS_LITERAL if is_data else m.THING)
