"""Repairs for one concept, each ready to preview."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from axiomlens.logic.classification import consistency
from axiomlens.logic.entailment import explain
from axiomlens.logic.impact import breaks, impact
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.member import Member
from axiomlens.runtime.progress import report
from axiomlens.suggest.grouping import groupings
from axiomlens.suggest.mending import loop_cuts, mendings, redundancy_cuts
from axiomlens.suggest.merging import equivalences, merges, replacements
from axiomlens.suggest.placing import moves, places
from axiomlens.suggest.repair import Repair
from axiomlens.suggest.wording import annotations

_SECONDS = 5
_MOST_MOVES = 5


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
    repairs, in_doubt = moves(ontology, cls, definition)
    notes = []
    if explain(ontology, m.SubClassOf(cls, m.NOTHING), 0, seconds=_SECONDS).entailed:
        mends, notes = mendings(ontology, cls)
        sound = _sound_moves(ontology, cls, repairs if in_doubt else [], mends[0].remove if mends else ())
        repairs = [*mends[:1], *sound, *(each._replace(rank=0.79) for each in mends[1:])]
    else:
        if repairs and not in_doubt:
            notes.append(f"'{concept.label}' seems to fit where it is, so a move may not be needed.")
        repairs += equivalences(ontology, cls)
    repairs += [*loop_cuts(ontology, cls), *replacements(ontology, cls), *merges(ontology, cls)]
    repairs += [*redundancy_cuts(ontology, cls), *groupings(ontology, cls, names, terms)]
    repairs += annotations(ontology, cls, definition)
    return _safe(ontology, sorted(repairs, key=lambda each: -each.rank)), notes


def _sound_moves(
    ontology: Ontology, cls: m.Class, options: Sequence[Repair], mend: Sequence[m.Axiom]
) -> list[Repair]:
    """The moves that make the class satisfiable or, if its fault lies elsewhere, that would after `mend`."""

    def cures_it(add: Sequence[m.Axiom], remove: Sequence[m.Axiom]) -> bool:
        effect = impact(ontology, add, remove, seconds=_SECONDS)
        # A reasoner that was cut short may not have seen the contradiction that the mend is known to end.
        is_mend = bool(mend) and set(mend) <= set(remove)
        return cls in effect.newly_satisfiable or (is_mend and bool(effect.shortfall or effect.failure))

    def curing(also: Sequence[m.Axiom]) -> list[Repair]:
        return [each for each in options[:_MOST_MOVES] if cures_it(each.add, [*each.remove, *also])]

    if cures := curing(()):  # A likely one beats a mere removal, since it finds the class a place too.
        return [each._replace(rank=each.rank + 0.3) for each in cures]
    remark = " The class stays unsatisfiable for another reason, so mend that too."
    return [each._replace(rank=0.8, evidence=each.evidence + remark) for each in curing(mend)]


def _safe(ontology: Ontology, repairs: Iterable[Repair]) -> Iterator[Repair]:
    @cache  # Groups that differ only in their name need one check.
    def is_safe(add: tuple[m.Axiom, ...], remove: tuple[m.Axiom, ...]) -> bool:
        report("checking repairs with the reasoner")
        return not add or not breaks(ontology, add, remove)

    seen = set()
    for repair in repairs:
        add = [axiom for axiom in repair.add if not ontology.holds(axiom)]
        effect = frozenset(add), frozenset(repair.remove)
        logical = tuple(axiom for axiom in add if isinstance(axiom, m.LogicalAxiom))
        if effect not in seen and any(effect) and is_safe(logical, tuple(repair.remove)):
            seen.add(effect)
            yield repair._replace(add=add)
