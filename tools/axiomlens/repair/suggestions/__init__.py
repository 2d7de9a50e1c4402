"""Repairs for one concept, each ready to preview."""

from collections.abc import Iterable, Iterator, Sequence

from axiomlens.logic.classification import consistency
from axiomlens.logic.entailment import explain
from axiomlens.logic.impact import breaks
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.member import Member
from axiomlens.repair.suggestions.grouping import groupings
from axiomlens.repair.suggestions.mending import loop_cuts, mendings, redundancy_cuts
from axiomlens.repair.suggestions.merging import merges, replacements
from axiomlens.repair.suggestions.placing import moves, places
from axiomlens.repair.suggestions.repair import Repair
from axiomlens.runtime.progress import report

_SECONDS = 5


def suggest(
    ontology: Ontology,
    concept: Member,
    definition: str | None = None,
    names: Sequence[Member] = (),
    terms: Sequence[str] = (),
) -> tuple[Iterator[Repair], list[str]]:
    """Best first, and notes. `names` and, failing those, `terms` may name a group.

    The reasoner checks each repair as it is drawn, so take only as many as are needed.
    """
    cls = concept.cls
    if cls is None:
        return _safe(ontology, places(ontology, concept.label, definition)), []
    if consistency(ontology) is False:
        repairs, notes = mendings(ontology, m.THING)
        return iter(repairs), ["The ontology is inconsistent, and that must be mended first.", *notes]
    repairs, notes = moves(ontology, cls, definition)
    if explain(ontology, m.SubClassOf(cls, m.NOTHING), 0, seconds=_SECONDS).entailed:
        mends, more = mendings(ontology, cls)
        repairs, notes = [*mends, *repairs], more
    repairs += [*loop_cuts(ontology, cls), *replacements(ontology, cls), *merges(ontology, cls)]
    repairs += [*redundancy_cuts(ontology, cls), *groupings(ontology, cls, names, terms)]
    return _safe(ontology, sorted(repairs, key=lambda each: -each.rank)), notes


def _safe(ontology: Ontology, repairs: Iterable[Repair]) -> Iterator[Repair]:
    seen = set()
    for repair in repairs:
        add = [axiom for axiom in repair.add if not ontology.holds(axiom)]
        effect = frozenset(add), frozenset(repair.remove)
        if effect not in seen and any(effect):
            seen.add(effect)
            report("checking repairs with the reasoner")
            if not add or not breaks(ontology, add, repair.remove):
                yield repair._replace(add=add)
