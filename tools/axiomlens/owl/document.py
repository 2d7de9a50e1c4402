"""One ontology file's content, and what each syntax's reader and writer return."""

from collections.abc import Callable, Collection, Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from axiomlens.owl.formats.common.chunks import Piece
from axiomlens.owl.model import Annotation, Entity, Statement


class Syntax(StrEnum):
    RDFXML = "rdfxml"
    TURTLE = "turtle"
    OWLXML = "owlxml"
    FUNCTIONAL = "functional"
    MANCHESTER = "manchester"
    OBO = "obo"
    JSONLD = "jsonld"

    @property
    def shown(self) -> str:
        """The name that people know it by."""
        names = ("RDF/XML", "Turtle", "OWL/XML", "functional", "Manchester", "OBO", "JSON-LD")
        return dict(zip(Syntax, names, strict=True))[self]


class Unread(NamedTuple):
    """Content that a reader could not turn into a statement. Readers never drop anything silently."""

    text: str
    reason: str
    line: int | None = None
    matters: bool = True  # False if it can have no logical consequence.


@dataclass(frozen=True, eq=False)
class Document:
    """`statements` holds each statement once, in an order that is the same on every run."""

    statements: list[Statement]
    iri: str | None = None
    version_iri: str | None = None
    imports: tuple[str, ...] = ()
    annotations: frozenset[Annotation] = frozenset()
    prefixes: dict[str, str] = field(default_factory=dict)  # Names without the colon; "" is the default one.
    unread: list[Unread] = field(default_factory=list)
    thesaurus: bool = False  # SKOS concepts read as classes, and `broader` as SubClassOf: not to reason with.
    pieces: list[Piece] = field(default_factory=list)  # Of the text that it was read from, in some syntaxes.


class Draft(NamedTuple):
    """A parsed file that waits for its imports.

    In RDF and Manchester syntax the meaning of a statement depends on what kind of entity each name is, and
    an import, even a circular one, may be what declares that. `finish` takes every entity that the files
    of the closure declare, with or without this file's own.
    """

    names: tuple[str | None, str | None]  # The ontology IRI and the version IRI.
    imports: tuple[str, ...]
    declared: Collection[Entity]
    finish: Callable[[Set[Entity]], Document]


class Written(NamedTuple):
    """A whole document as text, and the statements that its syntax cannot express."""

    text: str
    omitted: tuple[Statement, ...] = ()
