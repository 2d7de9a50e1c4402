"""One ontology file's content, and what the readers, writers and editors of all syntaxes take and return."""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from axiomlens.owl.model import Annotation, Entity, Statement


class Syntax(StrEnum):
    RDFXML = "rdfxml"
    TURTLE = "turtle"
    OWLXML = "owlxml"
    FUNCTIONAL = "functional"
    MANCHESTER = "manchester"
    OBO = "obo"
    JSONLD = "jsonld"
    TRIG = "trig"
    NQUADS = "nquads"
    OBOGRAPHS = "obographs"

    @property
    def shown(self) -> str:
        """The name that people know it by."""
        return _SHOWN[self]

    @property
    def is_rdf(self) -> bool:
        return self in (Syntax.RDFXML, Syntax.TURTLE, Syntax.JSONLD, Syntax.TRIG, Syntax.NQUADS)


_SHOWN = {
    "rdfxml": "RDF/XML", "turtle": "Turtle", "owlxml": "OWL/XML", "functional": "functional",
    "manchester": "Manchester", "obo": "OBO", "jsonld": "JSON-LD", "trig": "TriG", "nquads": "N-Quads",
    "obographs": "OBO Graphs JSON",
}  # fmt: skip
# These spell out the kind of each entity, so a file reads the same with or without its imports.
SELF_CONTAINED = (Syntax.FUNCTIONAL, Syntax.OWLXML, Syntax.OBO)


class Unread(NamedTuple):
    """Content that a reader could not turn into a statement. Readers never drop anything silently."""

    text: str
    reason: str
    line: int | None = None
    matters: bool = True  # False if it can have no logical consequence.


class Header(NamedTuple):
    """What a file says about the ontology itself."""

    iri: str | None = None
    version_iri: str | None = None
    imports: tuple[str, ...] = ()
    annotations: frozenset[Annotation] = frozenset()


class Chunk(NamedTuple):
    """A run of whole statements or stanzas in a file's text, with what the reader made of it."""

    start: int
    end: int
    head: str  # The first characters, by which the chunk is found in a later version of the file.
    digest: str  # Empty if `content` is not all that the text says.
    content: tuple[list[Any], ...]  # Lists of nodes and plain data, in the reader's own arrangement.


@dataclass(frozen=True, eq=False)
class Document:
    """A file as read. `statements` holds each statement once, in an order that is the same on every run."""

    statements: list[Statement]
    iri: str | None = None
    version_iri: str | None = None
    imports: tuple[str, ...] = ()
    annotations: frozenset[Annotation] = frozenset()
    prefixes: dict[str, str] = field(default_factory=dict)  # Names without the colon; "" is the default one.
    unread: list[Unread] = field(default_factory=list)
    thesaurus: bool = False  # SKOS concepts read as classes, and `broader` as SubClassOf: not to reason with.
    chunks: list[Chunk] = field(default_factory=list)  # Of functional syntax, OBO and edited RDF/XML.

    @property
    def header(self) -> Header:
        return Header(self.iri, self.version_iri, self.imports, self.annotations)


@dataclass(frozen=True)
class Patch:
    """The changes to make in one file. `remove` and `remove_unread` list parts of that file's document."""

    add: Sequence[Statement] = ()
    remove: Sequence[Statement] = ()
    header: Header | None = None  # The header as it should be, or None to leave it.
    prefixes: Mapping[str, str] = field(default_factory=dict)  # To declare, where the file lacks the name.
    renamed: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # The old and new label of each IRI.
    label_of: Callable[[str], str | None] = lambda _iri: None  # For comments; it may know imported labels.
    remove_unread: Sequence[Unread] = ()


class Draft(NamedTuple):
    """A parsed file that waits for its imports.

    In RDF and Manchester syntax the meaning of a statement depends on what kind of entity each name is, and
    an import, even a circular one, may be what declares that. `finish` takes every entity that the files
    of the closure declare, with or without this file's own, and may be called more than once.
    """

    names: tuple[str | None, str | None]  # The ontology IRI and the version IRI.
    imports: tuple[str, ...]
    declared: Collection[Entity]
    finish: Callable[[Set[Entity]], Document]
    used: Callable[[], Set[str]] | None = None  # The IRIs whose kind an import could decide; None for any.


class WrittenText(NamedTuple):
    """A whole document as text, and the statements that its syntax cannot express."""

    text: str
    omitted: tuple[Statement, ...] = ()
