"""The entities that are new, gone, or have another id."""

from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from axiomlens.edit.diff.guesses import parent_link
from axiomlens.edit.diff.remaining import Pending, Remaining
from axiomlens.edit.values import altered
from axiomlens.owl import model as m
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import rewrite
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.iterables import multimap

_ANY = "urn:axiomlens:any"


def only_in(version: Ontology, other: Ontology, pending: Pending) -> list[m.Entity]:
    """The entities that one version describes and the other lacks. `pending` is what only that version says."""
    found = []
    for iri in pending.subjects():
        if not isinstance(iri, str) or is_builtin(iri) or iri in other.vocabulary.labels:
            continue
        known = pending.declared(iri) or [e for e in version.entities_of(iri) if e not in other.mentions]
        said = (each.statement for each in pending.about(iri) if type(each.axiom) is not m.Declaration)
        if known and not all(syntaxes.is_bookkeeping(each, version.root.syntax) for each in said):
            found.append(min(known, key=lambda each: type(each) is m.NamedIndividual))
    return found


def changed_ids(before: Ontology, after: Ontology, remaining: Remaining) -> Iterator[tuple[str, str]]:
    """Each entity that is gone, with a new one that has its label, or of which mostly the same is said."""
    gone = {e.iri: _said(e, remaining.to_remove) for e in only_in(before, after, remaining.to_remove)}
    said_of = multimap((statement, iri) for iri, said in gone.items() for statement in said)
    for entity in only_in(after, before, remaining.to_add) if gone else ():
        said, label = _said(entity, remaining.to_add), after.vocabulary.labels.get(entity.iri)
        votes = Counter(sorted(iris[0] for each in said if len(iris := said_of.get(each, [])) == 1))
        for old in [iri for iri, _ in votes.most_common(1) if iri in gone]:
            is_alike = 2 * len(said & gone[old]) > max(len(said), len(gone[old]), 2)
            if is_alike or (label and label == before.vocabulary.labels.get(old)):
                del gone[old]
                yield old, entity.iri


def _said(entity: m.Entity, pending: Pending) -> set[m.Statement]:
    """The statements about an entity, with its IRI blanked out."""

    def blanked(node: m.Node) -> m.Node | None:
        return type(node)(_ANY) if isinstance(node, m.Entity) and node.iri == entity.iri else None

    return {
        altered(each.statement, subject=_ANY) if each.prop else rewrite(each.statement, blanked)
        for each in pending.about(entity.iri)
    }


def parents_first(entities: list[m.Entity], pending: Pending) -> list[m.Entity]:
    """Properties come before classes and individuals, whose statements may use them."""
    entities = sorted(entities, key=lambda each: type(each) in (m.Class, m.NamedIndividual))
    new, order = {each.iri: each for each in entities}, TopologicalSorter[m.Entity]()
    for entity in entities:
        links = filter(None, (parent_link(each.axiom) for each in pending.about(entity.iri)))
        order.add(entity, *(new[p.iri] for _, p in links if p.iri in new and p.iri != entity.iri))
    try:
        return list(order.static_order())
    except CycleError:
        return entities
