"""Telling a file's syntax from its content, and reaching that syntax's reader, writer and editor."""

import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl.document import Document, Draft, Syntax, Written
from axiomlens.owl.files import read_bytes
from axiomlens.owl.model import Statement
from axiomlens.owl.pieces import Piece

HEAD_BYTES = 1 << 16

_PACKAGES = {Syntax.RDFXML: "rdf", Syntax.TURTLE: "rdf", Syntax.JSONLD: "rdf"}
EXTENSIONS = {
    ".owl": Syntax.RDFXML, ".rdf": Syntax.RDFXML, ".rdfs": Syntax.RDFXML, ".xml": Syntax.RDFXML,
    ".ttl": Syntax.TURTLE, ".nt": Syntax.TURTLE, ".n3": Syntax.TURTLE, ".owx": Syntax.OWLXML,
    ".ofn": Syntax.FUNCTIONAL, ".omn": Syntax.MANCHESTER, ".obo": Syntax.OBO, ".jsonld": Syntax.JSONLD,
}  # fmt: skip
_VAGUE_EXTENSIONS = ("", ".txt", ".json", ".fss")

_VOCABULARY = re.compile(
    rb"2002/07/owl|rdf-schema#|skos/core|format-version:|\[Term\]|Ontology\s*[(:]|Class:"
)
_COMMENTS = re.compile(r"(?:\s+|[#!][^\r\n]*)*+")
_XML_ROOT = re.compile(
    r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?([\w.-]+)(\s[^>]*|/?>)",
    re.S,
)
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
        re.compile(r"(?:Prefix|Ontology|Class|Individual|(?:Object|Data|Annotation)Property):"),
    ),
    (Syntax.OBO, re.compile(r"\[(?:Term|Typedef|Instance)\]|[a-z][\w-]*:\s|format-version:")),
    (Syntax.JSONLD, re.compile(r'\[?\s*\{.*"@(?:context|id|graph)"', re.S)),
    (
        Syntax.TURTLE,
        re.compile(r"(?i:@prefix|@base|prefix\s+[\w.-]*:|base\s*<)|<[^\s<>]*>\s*(?:<|a\s)|_:|\[\s*\]"),
    ),
]


def detect(data: bytes) -> Syntax:
    """The syntax of a file that starts with `data`. Extensions mislead too often to be asked."""
    # The openings are ASCII, so the encoding can be left to the reader.
    head = data[: HEAD_BYTES * 16].replace(b"\0", b"").decode("ascii", "ignore")
    start = head[len(_COMMENTS.match(head)[0]) :]  # type: ignore[index]
    if not start:
        raise ParseError("the file is empty. Restore it, or download it again")
    if start.startswith("version https://git-lfs"):
        raise ParseError("this is a Git LFS pointer, not the ontology. Run `git lfs pull`")
    if packing := next((name for name, mark in _PACKINGS.items() if re.match(mark, data, re.S)), None):
        raise ParseError(f"it is packed ({packing}). Unpack it and name the ontology inside")
    root = _XML_ROOT.match(start)
    if (root and root[1].lower() in ("html", "head", "body")) or start[:14].lower() == "<!doctype html":
        raise ParseError("this is an HTML page, not an ontology. Download the raw file instead")
    if root and "xmlns" in root[2]:
        if root[1] not in ("RDF", "Ontology") and "rdf-syntax-ns" not in start:
            raise ParseError(f"this is XML with the root element <{root[1]}>, not RDF/XML or OWL/XML")
        return Syntax.OWLXML if root[1] == "Ontology" and "rdf:about" not in root[2] else Syntax.RDFXML
    for syntax, opening in _OPENINGS:
        if opening.match(start):
            return syntax
    if root and root[1] == "Ontology":
        return Syntax.OWLXML
    if start.startswith(("<?xml", "<!", "<rdf:RDF")):
        return Syntax.RDFXML  # Broken XML: its reader says where.
    if start.startswith("{") and '"graphs"' in start:
        raise ParseError("OBO Graphs JSON is not read. Use the .obo or .owl release of this ontology")
    _refuse_merge_conflict(data)
    if start.startswith("{\\rtf"):
        raise ParseError("this is rich text (RTF). Save it as plain text")
    raise ParseError(
        f"this is not RDF/XML, Turtle, JSON-LD, OWL/XML, functional, Manchester or OBO syntax; "
        f"it starts with {data.lstrip()[:40].decode(errors='replace')!r}"
    )


def sniff(path: Path) -> Syntax | None:
    """The syntax of a file that looks like an ontology from its first lines; None for any other file."""
    if not (syntax_for(path) or PurePath(path.name.lower().removesuffix(".gz")).suffix in _VAGUE_EXTENSIONS):
        return None
    try:
        head = read_bytes(path, HEAD_BYTES)
        return detect(head) if _VOCABULARY.search(head.replace(b"\0", b"")) else None
    except AxiomlensError:
        return None


def syntax_for(name: PurePath) -> Syntax | None:
    """The syntax that a new file's extension asks for."""
    return EXTENSIONS.get(PurePath(name.name.lower().removesuffix(".gz")).suffix)


def read(data: bytes, base: str, syntax: Syntax, earlier: Sequence[Piece] = ()) -> Draft:
    """`earlier` has the pieces of another version of the file in this syntax. They only save time."""
    _refuse_merge_conflict(data)
    reader = _part(syntax, "reader")
    draft: Draft = reader.read(data, base, syntax, earlier) if earlier else reader.read(data, base, syntax)
    return draft


def write(document: Document, syntax: Syntax) -> Written:
    written: Written = _part(syntax, "writer").write(document, syntax)
    return written


def edit(
    data: bytes,
    base: str,
    syntax: Syntax,
    document: Document,
    add: Sequence[Statement],
    remove: Sequence[Statement],
) -> bytes:
    edited: bytes = _part(syntax, "editor").edit(data, base, syntax, document, add, remove)
    return edited


def _part(syntax: Syntax, name: str) -> ModuleType:
    if syntax is Syntax.JSONLD and name != "reader":
        raise AxiomlensError("JSON-LD is read but not written. Use Turtle or another OWL syntax.")
    return import_module(f"axiomlens.owl.{_PACKAGES.get(syntax, syntax.value)}.{name}")


def _refuse_merge_conflict(data: bytes) -> None:
    """In OBO, and inside a long string, both sides of one would otherwise be read."""
    start = 0 if data.startswith(b"<<<<<<< ") else data.find(b"\n<<<<<<< ")
    if start >= 0 and data.find(b"\n>>>>>>> ", start) > 0:
        line = data.count(b"\n", 0, start + 1) + 1
        raise ParseError("a merge conflict starts here. Resolve it, and remove its <<<<<<< markers", line)
