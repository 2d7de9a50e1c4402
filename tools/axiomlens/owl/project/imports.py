"""Finding the local file behind an import IRI. Nothing is ever fetched."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from axiomlens.errors import AxiomlensError
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.parsed import FileSummary
from axiomlens.owl.project.catalog import CATALOG, Catalog, catalog_chain, local_path
from axiomlens.owl.project.headers import read_header
from axiomlens.owl.project.listing import nearby
from axiomlens.owl.project.odk import file_stem
from axiomlens.owl.project.origins import BUILD_FOLDERS, BUILT_ENDINGS, origin_by_place
from axiomlens.owl.project.tree import Tree
from axiomlens.runtime.iterables import Interned, multimap
from axiomlens.runtime.lazy import lazy

Links: TypeAlias = dict[Path, dict[str, Path | None]]  # Each file's imports, and where each one is.

_MOST_OPENED = 2_000  # The most files to open in search of an import that no file is named after.


class ImportFinder:
    """Finds imports among the files that `listed` gives. It reads each once, so make a new one for each call."""

    def __init__(self, tree: Tree, listed: Callable[[], Sequence[Path]]) -> None:
        self._listed = listed
        self.header = Interned[Path, FileSummary | None](lambda path: tree.derived(read_header, path))
        self._file_at = Interned(tree.file_at)
        self._catalogs = Interned[Path, list[Catalog]](lambda folder: catalog_chain(folder / CATALOG, tree))
        self._around = Interned[Path, _FileIndex](
            lambda folder: _FileIndex(nearby(folder, tree), self._names)
        )
        self._found = Interned[tuple[str, Path, Path], Path | None](lambda key: self._find(*key))

    def links(self, root: Path, imports_of: Callable[[Path], Iterable[str]]) -> Links:
        """The imports closure, breadth first. Within it one IRI is one file."""
        links: Links = {root: {}}
        found: dict[str, Path | None] = {}
        pending, sought = [root], set[tuple[str, Path]]()
        for importer in pending:
            for iri in imports_of(importer):
                if not found.get(iri) and (iri, folder := importer.parent) not in sought:
                    sought.add((iri, folder))
                    found[iri] = self.find(iri, importer, root)
                path = links[importer][iri] = found[iri]
                if path and path not in links:
                    links[path] = {}
                    pending.append(path)
        return {file: {iri: found[iri] for iri in iris} for file, iris in links.items()}

    def find(self, iri: str, importer: Path, root: Path) -> Path | None:
        folders = root.parent, importer.parent
        return self._found[iri, *folders] or self._namesake(iri, importer, root)

    def files_named(self, iri: str) -> Sequence[Path]:
        """The project's files that have this ontology IRI or version IRI."""
        return self._everywhere.by_iri.get(_trimmed(iri), ())

    def _find(self, iri: str, *near: Path) -> Path | None:
        folders = list(dict.fromkeys(near))
        stated = (path for path in self._stated(iri, folders) for path in (path, Path(f"{path}.gz")))
        return next(filter(None, map(self._file_at.__getitem__, stated)), None) or self._named(iri, folders)

    def _stated(self, iri: str, folders: list[Path]) -> Iterator[Path]:
        """Where the catalogs at hand, the IRI itself, or the project's other catalogs say that the file is."""
        for catalog in chain.from_iterable(map(self._catalogs.__getitem__, folders)):
            yield from catalog.paths_for(iri)
        if not iri.startswith("http") and (path := local_path(iri, f"{folders[-1].as_uri()}/")):
            yield path
        others = [(folder, catalog) for folder, catalog in self._all_catalogs if any(catalog.paths_for(iri))]
        for _, catalog in sorted(others, key=lambda each: _distance(each[0], folders[-1])):
            yield from catalog.paths_for(iri)

    @lazy
    def _all_catalogs(self) -> list[tuple[Path, Catalog]]:
        found: list[tuple[Path, Catalog]] = []
        for folder in (path.parent for path in self._listed() if path.name == CATALOG):
            with suppress(AxiomlensError):  # A damaged catalog is an error only for the files beside it.
                found += ((folder, catalog) for catalog in self._catalogs[folder])
        return found

    def _named(self, iri: str, folders: list[Path]) -> Path | None:
        """The file that has this ontology IRI or version IRI: an own file if there is one, then the nearest."""
        wanted, stem = _trimmed(iri), file_stem(local_name(iri))
        indexes = [*(self._around[folder] for folder in folders), self._everywhere]
        options = [
            path for index in indexes for path in index.by_stem.get(stem, ()) if wanted in self._names(path)
        ]
        for index in reversed(indexes):  # The folders at hand may have files that git ignores.
            if all(_may_be_built(path, folders) for path in options):
                options += index.by_iri.get(wanted, ())
        return min(
            options,
            key=lambda path: (_may_be_built(path, folders), min(_distance(path.parent, f) for f in folders)),
            default=None,
        )

    def _namesake(self, iri: str, importer: Path, root: Path) -> Path | None:
        """A file that is named as the import is. A copy keeps its name, though its IRI may have moved or be unset."""
        name = local_name(iri)
        stem = file_stem(name)
        for path in (
            path for file in (root, importer) for path in self._around[file.parent].by_stem.get(stem, ())
        ):
            is_copy = path.name.removesuffix(".gz") == name and path not in (root, importer)
            if is_copy and all(file_stem(local_name(own)) == stem for own in self._names(path)):
                return path
        moved = (path for path in self._everywhere.by_stem.get(stem, ()) if path not in (root, importer))
        return next(
            (path for path in moved if any(_is_moved(iri, own, path) for own in self._names(path))), None
        )

    @lazy
    def _everywhere(self) -> "_FileIndex":
        return _FileIndex(self._listed(), self._names)

    def _names(self, path: Path) -> list[str]:
        header = self.header[path]
        return [_trimmed(name) for name in header.names if name] if header else []


class _FileIndex:
    def __init__(self, files: Sequence[Path], names: Callable[[Path], list[str]]) -> None:
        self._files, self._names = files, names
        self.by_stem = multimap((file_stem(path.name), path) for path in files)

    @lazy
    def by_iri(self) -> dict[str, list[Path]]:
        return multimap((name, path) for path in self._files[:_MOST_OPENED] for name in self._names(path))


def _may_be_built(path: Path, near: Sequence[Path]) -> bool:
    """Whether a file seems to be a build's output. A folder that the importer is in too does not count."""
    apart = {name.lower() for name in set(path.parent.parts).difference(*(folder.parts for folder in near))}
    is_named_so = file_stem(path.name).endswith(BUILT_ENDINGS) or not apart.isdisjoint(BUILD_FOLDERS)
    return is_named_so or origin_by_place(path) is not None


def _is_moved(iri: str, own: str, path: Path) -> bool:
    """Whether an IRI that ends in a file's name can be an earlier or a later form of that file's own IRI."""
    folder, own_folder = _trimmed(iri).rpartition("/")[0], own.rpartition("/")[0]
    is_inside = folder.count("/") > 3 and "." in local_name(iri) and own_folder.startswith(f"{folder}/")
    return is_inside or (folder == own and local_name(folder) == path.parent.name)


def _distance(folder: Path, start: Path) -> tuple[int, int]:
    """The steps up from `start`, and then down, that lead to `folder`."""
    shared = len(os.path.commonprefix([folder.parts, start.parts]))  # noqa: RUF071 (lists of names)
    return len(start.parts) - shared, len(folder.parts) - shared


def _trimmed(iri: str) -> str:
    return iri.rstrip("#/")
