"""Parents for a new concept, and better parents for an old one."""

from collections.abc import Iterator

from axiomlens.edit.schema import Edit
from axiomlens.logic.deadline import Deadline
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import parent_axioms
from axiomlens.quality.membership import BELONGS
from axiomlens.quality.placement.context import PlacementQuery
from axiomlens.quality.placement.placer import ParentRanking, class_index, new_queries, place
from axiomlens.quality.placement.profiles import Profile
from axiomlens.quality.placement.reasons import reasons
from axiomlens.quality.problem import exchange, quoted
from axiomlens.quality.problems.structure import REASONER_SECONDS, follows
from axiomlens.suggest.edits import move, unlink
from axiomlens.suggest.repair import MOVE_SPREAD, RANKS, Repair

_ALWAYS, _NEGLIGIBLE = 5, 0.02  # So many parents are offered, and any others with at least this chance.
_FAR_FETCHED = (
    0.05  # A label that fits one parent says little against another, unless that has so low a chance.
)
_SETTLED = 0.97  # With a parent of a higher chance, only likely alternatives are offered.


def places(ontology: Ontology, label: str, definition: str | None) -> Iterator[Repair]:
    index = class_index(ontology)
    if not index.size:
        return
    (placement,) = place(index, new_queries([Profile(label, definition)]), [()])
    for row, chance in _likely(placement.places()):
        parent = index.class_at(row)
        edit = Edit(action="create", concept=label, target=parent.iri, text=definition)
        summary = f"Add '{label}' under {quoted(ontology, [parent])}"
        yield Repair("place", chance, summary, _why(placement, row), [edit], parent, score=chance)


def moves(
    ontology: Ontology,
    cls: m.Class,
    definition: str | None,
    notes: list[str],
    is_at_fault: bool = False,
    is_satisfiable: bool = True,
) -> Iterator[Repair]:
    """Moves from an obsolete parent, or else from the one that fits worst of those that don't follow anyway.

    If the class `is_at_fault` in another way, only a likely move that its own label demands is sure.
    """
    index, deadline = class_index(ontology), Deadline(REASONER_SECONDS)
    if (own := index.rows.get(cls.iri)) is None:
        return
    query = PlacementQuery.of(index, own)
    if definition:
        query = new_queries([query.profile._replace(definition=definition)])[0]._replace(row=own)
    parents = index.parents.row(own).tolist()
    (placement,) = place(index, [query], [parents])
    movable = [each for each in ontology.hierarchy.parents(cls) if parent_axioms(ontology, cls, each)]
    fits = {
        each: placement.chance(index.rows[each.iri], parents) if each.iri in index.rows else 0
        for each in movable
        if each.iri in index.rows or each.iri in ontology.vocabulary.obsolete
        if not (is_satisfiable and follows(ontology, cls, each, deadline))
    }
    old = min(fits, key=fits.__getitem__, default=None)
    fit = fits[old] if old else 1 if parents else 0
    standing = fit * len(index.branch.row(own))  # A link has had more eyes on it if much hangs from it.
    in_doubt = standing < BELONGS
    staying = [each for each in parents if index.class_at(each) != old]
    excluded = {*parents, *(above for each in staying for above in index.lineage.row(each).tolist())}
    excluded -= set(staying if old else ())
    for row, chance in _likely(
        [each for each in placement.parents() if each[0] not in excluded], fit <= _SETTLED
    ):
        is_sure = not is_at_fault or (chance >= BELONGS and _is_demanded(placement, own, old, row, standing))
        if is_sure and not in_doubt:
            notes.append(f"{quoted(ontology, [cls])} seems to fit where it is, so a move may not be needed.")
        summary, edits = _move(ontology, cls, old, index.class_at(row))
        evidence = _why(placement, row)
        if old and old.iri in index.rows:
            evidence += f" Its chance of belonging under {quoted(ontology, [old])} is {fit:.2f}."
        rank = RANKS["doubted parent" if in_doubt else "sound parent"] + MOVE_SPREAD * chance
        yield Repair("move", rank, summary, evidence, edits, index.class_at(row), None, chance, is_sure)


def _is_demanded(placement: ParentRanking, own: int, old: m.Class | None, new: int, standing: float) -> bool:
    index = placement.context.index
    if old and old.iri not in index.rows:  # It is obsolete.
        return True
    is_head_noun = index.wordings[new].label == index.wordings[own].label[1:]
    return is_head_noun and standing < (_FAR_FETCHED if new in index.parents.row(own) else BELONGS)


def _move(ontology: Ontology, cls: m.Class, old: m.Class | None, new: m.Class) -> tuple[str, list[Edit]]:
    name, target = quoted(ontology, [cls]), quoted(ontology, [new])
    if old is None:
        return f"Put {name} under {target}", exchange(add=[m.SubClassOf(cls, new)])
    if new in ontology.hierarchy.parents(cls):
        summary = f"Take {name} out from under {quoted(ontology, [old])}, leaving it under {target}"
        return summary, unlink(ontology, cls, old)
    return f"Move {name} from {quoted(ontology, [old])} to {target}", [move(cls, old, new.iri)]


def _likely(options: list[tuple[int, float]], is_needed: bool = True) -> list[tuple[int, float]]:
    return [
        option for at, option in enumerate(options) if at < _ALWAYS * is_needed or option[1] >= _NEGLIGIBLE
    ]


def _why(placement: ParentRanking, parent: int) -> str:
    text = "; ".join(reasons(placement.context, parent))
    return f"{text[0].upper()}{text[1:]}."
