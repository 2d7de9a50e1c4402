"""RDF/XML to triples.

The editor needs to know which element states each triple, so this runs on expat. pyoxigraph's parser gives
no positions, not even for errors, and rejects valid files: CDATA inside a literal, entities in single quotes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import count
from typing import NoReturn

from msgspec import Struct

from axiomlens.errors import ParseError
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.common.parsing import namespace
from axiomlens.owl.formats.rdf.terms import FIRST, NIL, REST, TYPE, ParsedTriples, Term, Triple, resolve, show
from axiomlens.owl.formats.rdf.xml_literals import XmlLiteral
from axiomlens.owl.model import XSD_STRING, Literal, literal
from axiomlens.owl.model.iris import RDF, XML_NAMESPACE

MAX_BINDINGS = 2_000  # Each tag of an XML literal is looked up among them all.
_BASE, _LANG = XML_NAMESPACE + "base", XML_NAMESPACE + "lang"
_ABOUT, _ID, _NODE_ID = RDF + "about", RDF + "ID", RDF + "nodeID"
_RESOURCE, _DATATYPE, _PARSE_TYPE = RDF + "resource", RDF + "datatype", RDF + "parseType"
_ROOT, _DESCRIPTION, _ITEM = RDF + "RDF", RDF + "Description", RDF + "li"
_UNQUALIFIED = {"about", "ID", "resource", "parseType", "type"}  # The grammar allows these without `rdf:`.
_SYNTAX = {_ROOT, _ABOUT, _ID, _NODE_ID, _RESOURCE, _DATATYPE, _PARSE_TYPE}


# What an element may hold.
ContentModel = Enum("ContentModel", "NODES PROPERTIES VALUE MEMBERS MARKUP NOTHING")
NODES, PROPERTIES, VALUE, MEMBERS, MARKUP, NOTHING = ContentModel


class XmlScope(Struct, frozen=True, gc=False):
    base: str
    language: str = ""


class OpenElement(Struct, gc=False):
    """An open element. Its content is about `subject` and, inside a property element, `predicate`."""

    content: ContentModel
    scope: XmlScope
    subject: str = ""
    predicate: str = ""
    datatype: str | None = None
    statement_iri: str | None = None
    items: int = 0  # How many `rdf:li` it has had.


@dataclass
class RdfXmlParser:
    """The RDF/XML grammar as expat handlers, over a stack of open elements."""

    utf8: bytes
    base: str
    triples: list[Triple] = field(default_factory=list)
    prefixes: dict[str, str] = field(default_factory=dict)
    numbers: Iterator[int] = field(default_factory=count)  # For blank nodes.

    def __post_init__(self) -> None:
        self.stack = [OpenElement(NODES, XmlScope(self.base))]
        self.expat = xml.create_parser(namespace_separator="")
        self._text: list[str] = []
        self._iris: dict[str, str] = {}
        self.bindings: list[tuple[str, str]] = []

    def run(self) -> dict[str, str]:
        """Fill `triples` and `prefixes`, and return the file's XML entities."""
        self.expat.StartElementHandler = self.start
        self.expat.EndElementHandler = self.end
        self.expat.CharacterDataHandler = self._text.append
        self.expat.StartNamespaceDeclHandler = self._declare
        self.expat.EndNamespaceDeclHandler = lambda _: self.bindings.pop()
        return xml.parse(self.expat, self.utf8)

    def _declare(self, prefix: str | None, iri: str | None) -> None:
        self.bindings.append((prefix or "", namespace(iri or "")))
        if len(self.bindings) > MAX_BINDINGS:
            self._fail(f"more than {MAX_BINDINGS:,} XML namespaces are declared at once, which is the limit")
        if iri:
            self.prefixes.setdefault(prefix or "", iri)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        parent = self.stack[-1]
        content, text = parent.content, self._text
        if text:
            if content is MARKUP or len(text) > 1 or not text[0].isspace():
                self._between_elements(content)
            text.clear()
        if content is PROPERTIES:
            if name == _ITEM:
                parent.items += 1
                name = f"{RDF}_{parent.items}"
            elif ":" not in name:
                self._fail(f"the element <{name}> has no namespace")
            # These four forms make up nearly all of a large file.
            scope = parent.scope
            if not attributes:
                return self.stack.append(OpenElement(VALUE, scope, parent.subject, name))
            if len(attributes) == 1:
                if given := attributes.get(_RESOURCE):
                    self.triples.append(
                        (parent.subject, name, self._iris.get(given) or self._iri(given, scope))
                    )
                    return self.stack.append(OpenElement(NOTHING, scope))
                if given := attributes.get(_DATATYPE):
                    datatype = self._iris.get(given) or self._iri(given, scope)
                    return self.stack.append(OpenElement(VALUE, scope, parent.subject, name, datatype))
                if _LANG in attributes:
                    return self.stack.append(
                        OpenElement(VALUE, XmlScope(scope.base, attributes[_LANG]), parent.subject, name)
                    )
            return self.stack.append(self._property(name, attributes, parent))
        if content is MARKUP:
            self._markup.start(name, attributes)
            return self.stack.append(OpenElement(MARKUP, parent.scope))
        if content is NOTHING:
            self._fail(f"{show(name)} is inside a property that already has its value")
        return self.stack.append(self._node(name, attributes, parent))

    def end(self, name: str) -> None:
        frame = self.stack.pop()
        content, text = frame.content, self._text
        if content is VALUE:
            is_string = frame.datatype == XSD_STRING or not (frame.datatype or frame.scope.language)
            if is_string and not frame.statement_iri:
                self.triples.append((frame.subject, frame.predicate, Literal("".join(text))))
            else:
                language = None if frame.datatype else frame.scope.language
                self._state(frame, literal("".join(text), frame.datatype, language))
            return text.clear()
        if text:
            if content is MARKUP or len(text) > 1 or not text[0].isspace():
                self._between_elements(content)
            text.clear()
        if content is MEMBERS:
            self._state(frame, NIL)
        elif content is MARKUP and frame.predicate:
            self._state(frame, Literal(self._markup.finish(), RDF + "XMLLiteral"))
        elif content is MARKUP:
            self._markup.end(name)
        return None

    def _node(self, name: str, attributes: dict[str, str], parent: OpenElement) -> OpenElement:
        scope = (
            self._scope(attributes, parent.scope)
            if len(attributes) > (_ABOUT in attributes)
            else parent.scope
        )
        if name == _ROOT and len(self.stack) == 1:
            return OpenElement(NODES, scope)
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
        return OpenElement(PROPERTIES, scope, subject)

    def _property(self, name: str, attributes: dict[str, str], parent: OpenElement) -> OpenElement:
        frame = OpenElement(VALUE, parent.scope, parent.subject, name)
        scope = frame.scope = self._scope(attributes, parent.scope)
        if _ID in attributes:
            frame.statement_iri = self._iri("#" + attributes.pop(_ID), scope)
        if _DATATYPE in attributes:
            frame.datatype = self._iri(attributes.pop(_DATATYPE), scope)
        parse_type = attributes.pop(_PARSE_TYPE, None)
        if parse_type == "Collection":
            frame.content = MEMBERS
        elif parse_type and parse_type != "Resource":
            frame.content, self._markup = MARKUP, XmlLiteral(self.bindings)
        elif parse_type or attributes:
            value = self._named(attributes, _RESOURCE, scope)
            self._state(frame, value)
            self._describe(value, attributes, scope)
            return OpenElement(PROPERTIES if parse_type else NOTHING, scope, value)
        return frame

    def _scope(self, attributes: dict[str, str], outer: XmlScope) -> XmlScope:
        """The scope that `attributes` open. Leaves only RDF's own attributes and properties in them."""
        base, language = outer.base, outer.language
        for name in list(attributes):
            if name == _LANG:
                language = attributes.pop(name)
            elif name == _BASE:
                base = namespace(resolve(attributes.pop(name), base))
            elif name.startswith((XML_NAMESPACE, "xml")):
                del attributes[name]
            elif name in _UNQUALIFIED:
                attributes[RDF + name] = attributes.pop(name)
        return XmlScope(base, language)

    def _named(self, attributes: dict[str, str], name: str, scope: XmlScope) -> str:
        if name in attributes:
            return self._iri(attributes.pop(name), scope)
        return "_:" + attributes.pop(_NODE_ID) if _NODE_ID in attributes else self._blank()

    def _describe(self, subject: str, attributes: dict[str, str], scope: XmlScope) -> None:
        for name, value in attributes.items():
            if name in _SYNTAX or ":" not in name:
                self._fail(f"the attribute {show(name)} is not allowed here")
            term = self._iri(value, scope) if name == TYPE else literal(value, None, scope.language)
            self.triples.append((subject, name, term))

    def _state(self, frame: OpenElement, value: Term) -> None:
        self.triples.append((frame.subject, frame.predicate, value))
        if iri := frame.statement_iri:
            self.triples += [
                (iri, TYPE, RDF + "Statement"),
                (iri, RDF + "subject", frame.subject),
                (iri, RDF + "predicate", frame.predicate),
                (iri, RDF + "object", value),
            ]

    def _iri(self, reference: str, scope: XmlScope) -> str:
        """The absolute IRI of a reference. All uses of one that is written in full share one string."""
        iri = self._iris.get(reference)
        if iri is None:
            iri = resolve(reference, scope.base)
            if iri is reference:
                self._iris[iri] = iri
        return iri

    def _blank(self) -> str:
        return f"_:#{next(self.numbers)}"

    def _between_elements(self, content: ContentModel) -> None:
        text = "".join(self._text)
        if content is MARKUP:
            self._markup.text(text)
        elif not text.isspace():
            self._fail(f"RDF/XML allows no text here, but found {text.strip()[:60]!r}")

    def _fail(self, cause: str) -> NoReturn:
        raise ParseError(cause, self.expat.CurrentLineNumber)


def parse_rdfxml(data: bytes, base: str) -> ParsedTriples:
    parser = RdfXmlParser(xml.XmlText.of(data).utf8, base)
    parser.run()
    return ParsedTriples(parser.triples, parser.prefixes)
