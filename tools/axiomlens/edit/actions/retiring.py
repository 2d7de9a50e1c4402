"""`obsolete`, `merge`, `delete` and `change_id`: the actions that reach every use of an entity."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from axiomlens.edit.actions.creating import chosen_id
from axiomlens.edit.actions.uses import join, redirected, rewire, uses
from axiomlens.edit.change import Change
from axiomlens.edit.header import IMPORTS, ONTOLOGY_IRI, THIS_ONTOLOGY
from axiomlens.edit.schema import Edit
from axiomlens.edit.statements import Stated, mentioned, subject_of
from axiomlens.edit.values import altered, assertion, quoted, with_text
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import is_builtin, local_name
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import fold

# These say who made a term, when and where, or that it is retired. A merge does not hand them on.
_NOT_INHERITED = (
    Role.IDENTIFIER, Role.CREATOR, Role.DATE, Role.HOME, Role.STATUS,
    Role.DEPRECATED, Role.REPLACEMENT, Role.CONSIDER, Role.REASON,
)  # fmt: skip


def obsolete(change: Change, edit: Edit) -> str:
    entity = _subject(change, edit)
    target = _successor(change, edit, entity) if edit.target else None
    name, path = change.name_beside(entity, target), _home(change, edit, entity)
    keeps_parents = change.conventions(entity).retirement.keeps_parents
    done = rewire(change, entity, target, "stay" if keeps_parents else "go")
    _mark(change, path, entity, target, merged=False)
    if edit.text:
        _comment(change, path, entity, edit.text.strip(), frozenset())
    replaced = f", replaced by {change.name_beside(target, entity)}" if target else ""
    return "; ".join([f"Make {name} obsolete{replaced}", *done])


def merge(change: Change, edit: Edit) -> str:
    entity = _subject(change, edit)
    target, path = _successor(change, edit, entity), _home(change, edit, entity)
    name, heir = change.name_beside(entity, target), change.name_beside(target, entity)
    if all(inverses := [_inverses(change, each) for each in (entity, target)]) and inverses[0] != inverses[1]:
        both = change.name(*sorted(set[m.Entity]().union(*inverses), key=lambda each: each.iri))
        change.notes.append(f"It makes their inverses {both} equivalent. Merge those too.")
    done = [*rewire(change, entity, target, "move"), *_hand_over(change, entity, target)]
    _mark(change, path, entity, target, merged=True)
    is_stub = change.conventions(entity).retirement.merges_leave_stub
    left = f"make {change.id(entity.iri)} an alternative id" if is_stub else f"make {name} obsolete"
    return "; ".join([f"Merge {name} into {heir}, with its names and references", *done, left])


def _inverses(change: Change, entity: m.Entity) -> set[m.Entity]:
    axioms = (each.axiom for each in change.plan.mentioning(entity.iri))
    pairs = (each.operands for each in axioms if isinstance(each, m.InverseObjectProperties))
    return {each for pair in pairs for each in pair if isinstance(each, m.Entity) and each != entity}


def delete(change: Change, edit: Edit) -> str:
    entity = _subject(change, edit)
    done = rewire(change, entity, None, "go", generalise=False)
    for stated in uses(change, entity, Role.ALTERNATIVE_ID):
        kept = frozenset(each for each in stated.annotations if entity.iri not in mentioned(each))
        is_only_annotated = entity.iri not in mentioned(stated.axiom) and kept != stated.annotations
        change.plan.replace(stated, *([m.annotated(stated.axiom, kept)] if is_only_annotated else []))
        _remove_node(change, stated)
    change.new_names.note_successor(entity.iri, "")
    return "; ".join([f"Delete {change.name(entity)} ({change.id(entity.iri)})", *done])


def _remove_node(change: Change, stated: Stated) -> None:
    """An anonymous value, such as a creator with a name, goes with the only annotation that has it."""
    if isinstance(node := stated.value, m.AnonymousIndividual):
        said = change.plan.mentioning(node.id)
        if not any(each.value == node for each in said):
            for each in said:
                change.plan.remove(each)
                _remove_node(change, each)


def change_id(change: Change, edit: Edit) -> str:
    assert edit.id
    if said := _change_ontology_iri(change, edit):
        return said
    entity = _subject(change, edit)
    iri, label = chosen_id(change, edit.id), change.near.label(entity.iri)
    for stated in uses(change, entity):
        new = redirected(change, stated.statement, entity.iri, iri)
        change.plan.replace(stated, *([] if _is_old_alias(change, stated, entity) else [new]))
    change.new_names.note_successor(entity.iri, iri)
    change.new_names.note_entity(type(entity)(iri))
    change.new_names.note_label(iri, label)
    return f"Change the id of {label!r} from {change.id(entity.iri)} to {change.id(iri)}"


def _is_old_alias(change: Change, stated: Stated, entity: m.Entity) -> bool:
    """In OBO, a relation such as `part_of` has its real id as an xref. The new id takes the place of both."""
    is_own_id = stated.prop == well_known.XREF and stated.text == change.id(entity.iri)
    is_alias = is_own_id or stated.prop == well_known.SHORTHAND
    return is_alias and stated.subject == entity.iri and change.scope.is_obo(stated.path)


def _change_ontology_iri(change: Change, edit: Edit) -> str | None:
    """If `concept` is the IRI of an ontology, its file and the files that import it get the new one."""
    old, new = (change.near.spelt_iri(text or "") for text in (edit.concept, edit.id))
    if not (old and new and any(source.document.iri == old for source in change.scope.sources.values())):
        return None
    change.scope.related()
    for stated in change.plan.annotations(THIS_ONTOLOGY, [ONTOLOGY_IRI.iri, IMPORTS.iri]):
        if stated.text == old:
            change.plan.replace(stated, altered(stated.statement, value=new))
    change.notes.append(
        "No catalog is edited. Give any entry in catalog-v001.xml for the old IRI the new one."
    )
    return f"Change the IRI of the ontology {old} to {new}"


def _subject(change: Change, edit: Edit) -> m.Entity:
    entity = change.resolve(edit.concept)
    if is_builtin(entity.iri):
        raise AxiomlensError(f"{change.id(entity.iri)} is part of OWL itself, so it can't be changed.")
    change.scope.include_users(entity.iri)
    _check_other_files(change, edit, entity)
    return entity


def _check_other_files(change: Change, edit: Edit, entity: m.Entity) -> None:
    """Tell of the uses that no edit can rewire: in a generated or copied file, or in a part that was not read."""
    scope, home = change.scope, change.plan.home(entity)
    logical = (each for each in change.plan.mentioning(entity.iri) if isinstance(each.axiom, m.LogicalAxiom))
    kept = [each for each in logical if each.path != home and not scope.is_editable(each.path)]
    for path in dict.fromkeys(each.path for each in kept):
        origin = scope.origin(path) or "another tool, as its syntax is only read"
        fault = f"{scope.shown(path)} would still use {change.name(entity)}. Change that too, in {origin}"
        if any(each.path == path and each.subject != entity.iri for each in kept):
            change.objections.append(fault)
        else:
            change.notes.append(f"{fault}.")
    name = re.compile(rf"[/#:]{re.escape(local_name(entity.iri))}(?![\w-])")
    for path, source in change.scope.sources.items():
        for part in source.document.unread if change.scope.is_editable(path) else ():
            if edit.action != "obsolete" and name.search(part.text):
                change.objections.append(
                    f"a part of {change.scope.shown(path)} that could not be read would still name "
                    f"{change.name(entity)}: {quoted(part.text)}. Change that by hand"
                )


def _successor(change: Change, edit: Edit, entity: m.Entity) -> m.Entity:
    target = change.resolve(edit.target, type(entity))
    if is_builtin(target.iri):
        raise AxiomlensError(
            f"{change.id(target.iri)} is part of OWL itself. Use `delete`, or give no `target`."
        )
    if target == entity:
        raise AxiomlensError(f"`concept` and `target` are both {change.id(entity.iri)}. Give each by its id.")
    if change.was_obsolete(target):
        change.objections.append(f"the replacement {change.name(target)} is itself obsolete")
    return target


def _home(change: Change, edit: Edit, entity: m.Entity) -> Path:
    """The entity's own file, even where that is a copy: the check then says where to make the change."""
    return change.scope.locate(edit.file) if edit.file else change.plan.home(entity) or change.scope.path


def _hand_over(change: Change, entity: m.Entity, target: m.Entity) -> list[str]:
    """Give the target of a merge the entity's annotations. What stays is for `_mark` to keep or remove."""
    plan, style, path = change.plan, change.conventions(entity), change.plan.file_for(target)
    defining = {assertion(each).property.iri for each in style.definitions_of(entity.iri)}
    labels, done = plan.annotations(entity.iri, style.properties.labels), []
    definitions = plan.annotations(target.iri, {*defining, *style.properties.definitions})
    defined = {each.language or "en" for each in definitions}
    sources: frozenset[m.Annotation] = frozenset()
    links: dict[str, list[m.Entity]] = defaultdict(list)  # The terms that the target is newly linked to.
    for each in plan.annotations(entity.iri):
        role = style.properties.role(prop := each.prop)
        if each in labels or role in _NOT_INHERITED or not change.scope.is_editable(each.path):
            continue
        moved = altered(each.statement, subject=target.iri)
        if prop in defining and (each.language or "en") not in defined:
            join(change, path, moved)
        elif prop in defining:
            if style.retirement.merges_leave_stub:  # Its references stay, as the source of the old label.
                sources |= {a for a in each.annotations if style.is_reference(a.property.iri)}
                done.append(f"drop its definition {quoted(each.text)}")
        elif role is Role.SOURCE and defining and defined and not style.retirement.merges_leave_stub:
            continue  # It stays beside the old definition, as the target's own did not come from there.
        elif role is Role.COMMENT and change.scope.is_obo(path):
            plan.remove(each)
            _comment(change, path, target, each.text, each.annotations)
        elif role is not Role.SUBSET and (linked := _linked_term(change, each)):
            if not style.retirement.keeps_parents:
                plan.remove(each)
            if linked != target and not plan.copies(moved):
                links[prop].append(linked)
            join(change, path, moved)
        else:
            plan.remove(each)
            repeats_label = prop in style.properties.synonyms and _is_label(change, target, each)
            if each.annotations or not repeats_label:
                join(change, path, moved)
    _add_synonyms(change, target, labels, sources)
    heir = change.name(target)
    return done + [
        f"give {heir} the {change.near.label(p)} {change.name(*each)}" for p, each in links.items()
    ]


def _linked_term(change: Change, stated: Stated) -> m.Entity | None:
    """The term that an annotation points to, as schema.org's `domainIncludes` does in place of an axiom."""
    found = change.scope.ontology.entities_of(stated.value) if isinstance(stated.value, str) else []
    return next((each for each in found if not isinstance(each, m.NamedIndividual)), None)


def _add_synonyms(
    change: Change, target: m.Entity, labels: Sequence[Stated], sources: frozenset[m.Annotation]
) -> None:
    exact = m.AnnotationProperty(change.conventions(target).property_for("exact", change.model_for(target)))
    for label in labels:
        annotations = label.annotations | sources
        if annotations or not _is_label(change, target, label):
            axiom = m.bare(altered(label.statement, property=exact, subject=target.iri))
            join(change, change.plan.file_for(target), m.annotated(axiom, annotations))


def _is_label(change: Change, entity: m.Entity, name: Stated) -> bool:
    labels = change.plan.annotations(entity.iri, change.conventions(entity).properties.labels)
    return fold(name.text) in (fold(each.text) for each in labels)


def _mark(change: Change, path: Path, entity: m.Entity, target: m.Entity | None, merged: bool) -> None:
    """Flag an entity as retired, in the ontology's own way."""
    plan, style = change.plan, change.conventions(entity)
    for stated in plan.annotations(entity.iri, style.properties.replacements) if target else ():
        if stated.path == path:
            plan.remove(stated)
    notes = [e for e in plan.annotations(entity.iri) if e.path == path or change.scope.is_editable(e.path)]
    add, remove = style.retire(entity, target, merged, [each.statement for each in notes])
    target_file = plan.file_for(target) if target else path
    # OBO's `alt_id` line says all the rest, and the stanza goes. Any other stanza keeps its id.
    is_implied = merged and style.retirement.merges_leave_stub and change.scope.is_obo(target_file)
    for stated in notes:
        is_kept = not is_implied and plan.is_bookkeeping(stated)
        if stated.statement in remove and not is_kept:
            plan.remove(stated)
    for statement in add:
        if isinstance(m.bare(statement), m.AnnotationAssertion) and subject_of(statement) != entity.iri:
            plan.add(target_file, statement)
        elif not is_implied:
            plan.add(path, statement)
    for stated in plan.copies(m.Declaration(entity)) if is_implied else ():
        if stated.path != target_file and change.scope.is_editable(stated.path):
            plan.remove(stated)


def _comment(
    change: Change, path: Path, entity: m.Entity, text: str, annotations: frozenset[m.Annotation]
) -> None:
    """Add a comment. An OBO stanza holds only one, so there the text is appended to it."""
    style, like = change.conventions(entity), change.model_for(entity)
    prop = style.property_for("comment", like)
    earlier = [each for each in change.plan.annotations(entity.iri, [prop]) if each.path == path]
    if earlier and change.scope.is_obo(path):
        joined = with_text(earlier[0].axiom, f"{earlier[0].text} {text}")
        change.plan.replace(earlier[0], m.annotated(m.bare(joined), earlier[0].annotations | annotations))
    else:
        change.plan.add(path, m.annotated(style.annotation(entity.iri, prop, text, like), annotations))
