"""The statements that each file gains and loses, and the project as it would be with them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit.header import THIS_ONTOLOGY, header_of
from axiomlens.edit.scope import Scope
from axiomlens.edit.statements import (
    Stated,
    Subject,
    mentioned,
    statements_about,
    statements_mentioning,
    subject_of,
)
from axiomlens.owl import model as m
from axiomlens.owl.document import Header, Unread
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.project.ownership import home_file
from axiomlens.runtime.iterables import multimap


class FileChange(NamedTuple):
    """`remove` is in the file and `add` is not."""

    add: Sequence[m.Statement] = ()
    remove: Sequence[m.Statement] = ()


class ChangePlan:
    """Each query answers for the files in the scope, as they are after what has been planned so far."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.added: dict[Stated, None] = {}
        self.removed: dict[Stated, None] = {}
        self.removed_unread: dict[Path, list[Unread]] = defaultdict(list)
        self._log: list[tuple[Stated, bool]] = []  # Each addition (True) and removal, in order.
        self._added_about: dict[Subject, dict[Stated, None]] = defaultdict(dict)
        self._added_mentioning: dict[str, dict[Stated, None]] = defaultdict(dict)

    @classmethod
    def of(cls, scope: Scope, changes: dict[Path, FileChange]) -> "ChangePlan":
        """The plan of a change whose statements are already known, such as one from the history."""
        plan = cls(scope)
        for path, (add, remove) in changes.items():
            scope.source(path)
            plan.removed.update(dict.fromkeys(Stated(path, each) for each in remove))
            for statement in add:
                plan._insert(Stated(path, statement))
        return plan

    def changes(self) -> dict[Path, FileChange]:
        """For each file that the plan touches."""
        added, removed = multimap(self.added), multimap(self.removed)
        paths = [*self.scope.started, *added, *removed, *self.removed_unread]
        return {path: FileChange(added[path], removed[path]) for path in paths}

    def add(self, path: Path, statement: m.Statement) -> bool:
        """Add a statement in the form that the file's syntax holds. False if the file has it already."""
        source, is_new = self.scope.source(path), False
        for form in syntaxes.as_stored(statement, source.document, source.syntax):
            stated = Stated(path, form)
            copies = [each for each in self.copies(form) if each.path == path]
            if any(form in (copy.statement, copy.axiom) for copy in copies):
                continue
            is_new = True
            # In RDF an annotated axiom is the plain triple with a remark on it.
            if source.syntax.is_rdf and Stated(path, stated.axiom) in copies:
                self.remove(Stated(path, stated.axiom))
            self._log.append((stated, True))
            self._insert(stated)
        return is_new

    def remove(self, stated: Stated) -> None:
        if stated not in self.removed:
            self._log.append((stated, False))
            self._delete(stated)

    def mark(self) -> int:
        """A point for `since` and `rewind`."""
        return len(self._log)

    def since(self, mark: int) -> tuple[list[Stated], list[Stated]]:
        """The statements that have come, and those that have gone."""
        net: Counter[Stated] = Counter()
        for stated, is_added in self._log[mark:]:
            net[stated] += 1 if is_added else -1
        return [each for each in net if net[each] > 0], [each for each in net if net[each] < 0]

    def rewind(self, mark: int) -> None:
        while len(self._log) > mark:
            stated, is_added = self._log.pop()
            (self._delete if is_added else self._insert)(stated)

    def replace(self, stated: Stated, *statements: m.Statement) -> None:
        self.remove(stated)
        for statement in statements:
            self.add(stated.path, statement)

    def about(self, subject: Subject) -> list[Stated]:
        """The statements that are written beside an IRI: its annotations, declaration, parents and so on."""
        return self._current(self.originally_about(subject), self._added_about.get(subject, ()))

    def originally_about(self, subject: Subject) -> Iterator[Stated]:
        """As `about`, before the change."""
        for path, source in self.scope.sources.items():
            for statement in statements_about(source.document, subject):
                yield Stated(path, statement)

    def annotations(self, iri: str, properties: Collection[str] | None = None) -> list[Stated]:
        """The annotation assertions about an IRI: all, or those with some properties."""
        found = (each for each in self.about(iri) if each.prop)
        return [each for each in found if properties is None or each.prop in properties]

    def header(self, path: Path) -> Header:
        return header_of(each.statement for each in self.about(THIS_ONTOLOGY) if each.path == path)

    def copies(self, statement: m.Statement) -> list[Stated]:
        """Each statement of the same axiom, with any annotations."""
        axiom = m.bare(statement)
        return [each for each in self.about(subject_of(axiom)) if each.axiom == axiom]

    def mentioning(self, iri: str) -> list[Stated]:
        """The statements that have an IRI, or a CURIE as a literal, anywhere in them."""
        return self._current(self.originally_mentioning(iri), self._added_mentioning.get(iri, ()))

    def originally_mentioning(self, iri: str) -> Iterator[Stated]:
        for path, source in self.scope.sources.items():
            for statement in statements_mentioning(source.document, iri):
                yield Stated(path, statement)

    def is_bookkeeping(self, stated: Stated) -> bool:
        """Whether the file's syntax brings it along unasked, as an OBO stanza does its id."""
        return syntaxes.is_bookkeeping(stated.statement, self.scope.source(stated.path).syntax)

    def home(self, entity: m.Entity) -> Path | None:
        """The file that describes an entity, which may be a copy of another ontology."""
        holder = self.scope.holder(entity)
        if entity in holder.mentions:
            if len(files := {each.path for each in self.originally_about(entity.iri)}) == 1:
                return files.pop()  # Which spares ranking the files for every entity.
            return home_file(holder, entity.iri)
        return next((each.path for each in self._added_about.get(entity.iri, ()) if each in self.added), None)

    def file_for(self, entity: m.Entity) -> Path:
        """Where a new statement about an entity belongs."""
        home = self.home(entity)
        return home if home and self.scope.is_editable(home) else self.scope.path

    def _delete(self, stated: Stated) -> None:
        if stated in self.added:
            del self.added[stated]
        else:
            self.removed[stated] = None

    def _insert(self, stated: Stated) -> None:
        if stated in self.removed:
            del self.removed[stated]
            return
        self.added[stated] = None
        self._added_about[subject_of(stated.statement)][stated] = None
        for iri in mentioned(stated.statement):
            self._added_mentioning[iri][stated] = None

    def _current(self, original: Iterable[Stated], ever_added: Iterable[Stated]) -> list[Stated]:
        kept = [each for each in original if each not in self.removed]
        return [*kept, *(each for each in ever_added if each in self.added)]
