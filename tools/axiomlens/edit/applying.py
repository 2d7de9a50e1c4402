"""Writing a previewed change to its files."""

from pathlib import Path

from axiomlens.edit import checks
from axiomlens.edit.hunks import patched
from axiomlens.edit.minting import Minter
from axiomlens.edit.plan import ChangePlan
from axiomlens.edit.scope import Load, Scope
from axiomlens.edit.stored_change import StoredChange, WriteOutcome, stored_change
from axiomlens.edit.undoing import remainder
from axiomlens.errors import AxiomlensError
from axiomlens.owl.ontology import Ontology

_CHANGED_SINCE = " A file has changed since and no longer holds all of it."


def apply(path: Path, change_id: str, force: bool, load: Load) -> WriteOutcome:
    with stored_change(path, change_id) as stored:
        record, scope = stored.record, Scope(stored.path, load)
        if record.state == "undone":
            raise AxiomlensError(
                f"Change {record.change_id} was undone, so its id is spent. Preview it again."
            )
        if record.state == "applied":
            since = "" if _is_intact(stored, scope) else _CHANGED_SINCE
            return stored.outcome(f"Applied earlier, so nothing was written.{since}")
        for file, part in stored.touched.items():
            if stored.digests[file] != part.before:
                raise _outdated(scope.shown(file))
            if not part.before:
                scope.start(file, "urn:axiomlens:new")
        contents = {
            file: stored.checked(patched(stored.contents[file], part.hunks), part.after)
            for file, part in stored.touched.items()
        }
        objections, snapshots = _checked(stored, scope, contents)
        notes = stored.permit(objections, force)
        _claim_ids(stored, scope)
        diff = stored.write("applied", contents, scope)
        return stored.outcome(*notes, diff=diff, snapshots=snapshots)


def _checked(
    stored: StoredChange, scope: Scope, contents: dict[Path, bytes]
) -> tuple[list[str], list[Ontology]]:
    """The objections and the new snapshots. The check runs again if a file that it read has changed."""
    record, objections = stored.record, checks.not_for_editing(scope, contents)
    if stored.is_as_previewed(scope.project):
        return [*objections, *record.objections], checks.previewed.pop((scope.path, record.change_id), [])
    if scope.path not in scope.started and scope.ontology.fingerprint != record.closure:
        is_same = scope.ontology.root.digest == record.before
        raise _outdated(f"an import of {scope.path.name}" if is_same else scope.path.name)
    plan = ChangePlan.of(scope, stored.changes())
    versions = checks.read_back(plan, contents, verified=contents)
    found = [each for each in checks.check(plan, versions).refusals if each not in record.objections]
    since = [f"with what has changed in the project since the preview, {each}" for each in found]
    return [*objections, *record.objections, *since], [each.after for each in versions]


def _claim_ids(stored: StoredChange, scope: Scope) -> None:
    """Any file of the project may have taken an id since the preview, even one that the check does not read."""
    if not (iris := stored.record.unused_iris):
        return
    with Minter(scope.project.folder) as minter:
        for iri in iris:
            if file := minter.file_using(scope.ontology, iri):
                raise _outdated(f"{scope.shown(file)} now has the id {iri}, and so it")
        minter.keep(iris)


def _is_intact(stored: StoredChange, scope: Scope) -> bool:
    if all(stored.digests[file] == part.after for file, part in stored.touched.items()):
        return True
    return all(stored.digests.values()) and all(
        remainder(scope, file, change) == change[::-1] for file, change in stored.changes().items()
    )


def _outdated(what: str) -> AxiomlensError:
    return AxiomlensError(
        f"Nothing was written: {what} has changed since the preview. "
        "Call preview_change again with the same edits, and apply the new id."
    )
