"""Expressions as Manchester text, and each axiom as the part of a frame that states it."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec.structs import astuple

from axiomlens.owl import model as m
from axiomlens.owl.formats.manchester import keywords as k
from axiomlens.owl.model.canonical import operands, ordered, quoted

_RESTRICTION_OF = {kind: word for word, kinds in k.RESTRICTIONS.items() for kind in kinds}
_CHARACTERISTIC_OF = {kind: word for word, kind in m.CHARACTERISTICS.items()} | {
    m.FunctionalDataProperty: "Functional"
}
_FACET_OF = {iri: word for word, iri in k.FACETS.items()}
_TIGHT = m.Entity | m.ObjectOneOf | m.DataOneOf | m.DatatypeRestriction | m.AnonymousIndividual | m.Literal
_PLAIN_VALUE = re.compile(r"0|-?[1-9][0-9]{0,8}|-?[0-9]+\.[0-9]+|true|false")


class FrameEntry(NamedTuple):
    """An axiom as `text` in the section `keyword` of its subject's frame. With no subject, it needs no frame.

    The subject of an annotation assertion is a plain `Entity`, as its kind is not known.
    """

    kind: type[m.Entity]
    subject: m.Node | None
    keyword: str
    text: str


class ManchesterRenderer:
    """Writes nodes as text. `name` gives an entity's token, and gets a bare IRI as a plain `Entity`."""

    def __init__(self, name: Callable[[m.Entity], str], string: Callable[[str], str] = quoted) -> None:
        self.name = name
        self.string = string

    def text(self, node: Any) -> str:
        """The text of any node but an axiom."""
        if isinstance(node, m.Entity):
            return self.name(node)
        match node:
            case str():
                return self.name(m.Entity(node))
            case m.Literal():
                return self._literal(node)
            case m.ObjectIntersectionOf(members) | m.DataIntersectionOf(members):
                return " and ".join(map(self._operand, operands(node, members)))
            case m.ObjectUnionOf(members) | m.DataUnionOf(members):
                return " or ".join(map(self._operand, operands(node, members)))
            case m.ObjectComplementOf(operand) | m.DataComplementOf(operand):
                return f"not {self._operand(operand)}"
            case m.ObjectOneOf(members) | m.DataOneOf(members):
                return f"{{{self._list(ordered(members))}}}"
            case m.ObjectHasSelf(prop):
                return f"{self.text(prop)} Self"
            case m.ObjectInverseOf(prop):
                return f"inverse ({self.text(prop)})"
            case m.ObjectPropertyChain(properties):
                return " o ".join(map(self.text, properties))
            case m.DatatypeRestriction(datatype, restrictions):
                return f"{self.text(datatype)}[{self._list(operands(node, restrictions))}]"
            case m.FacetRestriction(facet, value):
                return f"{_FACET_OF.get(facet) or f'<{facet}>'} {self.text(value)}"
            case m.AnonymousIndividual(label):
                return "_:" + label
            case m.Variable(iri):
                short = iri.removeprefix(k.VARIABLES)
                return f"?{short}" if short != iri and short.isidentifier() else f"?<{iri}>"
            case m.Annotation(prop, value, annotations):
                return f"{self.annotations(annotations)}{self.text(prop)} {self.text(value)}"
        return self._restriction(node) if type(node) in _RESTRICTION_OF else self._atom(node)

    def annotations(self, annotations: Iterable[m.Annotation]) -> str:
        """The `Annotations:` list that goes before an annotated thing, or nothing if there are none."""
        return f"Annotations: {self._list(ordered(annotations))} " if annotations else ""

    def clause(self, axiom: Any) -> FrameEntry:
        kind = type(axiom)
        if kind in k.NARY:
            section, alone, members_kind = k.NARY[kind]
            members = operands(axiom, axiom.operands)
            if len(members) > 2:
                return FrameEntry(members_kind, None, alone, self._list(members))
            return FrameEntry(members_kind, members[0], section, self.text(members[1]))
        if kind in _CHARACTERISTIC_OF:
            subject_kind = m.DataProperty if kind is m.FunctionalDataProperty else m.ObjectProperty
            return FrameEntry(subject_kind, axiom.property, "Characteristics:", _CHARACTERISTIC_OF[kind])
        match axiom:
            case m.AnnotationAssertion(prop, subject, value):
                about = m.Entity(subject) if isinstance(subject, str) else subject
                return FrameEntry(
                    m.NamedIndividual, about, "Annotations:", f"{self.text(prop)} {self.text(value)}"
                )
            case m.Declaration(entity):
                return FrameEntry(type(entity), None, k.FRAME_OF[type(entity)], self.text(entity))
            case m.SubObjectPropertyOf(m.ObjectPropertyChain() as chain, sup):
                return FrameEntry(m.ObjectProperty, sup, "SubPropertyChain:", self.text(chain))
            case m.DisjointUnion(cls, parts):
                return FrameEntry(m.Class, cls, "DisjointUnionOf:", self._list(operands(axiom, parts)))
            case m.HasKey(cls, objects, data):
                return FrameEntry(m.Class, cls, "HasKey:", self._list([*ordered(objects), *ordered(data)]))
            case m.ClassAssertion(cls, individual):
                return FrameEntry(m.NamedIndividual, individual, "Types:", self.text(cls))
            case m.DLSafeRule(body, head):
                text = f"{self._list(ordered(body))} -> {self._list(ordered(head))}"
                return FrameEntry(m.Class, None, "Rule:", text.strip())
        if isinstance(axiom, m.PropertyAssertion):
            negation = "not " if isinstance(axiom, m.NegativeAssertion) else ""
            text = f"{negation}{self.text(axiom.property)} {self.text(axiom.target)}"
            return FrameEntry(m.NamedIndividual, axiom.source, "Facts:", text)
        section, frame_kind, _ = k.BINARY[kind]
        first, second = astuple(axiom)
        return FrameEntry(frame_kind, first, section, self.text(second))

    def _list(self, nodes: Iterable[m.Node]) -> str:
        return ", ".join(map(self.text, nodes))

    def _operand(self, node: m.Node) -> str:
        return self.text(node) if isinstance(node, _TIGHT) else f"({self.text(node)})"

    def _literal(self, literal: m.Literal) -> str:
        if literal.language:
            return f"{self.string(literal.lexical)}@{literal.language}"
        if literal.datatype == m.XSD_STRING:
            return self.string(literal.lexical)
        if _PLAIN_VALUE.fullmatch(literal.lexical) and k.bare_literal(literal.lexical) == literal:
            return literal.lexical
        return f"{self.string(literal.lexical)}^^{self.name(m.Datatype(literal.datatype))}"

    def _restriction(self, node: Any) -> str:
        *count, prop, filler = astuple(node)
        return " ".join(
            [self.text(prop), _RESTRICTION_OF[type(node)], *map(str, count), self._operand(filler)]
        )

    def _atom(self, atom: m.Atom) -> str:
        match atom:
            case m.BuiltInAtom(builtin, arguments):
                return f"<{builtin}>({self._list(arguments)})"
            case m.SameIndividualAtom():
                return f"SameAs({self._list(astuple(atom))})"
            case m.DifferentIndividualsAtom():
                return f"DifferentFrom({self._list(astuple(atom))})"
        predicate, *terms = astuple(atom)
        bare = isinstance(predicate, m.Entity | m.ObjectInverseOf | m.DatatypeRestriction)
        return f"{self.text(predicate) if bare else f'({self.text(predicate)})'}({self._list(terms)})"
