"""Repairs for one concept, each as edits that are ready to preview."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from axiomlens.errors import AxiomlensError
from axiomlens.logic.breakage import breakage, cures
from axiomlens.logic.change import LogicalChange
from axiomlens.logic.deadline import Deadline
from axiomlens.logic.entailment import consistency, explain
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import parent_axioms
from axiomlens.quality.member import Member
from axiomlens.quality.problem import quoted
from axiomlens.runtime.progress import report
from axiomlens.suggest.axiom_removal import loop_cuts, mendings
from axiomlens.suggest.fixes import editorial_repairs, is_bare, open_faults, problems_of
from axiomlens.suggest.grouping import groupings
from axiomlens.suggest.merging import equivalences, merges, unmeant_equivalents
from axiomlens.suggest.placing import moves, places
from axiomlens.suggest.repair import RANKS, Repair, RepairEffect, effect_of
from axiomlens.suggest.replacing import replacements

_SECONDS = 5  # For one question to the reasoner.
_CHECKING_SECONDS = 15  # For the reasoner to check all the repairs.
_LIKELY = 0.6  # A move's score.
_REMOTE = 0.1  # Under this, a move from a parent that fits is only a choice.
_MOST_MOVES = 5  # Of an unsatisfiable class. The reasoner tries each.


def suggest(
    ontology: Ontology,
    concept: Member,
    notes: list[str],
    definition: str | None = None,
    names: Sequence[Member] = (),
    terms: Sequence[str] = (),
    editor: str | None = None,
) -> Iterator[tuple[Repair, RepairEffect]]:
    """Repairs, best first, with their effects. `names` and, failing those, `terms` may name a group.

    Remarks are added to `notes`. Each repair is checked as it is drawn, so take only as many as are needed.
    """
    if (cls := concept.cls) is None:
        return _safe(ontology, places(ontology, concept.label, definition), notes, editor)
    problems = problems_of(ontology, cls)
    # The user has come for the class's faults. Where only an editor can mend those, no guess may pose as a repair.
    only_sure = has_open_fault = not definition and _note_faults(ontology, cls, notes)
    if consistency(ontology) is False:
        notes.append(
            "The ontology is inconsistent, so no other repair can be checked. Ask about owl:Thing first."
        )
        repairs = [*editorial_repairs(ontology, cls, problems, definition, only_sure)]
        repairs += [] if repairs or only_sure else mendings(ontology, m.THING, notes)
        return _safe(ontology, _by_rank(repairs), notes, editor)
    cuts = list(loop_cuts(ontology, cls))
    is_unsatisfiable = explain(ontology, m.SubClassOf(cls, m.NOTHING), 0, seconds=_SECONDS).entailed
    only_sure = only_sure or bool(cuts or is_unsatisfiable)
    if is_unsatisfiable:
        repairs = _for_unsatisfiable(ontology, cls, definition, notes)
    elif only_sure and is_bare(ontology, cls):
        repairs = []
    else:
        if same := unmeant_equivalents(ontology, cls):
            only_sure = True
            notes.append(f"It is equivalent to {quoted(ontology, same)} by inference. Ask explain why.")
        repairs = [
            each._replace(is_sure=each.rank >= RANKS["doubted parent"] or (each.score or 0) >= _REMOTE)
            for each in moves(ontology, cls, definition, notes, only_sure)
            if each.is_sure
        ]
        if has_open_fault and not (cuts or same):  # A lost parent would be a new fault, and end no old one.
            repairs = [each._replace(is_sure=_keeps_parents(ontology, cls, each)) for each in repairs]
        repairs += equivalences(ontology, cls, same)
    repairs += [
        *cuts,
        *replacements(ontology, cls, notes),
        *merges(ontology, cls, problems, only_sure),
        *editorial_repairs(ontology, cls, problems, definition, only_sure),
    ]
    repairs += groupings(ontology, cls, names, terms) if names or not only_sure else []
    return _safe(ontology, _by_rank(repairs), notes, editor)


def suggest_for_other(
    ontology: Ontology, entity: m.Entity, notes: list[str], editor: str | None = None
) -> Iterator[tuple[Repair, RepairEffect]]:
    """The repairs for a property or an individual, which are those of its names and annotations."""
    only_sure = _note_faults(ontology, entity, notes)
    repairs = editorial_repairs(ontology, entity, problems_of(ontology, entity), None, only_sure)
    return _safe(ontology, _by_rank(repairs), notes, editor)


def _note_faults(ontology: Ontology, entity: m.Entity, notes: list[str]) -> bool:
    """Whether it has faults with no fix. `replacements` has its own notes on the use of an obsolete class."""
    faults = open_faults(ontology, entity)
    for each in faults:
        if each.concept and each.rule != "deprecated_class_reference":
            about = f"{quoted(ontology, [each.concept])}: " * (each.concept.iri != entity.iri)
            notes.append(f"This needs an editor's decision. {about}{each.evidence}")
    return bool(faults)


def _keeps_parents(ontology: Ontology, cls: m.Class, move: Repair) -> bool:
    """Whether the class is still below each of its live parents after a move."""
    assert move.parent
    hierarchy, removed = ontology.hierarchy, set(map(m.bare, effect_of(ontology, move).remove))
    left = (
        each for each in hierarchy.parents(cls) if removed.intersection(parent_axioms(ontology, cls, each))
    )
    return all(e in hierarchy.ancestors(move.parent) or e.iri in ontology.vocabulary.obsolete for e in left)


def _by_rank(repairs: Iterable[Repair]) -> list[Repair]:
    return sorted(repairs, key=lambda each: -each.rank)


def _for_unsatisfiable(
    ontology: Ontology, cls: m.Class, definition: str | None, notes: list[str]
) -> list[Repair]:
    """Mends, and the moves that make the class satisfiable or, if its fault lies elsewhere, would after a mend."""
    mends = mendings(ontology, cls, notes)
    doubted = [
        each
        for each in moves(ontology, cls, definition, [], is_at_fault=True, is_satisfiable=False)
        if each.rank >= RANKS["doubted parent"]
    ]
    options = [(each, effect_of(ontology, each)) for each in doubted[:_MOST_MOVES]]

    def curing(also: Sequence[m.Statement]) -> list[Repair]:
        return [each for each, effect in options if cures(ontology, effect.add, [*effect.remove, *also], cls)]

    # A likely move beats a mere removal, since it finds the class a place too.
    sound = [
        e._replace(rank=RANKS["curing move" if (e.score or 0) > _LIKELY else "move after a mend"])
        for e in curing(())
    ]
    if mends and not sound:
        remark = " The class stays unsatisfiable for another reason, so mend that too."
        later = curing(effect_of(ontology, mends[0]).remove)
        sound = [
            each._replace(rank=RANKS["move after a mend"], evidence=each.evidence + remark) for each in later
        ]
    repairs = _by_rank([*mends[:1], *sound, *(each._replace(rank=RANKS["other mend"]) for each in mends[1:])])
    return [each._replace(is_sure=repairs[0].is_sure) for each in repairs]  # They are ways to one end.


def _safe(
    ontology: Ontology, repairs: Iterable[Repair], notes: list[str], editor: str | None
) -> Iterator[tuple[Repair, RepairEffect]]:
    """The repairs that change something and that a preview is not known to refuse."""
    seen, deadline = set(), Deadline(_CHECKING_SECONDS)
    for repair in repairs:
        report("checking repairs")
        try:
            effect = effect_of(ontology, repair, editor)
        except AxiomlensError as error:
            if repair.kind == "place":  # No id can be minted, so no other place would do better.
                raise
            notes.append(f"A repair of the kind {repair.kind} is left out. {error}")
            continue
        change = frozenset(effect.add), frozenset(effect.remove)
        logical = [each for each in effect.add if isinstance(m.bare(each), m.LogicalAxiom)]
        if any(change) and change not in seen and not effect.objections:
            seen.add(change)
            if not (logical and _breaks(ontology, effect, deadline, notes)):
                notes += effect.notes
                yield repair, effect


def _breaks(ontology: Ontology, effect: RepairEffect, deadline: Deadline, notes: list[str]) -> bool:
    """Whether a repair is shown to make a class unsatisfiable. A note says where that can't be told."""
    with suppress(TimeoutError):
        deadline.check()
        found = breakage(LogicalChange.of(ontology, effect.add, effect.remove), deadline.within(_SECONDS))
        if found.unsatisfiable or not found.undecided:
            return bool(found.unsatisfiable)
    notes.append("The reasoner could not clear every one of these repairs, so read the preview's verdict.")
    return False
