"""Telling a file's syntax from its content, or why it is no ontology."""

import codecs
import re

from axiomlens.errors import ParseError
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats.common.lexical import TURTLE_STRING

_HEAD_BYTES = 1 << 20
_NOT_ASCII = bytes([0, *range(128, 256)])
_COMMENTS = re.compile(rb"(?:\s+|[#!][^\r\n]*)*+")
_XML_ROOT = re.compile(
    r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?([\w.-]+)(\s[^>]*|/?>)",
    re.S,
)
_HTML = "this is an HTML page, not an ontology. Download the raw file instead"
_NOT_ONTOLOGIES = {
    r"version https://git-lfs": "this is a Git LFS pointer, not the ontology. Run `git lfs pull`",
    r"(?:\s|<!--.*?-->)*+(?i:<!doctype html)": _HTML,
    r"\{\\rtf": "this is rich text (RTF). Save it as plain text",
    r"```": "it is wrapped in a Markdown code fence. Remove the ``` lines",
    r"(?:Declaration|SubClassOf)\(": "its axioms stand alone. Put Ontology( before them, and ) after",
}
_ARCHIVES = {
    "zip": rb"PK\x03\x04",
    "tar": rb".{257}ustar(?:\0|  \0)",
    "7z": rb"7z\xbc\xaf",
    "bzip2": rb"BZh\d1AY",
    "xz": rb"\xfd7zXZ",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
    "gzip, twice": rb"\x1f\x8b",
}
_OPENINGS = [
    (Syntax.FUNCTIONAL, re.compile(r"(?:Prefix|Ontology)\s*\(")),
    (
        Syntax.MANCHESTER,
        re.compile(r"(?:Prefix|Ontology|Class|Individual|Datatype|(?:Object|Data|Annotation)Property):"),
    ),
    (
        Syntax.OBO,
        re.compile(r"[a-z][\w-]*:\s|(?i:\[(?:Term|Typedef|Instance)\]|(?:format-version|ontology):)"),
    ),
    (Syntax.OBOGRAPHS, re.compile(r'\{.*?"graphs"\s*:\s*\[', re.S)),
    (Syntax.TRIG, re.compile(r"(?i:graph\s+)?(?:<[^\s<>]*>\s*|_:\S+\s+)?\{\s*+(?:[<#]|_:)")),
    (Syntax.JSONLD, re.compile(r'\[?\s*\{.*"@(?:context|id|graph)"', re.S)),
    (
        Syntax.TURTLE,
        re.compile(
            r"(?i:@prefix|@base|prefix\s+[\w.-]*:|base\s*<)|<[^\s<>]*>\s*(?:<|a\s)|_:|\[\s*\]|[\w-]*:\S*\s+(?:a|rdf:type)\s"
        ),
    ),
]

_NODE = rb"(?:<[^<>\n]*+>|_:\S++)[ \t]*+"
_LITERAL = rb""""(?:[^"\\\n]++|\\.)*+"(?:@[\w-]++|\^\^<[^<>\n]*+>)?+[ \t]*+"""
_QUAD = re.compile(rb"^%s%s(?:%s|%s)%s\." % (_NODE, _NODE, _NODE, _LITERAL, _NODE), re.M)
_UP_TO_A_GRAPH = re.compile(rb"""(?:[^<"'#\\{]++|<[^<>\n]*+>|%s|#[^\r\n]*+|\\.)*+\{""" % TURTLE_STRING, re.S)


def detect(data: bytes) -> Syntax:
    """The syntax of a file that starts with `data`. Extensions mislead too often to be asked."""
    if packing := next((name for name, mark in _ARCHIVES.items() if re.match(mark, data, re.S)), None):
        raise ParseError(f"it is packed ({packing}). Unpack it and name the ontology inside")
    # Every opening is ASCII, so the encoding can be left to the reader.
    first = _COMMENTS.match(data).end()  # type: ignore[union-attr]
    head = data[first : first + _HEAD_BYTES].translate(None, _NOT_ASCII)
    start = head[_COMMENTS.match(head).end() :].decode()  # type: ignore[union-attr]
    if not start:
        raise ParseError("the file is empty. Restore it, or download it again")
    for opening, cause in _NOT_ONTOLOGIES.items():
        if re.match(opening, start, re.S):
            raise ParseError(cause)
    root = _XML_ROOT.match(start)
    if root and root[1].lower() in ("html", "head", "body"):
        raise ParseError(_HTML)
    if root and ("xmlns" in root[2] or start.startswith("<?xml")):
        if root[1] not in ("RDF", "Ontology") and "rdf-syntax-ns" not in start:
            raise ParseError(f"this is XML with the root element <{root[1]}>, not RDF/XML or OWL/XML")
        return Syntax.OWLXML if root[1] == "Ontology" and "rdf:about" not in root[2] else Syntax.RDFXML
    for syntax, pattern in _OPENINGS:
        if pattern.match(start):
            return _with_graphs(data, start) if syntax is Syntax.TURTLE else syntax
    if root and root[1] == "Ontology":
        return Syntax.OWLXML
    if start.startswith(("<?xml", "<!", "<rdf:RDF")):
        return Syntax.RDFXML  # Broken XML: its reader says where.
    check_whole(data)
    raise ParseError(
        "this is not RDF/XML, Turtle, JSON-LD, OWL/XML, functional, Manchester or OBO syntax; "
        f"it starts with {data[first : first + 40].decode(errors='replace')!r}"
    )


def _with_graphs(data: bytes, start: str) -> Syntax:
    """Turtle, TriG or N-Quads, for a file that opens as Turtle does. The other two may name a graph only later."""
    if b"{" in data and _UP_TO_A_GRAPH.match(data):
        return Syntax.TRIG
    is_by_line = start.startswith(("<", "_:"))
    return Syntax.NQUADS if is_by_line and _QUAD.search(data.removeprefix(codecs.BOM_UTF8)) else Syntax.TURTLE


def check_whole(data: bytes) -> None:
    """Refuses damage that some readers would take for content."""
    if data.endswith(bytes(8)):
        raise ParseError("it ends in zero bytes, as a download that was cut off does. Download it again")
    start = 0 if data.startswith(b"<<<<<<< ") else data.find(b"\n<<<<<<< ")
    if start >= 0 and data.find(b"\n>>>>>>> ", start) > 0:
        line = data.count(b"\n", 0, start + 1) + 1
        raise ParseError("a merge conflict starts here. Resolve it, and remove its <<<<<<< markers", line)
