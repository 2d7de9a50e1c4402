"""Nodes as OWL/XML elements."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import astuple

from axiomlens.owl import model as m
from axiomlens.owl.formats.common.constructors import Body, Head, Import
from axiomlens.owl.formats.common.xml import attribute, escape
from axiomlens.owl.formats.owlxml.names import checked
from axiomlens.owl.formats.owlxml.reader import ATTRIBUTE_OF
from axiomlens.owl.model.canonical import is_unqualified, operands, ordered


@dataclass(frozen=True)
class ElementWriter:
    """Writes nodes, each on one line if `step` is None. `spell` gives an IRI's text and if it is abbreviated."""

    spell: Callable[[str], tuple[str, bool]]
    step: str | None = "    "
    tag_prefix: str = ""
    string_datatype: str | None = None
    escapes_quotes: bool = False

    def write(self, node: Any, indent: str) -> str:
        """A node's element. `indent` goes before each line but the first."""
        name = type(node).__name__
        match node:
            case m.Entity(iri) | m.Variable(iri):
                text, is_abbreviated = self.spell(checked(iri))
                return self.leaf(name, {"abbreviatedIRI" if is_abbreviated else "IRI": text})
            case str():
                text, is_abbreviated = self.spell(checked(node))
                return self.leaf("AbbreviatedIRI" if is_abbreviated else "IRI", {}, text)
            case m.Literal(lexical, datatype, language):
                stated = self.string_datatype if datatype == m.XSD_STRING else checked(datatype)
                return self.leaf(
                    name, {"xml:lang": language} if language else {"datatypeIRI": stated}, lexical
                )
            case Import(iri):
                return self.leaf(name, {}, iri)
            case m.AnonymousIndividual(label):
                return self.leaf(name, {"nodeID": label})
            case m.Annotated(axiom, annotations):
                return self._parent(type(axiom).__name__, [*ordered(annotations), *_children(axiom)], indent)
        return self._parent(name, _children(node), indent)

    def leaf(self, name: str, attributes: dict[str, str | None], text: str | None = None) -> str:
        opening = self._opening(name, attributes)
        return (
            f"{opening}/>"
            if text is None
            else f"{opening}>{escape(text, '', self.escapes_quotes)}</{self.tag_prefix}{name}>"
        )

    def _opening(self, name: str, attributes: dict[str, str | None]) -> str:
        pairs = (f" {attribute(key, value)}" for key, value in attributes.items() if value is not None)
        return f"<{self.tag_prefix}{name}{''.join(pairs)}"

    def _parent(self, name: str, children: list[Any], indent: str) -> str:
        attributes: dict[str, str | None] = {}
        if name in ATTRIBUTE_OF:
            first = children.pop(0)
            attributes[ATTRIBUTE_OF[name]] = checked(first) if isinstance(first, str) else str(first)
        opening = self._opening(name, attributes)
        if not children:
            return f"{opening}/>"
        inner = indent + (self.step or "")
        before, last = ("", "") if self.step is None else ("\n" + inner, "\n" + indent)
        content = "".join(before + self.write(child, inner) for child in children)
        return f"{opening}>{content}{last}</{self.tag_prefix}{name}>"


def _children(node: Any) -> list[Any]:
    match node:
        case m.Annotation(prop, value, annotations):
            return [*ordered(annotations), prop, value]
        case m.DLSafeRule(body, head):
            return [Body(body), Head(head)]
    children: list[Any] = []
    for field in astuple(node)[: 2 if is_unqualified(node) else None]:
        members = operands(node, field) if isinstance(field, frozenset) else field
        children += members if isinstance(members, list | tuple) else [members]
    return children
