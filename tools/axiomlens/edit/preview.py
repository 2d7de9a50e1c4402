"""Trying a compiled change without writing it, and keeping it under an id for `applying`."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from axiomlens.edit import checks, history
from axiomlens.edit.change import Change
from axiomlens.edit.consequences import Consequences
from axiomlens.edit.hunks import Difference
from axiomlens.edit.patched_files import patched_files
from axiomlens.edit.plan import FileChange
from axiomlens.edit.records import FORMAT, ChangeRecord, timestamp
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.files import digest
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology

_MOST_OBJECTIONS = 20


class Preview(NamedTuple):
    change_id: str
    versions: list[checks.Versions]  # The edited ontology first.
    consequences: Consequences
    objections: list[str]
    new_entities: list[m.Entity]
    diff: str


def preview(change: Change, summarise: Callable[[Ontology], str]) -> Preview:
    """`summarise` words the change for the history, given the ontology as it would be."""
    plan, scope = change.plan, change.scope
    if not (contents := patched_files(plan)):
        reason = " ".join(change.notes) or "List `edits`, or axioms in `add` or `remove` and none in both."
        raise AxiomlensError(f"This would change nothing. {reason}")
    versions = checks.read_back(plan, contents)
    found = checks.check(plan, versions)
    objections = [*change.objections[:_MOST_OBJECTIONS], *found.refusals]
    old = {path: b"" if path in scope.started else scope.content(path) for path in contents}
    differences = {path: Difference(old[path], data) for path, data in contents.items()}
    digests = {source.path: source.digest for each in versions for source in each.before.sources}
    digests |= {scope.path: scope.ontology.root.digest} | dict.fromkeys(scope.started, "")
    imported = sorted({source.path for each in versions for source in each.after.sources} - digests.keys())
    new = _new_entities(change, [each.before for each in versions])
    inputs = checks.inputs_digest(scope.project, [scope.path, *imported], contents, digests)
    paths, changes = list(dict.fromkeys([scope.path, *contents])), plan.changes()
    summary = summarise(versions[0].after)
    records = [
        ChangeRecord(
            format=FORMAT,
            change_id="",  # `_save` makes it from the records.
            state="previewed",
            time=timestamp(),
            path=str(path),
            summary=summary,
            add=list(map(functional, changes.get(path, FileChange()).add)),
            remove=list(map(functional, changes.get(path, FileChange()).remove)),
            new_iris=[],
            closure=scope.ontology.fingerprint,
            before=digests[path],
            after=digest(contents[path]) if path in contents else digests[path],
            hunks=differences[path].hunks() if path in contents else [],
            objections=objections,
            others=[os.path.relpath(other, path.parent) for other in paths if other != path],
            is_named=path == scope.path,
            inputs=inputs,
            new_imports=[os.path.relpath(each, scope.path.parent) for each in imported],
        )
        for path in paths
    ]
    iris = list(dict.fromkeys(each.iri for each in new))
    unused = [iri for iri in iris if not change.minter.file_using(scope.ontology, iri)]
    records[0] = records[0].replace(new_iris=iris, unused_iris=unused)
    change_id = _save(paths, records)
    checks.previewed.clear()
    checks.previewed[scope.path, change_id] = [each.after for each in versions]
    diff = "".join(each.unified(scope.shown(path)) for path, each in differences.items())
    objections = [*checks.not_for_editing(scope, contents), *objections]
    return Preview(change_id, versions, found, objections, new, diff)


def _new_entities(change: Change, roots: list[Ontology]) -> list[m.Entity]:
    """Those that no checked ontology has had, apart from annotation properties that are merely used."""
    named = {entity for each in change.plan.added for entity in signature(each.statement)}
    return [
        entity
        for entity in ordered(named)
        if not is_builtin(entity.iri) and not any(entity in root.mentions for root in roots)
        if entity in change.created or not isinstance(entity, m.AnnotationProperty)
    ]


def _save(paths: list[Path], records: list[ChangeRecord]) -> str:
    """The same preview has the same id until that id has been applied."""
    parts = [paths[0].name, records[0].inputs, [(each.add, each.remove, each.after) for each in records]]
    with history.locked(paths) as histories:
        for attempt in count():
            change_id = digest(ascii([parts, attempt]).encode())[:12]
            earlier = (each.find(change_id) for each in histories.values())
            if all(record is None or record.state == "previewed" for record in earlier):
                break
        for path, record in zip(paths, records, strict=True):
            histories[path].add_preview(record.replace(change_id=change_id))
    return change_id
