"""The files under a project's folder that may be ontologies or catalogs, without those that git ignores."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from axiomlens.owl.files import suffix_of
from axiomlens.owl.formats.syntaxes import EXTENSIONS
from axiomlens.owl.project import git
from axiomlens.owl.project.tree import Tree
from axiomlens.runtime.disk import Stamp, entries, folders_under, per_version, stamp_of

DEPTH = 8
_MOST_REMEMBERED = 64


class _Walk(NamedTuple):
    files: list[Path]
    links: list[Path]
    rules: list[Stamp]  # Of the `.gitignore` files.
    git: list[Stamp]


_last: dict[Path, tuple[_Walk, frozenset[Path]]] = {}


def has_ontology_name(name: str) -> bool:
    return not name.startswith(".") and suffix_of(name) in EXTENSIONS


def listed(folder: Path, tree: Tree, most_folders: int) -> list[Path]:
    """The real paths of the files, nearest first. Git is asked again only when they or its rules have changed."""
    top = git.work_tree(folder)
    earlier, ignored = _last.get(folder, (None, frozenset()))
    walk = _walk(folder, top, ignored, most_folders) if earlier or not top else None
    if walk is None or (top and (walk != earlier or not all(each.is_settled for each in walk.rules))):
        ignored = git.ignored(folder)
        walk = _walk(folder, top, ignored, most_folders)
        if len(_last) >= _MOST_REMEMBERED:
            _last.clear()
        _last[folder] = walk, ignored
    return _through(tree, walk, folder)


def nearby(folder: Path, tree: Tree) -> list[Path]:
    """The files in the folder and one level below it, ignored or not."""
    return _through(tree, _walk(folder, None, frozenset(), most_folders=200, depth=1), folder)


def _through(tree: Tree, walk: _Walk, folder: Path) -> list[Path]:
    linked = filter(None, map(tree.file_at, walk.links))
    given = (path for path in tree.contents if path.is_relative_to(folder))
    return [path for path in dict.fromkeys([*walk.files, *linked, *given]) if path not in tree.absent]


def _walk(
    folder: Path, top: Path | None, ignored: frozenset[Path], most_folders: int, depth: int = DEPTH
) -> _Walk:
    walk = _Walk([], [], [], git.state(top) if top else [])
    for each in islice(folders_under(folder, depth, ignored), most_folders):
        files, links, has_rules = _candidates(each)
        walk.files.extend(path for path in files if path not in ignored)
        walk.links.extend(path for path in links if path not in ignored)
        if has_rules:
            walk.rules.append(stamp_of(each / ".gitignore"))
    return walk


@per_version
def _candidates(folder: Path) -> tuple[list[Path], list[Path], bool]:
    named = [e for e in entries(folder) if not e.is_folder and has_ontology_name(e.name)]
    return (
        [path for e in named if not e.is_link and (path := folder / e.name).is_file()],
        [folder / e.name for e in named if e.is_link],
        any(e.name == ".gitignore" for e in entries(folder)),
    )
