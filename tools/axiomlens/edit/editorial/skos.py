"""The two integrity conditions of the SKOS Reference that an edit can break, S13 and S27."""

from collections.abc import Iterator
from itertools import permutations

from axiomlens.edit.editorial.proposal import Proposal
from axiomlens.edit.parents import ancestors
from axiomlens.edit.values import quoted
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import SKOS

_LABELS = [SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel")]
_RELATED = SKOS + "related"


def integrity(proposal: Proposal) -> Iterator[str]:
    plan = proposal.plan
    if not proposal.roots[0].is_thesaurus:
        return
    for new in proposal.new_annotations:
        others = plan.annotations(new.subject, {*_LABELS} - {new.prop}) if new.prop in _LABELS else []
        if any(each.value == new.value for each in others):
            name, text = proposal.name(new.subject), quoted(new.text)
            yield f"it gives {name} {text} as two kinds of label, which SKOS forbids"
    moved = [each.subject for each in plan.added if isinstance(each.axiom, m.SubClassOf)]
    near = [*(each for iri in moved for each in plan.mentioning(iri)), *plan.added]
    for pair in dict.fromkeys(
        (e.subject, e.value) for e in near if e.prop == _RELATED and type(e.value) is str
    ):
        for low, high in permutations(pair, 2):
            if m.Class(high) in ancestors(plan, m.Class(low)):
                yield (
                    f"it leaves {proposal.name(low)} both below and `related` to {proposal.name(high)}, which SKOS "
                    "forbids. Remove that link with `annotate`"
                )
