"""An ontology as it was at a git revision, read from the repository with nothing checked out."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from axiomlens.errors import AxiomlensError
from axiomlens.owl import files
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.loading import load_from
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.parsed import Source
from axiomlens.owl.project import git
from axiomlens.owl.project.config import CONFIG
from axiomlens.owl.project.listing import has_ontology_name
from axiomlens.owl.project.project import Project, project_of
from axiomlens.owl.project.tree import Tree
from axiomlens.runtime import context
from axiomlens.runtime.disk import is_readable
from axiomlens.runtime.lazy import Memo

_LONGEST_REVISION = 1000


def load_revision(path: Path, revision: str, now: Ontology | None = None) -> Ontology:
    """The ontology at `path` with every file as that commit has it. It is empty if the commit lacks the file.

    A file that was renamed since is found by its ontology IRI. `now` only saves time.
    """
    top = git.work_tree(path.parent)
    if top is None:
        raise AxiomlensError(
            f"{path.name} is in no git repository, so it has no revisions. Compare it with another file."
        )
    commit = _commit(top, revision)
    context.depends_on(_RevisionWatch(top, revision, commit))
    project = project_of(path)
    tree = _tree(top, commit, path, set(project.closure(path)))
    root = tree.file_at(path) or _former_place(project, path, tree)
    if root is None:
        return Ontology([Source(path, Syntax.FUNCTIONAL, "", Document([]))])
    try:
        return load_from(tree, root, now)
    except AxiomlensError as error:
        raise AxiomlensError(f"At {revision}: {error}") from error


def _former_place(project: Project, path: Path, tree: Tree) -> Path | None:
    header = project.finder.header[path]
    iri = header and header.names[0]
    found = Project(path, tree).finder.find(iri, path, path) if iri else None
    return found if found and not found.exists() else None


def _commit(top: Path, revision: str) -> str:
    name = revision.strip()
    is_text = name.isprintable() and name[:1] not in ("", "-", "^") and len(name) <= _LONGEST_REVISION
    if is_text and (found := git.run(top, "rev-parse", "--quiet", "--verify", f"{name}^{{commit}}")):
        return found.decode().strip()
    if git.run(top, "rev-parse", "--git-dir") is None:
        raise AxiomlensError(
            f"git can't read {top}: it is not installed, or does not trust that folder's owner. "
            "Run `git status` there to see which."
        )
    raise AxiomlensError(
        f"{top.name} has no commit {revision[:80]!r}. Give a branch, a tag or a commit that `git log` shows. "
        "A shallow clone may need `git fetch` first."
    )


class _RevisionWatch(NamedTuple):
    top: Path
    revision: str
    commit: str

    def changed(self) -> bool:
        with suppress(AxiomlensError):
            return _commit(self.top, self.revision) != self.commit
        return True


def _tree(top: Path, commit: str, root: Path, in_use: set[Path]) -> Tree:
    """The files as a commit has them. What git does not track, such as a fetched import, stays as on disk."""
    blobs = {}
    for line in (git.run(top, "ls-tree", "-r", "-z", "-l", "--full-tree", commit) or b"").split(b"\0")[:-1]:
        fields, _, name = line.partition(b"\t")
        mode, _, blob, size = fields.decode().split()
        path = top / os.fsdecode(name)
        if mode.startswith("100") and (path in in_use or _is_read(path)) and ".." not in path.parts:
            blobs[path] = blob, int(size) if size.isdecimal() else 0
    tracked = {top / os.fsdecode(name) for name in (git.run(top, "ls-files", "-z") or b"").split(b"\0")}
    newer = (path for path in (tracked | {root}) - blobs.keys() if path in in_use or _is_read(path))
    return Tree(_Blobs(top, blobs), {path for path in newer if not path.is_symlink()})


def _is_read(path: Path) -> bool:
    return has_ontology_name(path.name) or path.name == CONFIG


class _Blobs(Mapping[Path, bytes]):
    """The unpacked files of one commit, each read when it is first needed."""

    def __init__(self, top: Path, blobs: Mapping[Path, tuple[str, int]]) -> None:
        self._top, self._blobs, self._read = top, blobs, Memo()

    def __contains__(self, path: object) -> bool:
        return path in self._blobs

    def __iter__(self) -> Iterator[Path]:
        return iter(self._blobs)

    def __len__(self) -> int:
        return len(self._blobs)

    def __getitem__(self, path: Path) -> bytes:
        blob, size = self._blobs[path]
        return self._read.get(path, lambda: files.unpacked(path, self._packed(path, blob, size)))

    def _packed(self, path: Path, blob: str, size: int) -> bytes:
        if size > files.MAX_BYTES:
            raise files.too_large(path)
        with suppress(OSError):  # Most files have not changed, and the disk is quicker than git.
            if is_readable(path) and path.stat().st_size == size:
                data = path.read_bytes()
                if hashlib.sha1(b"blob %d\0" % size + data, usedforsecurity=False).hexdigest() == blob:
                    return data
        if (stored := git.run(self._top, "cat-file", "blob", blob)) is None:
            raise AxiomlensError(f"git lacks the content of {path}. A partial clone may need `git fetch`.")
        return stored
