"""Finding the local file behind an import IRI. Nothing is ever fetched."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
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
        self._names = names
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
        same_name = [p for p in nearby[1:] if p.name.removesuffix(".gz") == local_name(iri) and p != importer]
        return next((path.resolve() for path in nearby if self._is(path, iri)), self._first_file(same_name))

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

    def _is(self, path: Path, iri: str) -> bool:
        """Whether the file calls itself `iri`. Only one that looks as if it might is parsed."""
        wanted = iri.rstrip("#/")
        try:
            head = re.sub(r"(?i)import[^\n]*", "", read_bytes(path, HEAD_BYTES).decode(errors="replace"))
            likely = _stem(path.name) == _stem(local_name(iri)) or re.search(
                re.escape(wanted) + r"[#/]?[\"'>]", head
            )
            return bool(likely) and wanted in {name.rstrip("#/") for name in self._names(path) if name}
        except AxiomlensError:
            return False


def _stem(name: str) -> str:
    return name.lower().partition(".")[0]
