"""Descriptions as RDF/XML text."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.xml import attribute, escape
from axiomlens.owl.formats.rdf.descriptions import NodeDescription, Value
from axiomlens.owl.formats.rdf.terms import DECLARATIONS, FIRST, NIL, REST, SWRL, TYPE, is_blank
from axiomlens.owl.model.iris import FAMILIAR_PREFIXES, RDF, is_builtin, local_name
from axiomlens.runtime.iterables import multimap

PREFIX_NAME = re.compile(r"(?!xml)(?:[A-Za-z](?:[A-Za-z0-9_.-]*[A-Za-z0-9_-])?)?", re.I)

_NAME_END = re.compile(r"[A-Za-z0-9_.À-ÖØ-öø-ıЁ-ЌЎ-я一-龥-]*")  # Characters that every XML parser takes.


def split_name(iri: str) -> tuple[str, str]:
    """An IRI as a namespace and an XML name."""
    name = _NAME_END.match(iri[::-1])[0][::-1].lstrip("0123456789.-")  # type: ignore[index]
    if not name or name == iri:
        raise AxiomlensError(
            f"RDF/XML cannot use {iri} as a property, because it does not end in an XML name."
        )
    return iri[: -len(name)], name


def prefixes_for(predicates: Iterable[str], declared: Mapping[str, str]) -> dict[str, str]:
    """A prefix for each namespace of these predicates that has none: its usual one, or its last word."""
    namespaces = set()
    for predicate in set(predicates):
        with suppress(AxiomlensError):  # Raised again when it is written.
            namespaces.add(split_name(predicate)[0])
    usual = {namespace: name for name, namespace in FAMILIAR_PREFIXES.items()}
    prefixes: dict[str, str] = {}
    for namespace in sorted(namespaces.difference(declared.values())):
        stem = usual.get(namespace) or local_name(namespace).removesuffix(".owl")
        names = (
            f"{stem if stem and PREFIX_NAME.fullmatch(stem) else 'ns'}{number or ''}" for number in count()
        )
        prefixes[next(name for name in names if name not in declared and name not in prefixes)] = namespace
    return prefixes


@dataclass(frozen=True)
class XmlStyle:
    """Writes RDF/XML in one file's style. `indent` goes before each line of a text but the first."""

    prefixes: dict[str, str]
    step: str = "    "
    entities: dict[str, str] = field(default_factory=dict)
    relative_to: str | None = None  # The base, if the file writes its own IRIs as "#name" or "name".
    types_strings: bool = False
    types_elements: bool = True
    escapes_quotes: bool = False
    moved: Mapping[m.Literal, bool] = field(default_factory=dict)  # Whether each string that moves was typed.
    language: str = ""  # The xml:lang in force.
    tagged: frozenset[str] = frozenset()  # The predicates whose literals state their language even so.
    ascii_only: bool = False  # For a legacy encoding, which the OWL API would read as UTF-8.

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        return dict(multimap((namespace, prefix) for prefix, namespace in self.prefixes.items()))

    def node(self, description: NodeDescription, indent: str) -> str:
        subject, pairs = description
        kinds = [
            pair for pair in pairs if pair[0] == TYPE and self.types_elements and _names_element(pair[1])
        ]
        kind = min(kinds, key=lambda pair: pair[1] not in DECLARATIONS, default=None)
        children = [self.property(*pair, indent + self.step) for pair in pairs if pair is not kind]
        attributes = self._reference("about", subject) if subject else {}
        return self._element(str(kind[1]) if kind else RDF + "Description", attributes, children, indent)

    def property(self, predicate: str, value: Value, indent: str) -> str:
        inner = indent + self.step
        if isinstance(value, m.Literal):
            is_typed = not value.language and (
                value.datatype != m.XSD_STRING or self.moved.get(value, self.types_strings)
            )
            attributes = {"datatype": self._iri(value.datatype)} if is_typed else {}
            name, opening = self.open(predicate, attributes)
            if not is_typed and (
                value.language.lower() != self.language or (value.language and predicate in self.tagged)
            ):
                opening += " " + attribute("xml:lang", value.language)
            return f"{opening}>{self._escape(value.lexical)}</{name}>"
        if isinstance(value, str) or not value:
            reference = self._reference("resource", value if isinstance(value, str) else NIL)
            return self._element(predicate, reference, [], indent)
        if isinstance(value, NodeDescription):
            return self._element(predicate, {}, [self.node(value, inner)], indent)
        if any(isinstance(member, m.Literal) for member in value):
            return self._element(predicate, {}, self._cells(value, inner), indent)
        nodes = [
            member if isinstance(member, NodeDescription) else NodeDescription(str(member), [])
            for member in value
        ]
        members = [self.node(node, inner) for node in nodes]
        return self._element(predicate, {"parseType": "Collection"}, members, indent)

    def open(self, iri: str, attributes: dict[str, str]) -> tuple[str, str]:
        """An element's name, and its start tag without the `>`. It declares the namespaces that it lacks."""
        declared: dict[str, str] = {}

        def prefix_of(namespace: str, *, for_attribute: bool = False) -> str:
            own = (prefix for prefix, known in declared.items() if known == namespace)
            for prefix in sorted([*self._names.get(namespace, ()), *own]):
                if prefix or not for_attribute:
                    return prefix and prefix + ":"
            prefix = next(
                p for n in range(len(self.prefixes) + 3) if (p := f"ns{n}") not in self.prefixes | declared
            )
            declared[prefix] = namespace
            return prefix + ":"

        namespace, local = split_name(iri)
        name = prefix_of(namespace) + local
        text = "".join(f' {prefix_of(RDF, for_attribute=True)}{key}="{v}"' for key, v in attributes.items())
        text += "".join(" " + attribute(f"xmlns:{prefix}", known) for prefix, known in declared.items())
        return name, f"<{name}{text}"

    def _element(self, iri: str, attributes: dict[str, str], children: list[str], indent: str) -> str:
        name, opening = self.open(iri, attributes)
        if not children:
            return opening + "/>"
        return f"{opening}>" + "".join(f"\n{indent}{self.step}{c}" for c in children) + f"\n{indent}</{name}>"

    def _cells(self, members: list[Value], indent: str) -> list[str]:
        """A list spelled out with rdf:first and rdf:rest, since `parseType="Collection"` cannot hold literals."""
        name, opening = self.open(REST, {"parseType": "Resource"})
        lines = []
        for member in members:
            lines += [self.property(FIRST, member, indent + self.step), opening + ">"]
        lines[-1:] = [self.property(REST, NIL, ""), f"</{name}>" * (len(members) - 1)]
        return [self._element(RDF + "Description", {}, list(filter(None, lines)), indent)]

    def _escape(self, text: str, quote: str = "") -> str:
        text = escape(text, quote, self.escapes_quotes)
        return text.encode("ascii", "xmlcharrefreplace").decode() if self.ascii_only else text

    def _reference(self, name: str, term: str) -> dict[str, str]:
        return {"nodeID": term[2:]} if is_blank(term) else {name: self._iri(term)}

    def _iri(self, iri: str) -> str:
        if self.relative_to and iri.startswith(self.relative_to):
            rest = iri.removeprefix(self.relative_to)
            if rest.startswith("#") or (self.relative_to.endswith("/") and re.fullmatch(r"\w[\w.-]*", rest)):
                return self._escape(rest, '"')
        starts = [(len(text), name) for name, text in self.entities.items() if text and iri.startswith(text)]
        length, name = max(starts, default=(0, ""))
        return (name and f"&{name};") + self._escape(iri[length:], '"')


def _names_element(kind: Value) -> bool:
    return isinstance(kind, str) and (is_builtin(kind) or kind.startswith(SWRL)) and kind[-1].isalpha()
