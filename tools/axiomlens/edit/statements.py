"""Finding a file's statements by what they are about and by what they mention."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import astuple

from axiomlens.edit.header import header_statements
from axiomlens.owl import model as m
from axiomlens.owl.document import Document
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.runtime.lazy import gc_paused, lazy

Subject = str | m.Axiom  # A general axiom is about no one IRI, and stands for itself.
_RUN = 2048  # Statements.


class Stated(NamedTuple):
    """A statement in a file."""

    path: Path
    statement: m.Statement

    @property
    def axiom(self) -> m.Axiom:
        return m.bare(self.statement)

    @property
    def annotations(self) -> frozenset[m.Annotation]:
        return m.annotations_of(self.statement)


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


class StatementIndex:
    """The statements of one document, those of its header included. Get it from `index_of`."""

    def __init__(self, document: Document) -> None:
        self._parts = header_statements(document.header), document.statements

    def about(self, subject: Subject) -> Sequence[m.Statement]:
        return self._by_subject.get(subject, ())

    def mentioning(self, iri: str) -> Sequence[m.Statement]:
        return self._by_mention.get(iri, ())

    def _statements(self) -> Iterator[m.Statement]:
        for part in self._parts:
            yield from part

    @lazy
    def _by_subject(self) -> dict[Subject, list[m.Statement]]:
        index = defaultdict(list)
        with gc_paused():
            for statement in self._statements():
                index[subject_of(statement)].append(statement)
        return index

    @lazy
    def _by_mention(self) -> dict[str, list[m.Statement]]:
        index = defaultdict(list)
        with gc_paused():
            for statement in self._statements():
                for iri in mentioned(statement):
                    index[iri].append(statement)
        return index


# By document and not by snapshot, since the snapshots of a project share the files that an edit leaves alone.
_indexes: WeakKeyDictionary[Document, StatementIndex] = WeakKeyDictionary()


def index_of(document: Document) -> StatementIndex:
    return _indexes.get(document) or _indexes.setdefault(document, StatementIndex(document))
