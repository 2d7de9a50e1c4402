"""Descriptions as Turtle text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import pyoxigraph

from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.descriptions import Description, Pair, Value, fresh_label
from axiomlens.owl.formats.rdf.terms import FIRST, NIL, REST, TYPE, is_blank
from axiomlens.owl.model.iris import Prefixes

_LOCAL_NAME = re.compile(r"(?:[A-Za-z0-9_](?:[A-Za-z0-9_.-]*[A-Za-z0-9_-])?)?")
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


@dataclass(frozen=True)
class TurtleStyle:
    """Text that a method returns starts in place, in the column that `indent` reaches if `aligned`."""

    prefixes: Prefixes
    step: str = "    "
    aligned: bool = False  # As Protégé lines each predicate and object up under the first.
    flat: bool = False  # A triple to a line, as in N-Triples.
    uses_a: bool = True
    types_strings: bool = False
    space: str = " "  # Before `;` and `.`.
    comma: str | None = " ,\n"  # Between objects. None where the file repeats the predicate.

    def node(self, description: Description, indent: str = "") -> str:
        subject, pairs = description
        if self.flat:
            return f"\n{indent}".join(self._triples(subject or fresh_label(pairs), pairs))
        if subject is None:
            return f"{self.value(description, indent)}{self.space}."
        head = self.term(subject) + " "
        return f"{head}{self.pairs(pairs, self.after(indent, head))}{self.space}."

    def pairs(self, pairs: list[Pair], indent: str) -> str:
        runs = [(predicate, [value for _, value in run]) for predicate, run in groupby(pairs, lambda p: p[0])]
        if self.comma is None:
            runs = [(predicate, [value]) for predicate, value in pairs]
        lines = []
        for predicate, values in runs:
            head = ("a" if predicate == TYPE and self.uses_a else self.term(predicate)) + " "
            inner = self.after(indent, head) if self.aligned or len(values) > 1 else indent
            lines.append(head + self.between_objects(inner).join(self.value(v, inner) for v in values))
        return f"{self.space};\n{indent}".join(lines)

    def between_objects(self, indent: str) -> str:
        return (self.comma or ", ").replace("\n", "\n" + indent)

    def after(self, indent: str, head: str) -> str:
        """The indent of the lines that continue one which starts with `head`."""
        return indent + (" " * len(head) if self.aligned else self.step)

    def value(self, value: Value, indent: str) -> str:
        inner = self.after(indent, "[ ")
        opening = " " if self.aligned else "\n" + inner
        if isinstance(value, Description):
            return f"[{opening}{self.pairs(value.pairs, inner)}\n{indent}]"
        if isinstance(value, list):
            members = f"\n{inner}".join(self.value(member, inner) for member in value)
            return f"({opening}{members}\n{indent})" if value else "()"
        return self.term(value)

    def term(self, term: str | m.Literal) -> str:
        if isinstance(term, m.Literal):
            text = f'"{term.lexical.translate(_ESCAPES)}"'
            if term.language:
                return f"{text}@{term.language}"
            is_typed = self.types_strings or term.datatype != m.XSD_STRING
            return f"{text}^^{self.term(term.datatype)}" if is_typed else text
        if is_blank(term):
            return term
        names = [":".join(split) for split in self.prefixes.splits(term) if _LOCAL_NAME.fullmatch(split[1])]
        return min(names, key=len) if names and _is_valid(term) else iri_reference(term)

    def _triples(self, subject: str, pairs: list[Pair]) -> Iterator[str]:
        pending = [(subject, pairs)]
        for node, said in pending:
            for predicate, value in said:
                if isinstance(value, list):
                    value = Description(None, [(FIRST, value[0]), (REST, value[1:])]) if value else NIL
                if isinstance(value, Description):
                    pending.append((fresh_label(node, predicate, value), value.pairs))
                    value = pending[-1][0]
                yield f"{self.term(node)} {self.pairs([(predicate, value)], '')}{self.space}."


@lru_cache(1 << 12)
def _is_valid(iri: str) -> bool:
    """Parsers let an invalid IRI pass between angle brackets, but not as a prefixed name."""
    try:
        pyoxigraph.NamedNode(iri)
    except ValueError:
        return False
    return True


def iri_reference(iri: str) -> str:
    return "<" + _NOT_IN_IRI.sub(lambda found: f"\\u{ord(found[0]):04X}", iri) + ">"
