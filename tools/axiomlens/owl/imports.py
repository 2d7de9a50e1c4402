"""Finding the local file behind an import IRI. Nothing is ever fetched."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from urllib.parse import urljoin

from axiomlens.errors import AxiomlensError
from axiomlens.owl.catalog import CATALOG, local_path, mapped_files
from axiomlens.owl.files import files_under, read_bytes
from axiomlens.owl.iris import local_name
from axiomlens.owl.syntaxes import HEAD_BYTES, syntax_for
from axiomlens.runtime import access

_MOST_NEIGHBOURS = 500


class ImportFinder:
    """`names` gives the ontology IRI and version IRI of a file."""

    def __init__(self, root: Path, names: Callable[[Path], Collection[str | None]]) -> None:
        self._root = root
        self._names = cache(names)
        self.consulted: set[Path] = set()  # A change to any of these can change what is found.

    def find(self, iri: str, importer: Path) -> Path | None:
        folders = list(dict.fromkeys([self._root.parent, importer.parent]))
        with suppress(ValueError):  # Too malformed an IRI to be a path.
            if found := self._first_file(self._stated(iri, importer, folders)):
                return found
        nearby = [path for folder in folders for path in files_under(folder, 1) if syntax_for(path)]
        nearby = list(dict.fromkeys([self._root, *nearby[:_MOST_NEIGHBOURS]]))
        self.consulted.update(nearby[1:], {path.parent for path in nearby}, folders)
        nearby.sort(key=lambda path: (path != self._root, _stem(path.name) != _stem(local_name(iri))))
        likely = [path for path in nearby if _might_be(path, iri)]
        exact = (path for path in likely if iri.rstrip("#/") in self._names_of(path))
        # A copy keeps its file name, though its IRI may since have moved or never have been set.
        moved = (
            path
            for path in likely
            if path.name.removesuffix(".gz") == local_name(iri)
            and path not in (self._root, importer)
            and all(_stem(local_name(name)) == _stem(path.name) for name in self._names_of(path))
        )
        return self._first_file(chain(exact, moved))

    def _stated(self, iri: str, importer: Path, folders: list[Path]) -> list[Path]:
        """Where a catalog, or the IRI itself, says that the file is."""
        catalogs: set[Path] = set()
        paths = [path for folder in folders for path in mapped_files(folder / CATALOG, iri, catalogs)]
        if direct := local_path(urljoin(importer.as_uri(), iri)):
            paths.append(direct)
        paths = [option for path in paths for option in (path, Path(f"{path}.gz"))]
        self.consulted.update(catalogs, paths)
        return paths

    def _first_file(self, paths: Iterable[Path]) -> Path | None:
        return next((p.resolve() for p in paths if access.current().permits(p) and p.is_file()), None)

    def _names_of(self, path: Path) -> list[str]:
        try:
            return [name.rstrip("#/") for name in self._names(path) if name]
        except AxiomlensError:
            return ["urn:unreadable"]


def _might_be(path: Path, iri: str) -> bool:
    """Whether the file is worth parsing: it has the import's name, or its IRI outside an import statement."""
    if _stem(path.name) == _stem(local_name(iri)):
        return True
    try:
        head = read_bytes(path, HEAD_BYTES).decode(errors="replace")
    except AxiomlensError:
        return False
    own = re.sub(r"(?i)\bimports?[\s(:>][^\n]*", "", head)
    return bool(re.search(re.escape(iri.rstrip("#/")) + r"[#/]?[\"'>]", own))


def _stem(name: str) -> str:
    return name.lower().partition(".")[0]
