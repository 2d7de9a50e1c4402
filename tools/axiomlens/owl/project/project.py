"""A file's project: its folder, its ontology files, their roles, and who imports whom."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.owl.parsed import FileSummary
from axiomlens.owl.project import git, odk
from axiomlens.owl.project.catalog import CATALOG, catalog_chain
from axiomlens.owl.project.config import CONFIG, ProjectConfig, read_config
from axiomlens.owl.project.headers import read_summary
from axiomlens.owl.project.imports import ImportFinder, Links
from axiomlens.owl.project.listing import listed
from axiomlens.owl.project.origins import (
    BUILD_FOLDERS,
    BUILT_ENDINGS,
    COPY_FOLDERS,
    FileOrigin,
    FileRole,
    origin_by_place,
    origins,
)
from axiomlens.owl.project.tree import Tree
from axiomlens.runtime import access
from axiomlens.runtime.iterables import reach
from axiomlens.runtime.lazy import lazy

MOST_FOLDERS = 10_000
MOST_LOOSE_FOLDERS = 200  # Where neither git nor a catalog says that the folder is a project.
_SAMPLE_FOLDERS = ("example", "examples", "test", "tests", "sample", "samples", "demo", "demos")


def project_of(path: Path) -> "Project":
    """The project of a file, which need not exist yet, as it is on disk now. Ask again in each call."""
    return Project(path, Tree())


def projects_of(paths: Iterable[Path]) -> dict[Path, "Project"]:
    """The project of each file. Files of one project share one object, and so its work."""
    by_parent: dict[Path, Project] = {}
    shared: dict[tuple[Path, Path | None], Project] = {}
    for path in (paths := list(paths)):
        if path.parent not in by_parent:
            project = project_of(path)
            by_parent[path.parent] = shared.setdefault((project.folder, project.config_file), project)
    return {path: by_parent[path.parent] for path in paths}


class Project:
    """The files around one file, and how they relate. Each part is worked out on first use. Paths are resolved."""

    def __init__(self, path: Path, tree: Tree) -> None:
        self._path = path
        self.tree = tree
        self.finder = ImportFinder(tree, lambda: self.listed)
        self._closures: dict[Path, Links] = {}
        self._origins_under = cache(self._guess_origins)

    @property
    def folder(self) -> Path:
        return self._marked_folder or self._path.parent

    @lazy
    def _marked_folder(self) -> Path | None:
        """The git work tree or the highest folder whose catalog reaches the file, within the served folders."""
        served = access.current().folders
        above = [f for f in self._path.parents if not served or any(map(f.is_relative_to, served))]
        if top := git.work_tree(self._path.parent):
            return top if top in above else next(reversed(above), None)
        for folder in reversed(above):
            with suppress(AxiomlensError):
                chain = catalog_chain(folder / CATALOG, self.tree)
                if any(folder == self._path.parent or each.reaches(self._path.parent) for each in chain):
                    return folder
        return None

    @lazy
    def listed(self) -> list[Path]:
        """The files that are named like an ontology or a catalog, nearest to the project's folder first."""
        found = listed(self.folder, self.tree, MOST_FOLDERS if self._marked_folder else MOST_LOOSE_FOLDERS)
        return found if self._path in found or not self.tree.file_at(self._path) else [self._path, *found]

    def ignores(self, path: Path) -> bool:
        """Whether git ignores this file."""
        return not self._ignored.isdisjoint((path, *path.parents))

    @lazy
    def _ignored(self) -> frozenset[Path]:
        return git.ignored(self.folder) if git.work_tree(self.folder) else frozenset()

    @lazy
    def files(self) -> list[Path]:
        """The ontology files."""
        return [path for path in self.listed if self.finder.header[path]]

    @lazy
    def config_file(self) -> Path | None:
        """The `axiomlens.toml` of the project that is nearest above the file."""
        file = next((f / CONFIG for f in self._path.parents if self.tree.file_at(f / CONFIG)), None)
        return file if file and file.is_relative_to(self.folder) else None

    @lazy
    def config(self) -> ProjectConfig:
        return self.tree.derived(read_config, self.config_file) if self.config_file else ProjectConfig()

    def imports(self, path: Path) -> list[Path]:
        """The files that this one imports directly."""
        found = (self.finder.find(iri, path, path) for iri in self.import_iris(path))
        return [each for each in dict.fromkeys(found) if each and each != path]

    def import_iris(self, path: Path) -> tuple[str, ...]:
        header = self.finder.header[path]
        return header.imports if header else ()

    def closure(self, root: Path) -> Links:
        """The file and all that it imports, as loading it would find them."""
        if root not in self._closures:
            self._closures[root] = {root: {}}
            with suppress(AxiomlensError):  # Loading it will tell of its damaged catalog.
                self._closures[root] = self.finder.links(root, self.import_iris)
        return self._closures[root]

    def importers(self, path: Path) -> list[Path]:
        """The files that import this one, directly or not, nearest first."""
        return list(reach([path], lambda file: self._importers.get(file, ())))[1:]

    @lazy
    def _importers(self) -> dict[Path, list[Path]]:
        importers: dict[Path, list[Path]] = defaultdict(list)
        for file in self.files:
            with suppress(AxiomlensError):
                for imported in self.imports(file):
                    importers[imported].append(file)
        return importers

    def roots_importing(self, paths: Iterable[Path], without: Collection[Path] = ()) -> list[Path]:
        """The highest own files that import these. A file that none imports is its own root.

        Examples come last, and hide no other root. Files in `without`, such as damaged ones, are passed over.
        """
        paths = list(paths)
        reached = {file for path in paths for file in (path, *self.importers(path))}
        reached.update(root for path in paths for root in self._roots_above(path))  # By its own catalog.
        importers = [file for file in self._importing if file in reached and file not in without]
        above = self._highest([file for file in importers if not self._is_sample(file)])
        above += [path for path in paths if not any(path in self.closure(root) for root in above)]
        return list(dict.fromkeys([*above, *self._highest(importers)]))

    @lazy
    def _importing(self) -> list[Path]:
        return [file for file in self.files if self.import_iris(file) and not self._origin_by_place(file)]

    @lazy
    def _roots(self) -> list[Path]:
        """The importers that no other imports. Examples are left out."""
        return self._highest([file for file in self._importing if not self._is_sample(file)])

    def _highest(self, files: list[Path]) -> list[Path]:
        """The files that none of the others imports. Of a circle of imports, the first file counts."""
        among, highest, covered = set(files), list[Path](), set[Path]()
        for file in sorted(files, key=lambda each: not among.isdisjoint(self._importers.get(each, ()))):
            if file not in covered:
                highest = [each for each in highest if each not in self.closure(file)] + [file]
                covered.update(self.closure(file))
        return highest

    def _roots_above(self, path: Path) -> list[Path]:
        return [root for root in self._roots if root != path and path in self.closure(root)]

    def role(self, path: Path) -> FileRole:
        if origin := self._origin(path):
            return origin.role
        return FileRole.MODULE if self._roots_above(path) and not odk.is_edit_file(path) else FileRole.ROOT

    def is_own(self, path: Path) -> bool:
        """Whether people edit the file: it is neither generated nor copied."""
        return self._origin(path) is None

    def origin(self, path: Path) -> str | None:
        """What a generated or copied file comes from: a path, an IRI or a phrase."""
        return origin.source if (origin := self._origin(path)) else None

    def origins(self, files: Mapping[Path, FileSummary]) -> dict[Path, FileOrigin]:
        """Those files of a closure that are not its root's own, as guessed or as the project states."""
        guessed = origins(files)
        found = {path: self._stated_origin(path, guessed.get(path)) for path in list(files)[1:]}
        return {path: origin for path, origin in found.items() if origin}

    def _origin(self, path: Path) -> FileOrigin | None:
        guess = self._origin_by_place(path)
        if guess is None and not odk.is_edit_file(path) and (guess := self._outside_origin(path)):
            # An outside ontology does not import the project's own files.
            below = [each for each in self.closure(path) if not self._origin_by_place(each)]
            guess = guess if all(map(self._outside_origin, below)) else None
        return self._stated_origin(path, guess)

    def _origin_by_place(self, path: Path) -> FileOrigin | None:
        guess = origin_by_place(path)
        if guess is None and not self._folder_names(path).isdisjoint(COPY_FOLDERS):
            header = self.finder.header[path]
            guess = FileOrigin(FileRole.COPY, (header and header.names[0]) or "an outside ontology")
        elif guess is None and self._is_named_as_built(path) and (source := self._same_ontology(path)):
            guess = FileOrigin(FileRole.GENERATED, str(source))
        return self._stated_origin(path, guess)

    def _is_named_as_built(self, path: Path) -> bool:
        is_variant = odk.file_stem(path.name).endswith(BUILT_ENDINGS)
        return is_variant or not self._folder_names(path).isdisjoint(BUILD_FOLDERS)

    def _same_ontology(self, path: Path) -> Path | None:
        """A file with this one's ontology IRI, whose name does not suggest that a build wrote it."""
        header = self.finder.header[path]
        alike = self.finder.files_named(header.names[0]) if header and header.names[0] else ()
        return next((each for each in alike if not self._is_named_as_built(each)), None)

    def _stated_origin(self, path: Path, guess: FileOrigin | None) -> FileOrigin | None:
        config, source = self.config, f"a source that {CONFIG} does not name"
        stated = [(place, None) for place in config.own] + [
            (place, FileOrigin(role, guess.source if guess else source))
            for role, places in ((FileRole.COPY, config.copies), (FileRole.GENERATED, config.generated))
            for place in places
        ]
        around = [each for each in stated if path.is_relative_to(each[0])]
        return max(around, key=lambda each: len(each[0].parts))[1] if around else guess

    def _guess_origins(self, root: Path) -> dict[Path, FileOrigin]:
        return origins({path: self.tree.derived(read_summary, path) for path in self.closure(root)})

    def _outside_origin(self, path: Path) -> FileOrigin | None:
        """The origin of a file that is a copy to every root that imports it. Example files do not count as roots."""
        roots = self._roots_above(path)
        guesses = (self._origins_under(root).get(path) for root in roots)
        return self._origins_under(roots[0])[path] if roots and all(guesses) else None

    def _is_sample(self, path: Path) -> bool:
        return not self._folder_names(path).isdisjoint(_SAMPLE_FOLDERS)

    def _folder_names(self, path: Path) -> set[str]:
        return set(map(str.lower, path.parent.parts[len(self.folder.parts) :]))
