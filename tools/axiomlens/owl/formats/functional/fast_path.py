"""Reads the few shapes that make up most of a large file with one match each, and not token by token."""

import re
from collections.abc import Iterator
from typing import Any

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.constructors import ENTITY_TYPES
from axiomlens.owl.formats.common.lexical import GAP
from axiomlens.owl.formats.functional.parser import LITERAL, NAME, FunctionalParser
from axiomlens.runtime.iterables import Interned


def _bracketed(depth: int) -> str:
    return r'\((?:[^()"]++' + (f"|{_bracketed(depth - 1)}" if depth else "") + r")*+\)"


_NAME = rf"(?!_:){NAME}"
_VALUE = rf"(?:{LITERAL}|{_NAME})"
_EXPRESSION = rf"(?:Object[A-Za-z]++{_bracketed(6)}|{_NAME})"
_ANNOTATIONS = rf"(?:Annotation\({_NAME} {_VALUE}\) )*+"
_STATEMENT = re.compile(
    rf"{GAP}(AnnotationAssertion\(({_ANNOTATIONS})({_NAME}) ({_NAME}) ({_VALUE})\)"
    rf"|(SubClassOf|EquivalentClasses)\(({_ANNOTATIONS})({_NAME}) ({_EXPRESSION}) ?\)"
    rf"|Declaration\(({'|'.join(ENTITY_TYPES)})\(({_NAME})\)\))"
)
_EACH_ANNOTATION = re.compile(rf"Annotation\(({_NAME}) ({_VALUE})\) ").findall
_EACH_EXPRESSION = re.compile(_EXPRESSION).findall
_SOME = re.compile(rf"ObjectSomeValuesFrom\(({_NAME}) ({_EXPRESSION})\)").fullmatch
_AND = "ObjectIntersectionOf("
_SHORT = 50  # Longer values, such as definitions, seldom repeat.


class FastPath:
    """Reads the common statements in the parser's place, from the same tables of names."""

    def __init__(self, parser: FunctionalParser) -> None:
        self.parser = parser
        self.classes = parser.named[m.Class]
        self.values = Interned(self._value)
        self.annotations = Interned(self._annotations)
        self.parts = Interned(self._expression)

    def run(self) -> Iterator[tuple[m.Statement, tuple[int, int]]]:
        """Statements from where the parser stands, each with its start and end.

        Leaves the parser at the first that has another shape, or a fault for the parser to report.
        """
        parser = self.parser
        text, match, position = parser.text, _STATEMENT.match, parser.end
        iris, values, annotations = parser.iris, self.values, self.annotations
        classes, properties = self.classes, parser.named[m.AnnotationProperty]
        axiom: Any
        try:
            while found := match(text, position):
                if found[3]:
                    notes, prop, subject, token = found.group(2, 3, 4, 5)
                    value = values[token] if len(token) < _SHORT else self._value(token)
                    axiom = m.AnnotationAssertion(properties[prop], iris[subject], value)
                elif found[6]:
                    keyword, notes, name, token = found.group(6, 7, 8, 9)
                    pair = classes[name], self._expression(token)
                    axiom = (
                        m.SubClassOf(*pair)
                        if keyword == "SubClassOf"
                        else m.EquivalentClasses(frozenset(pair))
                    )
                else:
                    notes = ""
                    axiom = m.Declaration(parser.named[ENTITY_TYPES[found[10]]][found[11]])
                span = found.span(1)
                yield (m.Annotated(axiom, annotations[notes]) if notes else axiom), span
                position = span[1]
        except ParseError:
            pass
        if position != parser.end:
            parser.seek(position)

    def _value(self, token: str) -> m.Literal | str:
        return self.parser.literal(token) if token[0] == '"' else self.parser.iris[token]

    def _annotations(self, text: str) -> frozenset[m.Annotation]:
        properties = self.parser.named[m.AnnotationProperty]
        return frozenset([m.Annotation(properties[p], self.values[v]) for p, v in _EACH_ANNOTATION(text)])

    def _expression(self, text: str) -> Any:
        if text[-1] != ")":
            return self.classes[text]
        if found := _SOME(text):
            return m.ObjectSomeValuesFrom(self.parser.named[m.ObjectProperty][found[1]], self.parts[found[2]])
        members = _EACH_EXPRESSION(text, len(_AND), len(text) - 1)
        if members and text == f"{_AND}{' '.join(members)})":
            return m.ObjectIntersectionOf(frozenset(map(self.parts.__getitem__, members)))
        raise ParseError("another shape")
