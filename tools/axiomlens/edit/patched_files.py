"""Each file's content after a change, and reading it back to prove that it holds that change and no other."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from axiomlens.edit.annotation_properties import VOCABULARIES
from axiomlens.edit.header import is_of_header
from axiomlens.edit.plan import ChangePlan, FileChange
from axiomlens.edit.statements import differing, statements_mentioning
from axiomlens.edit.values import speaking
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Header, Patch, Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model import well_known
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import FAMILIAR_PREFIXES
from axiomlens.owl.model.signature import without_node_ids
from axiomlens.owl.names.words import namespace_of
from axiomlens.runtime.progress import report


def patched_files(plan: ChangePlan, only: Collection[Path] | None = None) -> dict[Path, bytes]:
    """The new content of each file that changes, if just in a comment that repeats a label."""
    scope, changes = plan.scope, plan.changes()
    renamed = dict(_renamed(plan))
    if only is not None:
        changes = {path: changes.get(path, FileChange()) for path in only}
    elif renamed:
        scope.related()
        for path in [path for path in scope.sources if path not in changes and scope.is_own(path)]:
            text, source = scope.content(path), scope.source(path)
            repeated = (iri for iri, (old, _) in renamed.items() if old.encode() in text)
            is_mentioned = any(statements_mentioning(source.document, iri) for iri in repeated)
            if is_mentioned and syntaxes.is_editable(source.syntax):
                changes[path] = FileChange()
    contents = {}
    for path, change in changes.items():
        report(f"editing {path.name}")
        contents[path] = scope.patched(path, _patch(plan, path, change, renamed))
    return {
        path: data
        for path, data in contents.items()
        if any(changes[path]) or path in scope.started or data != scope.content(path)
    }


def _patch(plan: ChangePlan, path: Path, change: FileChange, renamed: dict[str, tuple[str, str]]) -> Patch:
    add, remove = ([each for each in side if not is_of_header(each)] for side in change)
    has_header = (len(add), len(remove)) != (len(change.add), len(change.remove))
    return Patch(
        add,
        remove,
        header=plan.header(path) if has_header else None,
        prefixes=_new_prefixes(plan, path, add),
        renamed=renamed,
        label_of=lambda iri: next(iter(_labels(plan, iri)), None),
        remove_unread=plan.removed_unread.get(path, ()),
    )


def _new_prefixes(plan: ChangePlan, path: Path, add: Sequence[m.Statement]) -> dict[str, str]:
    """A usual vocabulary gets its usual prefix when a file first uses it, and a new file gets a default one."""
    source = plan.scope.source(path)
    declared = {namespace_of(each.entity.iri) for each in add if isinstance(each, m.Declaration)}
    options = {name: base for name, base in FAMILIAR_PREFIXES.items() if base in VOCABULARIES}
    own = [base for base in declared if base.rstrip("#/") == (source.document.iri or "").rstrip("#/")]
    if own and path in plan.scope.started:
        options[""] = own[0]
    new = declared.difference(source.document.prefixes.values()) if source.syntax is not Syntax.OBO else ()
    options = {name: base for name, base in options.items() if base in new}
    text = plan.scope.content(path) if options else b""
    return {name: base for name, base in options.items() if not name or base.encode() not in text}


def _label_properties(plan: ChangePlan) -> tuple[str, ...]:
    return plan.scope.ontology.vocabulary.properties.labels or (well_known.LABEL,)


def _labels(plan: ChangePlan, iri: str) -> list[str]:
    """In the user's language, those of the preferred property first."""
    stated = [each for prop in _label_properties(plan) for each in plan.annotations(iri, [prop])]
    return [each.text for each in speaking(stated, None, plan.scope.ontology.vocabulary)]


def _renamed(plan: ChangePlan) -> Iterator[tuple[str, tuple[str, str]]]:
    for stated in plan.removed:
        is_label = stated.prop in _label_properties(plan)
        is_shown = is_label and speaking([stated], None, plan.scope.ontology.vocabulary)
        if is_shown and (labels := _labels(plan, stated.subject)) and stated.text not in labels:
            yield stated.subject, (stated.text, labels[0])


def verify(plan: ChangePlan, path: Path, change: FileChange, old: Document, new: Document) -> None:
    """Raises unless `new` is `old` with exactly the planned change."""
    patch, syntax = _patch(plan, path, change, {}), plan.scope.source(path).syntax
    if _compared(new.header) != _compared(patch.header or old.header):
        raise unfaithful(path, "its name, imports or annotations would not be the intended ones")
    then, now = (Counter(each.reason for each in document.unread if each.matters) for document in (old, new))
    if unread := now - then:
        raise unfaithful(path, f"a part of it could not be read ({next(iter(unread))})")
    went, came = map(set, differing(old.statements, new.statements))
    stayed = {each for each in (*patch.add, *patch.remove) if each not in went and each not in came}
    if stayed:
        stayed.intersection_update(old.statements)
    lost = went.difference(patch.remove) | set(patch.add) - came - stayed
    gained = came.union(stayed.intersection(patch.remove)).difference(patch.add)
    if not (lost or gained):
        return
    implied = syntaxes.side_effects(patch, lost | gained, old, syntax)
    if kept := gained.intersection(patch.remove):
        raise unfaithful(path, f"the rest of it would still imply {functional(ordered(kept)[0])[:500]}")
    # A reader numbers the blank nodes that have no label, so an edit may renumber them.
    lost_shapes, gained_shapes = (Counter(map(without_node_ids, each - implied)) for each in (lost, gained))
    faults = [f"lack {functional(each)[:500]}" for each in ordered(lost_shapes - gained_shapes)[:2]]
    faults += [f"hold {functional(each)[:500]}" for each in ordered(gained_shapes - lost_shapes)[:2]]
    if faults:
        raise unfaithful(path, "it would " + " and ".join(faults))


def _compared(header: Header) -> Header:
    return header._replace(imports=tuple(sorted(header.imports)))


def unfaithful(path: Path, fault: str) -> AxiomlensError:
    return AxiomlensError(
        f"Nothing was written: this change can't be made exactly in {path.name}. "
        f"When the edited file was read back, {fault}. Adjust the change to that, or make it in an editor."
    )
