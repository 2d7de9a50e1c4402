"""Finding the local file behind an import IRI. Nothing is ever fetched."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import files_under, is_readable, read_bytes
from axiomlens.owl.formats.common.parsing import Interned
from axiomlens.owl.formats.syntaxes import HEAD_BYTES, syntax_for
from axiomlens.owl.model.iris import local_name
from axiomlens.owl.project.catalog import CATALOG, Catalogs, local_path

_MOST_OPENED = 500  # In one folder, of the files whose names do not tell what they are.
_IMPORT = re.compile(r"(?i)\bimports?[\s(:>][^\n]*")
_QUOTED = re.compile(r"""["'<]([^\s"'<>]++)(?=["'>])""")

_Index = dict[str, list[Path]]


class ImportFinder:
    """`names` gives the ontology IRI and version IRI of a file."""

    def __init__(self, root: Path, names: Callable[[Path], Collection[str | None]]) -> None:
        self._root = root
        self._names = names
        self._names_of = Interned(self._read_names)
        self._catalogs = Catalogs()
        self._nearby = Interned(self._list)
        self._by_stem = Interned(self._index_stems)
        self._by_iri = Interned(self._index_iris)
        self._tried: set[Path] = set()

    @property
    def catalogs(self) -> set[Path]:
        return set(self._catalogs.read)

    @property
    def consulted(self) -> set[Path]:
        """A change to any of these can change what is found."""
        nearby = {path for paths in self._nearby.values() for path in paths}
        return {*self.catalogs, *self._tried, *self._nearby, *nearby, *(path.parent for path in nearby)}

    def find(self, iri: str, importer: Path) -> Path | None:
        folders = list(dict.fromkeys([self._root.parent, importer.parent]))
        options = chain(self._stated(iri, importer, folders), self._beside(iri, importer, folders))
        return next((path.resolve() for path in options if is_readable(path)), None)

    def _stated(self, iri: str, importer: Path, folders: list[Path]) -> Iterator[Path]:
        """Where a catalog, or the IRI itself, says that the file is."""
        mapped = (path for folder in folders for path in self._catalogs.files_for(iri, folder / CATALOG))
        for path in filter(None, [*mapped, local_path(iri, importer.as_uri())]):
            options = (path, Path(f"{path}.gz"))
            self._tried.update(options)
            yield from options

    def _beside(self, iri: str, importer: Path, folders: list[Path]) -> Iterator[Path]:
        wanted, name = iri.rstrip("#/"), local_name(iri)
        namesakes = [path for folder in folders for path in self._by_stem[folder].get(_stem(name), ())]
        mentioning = (path for folder in folders for path in self._by_iri[folder].get(wanted, ()))
        yield from (
            path for path in chain([self._root], namesakes, mentioning) if wanted in self._names_of[path]
        )
        # A copy keeps its file name, though its IRI may since have moved or never have been set.
        for path in namesakes:
            is_copy = path.name.removesuffix(".gz") == name and path not in (self._root, importer)
            if is_copy and all(_stem(local_name(own)) == _stem(name) for own in self._names_of[path]):
                yield path

    def _read_names(self, path: Path) -> list[str]:
        """None for a damaged file. If its file name makes it the import, loading it tells the damage."""
        with suppress(AxiomlensError):
            return [name.rstrip("#/") for name in self._names(path) if name]
        return []

    @staticmethod
    def _list(folder: Path) -> list[Path]:
        return [path for path in files_under(folder, 1) if syntax_for(path)]

    def _index_stems(self, folder: Path) -> _Index:
        return _index((_stem(path.name), path) for path in self._nearby[folder])

    def _index_iris(self, folder: Path) -> _Index:
        return _index(
            (iri, path) for path in self._nearby[folder][:_MOST_OPENED] for iri in _opening_iris(path)
        )


def _index(pairs: Iterable[tuple[str, Path]]) -> _Index:
    index: _Index = defaultdict(list)
    for key, path in pairs:
        index[key].append(path)
    return index


def _opening_iris(path: Path) -> set[str]:
    """Those near the top of a file, outside its import statements. The file's own is among them."""
    try:
        head = read_bytes(path, HEAD_BYTES).decode(errors="replace")
    except AxiomlensError:
        return set()
    return {iri.rstrip("#/") for iri in _QUOTED.findall(_IMPORT.sub("", head))}


def _stem(name: str) -> str:
    return name.lower().partition(".")[0]
