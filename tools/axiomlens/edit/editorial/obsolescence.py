"""Faults with retired terms: a new use of one, and a retirement that leaves its uses behind."""

from collections import defaultdict
from collections.abc import Iterator

from axiomlens.edit.editorial.proposal import Proposal
from axiomlens.edit.rewiring import is_member
from axiomlens.edit.statements import Stated, mentioned
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.conventions import conventions


def obsolete_uses(proposal: Proposal) -> Iterator[str]:
    """New uses of retired terms. One that moves from an old axiom to a new one about the same entity is not new."""
    plan = proposal.plan
    # The IRIs that each retired entity stood beside in the removed axioms.
    earlier: dict[str, set[str]] = defaultdict(set)
    for each in plan.removed:
        iris = {entity.iri for entity in signature(each.axiom)}
        for iri in filter(proposal.was_obsolete, iris):
            earlier[iri].update(iris, [each.subject])
    for stated in plan.added:
        subject = stated.subject
        if not isinstance(stated.axiom, m.LogicalAxiom) or subject in proposal.newly_retired:
            continue
        for entity in ordered(signature(stated.axiom)):
            is_retired = proposal.was_obsolete(entity.iri) and proposal.is_obsolete(entity.iri)
            is_new = proposal.former(subject) not in earlier.get(proposal.former(entity.iri), ())
            if is_retired and is_new and not _is_regrouped(proposal, stated, entity.iri):
                successors = proposal.scope.holder(entity).vocabulary.replacements(entity.iri)
                remedy = f". Use its replacement {proposal.name(successors[0])}" if successors else ""
                yield f"it uses {proposal.name(entity.iri)} ({proposal.id(entity.iri)}), which is obsolete{remedy}"


def _is_regrouped(proposal: Proposal, stated: Stated, iri: str) -> bool:
    """Whether it stands in for a removed group, such as of disjoint classes, that had the retired member too."""
    removed = (each for each in proposal.plan.originally_mentioning(iri) if each in proposal.plan.removed)
    groups = (each.axiom for each in removed if is_member(iri, each.axiom))
    return is_member(iri, stated.axiom) and type(stated.axiom) in map(type, groups)


def incomplete_obsoletions(proposal: Proposal) -> Iterator[str]:
    plan, scope = proposal.plan, proposal.scope
    for iri in proposal.newly_retired:
        scope.include_users(iri)
        stated = (each for each in plan.mentioning(iri) if scope.is_editable(each.path))
        axioms = [e for e in stated if isinstance(e.axiom, m.LogicalAxiom) and iri in mentioned(e.axiom)]
        own = {each for each in axioms if each.subject == iri or is_member(iri, each.axiom)}
        users = [each.subject for each in axioms if each not in own]
        start = f"it makes {proposal.name(iri)} obsolete"
        if live := [each for each in users if not proposal.is_obsolete(each)]:
            named = ", ".join(map(proposal.name, list(dict.fromkeys(filter(None, live)))[:3]))
            yield (
                f"{start} while it is still in use in {len(live)} axiom(s){named and f', by {named}'}. "
                "The action `obsolete` rewires them"
            )
        elif not own.issubset(plan.added) and conventions(proposal.roots[0]).is_obo:
            yield f"{start} but leaves its logical axioms in use. The action `obsolete` removes them"
