"""What an OBO stanza brings along, and so needs no edit: its id, declarations and the default namespace."""

from collections.abc import Sequence

from axiomlens.edit.diff.remaining import Effect, Remaining
from axiomlens.edit.diff.statements import FileDifference
from axiomlens.edit.statements import Stated
from axiomlens.owl.document import Document, Patch
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.obo.ids import OboIds
from axiomlens.owl.formats.obo.implied import is_stanza_id, merged_ids
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import OBO_IN_OWL
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.parsed import Source

_NAMESPACE, _DEFAULT_NAMESPACE = well_known.OBO_NAMESPACE, OBO_IN_OWL + "default-namespace"


def drop_stubs(before: Ontology, after: Ontology, file: FileDifference, remaining: Remaining) -> None:
    """Take out of `remaining` the obsolete stub that comes or goes with each `alt_id` line.

    An id that has a stanza in either version is left in, since its term was merged or has come back.
    """
    ids = OboIds.of(file.before.document.iri, file.before.document.prefixes)
    for pending, statements in zip(remaining, (file.added, file.removed), strict=True):
        for implied in merged_ids(statements, ids):
            stated = Stated(file.before.path, implied)
            if not (_has_stanza(stated, before) or _has_stanza(stated, after)):
                pending.take(stated)


def drop_implied(before: Ontology, file: Source, done: Sequence[Effect], remaining: Remaining) -> None:
    """Take out of `remaining` what the edits that are `done` will add to or remove from this file by themselves."""
    added, removed = (
        [each.statement for effect in done for each in effect[side] if each.path == file.path]
        for side in (0, 1)
    )
    differing = [
        each.statement for each in remaining.to_add.all() if not _is_chosen(each, before, file.document)
    ]
    differing += (each.statement for each in remaining.to_remove.all() if not _has_stanza(each, before))
    for statement in syntaxes.side_effects(Patch(added, removed), differing, file.document, file.syntax):
        for pending in remaining:
            pending.take(Stated(file.path, statement))


def _is_chosen(stated: Stated, before: Ontology, document: Document) -> bool:
    """Whether it is an id or a namespace other than the one that a new stanza gets."""
    if is_stanza_id(stated.axiom):
        return OboIds.of(document.iri, document.prefixes).iri(stated.text) != stated.subject
    if stated.prop != _NAMESPACE:
        return False
    defaults = [each.value for each in document.annotations if each.property.iri == _DEFAULT_NAMESPACE]
    return stated.value not in defaults or stated.subject in before.annotations


def _has_stanza(stated: Stated, version: Ontology) -> bool:
    return any(map(is_stanza_id, version.annotations.get(stated.subject, ())))
