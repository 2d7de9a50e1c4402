"""Reads OWL/XML, building each node from the table of constructors as its element closes."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from axiomlens.errors import ParseError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Draft, Unread
from axiomlens.owl.formats.common import constructors as c
from axiomlens.owl.formats.common import xml
from axiomlens.owl.formats.common.lexical import expand
from axiomlens.owl.formats.common.parsing import MAX_NESTING, TOO_DEEP, Unreadable, finished, namespace
from axiomlens.owl.formats.owlxml.names import resolve
from axiomlens.runtime.iterables import Interned
from axiomlens.runtime.messages import clipped

Attributes: TypeAlias = dict[str, str]
Builder: TypeAlias = Callable[[Attributes, list[Any]], Any]

# The elements whose first argument is an attribute.
ATTRIBUTE_OF = {name: "cardinality" for name, made in c.CONSTRUCTORS.items() if made.sort_at(0) is c.NUMBER}
ATTRIBUTE_OF |= {"FacetRestriction": "facet", "BuiltInAtom": "IRI"}

_STATEMENTS = c.AXIOM.types | {m.Annotated}


class OwlXmlReader:
    """Parses a file at once. `spans` has where each statement's start tag and end tag begin."""

    def __init__(self, utf8: bytes, base: str) -> None:
        self.utf8 = utf8
        self.header: Attributes = {}
        self.prefixes: dict[str, str] = {}
        self.header_parts: list[c.Located] = []  # The imports and the ontology's annotations.
        self.prefixes_end = 0
        self.statements: list[m.Statement] = []
        self.spans: list[tuple[int, int]] = []
        self.unread: list[Unread] = []
        self.base = self.root_base = base
        self._start = 0  # Of the child of the root that is open.
        self._text: list[str] = []
        self._builders: Interned[str, Builder] = Interned(self._builder)
        self._abbreviated: Interned[str, str] = Interned(self._expand)
        self._resolved: Interned[str, str] = Interned(lambda iri: resolve(self.base, iri.strip()))
        self._parser = xml.create_parser()
        self._parser.CharacterDataHandler = self._text.append
        self._parser.StartElementHandler = self._start_root
        try:
            xml.parse(self._parser, utf8)
        except ParseError as error:
            raise ParseError(error.cause, error.line or self._parser.CurrentLineNumber) from None

    def _start_root(self, tag: str, attributes: Attributes) -> None:
        if tag.rpartition(":")[2] != "Ontology":
            raise ParseError(f"expected an <Ontology> element, but found <{clipped(tag)}>")
        self.header = attributes
        self.base = self.root_base = namespace(resolve(self.base, attributes.get("xml:base", "")))
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._handlers()

    def _handlers(self) -> tuple[Callable[[str, Attributes], None], Callable[[str], None]]:
        """The start and end handlers. They are closures for speed, as they run for every element."""
        parser, builders, clear_text = self._parser, self._builders, self._text.clear
        statements, spans = self.statements, self.spans
        open_elements: list[tuple[Attributes, list[Any]]] = []
        outer_bases: list[str] = []

        def start(tag: str, attributes: Attributes) -> None:
            if not open_elements:
                self._start = parser.CurrentByteIndex
            elif len(open_elements) > MAX_NESTING + 1:
                raise ParseError(TOO_DEEP)
            if "xml:base" in attributes:
                outer_bases.append(self.base)
                self._rebase(namespace(resolve(self.base, attributes["xml:base"])))
            open_elements.append((attributes, []))
            clear_text()

        def end(tag: str) -> None:
            if not open_elements:
                self.closing = parser.CurrentByteIndex
                return
            attributes, children = open_elements.pop()
            node = builders[tag](attributes, children)
            if outer_bases and "xml:base" in attributes:
                self._rebase(outer_bases.pop())
            if open_elements:
                open_elements[-1][1].append(node)
            elif type(node) in _STATEMENTS:
                statements.append(node)
                spans.append((self._start, parser.CurrentByteIndex))
            else:
                self._keep(tag, node)

        return start, end

    def _expand(self, name: str) -> str:
        if (iri := expand(name.strip(), self.prefixes)) is None:
            prefix = clipped(name.strip().rpartition(":")[0])
            raise ParseError(f"the prefix '{prefix}:' is not declared. Add a <Prefix> element for it")
        return iri

    def _rebase(self, base: str) -> None:
        self.base = base
        self._resolved.clear()

    def _keep(self, tag: str, node: Any) -> None:
        """A child of the root that is not a statement."""
        if isinstance(node, m.Annotation | c.Import):
            self.header_parts.append(c.Located(node, self._start, self._end()))
        elif isinstance(node, Unreadable):
            self._note_unread(str(node), node.matters)
        elif node is not None:
            raise ParseError(f"expected an axiom, but found <{tag}>")

    def _end(self) -> int:
        """The end of the child of the root that is closing."""
        opening = xml.START_TAG.match(self.utf8, self._start)
        if opening and opening[0].endswith(b"/>"):
            return opening.end()
        return self.utf8.find(b">", self._parser.CurrentByteIndex) + 1

    def _note_unread(self, reason: str, matters: bool = True) -> None:
        """List the child of the root that is closing."""
        start, end = self._start, self._end()
        text = clipped(self.utf8[start:end].decode(errors="replace"))
        line = self._parser.CurrentLineNumber - self.utf8.count(b"\n", start, end)
        self.unread.append(Unread(text, reason, line, matters))

    def _builder(self, tag: str) -> Builder:
        name = tag.rpartition(":")[2]
        if name in c.ENTITY_TYPES or name == "Variable":
            return self._named(name)
        if name in c.CONSTRUCTORS:
            return self._constructed(name)
        text = self._text
        others: dict[str, Builder] = {
            "Literal": self._literal,
            "IRI": lambda *_: self._resolved["".join(text)],
            "AbbreviatedIRI": lambda *_: self._abbreviated["".join(text)],
            "Import": lambda *_: c.Import(self._resolved["".join(text)]),
            "Prefix": self._prefix,
            "AnonymousIndividual": lambda attributes, _: m.AnonymousIndividual(
                _required(name, attributes, "nodeID").removeprefix("_:")
            ),
        }
        return others.get(name, lambda *_: Unreadable(f"<{clipped(tag)}> is not an element of OWL 2"))

    def _named(self, name: str) -> Builder:
        entities: Interned[str, Any] = Interned(c.CONSTRUCTORS[name].build)
        resolved, abbreviated = self._resolved, self._abbreviated

        def build(attributes: Attributes, children: list[Any]) -> Any:
            if children:
                return Unreadable(f"<{name}> has no child elements in OWL 2")
            if "abbreviatedIRI" in attributes:
                return entities[abbreviated[attributes["abbreviatedIRI"]]]
            return entities[resolved[_required(name, attributes, "IRI")]]

        return build

    def _constructed(self, name: str) -> Builder:
        constructor = c.CONSTRUCTORS[name]
        attribute, is_pairwise = ATTRIBUTE_OF.get(name), constructor.type in c.PAIRWISE
        # Whether the children fit depends on their types alone, so each combination is checked once.
        plans: Interned[tuple[type, ...], int | Unreadable] = Interned(partial(_check, constructor))

        def build(attributes: Attributes, children: list[Any]) -> Any:
            if attribute:
                children.insert(0, self._argument(name, attributes, attribute))
            annotations = plans[tuple(map(type, children))]
            if not annotations and not is_pairwise:
                return constructor.build(*children)
            if isinstance(annotations, Unreadable):
                return next((child for child in children if type(child) is Unreadable), annotations)
            arguments = [child for child in children if type(child) is not m.Annotation]
            notes = [child for child in children if type(child) is m.Annotation]
            if c.repeats_operand(constructor.type, arguments[len(constructor.sorts) :]):
                self._note_unread(c.REPEATED)
            node = constructor.build(*arguments)
            return c.annotate(node, notes) if notes else node

        return build

    def _argument(self, name: str, attributes: Attributes, attribute: str) -> int | str:
        value = _required(name, attributes, attribute).strip()
        if attribute != "cardinality":
            return self._resolved[value]
        if (number := c.whole_number(value)) is None:
            raise ParseError(f"a cardinality is a whole number, but this one is {clipped(value)!r}")
        return number

    def _literal(self, attributes: Attributes, children: list[Any]) -> m.Literal | Unreadable:
        if children:
            return Unreadable("markup inside <Literal> must be escaped")
        text = "".join(self._text)
        if not attributes:
            return m.Literal(text)
        datatype = self._resolved[attributes.get("datatypeIRI", m.PLAIN_LITERAL)]
        if datatype in (m.PLAIN_LITERAL, m.LANG_STRING):  # Here the language is never part of the text.
            return m.literal(text, language=attributes.get("xml:lang"))
        return m.Literal(text, datatype)

    def _prefix(self, attributes: Attributes, _: list[Any]) -> None:
        name = _required("Prefix", attributes, "name").removesuffix(":")
        self.prefixes[name] = namespace(self._resolved[_required("Prefix", attributes, "IRI")])
        self.prefixes_end = self._end()
        self._abbreviated.clear()


def read(data: bytes, base: str) -> Draft:
    file = OwlXmlReader(xml.XmlText.of(data).utf8, base)
    header = c.header_of(file.header.get("ontologyIRI"), file.header.get("versionIRI"), file.header_parts)
    return finished(Document(list(dict.fromkeys(file.statements)), *header, file.prefixes, file.unread))


def _required(name: str, attributes: Attributes, attribute: str) -> str:
    if attribute not in attributes:
        raise ParseError(f"<{name}> lacks its {attribute} attribute")
    return attributes[attribute]


def _check(constructor: c.Constructor, types: tuple[type, ...]) -> int | Unreadable:
    """The number of annotations among children of these types, if the others fit `constructor`."""
    name = constructor.type.__name__
    annotations = types.count(m.Annotation) if constructor.type in c.ANNOTATABLE else 0
    arguments = [kind for kind in types if kind is not m.Annotation] if annotations else types
    if Unreadable in arguments:
        return Unreadable()
    if constructor.type in c.OVER_ONE_PROPERTY and arguments.count(m.DataProperty) > 1:
        return Unreadable(c.SEVERAL_PROPERTIES)
    for position, kind in enumerate(arguments):
        sort = constructor.sort_at(position)
        if sort is None:
            raise ParseError(f"<{name}> has too many child elements")
        if kind not in sort.types:
            found = "IRI" if kind is str else kind.__name__
            raise ParseError(f"expected {sort.description} in <{name}>, but found <{found}>")
    if len(arguments) < constructor.least:
        if len(arguments) < len(constructor.sorts):
            raise ParseError(f"<{name}> lacks {constructor.sorts[len(arguments)].description}")
        return c.too_few_operands(constructor.type)
    return annotations
