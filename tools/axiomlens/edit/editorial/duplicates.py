"""Faults that fuse two terms, or blur one: an id in use, a second label or definition, a duplicate label."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path

from axiomlens.edit.editorial.proposal import Proposal
from axiomlens.edit.id_patterns import own_namespaces
from axiomlens.edit.statements import Stated, statements_about
from axiomlens.edit.values import one_line, quoted
from axiomlens.owl import model as m
from axiomlens.owl.formats.obo.tags import tag_iri
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import fold_keeping_case, namespace_of
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.owl.project.ids import UsedIds

# An OBO stanza holds each of these once, beside its name and definition.
_SINGLE_IN_OBO = {tag_iri(tag): tag for tag in ("comment", "namespace", "created_by", "creation_date")}
_REMEDIES = {
    "label": "Its id is in use: `create` mints a free one, `rename` changes the label, and `synonym` adds a name",
    "definition": "Use `define`, which replaces it",
}
_IN_OBO = "OBO allows one: use `annotate` with it as `old`, and the whole new `text`"
_SPACES = str.maketrans("_-", "  ")


def ids_in_use(proposal: Proposal) -> Iterator[str]:
    yield from _alternative_ids(proposal)
    used = cache(lambda path: UsedIds(proposal.scope.seen_from(path)))
    for iri, path in _described(proposal).items():
        if proposal.scope.ontology.entities_of(iri) or proposal.scope.seen_from(path).entities_of(iri):
            continue
        importers = (each.path for each in proposal.plan.originally_about(iri))
        for other in dict.fromkeys(filter(None, [*importers, used(path).file_using(iri)])):
            is_own = any(namespace_of(iri) in own_namespaces(root) for root in proposal.roots)
            if is_own and _is_another_term(proposal, iri, other):
                shown = proposal.scope.shown(other)
                yield f"the id {proposal.id(iri)} is in use in {shown}. `create` mints a free one"
                break


def _described(proposal: Proposal) -> dict[str, Path]:
    """The IRIs that the change gives a label or a superclass, each with a file in which it does.

    A superclass in a file that also loses one is taken for rewiring, as by a merge, and not for a new term.
    """
    plan = proposal.plan
    rewired = {each.path for each in plan.removed if isinstance(each.axiom, m.LogicalAxiom)}
    below = (each for each in plan.added if isinstance(each.axiom, m.SubClassOf) and each.path not in rewired)
    return {each.subject: each.path for each in [*below, *proposal.new_labels] if each.subject}


def _is_another_term(proposal: Proposal, iri: str, file: Path) -> bool:
    """Whether a file describes an IRI and goes on doing so, other than under the label that the change gives it."""
    if (snapshot := proposal.scope.readable(file)) is None:
        return True
    said = (Stated(file, each) for each in statements_about(snapshot.root.document, iri))
    theirs = [e for e in said if e not in proposal.plan.removed and not isinstance(e.axiom, m.Declaration)]
    added = (each for each in proposal.plan.about(iri) if each in proposal.plan.added)
    ours = {each.text for each in proposal.labels(added)}
    return bool(theirs) and ours.isdisjoint(each.text for each in proposal.labels(theirs))


def _alternative_ids(proposal: Proposal) -> Iterator[str]:
    """The ids that would both name a term and be a former id of another."""
    plan, vocabulary = proposal.plan, proposal.vocabulary

    def claimed(stated: Stated) -> str | None:
        text = stated.text if proposal.role(stated) is Role.ALTERNATIVE_ID else ""
        return vocabulary.expand_curie(text) or text

    described = _described(proposal)
    merged = (pair for root in proposal.roots for pair in root.vocabulary.alternative_ids.items())
    for owner, iri in ((owner, iri) for owner, iris in merged for iri in iris if iri in described):
        if iri in map(claimed, plan.about(owner)) and not proposal.labels(plan.originally_about(iri)):
            yield f"the id {proposal.id(iri)} is in use, as an alternative id of {proposal.name(owner)}"
    for stated in proposal.new_annotations:
        if (old := claimed(stated)) and proposal.labels(plan.about(old)) and not proposal.is_obsolete(old):
            yield (
                f"the id {proposal.id(old)} is in use for {proposal.name(old)}, so it can't be an alternative id "
                f"of {proposal.name(stated.subject)}. The action `merge` makes them one"
            )


def second_values(proposal: Proposal) -> Iterator[str]:
    for stated in proposal.new_annotations:
        iri, (what, properties) = stated.subject, _single_valued(proposal, stated)
        now = _texts_like(stated, proposal.plan.about(iri), properties) if what else []
        if len(now) > 1 and len(now) > len(_texts_like(stated, proposal.was_about(iri), properties)):
            other = next(text for text in now if text != one_line(stated.text))
            term = f"{proposal.name(iri)} ({proposal.id(iri)})"
            yield f"it gives {term} a second {what}, beside {quoted(other)}. {_REMEDIES.get(what, _IN_OBO)}"


def _single_valued(proposal: Proposal, stated: Stated) -> tuple[str, Collection[str]]:
    """What an annotation holds, if an entity should have only one of that, and the properties that hold it."""
    prop, role = stated.prop, proposal.role(stated)
    is_obo = proposal.scope.is_obo(stated.path)
    if role is Role.LABEL or (role is Role.DEFINITION and is_obo):
        return role.value, {prop, *proposal.vocabulary.properties.having(role)}
    if role is Role.DEFINITION:  # An elucidation may stand beside a definition.
        return role.value, {prop}
    return _SINGLE_IN_OBO.get(prop, "") if is_obo else "", {prop}


def _texts_like(stated: Stated, others: Iterable[Stated], properties: Collection[str]) -> list[str]:
    alike = (each for each in others if each.prop in properties and _language(each) == _language(stated))
    return list(dict.fromkeys(one_line(each.text) for each in alike))


def _language(stated: Stated) -> str:
    """A text with no tag is taken for English."""
    return stated.language or "en"


def duplicate_labels(proposal: Proposal) -> Iterator[str]:
    plan, new = proposal.plan, defaultdict[str, list[str]](list)
    for stated in proposal.new_labels:
        iri, text = stated.subject, stated.text
        had = {_key(each.text) for each in proposal.labels(proposal.was_about(iri))}
        old = [each for root in proposal.roots for each in _by_label(root).get(_loose_key(text), ())]
        for other in dict.fromkeys([*old, *new[_loose_key(text)]]) if _key(text) not in had else ():
            if other != iri and not proposal.is_obsolete(iri) and _has_label(proposal, other, stated):
                about = plan.about(other)
                is_stub = all(isinstance(each.axiom, m.Declaration) for each in about)
                has = "is declared, and no more," if is_stub else "has it"
                yield (
                    f"it makes {text!r} a duplicate label: {proposal.id(other)} {has} in "
                    f"{proposal.scope.shown(about[0].path)}. If that term is meant, use its id with `move` and "
                    "`define`, whose `file` says where to write. If not, choose another label"
                )
        new[_loose_key(text)].append(iri)


def _has_label(proposal: Proposal, iri: str, label: Stated) -> bool:
    """Whether a live entity is called the same. A class 'Author' and a property 'author' are not."""
    about, text = proposal.plan.about(iri), label.text
    labels = proposal.labels(about)
    names = [e.text for e in labels if _language(e) == _language(label)]
    if about and not labels:
        names = [proposal.vocabulary.label(iri)]
    if proposal.is_obsolete(iri) or _key(text) not in map(_key, names):
        return False
    return (bool(labels) and text in names) or bool(proposal.kinds(iri) & proposal.kinds(label.subject))


def _key(label: str) -> str:
    """A label without what can't tell it from another: spacing and a long word's capital, but not the case of `mS`."""
    return " ".join(map(fold_keeping_case, label.translate(_SPACES).split()))


def _loose_key(label: str) -> str:
    return " ".join(label.translate(_SPACES).casefold().split())


@indexed(reads_vocabulary)
def _by_label(ontology: Ontology) -> dict[str, list[str]]:
    vocabulary, found = ontology.vocabulary, defaultdict(list)
    for entity in ontology.mentions:
        found[_loose_key(vocabulary.label(entity.iri))].append(entity.iri)
    for prop in vocabulary.properties.labels:
        for each in vocabulary.by_property.get(prop, ()):
            iri = str(each.subject)
            if isinstance(each.value, m.Literal) and each.value.lexical != vocabulary.labels.get(iri):
                found[_loose_key(each.value.lexical)].append(iri)
    return dict(found)
