"""Reads the few shapes that make up most of a large file with one match each, and not token by token."""

import re
from collections.abc import Iterator
from typing import Any

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.functional.constructors import ENTITY_TYPES
from axiomlens.owl.functional.lexical import GAP, Interned
from axiomlens.owl.functional.parser import LITERAL, NAME, Parser

_NAME = rf"(?!_:){NAME}"
_VALUE = rf"(?:{LITERAL}|{_NAME})"
_ANNOTATIONS = rf"(?:Annotation\({_NAME} {_VALUE}\) )*+"
_ANNOTATION = re.compile(rf"Annotation\(({_NAME}) ({_VALUE})\) ")
_STATEMENT = re.compile(
    rf"{GAP}(AnnotationAssertion\(({_ANNOTATIONS})({_NAME}) ({_NAME}) ({_VALUE})\)"
    rf"|SubClassOf\(({_ANNOTATIONS})({_NAME}) (?:({_NAME})|ObjectSomeValuesFrom\(({_NAME}) ({_NAME})\))\)"
    rf"|Declaration\(({'|'.join(ENTITY_TYPES)})\(({_NAME})\)\))"
)
_SHORT = 50  # Longer values, such as definitions, seldom repeat.


class Shortcut:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.values: Interned[str, m.Literal | str] = Interned(self._value)
        self.annotations: Interned[str, frozenset[m.Annotation]] = Interned(self._annotations)

    def run(self) -> Iterator[tuple[m.Statement, re.Match[str]]]:
        """Statements from where the parser stands, each with a match whose group 1 is its text.

        Leaves the parser at the first that has another shape, or a fault for the parser to report.
        """
        parser = self.parser
        text, match, position = parser.text, _STATEMENT.match, parser.end
        iris, values, annotations = parser.iris, self.values, self.annotations
        classes, properties = parser.named[m.Class], parser.named[m.AnnotationProperty]
        axiom: Any
        try:
            while found := match(text, position):
                if found[3]:
                    notes, prop, subject, token = found.group(2, 3, 4, 5)
                    value = values[token] if len(token) < _SHORT else self._value(token)
                    axiom = m.AnnotationAssertion(properties[prop], iris[subject], value)
                elif found[7]:
                    notes, sub, sup, prop, filler = found.group(6, 7, 8, 9, 10)
                    if sup:
                        axiom = m.SubClassOf(classes[sub], classes[sup])
                    else:
                        some = m.ObjectSomeValuesFrom(parser.named[m.ObjectProperty][prop], classes[filler])
                        axiom = m.SubClassOf(classes[sub], some)
                else:
                    notes = ""
                    axiom = m.Declaration(parser.named[ENTITY_TYPES[found[11]]][found[12]])
                yield (m.Annotated(axiom, annotations[notes]) if notes else axiom), found
                position = found.end()
        except ParseError:
            pass
        if position != parser.end:
            parser.seek(position)

    def _value(self, token: str) -> m.Literal | str:
        return self.parser.literal(token) if token[0] == '"' else self.parser.iris[token]

    def _annotations(self, text: str) -> frozenset[m.Annotation]:
        properties = self.parser.named[m.AnnotationProperty]
        return frozenset([m.Annotation(properties[p], self.values[v]) for p, v in _ANNOTATION.findall(text)])
