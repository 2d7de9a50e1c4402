"""Parents for a new concept, and better parents for an old one."""

from collections.abc import Iterator

from axiomlens.edit.minting import mint
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import parent_axioms
from axiomlens.quality.membership import BELONGS
from axiomlens.quality.placement.context import Query
from axiomlens.quality.placement.placer import Placement, class_index, new_queries, place
from axiomlens.quality.placement.profiles import Profile
from axiomlens.quality.placement.reasons import reasons
from axiomlens.quality.problem import quoted
from axiomlens.suggest.links import unlink
from axiomlens.suggest.repair import Repair
from axiomlens.suggest.wording import introduction

_ALWAYS = 5
_NEGLIGIBLE, _SETTLED = 0.02, 0.97


def places(ontology: Ontology, label: str, definition: str | None) -> Iterator[Repair]:
    index = class_index(ontology)
    if not index.size:
        return
    (placement,) = place(index, new_queries([Profile(label, definition)]), [()])
    for at, chance in _likely(placement.places(), _ALWAYS):
        parent = index.class_at(at)
        cls, about_id = mint(ontology, label, parent)
        add = introduction(ontology, cls, parent, label, definition)
        summary = f"Add '{label}' under {quoted(ontology, [parent])}"
        evidence = f"{_why(placement, at)} {about_id}".strip()
        yield Repair("place", chance, summary, evidence, add, parent=parent, score=chance)


def moves(ontology: Ontology, cls: m.Class, definition: str | None) -> tuple[list[Repair], bool]:
    """Each replaces the parent that fits worst. Also returns whether that parent is in doubt."""
    index = class_index(ontology)
    if (own := index.rows.get(cls.iri)) is None:
        return [], False
    query = Query.of(index, own)
    if definition:
        query = new_queries([query.profile._replace(definition=definition)])[0]._replace(row=own)
    parents = index.parents.row(own).tolist()
    (placement,) = place(index, [query], [parents])
    movable = [each for each in parents if parent_axioms(ontology, cls, index.class_at(each))]
    fit, worst = min(((placement.chance(each, parents), each) for each in movable), default=(1.0, None))
    old = None if worst is None else index.class_at(worst)
    kept, remove = unlink(ontology, cls, old) if old else ([], [])
    name, source = quoted(ontology, [cls]), quoted(ontology, [old] if old else [])
    staying = [each for each in parents if each != worst]
    implied = {above for each in staying for above in index.lineage.row(each).tolist()} - set(staying)
    options = [
        (each, chance)
        for each, chance in placement.parents()
        if each != worst and each not in implied and (old or each not in parents)
    ]
    # A link has had more eyes on it if much hangs from it.
    in_doubt = not parents or fit * len(index.branch.row(own)) < BELONGS
    repairs = []
    for at, chance in _likely(options, 0 if fit > _SETTLED and parents else _ALWAYS):
        parent = index.class_at(at)
        target, add = quoted(ontology, [parent]), [*kept, m.SubClassOf(cls, parent)]
        summary = f"Move {name} from {source} to {target}" if old else f"Put {name} under {target}"
        if at in parents:
            summary, add = f"Take {name} out from under {source}, leaving it under {target}", [*kept]
        evidence = _why(placement, at)
        evidence += f" Its chance of belonging under {source} is {fit:.2f}." if old else ""
        rank = (0.5 if in_doubt else 0.22) + 0.2 * chance
        repairs.append(Repair("move", rank, summary, evidence, add, remove, parent, score=chance))
    return repairs, in_doubt


def _likely(options: list[tuple[int, float]], at_least: int) -> list[tuple[int, float]]:
    return [option for at, option in enumerate(options) if at < at_least or option[1] >= _NEGLIGIBLE]


def _why(placement: Placement, parent: int) -> str:
    text = "; ".join(reasons(placement.context, parent))
    return f"{text[0].upper()}{text[1:]}."
