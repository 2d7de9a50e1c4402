"""Taking an applied change back, and keeping what has been done to its files since."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from axiomlens.edit import checks
from axiomlens.edit.hunks import patched, relocated, reversed_hunks
from axiomlens.edit.patched_files import patched_files, verify
from axiomlens.edit.plan import ChangePlan, FileChange
from axiomlens.edit.scope import Load, Scope
from axiomlens.edit.statements import Stated, statements_about, subject_of
from axiomlens.edit.stored_change import StoredChange, WriteOutcome, stored_change
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load_edited
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.project import git

_EDITED_SINCE = "The files had been edited since. Only this change was taken back, and the other edits stay."


def undo(path: Path, change_id: str, force: bool, load: Load) -> WriteOutcome:
    with stored_change(path, change_id) as stored:
        record, scope = stored.record, Scope(stored.path, load)
        if record.state == "previewed":
            raise AxiomlensError(f"Change {record.change_id} was never applied, so there is nothing to undo.")
        restored = {
            file: stored.checked(patched(stored.contents[file], reversed_hunks(part.hunks)), part.before)
            for file, part in stored.touched.items()
            if stored.digests[file] == part.after
        }
        is_untouched = len(restored) == len(stored.touched)
        branch = git.branch(stored.path)
        is_elsewhere = bool(record.branch and branch) and branch != record.branch
        if record.state == "undone" and not (is_untouched and is_elsewhere):  # Each branch may undo it once.
            return stored.outcome("Undone earlier, so nothing was written.")
        is_as_before = is_untouched and stored.is_as_previewed(scope.project)
        if is_as_before and not any(_stranded(stored, scope, restored)):
            stored.permit([], force)  # All is put back as the preview found it, so there is nothing to check.
            return stored.outcome(diff=stored.write("undone", restored, scope))
        return _undo_checked(stored, scope, restored, is_elsewhere, force)


def _undo_checked(
    stored: StoredChange, scope: Scope, restored: dict[Path, bytes], is_elsewhere: bool, force: bool
) -> WriteOutcome:
    """`restored` has the earlier content of each file that is still as the change left it."""
    record, changes = stored.record, stored.changes()
    reverse = {file: remainder(scope, file, each) for file, each in changes.items() if stored.digests[file]}
    if not restored and not any(map(any, reverse.values())):
        return _nothing_to_undo(stored, scope)
    plan = ChangePlan.of(scope, reverse)
    objections = [*_stranded(stored, scope, restored), *_later_work(stored, plan, changes)]
    if is_elsewhere and any(reverse.get(file) != each[::-1] for file, each in changes.items()):
        objections.append(
            f"this branch holds only a part of the change, which was applied on {record.branch}"
        )
    stored.permit(objections, force)
    _keep_declarations(plan, record.new_iris)
    pending = [file for file in plan.changes() if file not in restored]
    contents = {file: data for file in pending if (data := _relocated(stored, plan, file))} | restored
    if rest := [file for file in stored.touched if file not in contents and stored.digests[file]]:
        contents |= patched_files(plan, rest)
    # A file that the change started is checked as an empty ontology, and then deleted.
    started = (file for file, data in restored.items() if not data)
    blank = {file: syntaxes.new_file("urn:axiomlens:new", scope.source(file).syntax) for file in started}
    versions = checks.read_back(plan, contents | blank, verified=restored)
    notes = stored.permit([*objections, *checks.check(plan, versions).refusals], force)
    diff = stored.write("undone", contents, scope)
    if len(restored) < len(stored.touched):
        notes.insert(0, _EDITED_SINCE)
    outcome = stored.outcome(*notes, diff=diff, snapshots=[] if blank else [each.after for each in versions])
    return outcome._replace(files=list(contents), added=len(plan.added), removed=len(plan.removed))


def _nothing_to_undo(stored: StoredChange, scope: Scope) -> WriteOutcome:
    """The id stays good, since the version that holds the change may come back."""
    record, name = stored.record, scope.shown(next(iter(stored.touched)))
    if git.branch(stored.path) in ("", record.branch):
        return stored.outcome(f"{name} no longer holds this change, so nothing was written.")
    raise AxiomlensError(
        f"Refused, and nothing was written: on this branch {name} does not hold change {record.change_id}. "
        f"Check out {record.branch or 'the branch on which it was applied'}, and undo it there."
    )


def remainder(scope: Scope, path: Path, change: FileChange) -> FileChange:
    """The part of the reverse change that a file has not had yet."""
    document, subjects = scope.source(path).document, map(subject_of, [*change.add, *change.remove])
    stated = {each for subject in subjects for each in statements_about(document, subject)}
    others = stated.difference(change.add)
    back = others.union(map(m.bare, others))  # Someone has put these back, perhaps with annotations.
    return FileChange(
        [statement for statement in change.remove if statement not in back],
        [statement for statement in change.add if statement in stated],
    )


def _stranded(stored: StoredChange, scope: Scope, restored: dict[Path, bytes]) -> Iterator[str]:
    """The objections to deleting a file that the change started, and that another has imported since."""
    for file in (file for file, data in restored.items() if not data):
        for other in scope.project.importers(file):
            if other not in stored.touched and file in scope.project.imports(other):
                yield f"it deletes {scope.shown(file)}, which {scope.shown(other)} imports"


def _later_work(stored: StoredChange, plan: ChangePlan, changes: dict[Path, FileChange]) -> Iterator[str]:
    """The objections to an undo that would break edits which were made since."""
    scope, later = plan.scope, list[Stated]()
    for file, (added, _) in changes.items():
        for statement in added if stored.digests[file] else ():
            if Stated(file, statement) not in plan.removed:  # It may now have other annotations.
                later += (each for each in plan.copies(statement) if each.path == file)
    for iri in stored.record.new_iris:
        scope.related()
        uses = (each for each in plan.mentioning(iri) if not isinstance(each.axiom, m.Declaration))
        later += (each for each in uses if scope.is_editable(each.path) and not plan.is_bookkeeping(each))
    if later := [each for each in later if each not in plan.added]:
        listed = "; ".join(functional(each.statement)[:400] for each in later[:3])
        yield f"later edits build on this change, and would be left without it: {listed}"


def _keep_declarations(plan: ChangePlan, new_iris: list[str]) -> None:
    """An entity that a forced undo leaves statements about stays declared, as its frame or stanza must."""
    for stated in [each for each in plan.removed if isinstance(each.axiom, m.Declaration)]:
        path, iri = stated.path, stated.subject
        left = (each for each in plan.about(iri) if each.path == path) if iri in new_iris else ()
        if not all(map(plan.is_bookkeeping, left)):
            for each in list(plan.originally_about(iri)):
                if each == stated or (each.path == path and plan.is_bookkeeping(each)):
                    plan.removed.pop(each, None)


def _relocated(stored: StoredChange, plan: ChangePlan, path: Path) -> bytes | None:
    """The file with its old text back, if the lines around that are untouched and it then reads as it should."""
    if hunks := relocated(stored.contents[path], reversed_hunks(stored.records[path].hunks)):
        with suppress(AxiomlensError):
            data, before = patched(stored.contents[path], hunks), plan.scope.snapshot(path)
            after = load_edited(path, {path: data}, before)
            verify(plan, path, plan.changes()[path], before.root.document, after.root.document)
            return data
    return None
