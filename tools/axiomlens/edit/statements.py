"""Statements with their files, and finding them by what they are about and by what they mention."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import astuple

from axiomlens.edit.header import with_header
from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.runtime.iterables import group_by, multimap
from axiomlens.runtime.lazy import gc_paused

Subject = str | m.Axiom  # A general axiom is about no one IRI, and stands for itself.
_RUN = 2048  # Statements.


class Stated(NamedTuple):
    """A statement in a file. `prop`, `value`, `text` and `language` are empty unless it is an annotation."""

    path: Path
    statement: m.Statement

    @property
    def axiom(self) -> m.Axiom:
        return m.bare(self.statement)

    @property
    def annotations(self) -> frozenset[m.Annotation]:
        return m.annotations_of(self.statement)

    @property
    def subject(self) -> str:
        """The IRI that it is about. Empty for a general axiom."""
        return subject if isinstance(subject := subject_of(self.statement), str) else ""

    @property
    def prop(self) -> str:
        return axiom.property.iri if type(axiom := self.axiom) is m.AnnotationAssertion else ""

    @property
    def value(self) -> str | m.Literal | m.AnonymousIndividual | None:
        return axiom.value if type(axiom := self.axiom) is m.AnnotationAssertion else None

    @property
    def text(self) -> str:
        """A literal's text, or an IRI."""
        value = self.value
        return value.lexical if type(value) is m.Literal else value if type(value) is str else ""

    @property
    def language(self) -> str:
        return value.language if type(value := self.value) is m.Literal else ""


def subject_of(statement: m.Statement) -> Subject:
    axiom = statement.axiom if type(statement) is m.Annotated else statement
    if type(axiom) is m.AnnotationAssertion and type(axiom.subject) is str:
        return axiom.subject
    if type(axiom) is m.Declaration:  # The commonest axioms are spared the general rule.
        return axiom.entity.iri
    if type(axiom) is m.SubClassOf and type(axiom.sub) is m.Class:
        return axiom.sub.iri
    return home_iri(axiom) or m.bare(axiom)


def mentioned(node: m.Node) -> set[str]:
    """Every IRI in a node, and every literal that could be an IRI or a CURIE."""
    found: set[str] = set()
    pending: list[Any] = [node]
    for part in pending:
        if type(part) is str:
            found.add(part)
        elif type(part) is m.Literal:
            found.add(part.datatype)
            if ":" in part.lexical and " " not in part.lexical:
                found.add(part.lexical)
        elif isinstance(part, m.Node):
            pending += astuple(part)
        elif isinstance(part, frozenset | tuple):
            pending += part
    return found


def differing(old: list[m.Statement], new: list[m.Statement]) -> tuple[list[m.Statement], list[m.Statement]]:
    """What only `old` holds and what only `new` does, in order. Neither may hold a statement twice.

    Two versions of a file share long runs of statements, and comparing those is far quicker than hashing them.
    """
    went, came, done = list[m.Statement](), list[m.Statement](), 0
    for start in range(0, len(old), _RUN):
        run = old[start : start + _RUN]
        with suppress(ValueError):
            at = new.index(run[0], done, done + 8 * _RUN)
            if new[at : at + len(run)] == run:
                came += new[done:at]
                done = at + len(run)
                continue
        went += run
    came += new[done:]
    moved = set(went).intersection(came)
    return list(filterfalse(moved.__contains__, went)), list(filterfalse(moved.__contains__, came))


# By document and not by snapshot, since the snapshots of a project share the files that an edit leaves alone.
_by_subject: WeakKeyDictionary[Document, dict[Subject, list[m.Statement]]] = WeakKeyDictionary()
_by_mention: WeakKeyDictionary[Document, dict[str, list[m.Statement]]] = WeakKeyDictionary()


def statements_about(document: Document, subject: Subject) -> Sequence[m.Statement]:
    if document not in _by_subject:
        with gc_paused():
            _by_subject[document] = group_by(with_header(document), subject_of)
    return _by_subject[document].get(subject, ())


def statements_mentioning(document: Document, iri: str) -> Sequence[m.Statement]:
    if document not in _by_mention:
        with gc_paused():
            pairs = ((name, each) for each in with_header(document) for name in mentioned(each))
            _by_mention[document] = multimap(pairs)
    return _by_mention[document].get(iri, ())
