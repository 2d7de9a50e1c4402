"""Safe XML parsing with expat, which reports the byte offsets that in-place edits need."""

import codecs
import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from bs4.dammit import EncodingDetector as Encoding

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl.formats.common.splice import Splice, blank_start, insertion, splice_bytes

MAX_ENTITIES = 2_000
MAX_EXPANSION = 10  # Times the file's size, for a file of at least a megabyte.
MAX_DEFAULTS = 1_000  # Characters of default attribute values, which are copied into every element.

START_TAG = re.compile(rb"""<([^\s/>]+)(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
ATTRIBUTE = re.compile(rb"""(?P<gap>\s++)(?P<name>[^\s=]++)\s*+=\s*+(?:"[^"]*+"|'[^']*+')""")
QUOTED = rb""""[^"]*+"|'[^']*+'"""
ASIDE = rb"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>"

_PROLOG = re.compile(rb"(?:[^<]++|%s|<!(?:%s|%s|[^\[>])*+[\[>])*+" % (ASIDE, ASIDE, QUOTED), re.S)
_LATE_DECLARATION = re.compile(rb"(\xef\xbb\xbf|)(\s+)(<\?xml\s[^>]*>)")
_REFERENCE = re.compile(r"&([^\s&;#<>]+);")
_PREDEFINED = {"amp", "lt", "gt", "quot", "apos"}
_HANDLERS = [name for name in dir(expat.ParserCreate()) if name.endswith("Handler")]
_CUT_OFF = {expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN}


class XmlText(NamedTuple):
    """An XML file's content as UTF-8, and the encoding that the file itself has."""

    utf8: bytes
    encoding: str

    @classmethod
    def of(cls, data: bytes) -> "XmlText":
        head = data[:1024]
        name = Encoding.strip_byte_order_mark(head)[1] or Encoding.find_declared_encoding(head) or "utf-8"
        try:
            encoding = codecs.lookup(name).name
            utf8 = data if encoding == "utf-8" else data.decode(encoding).encode()
        except (LookupError, ValueError) as error:
            raise ParseError(f"the file is not in the encoding that it names, {name}: {error}", 1) from error
        if b"<" in head and b"<" not in utf8[:1024]:
            raise ParseError(f"the file is not in the encoding that it names, {name}", 1)
        return cls(utf8, encoding)

    def encode(self, utf8: bytes) -> bytes:
        """Edited content in the file's own encoding."""
        return utf8 if self.encoding == "utf-8" else utf8.decode().encode(self.encoding, "xmlcharrefreplace")


def create_parser(namespace_separator: str | None = None) -> expat.XMLParserType:
    """A parser for `XmlText.utf8`. Set its content handlers, then call `parse`."""
    parser = expat.ParserCreate("utf-8", namespace_separator)
    parser.buffer_text = True
    return parser


def parse(parser: expat.XMLParserType, utf8: bytes) -> dict[str, str]:
    """Run `parser` with bounded entity expansion and no external entities. Returns the entities' values."""
    entities: dict[str, str] = {}
    has_external_declarations, defaults = False, 0

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if len(entities) >= MAX_ENTITIES:
            raise ParseError(f"the file declares more than {MAX_ENTITIES:,} XML entities")
        if value is not None and not is_parameter:
            entities[name] = value

    def declare_attribute(_element: str, name: str, _type: str, default: str | None, *_: object) -> None:
        nonlocal defaults
        defaults += len(name + default) if default is not None else 0
        if defaults > MAX_DEFAULTS:
            raise ParseError(
                f"its DTD gives attributes more than {MAX_DEFAULTS} characters of default values"
            )

    def note_external_declarations() -> int:
        nonlocal has_external_declarations
        has_external_declarations = True
        return 1

    def check_references() -> None:
        used = Counter(_REFERENCE.findall(utf8.decode(errors="replace")))
        sizes = _expanded_sizes(entities)
        if sum(size * used[name] for name, size in sizes.items()) > MAX_EXPANSION * max(len(utf8), 1 << 20):
            raise ParseError(f"its XML entities expand to more than {MAX_EXPANSION} times the file's size")
        # With declarations that it may not read, expat takes any unknown entity for an empty one.
        if has_external_declarations and (unknown := used.keys() - entities.keys() - _PREDEFINED):
            refuse(f"&{min(unknown)};")

    def refuse(name: str | None) -> NoReturn:
        raise ParseError(
            f"the XML entity {name} is defined outside the file, and external entities are never read. "
            "Write its value in the file",
            parser.CurrentLineNumber,
        )

    parser.EntityDeclHandler = declare
    parser.AttlistDeclHandler = declare_attribute
    parser.NotStandaloneHandler = note_external_declarations
    parser.EndDoctypeDeclHandler = check_references
    parser.ExternalEntityRefHandler = lambda _context, _base, system_id, _public_id: refuse(system_id)
    if late := _LATE_DECLARATION.match(utf8):  # XML forbids it, but it is a common slip. No offset moves.
        utf8 = late[1] + late[3] + late[2] + utf8[late.end() :]
    try:
        parser.Parse(utf8, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause in _CUT_OFF:
            raise ParseError("the XML ends too early: the file is cut off", error.lineno) from error
        if cause == expat.errors.XML_ERROR_INVALID_TOKEN:
            cause = "a bare & or <, a missing quote, or a character that is not in the file's encoding"
        if cause == expat.errors.XML_ERROR_UNBOUND_PREFIX:
            cause = "this tag uses a prefix that no xmlns: attribute declares"
        raise ParseError(f"invalid XML at column {error.offset + 1}: {cause}", error.lineno) from error
    finally:  # The handlers and the parser refer to each other, which would keep all that was read alive.
        for handler in _HANDLERS:
            setattr(parser, handler, None)
    return entities


def escape(text: str, quote: str = "", escapes_quotes: bool = False) -> str:
    """`text` as element content or, given its `quote` mark, as an attribute's value."""
    if found := re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", text):
        raise AxiomlensError(f"XML cannot hold the character U+{ord(found[0]):04X}. Remove it from {text!r}.")
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    if escapes_quotes:
        text = text.replace('"', "&quot;").replace("'", "&apos;")
    if quote:
        text = text.replace(quote, "&quot;" if quote == '"' else "&apos;")
        text = text.replace("\n", "&#10;").replace("\t", "&#9;")
    return text


def attribute(name: str, value: str) -> str:
    return name + '="' + escape(value, '"') + '"'


def escapes_quotes(utf8: bytes) -> bool:
    """Whether a file has `&quot;` and `&apos;` in its texts, as the OWL API writes them."""
    return b"&apos;" in utf8 or b"Generated by the OWL API" in utf8[-500:]


def root_tag(content: bytes) -> re.Match[bytes]:
    return start_tag(content, _PROLOG.match(content).end())  # type: ignore[union-attr]


def start_tag(content: bytes, position: int) -> re.Match[bytes]:
    if tag := START_TAG.match(content, position):
        return tag
    raise AxiomlensError(
        "This part of the file comes from an XML entity that holds elements. Edit it by hand."
    )


def with_end_tag(utf8: bytes) -> bytes:
    """The content with an empty root element opened up, so that it can take children."""
    root = root_tag(utf8)
    if not root[0].endswith(b"/>"):
        return utf8
    return splice_bytes(
        utf8, [Splice(blank_start(utf8, root.end() - 2), root.end(), f">\n</{root[1].decode()}>")]
    )


def set_attribute(tag: re.Match[bytes], name: str, value: str | None) -> Splice:
    """Give a start tag an attribute or, with None, take one out. A new one is set off as the last one is."""
    attributes = list(ATTRIBUTE.finditer(tag.string, *tag.span()))
    text = "" if value is None else attribute(name, value)
    for found in attributes:
        if found["name"] == name.encode():
            return Splice(found.start("name" if text else 0), found.end(), text)
    gap = attributes[-1]["gap"].decode().replace("\r", "") if attributes else " "
    return insertion(attributes[-1].end() if attributes else tag.end(1), text and gap + text)


def _expanded_sizes(entities: dict[str, str]) -> dict[str, int]:
    uses = {name: _REFERENCE.findall(value) for name, value in entities.items()}
    sizes: dict[str, int] = {}
    try:
        for name in TopologicalSorter(uses).static_order():
            sizes[name] = len(entities.get(name, "")) + sum(sizes[used] for used in uses.get(name, ()))
    except CycleError as error:
        raise ParseError(f"the XML entity &{error.args[1][0]}; is defined by itself") from error
    return sizes
