"""Rewiring the axioms of a project that use an entity which is about to be retired, merged or deleted."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from axiomlens.edit import rewiring
from axiomlens.edit.change import Change
from axiomlens.edit.parents import ancestors, link, parents, parents_in
from axiomlens.edit.statements import Stated, mentioned, subject_of
from axiomlens.edit.values import with_text
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.model import well_known
from axiomlens.owl.names.roles import Role


def uses(change: Change, entity: m.Entity, *also: Role) -> list[Stated]:
    """The statements that have the entity's IRI, or its CURIE as its id, a replacement or a value in the roles `also`.

    Copies of other ontologies are left out, unless the entity is theirs: the check then refuses the change.
    """
    plan, properties = change.plan, change.conventions(entity).properties
    linking = {*properties.replacements, *properties.consider, *properties.having(*also), well_known.OBO_ID}
    by_curie = (each for each in plan.mentioning(change.id(entity.iri)) if each.prop in linking)
    found, own = dict.fromkeys([*plan.mentioning(entity.iri), *by_curie]), plan.home(entity)
    editable = (each for each in found if each.path == own or change.scope.is_editable(each.path))
    return [each for each in editable if not _is_implied(change, each)]


def _is_implied(change: Change, stated: Stated) -> bool:
    """Whether it only follows from another line, as an OBO `alt_id`'s replacement does, and so changes with that."""
    source, statement = change.scope.source(stated.path), stated.statement
    is_obo = source.syntax is Syntax.OBO
    return is_obo and syntaxes.as_stored(statement, source.document, source.syntax) != [statement]


def redirected(change: Change, statement: m.Statement, old: str, new: str) -> m.Statement:
    """With the IRI `new` in place of `old`, also where a literal spells it."""
    statement = rewiring.with_iri(statement, old, new)
    if isinstance(axiom := m.bare(statement), m.AnnotationAssertion) and isinstance(axiom.value, m.Literal):
        spellings = {change.id(old): change.id(new), old: new}
        if axiom.property.iri == well_known.OBO_ID and axiom.subject == new:
            return with_text(statement, change.id(new))
        return with_text(statement, spellings.get(axiom.value.lexical, axiom.value.lexical))
    return statement


def rewire(
    change: Change,
    entity: m.Entity,
    target: m.Entity | None,
    own_axioms: Literal["stay", "go", "move"],
    generalise: bool = True,
) -> list[str]:
    """Put `target`, or else the entity's parents, in its place in the axioms of others. Returns what that did."""
    plan, iri = change.plan, entity.iri
    above = [each for each in parents(plan, entity) if each != m.THING and not change.was_obsolete(each)]
    over_target = {target, *ancestors(plan, target)} if target else set()  # These can't go under the target.
    children: dict[tuple[m.Entity, ...], dict[m.Entity, None]] = defaultdict(dict)  # By their new parents.
    counts: Counter[str] = Counter()
    for stated in uses(change, entity):
        axiom, subject = stated.axiom, home(stated.statement)
        is_in_annotation = isinstance(axiom, m.AnnotationAssertion) or iri not in mentioned(axiom)
        if is_in_annotation and target and subject_of(axiom) != iri:
            note = redirected(change, stated.statement, iri, target.iri)
            plan.replace(stated, *([] if rewiring.says_nothing(m.bare(note)) else [note]))
            counts["linked"] += 1
        if is_in_annotation or isinstance(axiom, m.Declaration):
            continue
        if target and own_axioms == "move" and rewiring.tells_apart(axiom, iri, target.iri):
            change.objections.append(
                f"{change.scope.shown(stated.path)} says that {change.name(entity)} and {change.name(target)} "
                "differ. If they are the same, `remove` that axiom first"
            )
        is_own = subject_of(axiom) == iri or rewiring.is_member(iri, axiom)
        is_child = not is_own and isinstance(subject, m.Entity) and entity in parents_in(axiom, subject)
        if is_own and own_axioms == "stay":
            continue
        heirs = above if target is None or (is_child and subject in over_target) else [target]
        # A definition in terms of the target would become the target's definition in terms of itself.
        # A parent that is below the target would come to be above it as well.
        is_circular = any(
            target in ancestors(plan, each) or (each == target and isinstance(axiom, m.EquivalentClasses))
            for each in parents_in(axiom, entity)
        )
        is_dropped = is_own and (own_axioms == "go" or is_circular)
        if target is None or heirs is above or is_dropped:
            new = rewiring.without(axiom, iri, [each.iri for each in above], generalise)
        else:
            new = [rewiring.with_iri(axiom, iri, target.iri)]
        is_place = isinstance(axiom, m.Inclusion) and axiom.sub == entity and isinstance(axiom.sup, m.Entity)
        if not (is_place and own_axioms == "move" and change.conventions(entity).retirement.keeps_parents):
            plan.remove(stated)
        is_beside = is_own or _is_conditional(axiom, entity)
        is_moved = is_beside and own_axioms == "move" and stated.path == plan.home(entity)
        path = plan.file_for(target) if target and is_moved else stated.path
        _restate(change, path, new, stated.annotations)
        if is_child and isinstance(subject, m.Entity):
            children[tuple(heirs)][subject] = None
        else:
            counts["dropped" if is_dropped else "moved" if is_own else "kept" if new else "lost"] += 1
    heir = change.name(target) if target else ""
    done = [
        f"put {change.name(*each)} {f'under {change.name(*new)}' if new else 'at the top'}"
        for new, each in children.items()
    ]
    for fate, (start, noun, end) in {
        "kept": (f"put {heir} in" if target else "weaken", "axiom", "that used it"),
        "linked": ("point", "annotation", f"at {heir}"),
        "lost": ("remove", "axiom", "that used it"),
        "moved": ("move", "axiom", "of its own"),
        "dropped": ("remove", "axiom", "of its own"),
    }.items():
        if count := counts[fate]:
            done.append(f"{start} {count} {noun}{'s' * (count > 1)} {end}")
    return done


def _is_conditional(axiom: m.Axiom, entity: m.Entity) -> bool:
    """Whether it is a general axiom on some of a class's members, which OBO writes in the class's stanza."""
    sub = axiom.sub if isinstance(axiom, m.SubClassOf) else None
    return isinstance(sub, m.ObjectIntersectionOf) and entity in sub.operands


def _restate(
    change: Change, path: Path, axioms: Iterable[m.Axiom], annotations: frozenset[m.Annotation]
) -> None:
    """Add the axioms that stand in for an annotated one, less any parent that is an ancestor already."""
    for axiom in axioms:
        subject, implied = home(axiom), []
        if isinstance(subject, m.Entity) and not annotations:
            implied = [link(subject, each) for each in ancestors(change.plan, subject)]
        if axiom not in implied:
            join(change, path, m.annotated(axiom, annotations))


def join(change: Change, path: Path, statement: m.Statement) -> None:
    """Add a statement that says something or, if its axiom is stated already, give that its annotations."""
    if rewiring.says_nothing(m.bare(statement)):
        return
    seen = {source.path for source in change.scope.seen_from(path).sources}
    copies = [e for e in change.plan.copies(statement) if e.path in seen and change.scope.is_editable(e.path)]
    if copies:
        joined = copies[0].annotations | m.annotations_of(statement)
        change.plan.replace(copies[0], m.annotated(copies[0].axiom, joined))
    else:
        change.plan.add(path, statement)
