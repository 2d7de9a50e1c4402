"""`move`: another parent for a class, a property or an individual."""

from axiomlens.edit.change import Change
from axiomlens.edit.parents import link, parent_kind, parents, parents_in
from axiomlens.edit.schema import Edit
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.hierarchy import conjuncts
from axiomlens.owl.model.signature import rewrite


def move(change: Change, edit: Edit) -> str:
    entity = change.resolve(edit.concept)
    target, name = change.resolve(edit.target, parent_kind(entity)), change.name(entity)
    if target == entity:
        raise AxiomlensError(f"{name} can't be its own parent. Give `concept` and `target` by their ids.")
    old = _old_parent(change, edit, entity, target)
    if old is None:
        change.plan.add(change.file_for(edit, entity), link(entity, target))
        return f"Put {name} under {change.name(target)}"
    if old == target:
        change.notes.append(f"{name} is under {change.name(target)} already.")
        return f"Leave {name} under {change.name(target)}"
    stating = [each for each in change.plan.about(entity.iri) if old in parents_in(each.axiom, entity)]
    if not (stating := change.within_file(edit, stating)):
        raise AxiomlensError(f"{edit.file} does not put {name} under {change.name(old)}. Leave out `file`.")
    plain = [each for each in stating if not isinstance(each.axiom, m.EquivalentClasses)]
    for stated in plain or stating:
        moved = m.annotated(_under(stated.axiom, old, target), stated.annotations)
        change.plan.replace(stated, *([] if moved == m.SubClassOf(m.Class(entity.iri), m.THING) else [moved]))
    if old in parents(change.plan, entity):
        change.notes.append(
            f"{name} stays under {change.name(old)}, as its logical definition or another file says so too. "
            "To alter that as well, list the same `move`, with `old`, a second time."
        )
    where = "" if plain else ", in its logical definition"
    return f"Move {name} from {change.name_beside(old, target)} to {change.name_beside(target, old)}{where}"


def _old_parent(change: Change, edit: Edit, entity: m.Entity, target: m.Entity) -> m.Entity | None:
    stated, kind = parents(change.plan, entity), parent_kind(entity)
    if edit.old:
        named = change.near.find(edit.old, kind) or [change.resolve(edit.old, kind)]
        if old := next((each for each in named if each in stated), None):
            return old
        has = f"Its parents are {change.name(*stated)}." if stated else "It has none: leave out `old`."
        raise AxiomlensError(f"{change.name(named[0])} is no stated parent of {change.name(entity)}. {has}")
    stated = [each for each in stated if each != m.THING] or stated
    if len(stated) > 1:
        raise AxiomlensError(
            f"{change.name(entity)} has the parents {change.name(*stated)}. Give the one to replace as `old`. "
            f'To keep them all, use the action add: "{change.name(entity)} SubClassOf {change.name(target)}".'
        )
    return stated[0] if stated else None


def _under(axiom: m.Axiom, old: m.Entity, new: m.Entity) -> m.Axiom:
    """The parent is replaced where it is a conjunct, and stays where it fills a restriction."""

    def replaced(node: m.Node) -> m.Node | None:
        if node == old:
            return new
        is_opened = node is axiom or (isinstance(node, m.ObjectIntersectionOf) and old in conjuncts(node))
        return None if is_opened else node

    return rewrite(axiom, replaced)
