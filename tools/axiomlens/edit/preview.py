"""Trying a change without writing it, and keeping it under an id for `applying`."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from axiomlens.edit import checks, history
from axiomlens.edit.change import Change, new_entities
from axiomlens.edit.patches import Difference
from axiomlens.edit.records import FORMAT, Record, timestamp
from axiomlens.edit.rewriting import content, last_previewed, rewritten
from axiomlens.logic.impact import Impact
from axiomlens.owl import model as m
from axiomlens.owl.files import digest
from axiomlens.owl.model.canonical import functional
from axiomlens.owl.ontology import Ontology


class Preview(NamedTuple):
    record: Record
    after: Ontology
    diff: str
    impact: Impact


def preview(ontology: Ontology, change: Change, summarise: Callable[[Ontology], str]) -> Preview:
    """`summarise` words the change for the history, given the ontology as it would be."""
    old = content(ontology)
    new, after = rewritten(ontology, old, change)
    found = checks.check(ontology, change)
    difference = Difference(old, new)
    add, remove = ([functional(statement) for statement in statements] for statements in change)
    fresh = [e.iri for e in new_entities(ontology, change.add) if not isinstance(e, m.AnnotationProperty)]
    summary = summarise(after)
    with history.locked(ontology.path) as log:
        record = Record(
            format=FORMAT,
            change_id=_unspent_id(log, [ontology.fingerprint, add, remove]),
            state="previewed",
            time=timestamp(),
            path=str(ontology.path),
            summary=summary,
            add=add,
            remove=remove,
            new_iris=fresh,
            closure=ontology.fingerprint,
            before=ontology.root.digest,
            after=after.root.digest,
            hunks=difference.hunks(),
            objections=checks.objections(found, after, change),
        )
        log.add_preview(record)
    last_previewed(ontology)[:] = [after]
    return Preview(record, after, difference.unified(ontology.path.name), found)


def _unspent_id(log: history.History, parts: object) -> str:
    """The same preview has the same id until that id has been applied."""
    ids = (digest(ascii([log.path.name, parts, attempt]).encode())[:12] for attempt in count())
    return next(each for each in ids if not (record := log.find(each)) or record.state == "previewed")
