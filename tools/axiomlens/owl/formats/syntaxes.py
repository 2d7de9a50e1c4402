"""Reaching each syntax's reader, writer and editor."""

import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType

from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Document, Draft, Syntax, Written
from axiomlens.owl.files import read_bytes
from axiomlens.owl.formats.common.chunks import Piece
from axiomlens.owl.formats.detection import check_whole, detect
from axiomlens.owl.model import Statement

__all__ = ["EXTENSIONS", "HEAD_BYTES", "detect", "edit", "read", "sniff", "syntax_for", "write"]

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
    check_whole(data)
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
    return import_module(f"axiomlens.owl.formats.{_PACKAGES.get(syntax, syntax.value)}.{name}")
