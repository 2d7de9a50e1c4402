"""The way in to every syntax: telling which one a file has, and reading, writing and editing it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl.document import Chunk, Document, Draft, Patch, Syntax, WrittenText
from axiomlens.owl.files import read_bytes, suffix_of
from axiomlens.owl.formats.common.format import READ_ONLY, Format
from axiomlens.owl.formats.detection import check_whole
from axiomlens.owl.formats.detection import detect as detect
from axiomlens.owl.model import Statement

HEAD_BYTES = 1 << 16

EXTENSIONS = {
    ".owl": Syntax.RDFXML, ".rdf": Syntax.RDFXML, ".rdfs": Syntax.RDFXML, ".xml": Syntax.RDFXML,
    ".ttl": Syntax.TURTLE, ".nt": Syntax.TURTLE, ".n3": Syntax.TURTLE, ".owx": Syntax.OWLXML,
    ".ofn": Syntax.FUNCTIONAL, ".omn": Syntax.MANCHESTER, ".obo": Syntax.OBO, ".jsonld": Syntax.JSONLD,
    ".trig": Syntax.TRIG, ".nq": Syntax.NQUADS,
}  # fmt: skip
_VAGUE_EXTENSIONS = ("", ".txt", ".json", ".fss")

_VOCABULARY = re.compile(
    rb"2002/07/owl|rdf-schema#|skos/core|format-version:|\[Term\]|Ontology\s*[(:]|Class:|\"graphs\"\s*:\s*\[\s*\{\s*\"(?:id|nodes|meta)\""
)


def sniff(path: Path) -> Syntax | None:
    """The syntax of a file that looks like an ontology from its first lines; None for any other file."""
    if not (syntax_for(path) or suffix_of(path.name) in _VAGUE_EXTENSIONS):
        return None
    try:
        return recognise(read_bytes(path, HEAD_BYTES))
    except AxiomlensError:
        return None


def recognise(head: bytes) -> Syntax | None:
    """The syntax of a file that starts with `head`, if that looks like the start of an ontology."""
    try:
        return detect(head) if _VOCABULARY.search(head.replace(b"\0", b"")) else None
    except ParseError:
        return None


def syntax_for(name: PurePath) -> Syntax | None:
    """The syntax that a new file's extension asks for."""
    return EXTENSIONS.get(suffix_of(name.name))


def is_editable(syntax: Syntax) -> bool:
    """Whether files in this syntax are written and edited, as well as read."""
    return syntax not in (Syntax.JSONLD, Syntax.TRIG, Syntax.NQUADS, Syntax.OBOGRAPHS)


def read(data: bytes, base: str, syntax: Syntax, earlier: Sequence[Chunk] = (), again: bool = False) -> Draft:
    """Parse a file. `earlier` has the chunks of another version of it in this syntax, which only save time.

    `again` says that the file has just changed.
    """
    check_whole(data)
    with _naming(syntax):
        draft = (_format(syntax).read_again if again else _format(syntax).read)(data, base, earlier)
    return draft._replace(finish=_naming(syntax)(draft.finish))


def write(document: Document, syntax: Syntax) -> WrittenText:
    return _editable_format(syntax).write(document)


def new_file(iri: str, syntax: Syntax) -> bytes:
    """An ontology that has only its name."""
    return write(Document([], iri), syntax).text.encode()


def apply_patch(data: bytes, base: str, syntax: Syntax, document: Document, patch: Patch) -> bytes:
    """Patch the file that was read as `document`, and leave every other byte as it is."""
    return _editable_format(syntax).edit(data, base, document, patch)


def as_stored(statement: Statement, document: Document, syntax: Syntax) -> list[Statement]:
    """The statement itself or, where the syntax has no form for it, those that say the same in its place."""
    return _format(syntax).as_stored(statement, document)


def side_effects(
    patch: Patch, differing: Iterable[Statement], document: Document, syntax: Syntax
) -> set[Statement]:
    """Those of `differing` that the patch does not list, but the syntax can't help adding or dropping with it.

    A Manchester frame declares its entity, and an OBO stanza also gives it an id and a namespace.
    """
    return _format(syntax).side_effects(patch, set(differing).difference(patch.add, patch.remove), document)


def is_bookkeeping(statement: Statement, syntax: Syntax) -> bool:
    """Whether a statement comes with a stanza or a tag of OBO, so that a curator never wrote it."""
    from axiomlens.owl.formats.obo.implied import is_bookkeeping

    return syntax is Syntax.OBO and is_bookkeeping(statement, None)


def parse_stanzas(text: str, document: Document) -> list[Statement]:
    """What OBO stanzas say, with their ids read as they would be in the file of `document`."""
    from axiomlens.owl.formats.obo.fragment import parse_stanzas

    return parse_stanzas(text, document)


@contextmanager
def _naming(syntax: Syntax) -> Iterator[None]:
    """Add the syntax's name to a parse error, since it was told from the content and may be a wrong guess."""
    try:
        yield
    except ParseError as error:
        name = f"{syntax.shown} syntax" if syntax in (Syntax.FUNCTIONAL, Syntax.MANCHESTER) else syntax.shown
        raise ParseError(f"{error.cause.rstrip('.')}. The file was read as {name}", error.line) from error


def _editable_format(syntax: Syntax) -> Format:
    if not is_editable(syntax):
        raise AxiomlensError(f"{syntax.shown} {READ_ONLY}")
    return _format(syntax)


def _format(syntax: Syntax) -> Format:
    match syntax:
        case Syntax.FUNCTIONAL:
            from axiomlens.owl.formats.functional.format import FunctionalFormat

            return FunctionalFormat()
        case Syntax.OWLXML:
            from axiomlens.owl.formats.owlxml.format import OwlXmlFormat

            return OwlXmlFormat()
        case Syntax.MANCHESTER:
            from axiomlens.owl.formats.manchester.format import ManchesterFormat

            return ManchesterFormat()
        case Syntax.OBO:
            from axiomlens.owl.formats.obo.format import OboFormat

            return OboFormat()
        case Syntax.OBOGRAPHS:
            from axiomlens.owl.formats.obographs.format import OboGraphsFormat

            return OboGraphsFormat()
        case Syntax.RDFXML | Syntax.TURTLE | Syntax.JSONLD | Syntax.TRIG | Syntax.NQUADS:
            from axiomlens.owl.formats.rdf.format import RdfFormat

            return RdfFormat(syntax)
