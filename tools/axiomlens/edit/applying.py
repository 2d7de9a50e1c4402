"""Writing a previewed change to its file, and taking it back."""

import gzip
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit import checks, history
from axiomlens.edit.change import Change, copies
from axiomlens.edit.patches import Difference, patched, relocated, reversed_hunks
from axiomlens.edit.records import Record
from axiomlens.edit.rewriting import Rewritten, content, last_previewed, rewritten, verified
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.files import digest, is_gzipped, read_bytes
from axiomlens.owl.formats.obo.conventions import is_bookkeeping
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.files import write_atomically

Load = Callable[[Path], Ontology]


class Outcome(NamedTuple):
    record: Record
    change: Change  # What this call, or the earlier one that it repeats, did to the file
    diff: str | None = None  # None if this call wrote nothing
    snapshot: Ontology | None = None  # Of the file as it is now, if one was at hand
    note: str | None = None


def apply(path: Path, change_id: str, force: bool, load: Load) -> Outcome:
    with history.locked(path) as log:
        record = log.get(change_id)
        if record.state == "undone":
            raise AxiomlensError(
                f"Change {record.change_id} was undone, so its id is spent. Preview it again."
            )
        ontology = load(path)
        if record.state == "applied":
            intact = record.to_undo(ontology) == record.change()[::-1]
            since = "" if intact else " The file has been edited since and no longer holds all of it."
            return Outcome(record, record.change(), note=f"Applied earlier, so nothing was written.{since}")
        if ontology.fingerprint != record.closure:
            what = "one of its imports" if ontology.root.digest == record.before else "it"
            raise AxiomlensError(
                f"Nothing was written to {path.name}: {what} has changed since the preview. "
                "Call preview_change again with the same axioms, and apply the new id."
            )
        objections = [*checks.generated_file(path), *record.objections]
        _refuse(path, objections, force)
        old = content(ontology)
        new = _restored(record, patched(old, record.hunks), record.after)
        if packed := _packed(path, new):
            write_atomically(log.original(record.change_id), path.read_bytes())
        record = record.now("applied")
        log.write(record, old, new, packed)
    snapshot = next((each for each in last_previewed(ontology) if each.root.digest == record.after), None)
    last_previewed(ontology).clear()  # Or whoever holds an old snapshot would hold every later one.
    note = f"Forced, although {'; '.join(objections)}." if objections else None
    return Outcome(record, record.change(), Difference(old, new).unified(path.name), snapshot, note)


def undo(path: Path, change_id: str, force: bool, load: Load) -> Outcome:
    with history.locked(path) as log:
        record = log.get(change_id)
        reverse = Change(*record.change()[::-1])
        if record.state == "previewed":
            raise AxiomlensError(f"Change {record.change_id} was never applied, so there is nothing to undo.")
        if record.state == "undone":
            return Outcome(record, reverse, note="Undone earlier, so nothing was written.")
        record, original = record.now("undone"), log.original(record.change_id)
        old, snapshot, note = read_bytes(path), None, None
        if digest(old) == record.after:
            _refuse(path, [], force)
            new = _restored(record, patched(old, reversed_hunks(record.hunks)), record.before)
            kept = original.exists() and is_gzipped(path) and read_bytes(original) == new
            log.write(record, old, new, original.read_bytes() if kept else _packed(path, new))
        else:
            ontology = load(path)
            reverse = record.to_undo(ontology)
            _refuse(path, _later_work(ontology, record), force)
            if not any(reverse):
                log.update(record)
                return Outcome(
                    record, reverse, note="The file no longer held this change, so nothing was written."
                )
            old = content(ontology)
            new, snapshot = _reverted(ontology, old, record, reverse)
            _refuse(path, checks.objections(checks.check(ontology, reverse), snapshot, reverse), force)
            log.write(record, old, new, _packed(path, new))
            note = (
                "The file had been edited since. Only this change was taken back, and the other edits stay."
            )
        original.unlink(missing_ok=True)
    return Outcome(record, reverse, Difference(old, new).unified(path.name), snapshot, note)


def _refuse(path: Path, objections: list[str], force: bool) -> None:
    if not os.access(path, os.W_OK):  # Replacing it would succeed all the same.
        raise AxiomlensError(f"Nothing was written: {path} is read-only. Make it writable first.")
    if objections and not force:
        raise AxiomlensError(
            f"Refused, and nothing was written: {'; '.join(objections)}. "
            "Pass force=true only if the user wants it all the same."
        )


def _restored(record: Record, data: bytes, expected: str) -> bytes:
    """`data`, if it is the very content that the preview read."""
    if digest(data) != expected:
        raise AxiomlensError(f"Nothing was written: the record of change {record.change_id} is damaged.")
    return data


def _packed(path: Path, data: bytes) -> bytes | None:
    return gzip.compress(data, compresslevel=6, mtime=0) if is_gzipped(path) else None


def _reverted(ontology: Ontology, data: bytes, record: Record, reverse: Change) -> Rewritten:
    """The old text where the lines around it are untouched, and otherwise the old statements written anew."""
    if hunks := relocated(data, reversed_hunks(record.hunks)):
        with suppress(AxiomlensError):
            return verified(ontology, patched(data, hunks), reverse)
    return rewritten(ontology, data, reverse)


def _later_work(ontology: Ontology, record: Record) -> list[str]:
    """The objection to an undo that would pull the ground from under edits that were made since."""
    added, removed = record.change()
    own, iris = {*added, *removed}, set(record.new_iris)
    stated = copies(ontology.root, added)
    # An added axiom that now has other annotations is no longer this change's to remove.
    altered = [stated[m.bare(each)] for each in added if each not in stated[m.bare(each)]]
    later = [copy for found in altered for copy in found if copy not in own]
    if iris:
        later += [
            statement
            for statement in ontology.root.document.statements
            if statement not in own
            and _names(m.bare(statement), iris)
            and not is_bookkeeping(statement, iris)
        ]
    listed = "; ".join(functional(statement)[:400] for statement in later[:3])
    return [f"later edits build on this change, and would be left without it: {listed}"] if later else []


def _names(axiom: m.Axiom, iris: set[str]) -> bool:
    if isinstance(axiom, m.AnnotationAssertion):
        return axiom.subject in iris or axiom.value in iris
    return any(entity.iri in iris for entity in signature(axiom))
