"""The one check of a preview, an apply and an undo, over every root that imports a touched file."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit import editorial
from axiomlens.edit.consequences import Consequences, consequences
from axiomlens.edit.patched_files import unfaithful, verify
from axiomlens.edit.plan import ChangePlan, FileChange
from axiomlens.edit.scope import Scope
from axiomlens.errors import AxiomlensError
from axiomlens.owl.document import Document
from axiomlens.owl.files import digest, read_bytes
from axiomlens.owl.formats.common.parsing import declared_in
from axiomlens.owl.loading import load_edited, read_document
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.origins import FileRole
from axiomlens.owl.project.project import Project
from axiomlens.runtime.progress import report


class Versions(NamedTuple):
    """One ontology before and after a change."""

    before: Ontology
    after: Ontology


def read_back(
    plan: ChangePlan, contents: Mapping[Path, bytes], verified: Collection[Path] = ()
) -> list[Versions]:
    """The edited ontology, then each root above it. Raises unless the files hold just the planned change."""
    scope = plan.scope
    befores = [scope.ontology] if _holds_any(scope.ontology, contents) else []
    befores += [scope.include(root) for root in scope.roots(contents) if root not in befores]
    for path in contents:
        if not any(_holds_any(each, [path]) for each in befores):
            befores.append(scope.snapshot(path))
    report("reading the edited files back")
    try:
        versions = [
            Versions(each, load_edited(each.path, {**scope.started, **contents}, each)) for each in befores
        ]
    except AxiomlensError as error:
        raise unfaithful(next(iter(contents)), f"it could not be read ({error})") from error
    changes = plan.changes()
    for path in (path for path in contents if path not in verified):
        documents = _documents(versions, path, scope.content(path), contents[path])
        verify(plan, path, changes.get(path, FileChange()), *documents)
    return versions


def _holds_any(ontology: Ontology, paths: Collection[Path]) -> bool:
    return any(source.path in paths for source in ontology.sources)


def _documents(versions: list[Versions], path: Path, *contents: bytes) -> tuple[Document, Document]:
    """A file before and after, both read with the same imports, since those decide what its names mean."""
    before, after = next(each for each in versions if _holds_any(each.before, [path]))
    old = next(source for source in before.sources if source.path == path)
    if [source.path for source in before.sources] == [source.path for source in after.sources]:
        return old.document, next(source for source in after.sources if source.path == path).document
    others = (source.document.statements for source in before.sources if source is not old)
    declared = {entity for statements in others for entity in declared_in(statements)}
    then, now = (read_document(each, path.as_uri(), old.syntax, declared) for each in contents)
    return then, now


def check(plan: ChangePlan, versions: list[Versions]) -> Consequences:
    """The logical consequences, with the editorial faults among their refusals."""
    found = consequences(versions)
    found.refusals += editorial.faults(plan, [each.before for each in versions])
    for path, cause in plan.scope.unreadable.items():
        found.notes.append(f"{plan.scope.shown(path)} can't be read, so it was left out: {cause}")
    return found


def not_for_editing(scope: Scope, paths: Iterable[Path]) -> Iterator[str]:
    """The objections to editing files that a build generates, or that are copies of other ontologies."""
    for path in (path for path in paths if not scope.is_own(path)):
        name, source = scope.shown(path), scope.origin(path)
        if scope.project.role(path) is FileRole.GENERATED:
            yield f"the next build overwrites {name}, which is generated. Make the change in {source}"
        else:
            yield f"{name} is a copy of {source}, and its next update undoes the change. Make it there"


def inputs_digest(
    project: Project, named: list[Path], touched: Iterable[Path], known: Mapping[Path, str]
) -> str:
    """One digest of all the files that the check reads. `known` has digests that need not be computed again."""
    touched = [path for path in touched if known.get(path) != ""]  # A new file has no importers yet.
    roots = [root for root in [*named, *project.roots_importing(touched)] if known.get(root) != ""]
    files = {*touched, *(file for root in roots for file in project.closure(root))}
    return digest(" ".join(sorted(known.get(path) or _digest(path) for path in files)).encode())


def _digest(path: Path) -> str:
    try:
        return digest(read_bytes(path))
    except AxiomlensError:
        return ""


# What the latest preview read back, by its file and id, so that applying it parses nothing.
previewed: dict[tuple[Path, str], list[Ontology]] = {}
