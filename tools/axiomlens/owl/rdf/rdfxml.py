"""RDF/XML to triples.

The editor needs to know which element states each triple, so this runs on expat. pyoxigraph's parser gives
no positions, not even for errors, and rejects valid files that put CDATA or a comment inside a literal.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import NamedTuple, NoReturn

from axiomlens.errors import ParseError
from axiomlens.owl import xml
from axiomlens.owl.iris import RDF
from axiomlens.owl.model import literal
from axiomlens.owl.rdf.terms import FIRST, NIL, REST, TYPE, Parsed, Term, Triple, resolve, show

_XML = "http://www.w3.org/XML/1998/namespace"
_BASE, _LANG = _XML + "base", _XML + "lang"
_ABOUT, _ID, _NODE_ID = RDF + "about", RDF + "ID", RDF + "nodeID"
_RESOURCE, _DATATYPE, _PARSE_TYPE = RDF + "resource", RDF + "datatype", RDF + "parseType"
_ROOT, _DESCRIPTION, _ITEM = RDF + "RDF", RDF + "Description", RDF + "li"
_UNQUALIFIED = {"about", "ID", "resource", "parseType", "type"}  # The grammar allows these without `rdf:`.
_SYNTAX = {_ROOT, _ABOUT, _ID, _NODE_ID, _RESOURCE, _DATATYPE, _PARSE_TYPE}


class Content(Enum):
    """What an element may hold."""

    NODES = auto()
    PROPERTIES = auto()
    VALUE = auto()
    MEMBERS = auto()
    MARKUP = auto()
    NOTHING = auto()


NODES, PROPERTIES, VALUE, MEMBERS, MARKUP, NOTHING = Content


class Scope(NamedTuple):
    base: str
    language: str = ""


@dataclass(slots=True)
class Frame:
    """An open element. Its content is about `subject` and, inside a property element, `predicate`."""

    content: Content
    scope: Scope
    subject: str = ""
    predicate: str = ""
    datatype: str | None = None
    statement_iri: str | None = None
    position: int = 0  # The last `rdf:li` number, or where markup starts.


@dataclass
class RdfXmlParser:
    utf8: bytes
    base: str
    triples: list[Triple] = field(default_factory=list)
    prefixes: dict[str, str] = field(default_factory=dict)
    numbers: Iterator[int] = field(default_factory=count)  # For blank nodes.

    def __post_init__(self) -> None:
        self.stack = [Frame(NODES, Scope(self.base))]
        self.expat = xml.create_parser(namespace_separator="")
        self._text: list[str] = []
        self._iris: dict[str, str] = {}

    def run(self) -> dict[str, str]:
        """Fill `triples` and `prefixes`, and return the file's XML entities."""
        self.expat.StartElementHandler = self.start
        self.expat.EndElementHandler = self.end
        self.expat.CharacterDataHandler = self._text.append
        self.expat.StartNamespaceDeclHandler = self.declare
        try:
            return xml.parse(self.expat, self.utf8)
        finally:  # Break the cycle, so that the file's bytes are freed at once.
            del self.expat

    def declare(self, prefix: str | None, namespace: str | None) -> None:
        if namespace:
            self.prefixes.setdefault(prefix or "", namespace)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        parent = self.stack[-1]
        content = parent.content
        if self._text:
            self._skip_text(content)
        if content is PROPERTIES:
            if name == _ITEM:
                parent.position += 1
                name = f"{RDF}_{parent.position}"
            elif ":" not in name:
                self._fail(f"the element <{name}> has no namespace")
            # These two forms make up nearly all of a large file.
            if len(attributes) == 1:
                if _DATATYPE in attributes:
                    datatype = self._iri(attributes[_DATATYPE], parent.scope)
                    return self.stack.append(Frame(VALUE, parent.scope, parent.subject, name, datatype))
                if _RESOURCE in attributes:
                    self.triples.append(
                        (parent.subject, name, self._iri(attributes[_RESOURCE], parent.scope))
                    )
                    return self.stack.append(Frame(NOTHING, parent.scope))
            return self.stack.append(self._property(name, attributes, parent))
        if content is MARKUP:
            return self.stack.append(Frame(MARKUP, parent.scope))
        if content is NOTHING:
            self._fail(f"{show(name)} is inside a property that already has its value")
        return self.stack.append(self._node(name, attributes, parent))

    def end(self, _name: str) -> None:
        frame = self.stack.pop()
        content = frame.content
        if content is VALUE:
            language = None if frame.datatype else frame.scope.language
            self._state(frame, literal("".join(self._text), frame.datatype, language))
            self._text.clear()
            return
        if self._text:
            self._skip_text(content)
        if content is MEMBERS:
            self._state(frame, NIL)
        elif content is MARKUP and frame.predicate:
            markup = self.utf8[frame.position : self.expat.CurrentByteIndex].decode()
            self._state(frame, literal(markup.replace("\r\n", "\n"), RDF + "XMLLiteral"))

    def _node(self, name: str, attributes: dict[str, str], parent: Frame) -> Frame:
        scope = self._scope(attributes, parent.scope) if attributes else parent.scope
        if name == _ROOT and len(self.stack) == 1:
            return Frame(NODES, scope)
        if ":" not in name or name in _SYNTAX:
            self._fail(f"{show(name)} cannot describe a resource in RDF/XML")
        if _ID in attributes:
            subject = self._iri("#" + attributes.pop(_ID), scope)
        else:
            subject = self._named(attributes, _ABOUT, scope)
        if parent.content is VALUE:
            self._state(parent, subject)
            parent.content = NOTHING
        elif parent.content is MEMBERS:
            cell = self._blank()
            self._state(parent, cell)
            self.triples.append((cell, FIRST, subject))
            parent.subject, parent.predicate, parent.statement_iri = cell, REST, None
        if name != _DESCRIPTION:
            self.triples.append((subject, TYPE, name))
        if attributes:
            self._describe(subject, attributes, scope)
        return Frame(PROPERTIES, scope, subject)

    def _property(self, name: str, attributes: dict[str, str], parent: Frame) -> Frame:
        frame = Frame(VALUE, parent.scope, parent.subject, name)
        if not attributes:
            return frame
        scope = frame.scope = self._scope(attributes, parent.scope)
        if _ID in attributes:
            frame.statement_iri = self._iri("#" + attributes.pop(_ID), scope)
        if _DATATYPE in attributes:
            frame.datatype = self._iri(attributes.pop(_DATATYPE), scope)
        parse_type = attributes.pop(_PARSE_TYPE, None)
        if parse_type == "Collection":
            frame.content = MEMBERS
        elif parse_type and parse_type != "Resource":
            tag = xml.START_TAG.match(self.utf8, self.expat.CurrentByteIndex)
            frame.content, frame.position = MARKUP, tag.end() if tag else len(self.utf8)
        elif parse_type or attributes:
            value = self._named(attributes, _RESOURCE, scope)
            self._state(frame, value)
            self._describe(value, attributes, scope)
            return Frame(PROPERTIES if parse_type else NOTHING, scope, value)
        return frame

    def _scope(self, attributes: dict[str, str], outer: Scope) -> Scope:
        """The scope that `attributes` open. Leaves only RDF's own attributes and properties in them."""
        base, language = outer
        for name in list(attributes):
            if name == _LANG:
                language = attributes.pop(name)
            elif name == _BASE:
                base = resolve(attributes.pop(name), base)
            elif name.startswith((_XML, "xml")):
                del attributes[name]
            elif name in _UNQUALIFIED:
                attributes[RDF + name] = attributes.pop(name)
        return outer if (base, language) == outer else Scope(base, language)

    def _named(self, attributes: dict[str, str], name: str, scope: Scope) -> str:
        if name in attributes:
            return self._iri(attributes.pop(name), scope)
        return "_:" + attributes.pop(_NODE_ID) if _NODE_ID in attributes else self._blank()

    def _describe(self, subject: str, attributes: dict[str, str], scope: Scope) -> None:
        for name, value in attributes.items():
            if name in _SYNTAX or ":" not in name:
                self._fail(f"the attribute {show(name)} is not allowed here")
            term = self._iri(value, scope) if name == TYPE else literal(value, None, scope.language)
            self.triples.append((subject, name, term))

    def _state(self, frame: Frame, value: Term) -> None:
        self.triples.append((frame.subject, frame.predicate, value))
        if iri := frame.statement_iri:
            self.triples += [
                (iri, TYPE, RDF + "Statement"),
                (iri, RDF + "subject", frame.subject),
                (iri, RDF + "predicate", frame.predicate),
                (iri, RDF + "object", value),
            ]

    def _iri(self, reference: str, scope: Scope) -> str:
        """Resolved, and with one string for all uses of an absolute IRI."""
        iri = self._iris.get(reference)
        if iri is None:
            iri = resolve(reference, scope.base)
            if iri is reference:
                self._iris[iri] = iri
        return iri

    def _blank(self) -> str:
        return f"_:#{next(self.numbers)}"

    def _skip_text(self, content: Content) -> None:
        text = "".join(self._text)
        if not text.isspace() and content is not MARKUP:
            self._fail(f"RDF/XML allows no text here, but found {text.strip()[:60]!r}")
        self._text.clear()

    def _fail(self, cause: str) -> NoReturn:
        raise ParseError(cause, self.expat.CurrentLineNumber)


def parse_rdfxml(data: bytes, base: str) -> Parsed:
    parser = RdfXmlParser(xml.Source.of(data).utf8, base)
    parser.run()
    return Parsed(parser.triples, parser.prefixes)
