"""Compiling edits one at a time against a snapshot alone, as a diff does to test its guesses."""

from collections.abc import Iterable
from pathlib import Path

from axiomlens.edit import compiling
from axiomlens.edit.change import Change
from axiomlens.edit.diff.remaining import Effect
from axiomlens.edit.minting import Minter
from axiomlens.edit.schema import Edit
from axiomlens.edit.scope import Scope
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Header
from axiomlens.owl.ontology import Ontology


class Trial:
    """It reads nothing from disk and mints no id, so the snapshot may be of any revision."""

    def __init__(self, ontology: Ontology) -> None:
        self._change = Change(_SnapshotScope(ontology), _NoMinter(ontology.path), "")
        self._before = self._mark()

    def run(self, edit: Edit) -> Effect | None:
        """What the edit adds and removes. One that fails gives None, and leaves no trace."""
        self._before = self._mark()
        try:
            compiling.ACTIONS[edit.action](self._change, edit)
        except AxiomlensError:
            self.undo()
            return None
        return Effect(*self._change.plan.since(self._before[0]))

    def undo(self) -> None:
        """Take back the last `run` or `finish`."""
        self._change.plan.rewind(self._before[0])
        self._change.new_names.rewind(self._before[1])

    def finish(self) -> Effect:
        """What closing the change adds to its edits, such as declarations."""
        self._before = self._mark()
        compiling.finish(self._change)
        return Effect(*self._change.plan.since(self._before[0]))

    def _mark(self) -> tuple[int, int]:
        return self._change.plan.mark(), self._change.new_names.mark()


class _SnapshotScope(Scope):
    """Sees the snapshot's own files, and nothing else of the project."""

    def __init__(self, ontology: Ontology) -> None:
        super().__init__(ontology.path, ontology.closure_of)
        self._snapshots[ontology.path] = ontology

    def origin(self, path: Path) -> str | None:
        return None

    def is_own(self, path: Path) -> bool:
        return path not in self.ontology.layout.origins

    def roots(self, paths: Iterable[Path]) -> list[Ontology]:
        return []

    def include_users(self, iri: str) -> None:
        pass

    def reimport(self, path: Path, header: Header) -> Ontology:
        return self.snapshot(path)


class _NoMinter(Minter):
    def file_using(self, ontology: Ontology, iri: str) -> Path | None:
        return None
