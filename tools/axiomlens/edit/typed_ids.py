"""Faults in the ids that a user types, as opposed to those that are minted. Each ends "It is refused because"."""

from collections.abc import Iterator

from axiomlens.edit.change import Change
from axiomlens.edit.id_patterns import own_namespaces
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import namespace_of
from axiomlens.owl.project.id_ranges import editor_ranges, id_ranges


def mistyped_ids(change: Change) -> Iterator[str]:
    """An id in the project's own namespace that the change uses, and that neither a file nor the change describes."""
    plan, ontology = change.plan, change.scope.ontology
    added = (each.axiom for each in change.added_as_text if each in plan.added)
    used = ordered(signature(*(each for each in added if isinstance(each, m.LogicalAxiom))))
    for iri in dict.fromkeys([*(each.iri for each in used), *_successors(change)]):
        if is_builtin(iri) or _is_described(change, iri) or not _is_own_namespace(change, iri):
            continue
        if not change.minter.file_using(ontology, iri):
            yield (
                f"it uses {change.id(iri)}, which nothing in the project declares. "
                "Check the id or, if a new term is meant, `create` it first"
            )


def _successors(change: Change) -> Iterator[str]:
    """The IRIs that new `replaced_by` and `consider` annotations point to. A file may hold them as texts."""
    role = change.scope.ontology.vocabulary.properties.role
    for each in change.plan.added:
        if each.prop and role(each.prop) in (Role.REPLACEMENT, Role.CONSIDER):
            yield change.near.spelt_iri(each.text) or each.text


def _is_described(change: Change, iri: str) -> bool:
    """An axiom that reads both ways may stand beside either of its entities, and so describes neither."""
    return not all(_is_symmetric(each.axiom) for each in change.plan.about(iri))


def _is_symmetric(axiom: m.Axiom) -> bool:
    if isinstance(axiom, m.Equivalence):
        return all(isinstance(each, m.Entity) for each in axiom.operands)
    return isinstance(axiom, m.DisjointClasses | m.DifferentIndividuals | m.InverseObjectProperties)


def _is_own_namespace(change: Change, iri: str) -> bool:
    """OBO puts a relation that has no CURIE under the ontology's IRI."""
    ontology = change.scope.ontology
    local = (ontology.root.document.iri or "").removesuffix(".owl") + "#"
    return namespace_of(iri) == local or namespace_of(iri) in own_namespaces(ontology)


def foreign_ids(change: Change, editor: str | None) -> Iterator[str]:
    """A new id in a range that is not the editor's. Its owner may have given it out on another branch."""
    ontology, names = change.scope.ontology, change.new_names
    new = [iri for iri in {**names.entities, **names.labels} if not any(change.plan.originally_about(iri))]
    try:
        own = editor_ranges(ontology, editor) if new else []
    except AxiomlensError:  # The editor is not known, and an explicit id needs none.
        return
    ranges = id_ranges(ontology) if own else []
    for iri in filter(change.plan.about, new):
        numbered = ((each, iri.removeprefix(each.prefix)) for each in ranges)
        holding = [each for each, rest in numbered if rest.isdecimal() and int(rest[:40]) in each.numbers]
        if holding and set(own).isdisjoint(holding) and not change.minter.file_using(ontology, iri):
            yield (
                f"the id {change.id(iri)} is in the range of {holding[0].owner} in {holding[0].file}. "
                f"Give one in the range of {own[0].owner}, or none for `create` to mint one"
            )
