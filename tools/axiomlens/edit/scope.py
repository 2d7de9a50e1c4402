"""The files that a change can see and touch: the named ontology, and the rest of its project as needed."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from axiomlens.edit.language_tags import spelt_as_in
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Header, Patch, Syntax
from axiomlens.owl.files import digest, read_bytes
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load_edited
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.parsed import Source
from axiomlens.owl.project.ids import UsedIds
from axiomlens.owl.project.project import project_of
from axiomlens.runtime import access
from axiomlens.runtime.lazy import gc_paused, lazy

Load = Callable[[Path], Ontology]  # Gives a file with its imports as they are now, perhaps from memory.
_WORD = re.compile(r"[A-Za-z0-9]+")


class Scope:
    """`path` is the file that the user named. If it is new, `start` it before anything else."""

    def __init__(self, path: Path, load: Load) -> None:
        self.path = path
        self.project = project_of(path)
        self.started: dict[Path, bytes] = {}  # What each new file holds before any statement goes in.
        self.unreadable: dict[Path, str] = {}  # Importers that were passed over, with the cause.
        self._load = load
        self._snapshots: dict[Path, Ontology] = {}
        self._reimported: dict[Path, Ontology] = {}
        self._sources: dict[Path, Source] = {}
        self._contents: dict[Path, bytes] = {}
        self._with_importers: set[Path] = set()
        self._related: list[Ontology] | None = None
        self._located: dict[str, Path] = {}
        self._text = cache(read_bytes)
        self._used_ids = cache(UsedIds)
        self._is_own = cache(self.project.is_own)

    @lazy
    def ontology(self) -> Ontology:
        return self.snapshot(self.path)

    @property
    def sources(self) -> dict[Path, Source]:
        """The files that have been looked at so far, the named one first."""
        if not self._sources:
            self.include(self.ontology)
        return self._sources

    def source(self, path: Path) -> Source:
        if path not in self.sources:
            self.include(self.snapshot(path))
        return self._sources[path]

    def snapshot(self, path: Path) -> Ontology:
        """One file with its own imports, before the change."""
        if path not in self._snapshots:
            self._snapshots[path] = self._load(path)
        return self._snapshots[path]

    def seen_from(self, path: Path) -> Ontology:
        """One file with the imports that it has once the change is made."""
        return self._reimported.get(path) or self.snapshot(path)

    def include(self, ontology: Ontology) -> Ontology:
        """Add its files to `sources`."""
        for source in ontology.sources if self._sources else [*self.ontology.sources, *ontology.sources]:
            self._sources.setdefault(source.path, source)
        return ontology

    def start(self, path: Path, iri: str) -> None:
        syntax = syntaxes.syntax_for(path)
        if syntax is None:
            raise AxiomlensError(
                f"The name {path.name} gives no syntax. End it in .ttl, .owl, .owx, .ofn, .omn or .obo."
            )
        self.started[path] = syntaxes.new_file(iri, syntax)
        self._snapshots[path] = load_edited(path, self.started)
        self.source(path)

    def reimport(self, path: Path, header: Header) -> Ontology:
        """See a file from now on with the imports of this header."""
        content = self.patched(path, Patch(header=header))
        self._reimported[path] = load_edited(path, {**self.started, path: content}, self.snapshot(path))
        return self.include(self._reimported[path])

    def content(self, path: Path) -> bytes:
        """The unpacked bytes of a file before the change."""
        if path not in self._contents:
            self._contents[path] = self.started.get(path) or self._text(path)
            if digest(self._contents[path]) != self.source(path).digest:
                raise AxiomlensError(f"Another program has just saved {path.name}. Make the call again.")
        return self._contents[path]

    def patched(self, path: Path, patch: Patch) -> bytes:
        source, data = self.source(path), self.content(path)
        patch = spelt_as_in(data, patch)
        with gc_paused():
            return syntaxes.apply_patch(data, path.as_uri(), source.syntax, source.document, patch)

    def is_obo(self, path: Path) -> bool:
        return self.source(path).syntax is Syntax.OBO

    def is_own(self, path: Path) -> bool:
        return path in self.started or self._is_own(path)

    def origin(self, path: Path) -> str | None:
        """What a generated or copied file comes from."""
        return self.project.origin(path)

    def is_editable(self, path: Path) -> bool:
        """Whether an edit may write there without naming it. The named file always counts, even if it is a copy."""
        is_written = path not in self._sources or syntaxes.is_editable(self._sources[path].syntax)
        return path == self.path or (is_written and self.is_own(path))

    def locate(self, name: str) -> Path:
        """The file that a `file` field names: by its path from the project or the named file, or by its name."""
        if name not in self._located:
            self._located[name] = Path(name) if Path(name) in self.sources else self._find(name)
        return self._located[name]

    def _find(self, name: str) -> Path:
        allowed, known = access.current(), {*self.project.files, *self.sources}
        folders = [self.project.folder, self.path.parent, *(allowed.folders or [Path.cwd()])]
        tried = (folder / name for folder in folders)
        found = [path for path in map(allowed.locate, filter(allowed.permits, tried)) if path in known][:1]
        found = found or sorted(path for path in known if path.as_posix().endswith(f"/{name}"))
        if len(found) > 1:
            raise AxiomlensError(f"{name} could be {' or '.join(map(self.shown, found[:5]))}. Give its path.")
        if not found:
            own = sorted(self.shown(path) for path in known if self.is_own(path))
            raise AxiomlensError(f"{name} is no ontology file of this project. It has {', '.join(own[:12])}.")
        return found[0]

    def shown(self, path: Path) -> str:
        """A file's name in messages and diffs."""
        folder = self.project.folder
        return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)

    def roots(self, paths: Iterable[Path]) -> list[Ontology]:
        """The top ontologies of the project that import any of these files. Damaged ones are passed over."""
        paths = [path for path in paths if path not in self.started]
        while True:
            known = len(self.unreadable)
            roots = self.project.roots_importing(paths, without=self.unreadable)
            found = [snapshot for root in roots if (snapshot := self.readable(root))]
            if len(self.unreadable) == known:
                return found

    def readable(self, path: Path) -> Ontology | None:
        """The snapshot of a file that the change can do without. None, with a note, if it is damaged."""
        try:
            return None if path in self.unreadable else self.snapshot(path)
        except AxiomlensError as error:
            self.unreadable[path] = str(error)
            return None

    def near(self) -> list[Ontology]:
        """Where a name is looked up first: the named ontology, and files that the change started or reimported."""
        return list(dict.fromkeys(map(self.seen_from, [self.path, *self.started, *self._reimported])))

    def looked_at(self) -> list[Ontology]:
        """The snapshots that have been loaded so far, the nearest first."""
        return [*self.near(), *self._snapshots.values()]

    def related(self) -> list[Ontology]:
        """Look at, and return, the roots that import the named file or share one of the project's own files with it."""
        if self._related is None:
            own = [source.path for source in self.ontology.sources if self.is_editable(source.path)]
            self._related = [self.include(root) for root in self.roots(own) if root.path != self.path]
        return self._related

    def holder(self, entity: m.Entity | None) -> Ontology:
        """The nearest ontology, among those looked at, that has an entity. Its conventions are the ones to follow."""
        return next((each for each in self.looked_at() if entity in each.mentions), self.near()[0])

    def include_importers(self, path: Path) -> None:
        """Look at the files that import this one, since they may repeat what it says of a term."""
        if path not in self._with_importers:
            self._with_importers.add(path)
            for root in self.roots([path]):
                self.include(root)

    def include_users(self, iri: str) -> None:
        """Look at every own file that may mention an IRI, whether or not it imports the file that describes it.

        A file that is unrelated by imports and describes the IRI itself is another ontology, and stays out.
        """
        self.related()
        for path in self._used_ids(self.ontology).files_near(iri):
            is_candidate = path not in self.sources and self.is_own(path) and _may_name(self._text(path), iri)
            if is_candidate and (snapshot := self.readable(path)) and iri not in snapshot.annotations:
                self._sources[path] = snapshot.root


def _may_name(text: bytes, iri: str) -> bool:
    """Whatever prefix a file uses, it spells out the end of the IRI."""
    return all(word.encode() in text for word in _WORD.findall(local_name(iri))[-1:])
