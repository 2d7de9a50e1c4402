"""Telling the files that people edit from those that are generated, or copied from an outside ontology."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from axiomlens.owl.parsed import FileSummary
from axiomlens.owl.project import git, odk
from axiomlens.owl.project.publishers import is_well_known, publisher


class FileRole(StrEnum):
    ROOT = "root"
    MODULE = "module"
    COPY = "copy"
    GENERATED = "generated"


class FileOrigin(NamedTuple):
    """Why a file is not one to edit."""

    role: FileRole
    source: str  # A path, an IRI or a phrase that can follow "comes from".


COPY_FOLDERS = ("mirror", "vendor", "external", "third-party", "third_party", "thirdparty")
BUILD_FOLDERS = ("build", "dist", "target", "release", "releases")
BUILT_ENDINGS = ("-merged", "_merged", "-inferred", "_inferred")
_WHOLE_ONTOLOGY = 10  # Fewer outside entities than this are a module's stubs.


def origin_by_place(path: Path) -> FileOrigin | None:
    """What the name and the folder of a file tell."""
    if source := odk.generated_from(path):
        return FileOrigin(FileRole.GENERATED, source)
    if path.parent.name == "imports" and path.name.partition(".")[0].endswith("_import"):
        return FileOrigin(FileRole.GENERATED, "the ontology that it is extracted from")
    return None


def origins(files: Mapping[Path, FileSummary]) -> dict[Path, FileOrigin]:
    """Those files of an imports closure that are not its root's own. The root is the first."""
    (root_path, root), *imported = files.items()
    if not imported:
        return {}
    publishers = {publisher(root.names[0] or "")} - {""}
    minted = root.publishers
    if minted and (not publishers or minted.keys().isdisjoint(publishers)):
        publishers.add(minted.most_common(1)[0][0])
    is_minted = any(not publishers.isdisjoint(file.publishers) for file in files.values())
    for_copies = {each for each in {path.parent for path in files} if _is_kept_as_copy(each, root_path)}
    found = {}
    for path, file in imported:
        if origin := origin_by_place(path):
            found[path] = origin
        elif path.parent in for_copies or (
            not _is_component(path) and _is_foreign(path, file, publishers, is_minted)
        ):
            found[path] = FileOrigin(FileRole.COPY, _outside_source(file, publishers))
    return found


def _is_kept_as_copy(folder: Path, root: Path) -> bool:
    """Whether it is a folder for outside files, or in a repository inside another, and the root is not there."""
    apart = list(takewhile(lambda each: not root.is_relative_to(each), (folder, *folder.parents)))
    if any(each.name.lower() in COPY_FOLDERS for each in apart):
        return True
    return any(map(git.is_work_tree, apart)) and git.work_tree(apart[-1].parent) is not None


def _is_component(path: Path) -> bool:
    return path.parent.name == "components" and bool(odk.edit_files(path.parent.parent))


def _is_foreign(path: Path, file: FileSummary, own: Collection[str], is_minted: bool) -> bool:
    """Whether another publisher's names are on the file, or on all that it declares."""
    counts = file.publishers
    if not own:
        return path.parent.name == "imports" or is_well_known(publisher(file.names[0] or ""))
    if 2 * sum(counts[each] for each in own) > counts.total():
        return False
    if (named := publisher(file.names[0] or "")) and named not in own:
        return True
    is_whole = counts.total() >= _WHOLE_ONTOLOGY or (bool(counts) and not file.names[0])
    return is_minted and is_whole and not file.imports and counts.keys().isdisjoint(own)


def _outside_source(file: FileSummary, own: Collection[str]) -> str:
    name, counts = file.names[0] or "", file.publishers
    if counts and (not name or publisher(name) in own):
        return f"the ontology of {counts.most_common(1)[0][0]}"
    return name or "an outside ontology"
