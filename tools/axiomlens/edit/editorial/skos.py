"""The two integrity conditions of the SKOS Reference that an edit can break, S13 and S27."""

from collections.abc import Iterator
from itertools import permutations

from axiomlens.edit.editorial.proposal import Proposal, subject_iri
from axiomlens.edit.parents import ancestors
from axiomlens.edit.values import assertion, property_of, quoted, text_of
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import SKOS

_LABELS = [SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel")]
_RELATED = SKOS + "related"


def integrity(proposal: Proposal) -> Iterator[str]:
    plan = proposal.plan
    if not proposal.roots[0].is_thesaurus:
        return
    for stated, iri in proposal.new_annotations:
        value, prop = assertion(stated.statement).value, property_of(stated.statement)
        others = plan.annotations(iri, {*_LABELS} - {prop}) if prop in _LABELS else []
        if any(assertion(each.statement).value == value for each in others):
            text = quoted(text_of(stated.statement))
            yield f"it gives {proposal.name(iri)} {text} as two kinds of label, which SKOS forbids"
    moved = [subject_iri(each) for each in plan.added if isinstance(each.axiom, m.SubClassOf)]
    links = [each for iri in moved for each in plan.mentioning(iri)]
    for pair in dict.fromkeys(_related(each.axiom) for each in [*links, *plan.added]):
        for low, high in permutations(pair, 2):
            if m.Class(high) in ancestors(plan, m.Class(low)):
                yield (
                    f"it leaves {proposal.name(low)} both below and `related` to {proposal.name(high)}, which SKOS "
                    "forbids. Remove that link with `annotate`"
                )


def _related(axiom: m.Axiom) -> tuple[str, ...]:
    if isinstance(axiom, m.AnnotationAssertion) and axiom.property.iri == _RELATED:
        return tuple(each for each in (axiom.subject, axiom.value) if isinstance(each, str))
    return ()
