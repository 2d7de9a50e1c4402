"""Telling a file's syntax from its content, and what a file is that only has an ontology's name."""

import re

from axiomlens.errors import ParseError
from axiomlens.owl.document import Syntax

_HEAD_BYTES = 1 << 20
_NOT_ASCII = bytes([0, *range(128, 256)])
_COMMENTS = re.compile(rb"(?:\s+|[#!][^\r\n]*)*+")
_XML_ROOT = re.compile(
    r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?([\w.-]+)(\s[^>]*|/?>)",
    re.S,
)
_HTML = "this is an HTML page, not an ontology. Download the raw file instead"
_IMPOSTORS = {
    r"version https://git-lfs": "this is a Git LFS pointer, not the ontology. Run `git lfs pull`",
    r"(?:\s|<!--.*?-->)*+(?i:<!doctype html)": _HTML,
    r"\{\\rtf": "this is rich text (RTF). Save it as plain text",
    r"```": "it is wrapped in a Markdown code fence. Remove the ``` lines",
    r"(?:Declaration|SubClassOf)\(": "its axioms stand alone. Put Ontology( before them, and ) after",
}
_PACKINGS = {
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
    (Syntax.JSONLD, re.compile(r'\[?\s*\{.*"@(?:context|id|graph)"', re.S)),
    (
        Syntax.TURTLE,
        re.compile(
            r"(?i:@prefix|@base|prefix\s+[\w.-]*:|base\s*<)|<[^\s<>]*>\s*(?:<|a\s)|_:|\[\s*\]|[\w-]*:\S*\s+(?:a|rdf:type)\s"
        ),
    ),
]


def detect(data: bytes) -> Syntax:
    """The syntax of a file that starts with `data`. Extensions mislead too often to be asked."""
    if packing := next((name for name, mark in _PACKINGS.items() if re.match(mark, data, re.S)), None):
        raise ParseError(f"it is packed ({packing}). Unpack it and name the ontology inside")
    # Every opening is ASCII, so the encoding can be left to the reader.
    first = _COMMENTS.match(data).end()  # type: ignore[union-attr]
    head = data[first : first + _HEAD_BYTES].translate(None, _NOT_ASCII)
    start = head[_COMMENTS.match(head).end() :].decode()  # type: ignore[union-attr]
    if not start:
        raise ParseError("the file is empty. Restore it, or download it again")
    for opening, cause in _IMPOSTORS.items():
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
            return syntax
    if root and root[1] == "Ontology":
        return Syntax.OWLXML
    if start.startswith(("<?xml", "<!", "<rdf:RDF")):
        return Syntax.RDFXML  # Broken XML: its reader says where.
    if start.startswith("{") and '"graphs"' in start:
        raise ParseError("OBO Graphs JSON is not read. Use the .obo or .owl release of this ontology")
    check_whole(data)
    raise ParseError(
        f"this is not RDF/XML, Turtle, JSON-LD, OWL/XML, functional, Manchester or OBO syntax; "
        f"it starts with {data[first : first + 40].decode(errors='replace')!r}"
    )


def check_whole(data: bytes) -> None:
    """Refuses damage that some readers would take for content."""
    if data.endswith(bytes(8)):
        raise ParseError("it ends in zero bytes, as a download that was cut off does. Download it again")
    start = 0 if data.startswith(b"<<<<<<< ") else data.find(b"\n<<<<<<< ")
    if start >= 0 and data.find(b"\n>>>>>>> ", start) > 0:
        line = data.count(b"\n", 0, start + 1) + 1
        raise ParseError("a merge conflict starts here. Resolve it, and remove its <<<<<<< markers", line)
