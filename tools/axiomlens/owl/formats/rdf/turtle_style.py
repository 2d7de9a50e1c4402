"""Descriptions as Turtle text."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Pair, Value, fresh_label
from axiomlens.owl.formats.rdf.terms import FIRST, NIL, REST, TYPE, is_blank, is_valid_iri
from axiomlens.owl.model.canonical import quoted_on_one_line
from axiomlens.owl.model.iris import NOT_IN_IRI, XSD, Prefixes

_LOCAL_NAME = re.compile(r"(?:[A-Za-z0-9_](?:[A-Za-z0-9_.-]*[A-Za-z0-9_-])?)?")
_CLOSING_QUOTE = re.compile(r'"(?="|\Z)')  # One that could end a long string.
BARE_LITERALS = {
    XSD + "integer": re.compile(r"[+-]?[0-9]+"),
    XSD + "decimal": re.compile(r"[+-]?[0-9]*\.[0-9]+"),
    XSD + "boolean": re.compile("true|false"),
}


class Spacing(NamedTuple):
    """What stands before, between and after the items of a statement, `[ ]` or `( )`, indented from its first line."""

    opening: str
    between: str
    closing: str


@dataclass(frozen=True)
class TurtleStyle:
    """Writes Turtle in one file's style. `indent` goes before each line of a text but the first.

    It is the indent of the line where the text starts or, if `aligned`, the width up to where it starts.
    """

    prefixes: Prefixes
    step: str = "    "
    aligned: bool = False  # As Protégé lines each predicate and object up under the first.
    flat: bool = False  # A triple to a line, as in N-Triples.
    uses_a: bool = True
    types_strings: bool = False
    space: str = " "  # Before `;` and `.`.
    comma: str | None = " ,\n"  # Between objects. None where the file repeats the predicate.
    # Several values, and the `;` after them, each start a line below the predicate.
    values_below: bool = False
    bare_datatypes: frozenset[str] = frozenset()  # Those written without quotes, as `1` and `true` are.
    long_strings: bool = True  # N-Triples has none. The OWL API reads `\n` in Turtle as the letter n.
    escapes_quotes: bool = True  # In long strings too.
    moved: Mapping[m.Literal, str] = field(default_factory=dict)  # The text of each literal that moves.
    names_blanks: bool = False  # A statement about a blank node starts with `[]`.
    # By closing mark, and if it starts a line.
    gaps: Mapping[tuple[str, bool], Spacing] = field(default_factory=dict)

    def node(self, description: NodeDescription, indent: str = "") -> str:
        subject, pairs = description
        if self.flat:
            return f"\n{indent}".join(self._triples(subject or fresh_label(pairs), pairs))
        if subject is None and not self.names_blanks:
            return f"{self.value(description, indent, True)}{self.space}."
        head = self.term(subject) if subject else "[]"
        usual = Spacing(" ", f"{self.space};\n{self.after('', head + ' ')}", self.space)
        return self._enclose(
            head, ".", self.gaps.get((".", True), usual), indent, partial(self._predicates, pairs)
        )

    def pairs(self, pairs: list[Pair], indent: str) -> str:
        return _joined(self._predicates(pairs, indent), f"{self.space};\n{indent}", "")

    def next_object(self, value: Value, indent: str) -> tuple[str, str]:
        """The comma that sets off one more value of a predicate, and that value."""
        comma = self.comma or ", "
        return comma.replace("\n", "\n" + indent), self.value(value, indent, "\n" in comma)

    def after(self, indent: str, head: str) -> str:
        """The indent of the lines that continue one which starts with `head`."""
        return indent + (" " * len(head) if self.aligned else self.step)

    def value(self, value: Value, indent: str, starts_line: bool = False) -> str:
        if isinstance(value, NodeDescription):
            gaps = self._gaps("]", f"{self.space};", starts_line)
            return self._enclose("[", "]", gaps, indent, partial(self._predicates, value.pairs))
        if not isinstance(value, list):
            return self.term(value)
        gaps = self._gaps(")", "", starts_line)
        members = partial(self._members, value, "\n" in gaps.between)
        return self._enclose("(", ")", gaps, indent, members) if value else "()"

    def term(self, term: str | m.Literal) -> str:
        if isinstance(term, m.Literal):
            return self.moved.get(term) or self._literal(term)
        if is_blank(term):
            return term
        names = [":".join(split) for split in self.prefixes.splits(term) if _LOCAL_NAME.fullmatch(split[1])]
        # Parsers let an invalid IRI pass between angle brackets, but not as a prefixed name.
        return min(names, key=len) if names and is_valid_iri(term) else iri_reference(term)

    def _gaps(self, mark: str, separator: str, starts_line: bool) -> Spacing:
        inner = "\n" + self.after("", "[ ")
        usual = Spacing(" " if self.aligned else inner, separator + inner, "\n")
        return self.gaps.get((mark, starts_line)) or self.gaps.get((mark, not starts_line), usual)

    def _enclose(
        self, head: str, mark: str, gaps: Spacing, indent: str, items: Callable[[str], list[str]]
    ) -> str:
        opening, between, closing = (gap.replace("\n", "\n" + indent) for gap in gaps)
        inner = between.rpartition("\n")[2] if "\n" in between else indent
        return head + opening + _joined(items(inner), between, closing) + mark

    def _members(self, members: list[Value], start_lines: bool, indent: str) -> list[str]:
        return [self.value(member, indent, start_lines) for member in members]

    def _predicates(self, pairs: list[Pair], indent: str) -> list[str]:
        """Each predicate with its values."""
        runs = [(predicate, [value for _, value in run]) for predicate, run in groupby(pairs, lambda p: p[0])]
        if self.comma is None:
            runs = [(predicate, [value]) for predicate, value in pairs]
        texts = []
        for predicate, (first, *others) in runs:
            head = ("a" if predicate == TYPE and self.uses_a else self.term(predicate)) + " "
            inner = self.after(indent, head)
            rest = "".join(part for value in others for part in self.next_object(value, inner))
            if others and self.values_below:
                texts.append(f"{head[:-1]}\n{inner}{self.value(first, inner, True)}{rest}\n{inner}")
            else:
                texts.append(head + self.value(first, inner if self.aligned else indent) + rest)
        return texts

    def _literal(self, literal: m.Literal) -> str:
        lexical, datatype = literal.lexical, literal.datatype
        if datatype in self.bare_datatypes and BARE_LITERALS[datatype].fullmatch(lexical):
            return lexical
        if self.long_strings and ("\n" in lexical or "\r" in lexical):
            text = lexical.replace("\\", "\\\\").replace("\r\n", "\\r\n")
            text = text.replace('"', '\\"') if self.escapes_quotes else _CLOSING_QUOTE.sub(r'\\"', text)
            text = f'"""{text}"""'
        else:
            text = quoted_on_one_line(lexical)
        if literal.language:
            return f"{text}@{literal.language}"
        return f"{text}^^{self.term(datatype)}" if self.types_strings or datatype != m.XSD_STRING else text

    def _triples(self, subject: str, pairs: list[Pair]) -> Iterator[str]:
        pending = [(subject, pairs)]
        for node, said in pending:
            for predicate, value in said:
                if isinstance(value, list):
                    value = NodeDescription(None, [(FIRST, value[0]), (REST, value[1:])]) if value else NIL
                if isinstance(value, NodeDescription):
                    pending.append((fresh_label(node, predicate, value), value.pairs))
                    value = pending[-1][0]
                yield f"{self.term(node)} {self.pairs([(predicate, value)], '')}{self.space}."


def _joined(items: list[str], between: str, closing: str) -> str:
    """The items with marks between and after them. A mark after a line end needs no space before it."""
    marks = [*[between] * (len(items) - 1), closing]
    return "".join(
        item + (mark.lstrip(" ") if item[-1].isspace() else mark)
        for item, mark in zip(items, marks, strict=False)
    )


def iri_reference(iri: str) -> str:
    return "<" + NOT_IN_IRI.sub(lambda found: f"\\u{ord(found[0]):04X}", iri) + ">"


def prefix_lines(prefixes: Mapping[str, str]) -> str:
    return "\n".join(f"@prefix {name}: {iri_reference(iri)} ." for name, iri in prefixes.items())
