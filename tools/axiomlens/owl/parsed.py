"""One version of one file, parsed once and shared by every snapshot whose imports closure holds it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeAlias, get_args
from weakref import WeakValueDictionary

from axiomlens.errors import AxiomlensError, ParseError
from axiomlens.owl import stored
from axiomlens.owl.document import SELF_CONTAINED, Document, Draft, Syntax
from axiomlens.owl.files import Watch, digest, read_bytes, read_watched
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model import AnnotationProperty, AnonymousIndividual, Assertion, Entity, Node, bare
from axiomlens.owl.model.signature import rewrite, walk
from axiomlens.owl.project.publishers import publishers_of
from axiomlens.runtime.progress import report

Declared: TypeAlias = Mapping[str, Sequence[Entity]]  # What the files of a closure declare, by IRI.

_MOST_DOCUMENTS = 16  # Readings of one file that are kept, each for other outside declarations.


@dataclass(frozen=True)
class FileSummary:
    """What a project needs to know of a file to find its imports and to tell whose it is."""

    names: tuple[str | None, str | None] = (None, None)  # The ontology IRI and the version IRI.
    imports: tuple[str, ...] = ()
    declared: tuple[
        Entity, ...
    ] = ()  # Empty if only the header was read. A set would take seven times the memory.

    @cached_property
    def publishers(self) -> Counter[str]:
        """How many of the declared entities each publisher has named."""
        counts = publishers_of(sorted(e.iri for e in self.declared if type(e) is not AnnotationProperty))
        del counts[""]
        return counts


class ParsedFile:
    """A parsed file. In RDF and Manchester syntax, what a statement means can depend on what other files declare.

    So a file has a document for each set of outside declarations that bears on it. Most files have just one.
    """

    def __init__(self, watch: Watch, syntax: Syntax, size: int, draft: Draft, again: Callable[[], Draft]):
        self.path, self.digest, self.watch, self.syntax = watch.path, watch.digest or "", watch, syntax
        self.summary = FileSummary(draft.names, draft.imports, tuple(set(draft.declared)))
        self._is_large = size >= stored.SMALLEST
        self._draft: Draft | None = draft
        self._parse_again = again
        self._used: Set[str] | None = frozenset() if syntax in SELF_CONTAINED else None
        self._documents: dict[frozenset[Entity], Document] = {}
        self._as_import: dict[tuple[Document, int], Document] = {}
        self._lock = Lock()

    def document(self, declared: Declared) -> Document:
        """The file as read in a closure with these declarations. A lone file is given none."""
        with self._lock, _naming(self.path):
            outside = self._outside(declared)
            if outside not in self._documents:
                if len(self._documents) == _MOST_DOCUMENTS:
                    self._documents.clear()
                self._documents[outside] = self._drafted().finish(outside)
            if self._is_large or not declared:  # A draft takes several times the memory of its document.
                self._draft = None
            return self._documents[outside]

    def imported_document(self, declared: Declared, place: int) -> Document:
        """As `document`, with its anonymous individuals renamed, since another file may use their labels."""
        document = self.document(declared)
        if (document, place) not in self._as_import:
            has_none = any(key[0] is value is document for key, value in list(self._as_import.items()))
            self._as_import[document, place] = document if has_none else _renamed(document, f"in{place}")
        return self._as_import[document, place]

    def _drafted(self) -> Draft:
        self._draft = self._draft or self._parse_again()
        return self._draft

    def _outside(self, declared: Declared) -> frozenset[Entity]:
        if declared and self._used is None and (used := self._drafted().used):
            self._used = used()
        iris = declared.keys() if self._used is None else declared.keys() & self._used
        return frozenset(entity for iri in iris for entity in declared[iri]).difference(self.summary.declared)


class Source(NamedTuple):
    """One file of a snapshot."""

    path: Path
    syntax: Syntax
    digest: str  # Of the unpacked bytes.
    document: Document
    parsed: ParsedFile | None = None  # Other snapshots can share it for as long as this one lives.


_on_disk: WeakValueDictionary[Path, ParsedFile] = WeakValueDictionary()
_versions: WeakValueDictionary[tuple[Path, str], ParsedFile] = WeakValueDictionary()


def parse(path: Path, content: bytes | None = None, earlier: Source | None = None) -> ParsedFile:
    """The file as it is on disk, or as it would be with this unpacked `content`.

    `earlier` is another version of it. In some syntaxes the parts that both share are not parsed again.
    """
    if content is None and (known := _on_disk.get(path)) and not known.watch.changed():
        return known
    data, watch = read_watched(path) if content is None else (content, Watch(path, digest(content)))
    key = path, watch.digest or ""
    file = _versions[key] = _versions.get(key) or _parse(watch, data, content, earlier)
    if content is None:
        _on_disk[path] = file
    return file


def _parse(watch: Watch, data: bytes, content: bytes | None, earlier: Source | None) -> ParsedFile:
    path = watch.path
    report(f"reading {path.name}")
    with _naming(path):
        syntax = syntaxes.detect(data)
        read = partial(syntaxes.read, data, path.as_uri(), syntax)
        if earlier and earlier.syntax is syntax:
            draft = read(earlier.document.chunks, again=True)
        else:
            draft = read() if content else stored.draft(path, syntax, watch.digest or "", len(data), read)
    kept = None if syntax in SELF_CONTAINED else content  # Those are never parsed again.
    return ParsedFile(watch, syntax, len(data), draft, partial(_parse_again, watch, syntax, kept))


def _parse_again(watch: Watch, syntax: Syntax, content: bytes | None) -> Draft:
    data = content or read_bytes(watch.path)
    if digest(data) != watch.digest:
        raise AxiomlensError(f"{watch.path} changed while it was being read. Try again.")
    return syntaxes.read(data, watch.path.as_uri(), syntax)


def _renamed(document: Document, suffix: str) -> Document:
    def renamed(node: Node) -> Node | None:
        return AnonymousIndividual(f"{node.id}-{suffix}") if isinstance(node, AnonymousIndividual) else None

    kinds = frozenset(get_args(Assertion))
    facts = (statement for statement in document.statements if type(bare(statement)) in kinds)
    if not any(renamed(node) for fact in facts for node in walk(fact)):
        return document
    return replace(document, statements=[rewrite(statement, renamed) for statement in document.statements])


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ParseError as error:
        raise AxiomlensError(f"{path}{', ' if error.line else ': '}{str(error).rstrip('.')}.") from error
    except RecursionError as error:
        raise AxiomlensError(f"{path}: its expressions are nested too deeply to read.") from error
