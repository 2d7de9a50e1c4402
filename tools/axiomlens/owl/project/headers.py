"""A file's own IRIs and its imports, found without parsing all of it.

The header is cut out of the text and given to the syntax's reader. That also works on most damaged files.
"""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl import stored
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.parsed import FileSummary, parse
from axiomlens.owl.project.tree import Reader
from axiomlens.runtime.lazy import gc_paused

SEARCHED = 4 << 20  # How many of a file's first bytes are searched for its header.

_XML_OPENING = re.compile(rb"<((?:[\w.-]+:)?RDF)\s[^<>]*>")
_XML_HEADER = re.compile(rb"<((?:[\w.-]+:)?Ontology)(?=[\s/>])[^<>]*?(?:/>|>.*?(?:</\1\s*>|\Z))", re.S)
_XML_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.S)
_TURTLE_NOISE = re.compile(rb'^[ \t]*#[^\n]*|""".*?"""(?!")', re.S | re.M)
_TURTLE_END = re.compile(rb"\.[ \t\r]*\n")
_TURTLE_KEPT = re.compile(
    rb"[:#](?:Ontology|imports|versionIRI)\b|^[ \t]*@?(?:prefix|base|PREFIX|BASE)\b", re.M
)
_BODY = {  # Where the first axiom starts, and what closes a document that is cut off there.
    Syntax.OBO: (re.compile(rb"^[ \t]*\[|^owl-axioms:", re.M), b""),
    Syntax.MANCHESTER: (re.compile(rb"^(?:Class|Individual|Datatype|\w+Property):", re.M), b""),
    Syntax.FUNCTIONAL: (re.compile(rb"^[ \t]*(?:Declaration|SubClassOf|\w+Assertion)\(", re.M), b")"),
    Syntax.OWLXML: (re.compile(rb"<(?:Declaration|SubClassOf|\w+Assertion)>"), b"</Ontology>"),
}


def read_header(path: Path, read: Reader) -> FileSummary | None:
    """A file's names and imports, or None if it is no ontology."""
    try:
        head = read(syntaxes.HEAD_BYTES)
        if not (syntax := syntaxes.recognise(head)):
            return None
        data = head if len(head) < syntaxes.HEAD_BYTES else read(SEARCHED)
    except AxiomlensError:
        return None
    for text in filter(None, (_cut_out(data, syntax), data if len(data) < SEARCHED else None)):
        with suppress(AxiomlensError, RecursionError):
            draft = syntaxes.read(text, path.as_uri(), syntax)
            return FileSummary(draft.names, draft.imports)
    return FileSummary()


def read_summary(path: Path, read: Reader) -> FileSummary:
    """As `read_header`, with the declared entities too unless the file is large or damaged."""
    with suppress(AxiomlensError), gc_paused():
        if len(data := read(stored.SMALLEST)) < stored.SMALLEST:
            return parse(path, data).summary
    return read_header(path, read) or FileSummary()


def _cut_out(data: bytes, syntax: Syntax) -> bytes | None:
    """A small document with the same header, or None if the text has no usual one."""
    if syntax in _BODY:
        body, closing = _BODY[syntax]
        return data[: found.start()] + closing if (found := body.search(data)) else None
    if syntax is Syntax.TURTLE:
        last = max(map(data.rfind, (b"Ontology", b"imports", b"versionIRI")))
        ends = (found.end() for found in _TURTLE_END.finditer(data, max(last, 0)))
        data = data[: next((end for end in islice(ends, 100) if data.count(b'"""', 0, end) % 2 == 0), None)]
        plain = _TURTLE_NOISE.sub(lambda found: b'""' if found[0].startswith(b'"') else b"", data)
        kept = filter(_TURTLE_KEPT.search, _TURTLE_END.split(plain + b"\n"))
        return b"".join(statement + b".\n" for statement in kept)
    if syntax is Syntax.RDFXML:
        plain = _XML_COMMENT.sub(b"", data)
        if (opening := _XML_OPENING.search(plain)) and (header := _XML_HEADER.search(plain, opening.end())):
            return plain[: opening.end()] + header[0] + b"</" + opening[1] + b">"
    return None
