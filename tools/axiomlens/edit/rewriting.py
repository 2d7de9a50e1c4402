"""The file's content after a change, read back to prove that it holds that change and no other."""

from collections import Counter
from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple

from axiomlens.edit.change import Change
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Document, Syntax
from axiomlens.owl.files import digest, read_bytes
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.obo.conventions import is_bookkeeping, merged_ids
from axiomlens.owl.formats.obo.ids import Ids
from axiomlens.owl.loading import reread
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.signature import rewrite, signature
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.runtime.lazy import gc_paused
from axiomlens.runtime.progress import report

_BLANK = m.AnonymousIndividual("")
_RUN = 2048  # Statements.


class Rewritten(NamedTuple):
    data: bytes
    ontology: Ontology


@indexed()
def last_previewed(ontology: Ontology) -> list[Ontology]:
    """Holds the snapshot that the latest preview read back, so that applying it parses nothing."""
    return []


def content(ontology: Ontology) -> bytes:
    """The unpacked bytes that this snapshot was read from."""
    data = read_bytes(ontology.path)
    if digest(data) != ontology.root.digest:
        raise AxiomlensError(
            f"{ontology.path.name} was saved just now by another program. Make the call again."
        )
    return data


def rewritten(ontology: Ontology, data: bytes, change: Change) -> Rewritten:
    root = ontology.root
    report(f"editing {root.path.name}")
    with gc_paused():
        edited = syntaxes.edit(data, root.path.as_uri(), root.syntax, root.document, *change)
    return verified(ontology, edited, change)


def verified(ontology: Ontology, data: bytes, change: Change) -> Rewritten:
    """Raises unless `data` reads as the ontology with exactly this change."""
    report(f"reading the edited {ontology.path.name} back")
    try:
        after = reread(ontology, data)
    except AxiomlensError as error:
        raise _unfaithful(ontology, f"it could not be read ({error})") from error
    old, new = ontology.root.document, after.root.document
    if _header(old) != _header(new):
        raise _unfaithful(ontology, "its name, imports, annotations or unread parts would differ")
    went, came = _difference(old.statements, new.statements)
    stayed = {each for each in (*change.add, *change.remove) if each not in went and each not in came}
    if stayed:
        stayed.intersection_update(old.statements)
    lost = went.difference(change.remove) | set(change.add) - came - stayed
    gained = came.union(stayed.intersection(change.remove)).difference(change.add)
    if lost or gained:
        implied = _implied(ontology, change, lost, gained)
        # A reader numbers the blank nodes that have no label, so an edit may renumber them.
        lost_shapes, gained_shapes = (Counter(map(_unlabelled, each - implied)) for each in (lost, gained))
        faults = [f"lack {functional(each)}" for each in ordered(lost_shapes - gained_shapes)[:2]]
        faults += [f"hold {functional(each)}" for each in ordered(gained_shapes - lost_shapes)[:2]]
        if kept := gained.intersection(change.remove):
            raise _unfaithful(
                ontology, f"the rest of it would still imply {functional(ordered(kept)[0])[:500]}"
            )
        if faults:
            raise _unfaithful(ontology, "it would " + " and ".join(fault[:500] for fault in faults))
    return Rewritten(data, after.following(ontology))


def _difference(old: list[m.Statement], new: list[m.Statement]) -> tuple[set[m.Statement], set[m.Statement]]:
    """What only the one holds, and what only the other. Runs that both have are passed over, not hashed."""
    went, came, done = set[m.Statement](), set[m.Statement](), 0
    for start in range(0, len(old), _RUN):
        run = old[start : start + _RUN]
        with suppress(ValueError):
            at = new.index(run[0], done, done + 8 * _RUN)
            if new[at : at + len(run)] == run:
                came.update(new[done:at])
                done = at + len(run)
                continue
        went.update(run)
    came.update(new[done:])
    return went - came, came - went


def _header(document: Document) -> object:
    unread = Counter(each.reason for each in document.unread)
    return document.iri, document.version_iri, set(document.imports), document.annotations, unread


def _implied(
    ontology: Ontology, change: Change, lost: Set[m.Statement], gained: Set[m.Statement]
) -> set[m.Statement]:
    """What a syntax can't help saying: a Manchester frame declares its entity, and an OBO stanza more."""
    listed = [*change.add, *change.remove]
    touched = {entity.iri for statement in listed for entity in signature(statement)}
    touched.update(
        a.subject
        for a in map(m.bare, listed)
        if isinstance(a, m.AnnotationAssertion) and isinstance(a.subject, str)
    )
    root = ontology.root
    if root.syntax is not Syntax.OBO:
        implied: set[m.Statement] = {
            s for s in gained if isinstance(s, m.Declaration) and s.entity.iri in touched
        }
        return implied.difference(listed)
    implied = merged_ids(listed, Ids.of(root.document.iri, root.document.prefixes))
    implied.update(statement for statement in lost | gained if is_bookkeeping(statement, touched))
    return implied.difference(listed)


def _unlabelled(statement: m.Statement) -> m.Statement:
    return rewrite(statement, lambda node: _BLANK if isinstance(node, m.AnonymousIndividual) else None)


def _unfaithful(ontology: Ontology, fault: str) -> AxiomlensError:
    return AxiomlensError(
        f"Nothing was written: this change can't be made exactly in {ontology.path.name}. "
        f"When the edited file was read back, {fault}. Adjust the change to that, or make it in an editor."
    )
