"""`add` and `remove`: any statement, as the user writes it."""

from pathlib import Path
from typing import get_args

from axiomlens.edit import values
from axiomlens.edit.change import Change, Listed
from axiomlens.edit.lookup import AxiomLookup
from axiomlens.edit.parsing import parse_statements
from axiomlens.edit.schema import Edit
from axiomlens.edit.statements import Stated, subject_of
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.formats.common.layout import home
from axiomlens.owl.formats.manchester.render import quote_name, render
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.roles import Role, Scope
from axiomlens.runtime.iterables import multimap


class UnreadableText(AxiomlensError):
    """An `add` that raises this is tried again, since a later `add` may give the label that it uses."""


def add(change: Change, edit: Edit) -> Listed:
    statements = _parsed(change, edit)
    for statement in statements:
        held = [each.path for each in _stating(change, statement) if change.scope.is_editable(each.path)]
        path = change.scope.locate(edit.file) if edit.file else held[0] if held else _file(change, statement)
        source = change.scope.source(path)
        forms = syntaxes.as_stored(statement, source.document, source.syntax)
        if change.plan.add(path, statement):
            change.added_as_text += [Stated(path, form) for form in forms]
            _note_names(change, statement)
            if forms != [statement]:
                held_as = " and ".join(_shown(change, form) for form in forms)
                change.notes.append(f"This syntax holds {_shown(change, statement)} as {held_as}.")
        elif len(statements) == 1:
            change.notes.append(f"Already stated, so not added: {_shown(change, statement)}.")
    return Listed(True, statements)


def remove(change: Change, edit: Edit) -> Listed | str:
    if unread := _remove_unread(change, edit):
        return unread
    statements = _parsed(change, edit)
    if len(statements) > 1 and not _describes_whole(change, statements):
        # A frame or stanza names its entity, which must stay unless all that is said of it goes.
        statements = [each for each in statements if not isinstance(each, m.Declaration)]
    for statement in statements:
        if edit.file:
            change.scope.source(change.scope.locate(edit.file))
        elif not _stating(change, statement):
            change.scope.related()
        found = _stating(change, statement)
        chosen = change.within_file(edit, found)
        if isinstance(statement, m.Declaration):
            change.left_undeclared.add(statement.entity)
        if not chosen and not _is_settled(change, statement):
            raise _not_stated(change, statement, found)
        for stated in chosen:
            change.plan.remove(stated)
            if stated.annotations and not m.annotations_of(statement):
                change.removed_unseen.append(stated)
        for other in [each.path for each in found if each not in chosen][:1]:
            shown = _shown(change, statement)
            change.notes.append(f"{change.scope.shown(other)} also states {shown}, so it will still hold.")
    return Listed(False, statements)


def carry_annotations(change: Change) -> None:
    """Where a label, definition, synonym or comment is removed and another added, the new one gets its references.

    The user drops them by listing the old statement with its annotations, or by giving the new one others.
    """
    if not change.removed_unseen:
        return
    plan, properties = change.plan, change.scope.ontology.vocabulary.properties
    worded = {*properties.labels, *properties.definitions, *properties.comments}

    def grouped(listed: list[Stated]) -> dict[tuple[str, str], list[Stated]]:
        kinds = (
            (e, "synonym" if properties.role(e.prop) in get_args(Scope) else e.prop) for e in listed if e.prop
        )
        return multimap(((e.subject, kind), e) for e, kind in kinds if kind == "synonym" or kind in worded)

    added = grouped([each for each in change.added_as_text if each in plan.added])
    for key, old in grouped([each for each in change.removed_unseen if each in plan.removed]).items():
        for gone in old if (new := added.get(key, [])) else ():
            same = [each for each in new if each.text == gone.text]
            alike = [each for each in new if each.language == gone.language]
            rivals = [each for each in old if each.language == gone.language]
            if len(heirs := same or (alike or new) * (len(rivals) == 1)) == 1:
                _inherit(change, gone, heirs[0])
            else:
                change.objections.append(
                    f"it drops the references of {values.quoted(gone.text)} from "
                    f"{change.name(m.Class(key[0]))}. Reword it with `define`, `synonym` or `annotate`, "
                    "which keep them, or list it in `remove` with its annotations"
                )


def _inherit(change: Change, gone: Stated, heir: Stated) -> None:
    given = {each.property for each in heir.annotations}
    kept = frozenset(each for each in gone.annotations if each.property not in given)
    if kept and gone.axiom != heir.axiom and heir in change.plan.added:
        change.plan.replace(heir, m.Annotated(heir.axiom, heir.annotations | kept))
        text = values.quoted(heir.text)
        change.notes.append(
            f"{text} keeps the references and other annotations of the text that it replaces."
        )


def _parsed(change: Change, edit: Edit) -> list[m.Statement]:
    assert edit.text
    ontology = change.scope.snapshot(change.scope.locate(edit.file)) if edit.file else change.scope.ontology
    try:
        return parse_statements(ontology, edit.text, change.near)
    except AxiomlensError:
        try:
            return parse_statements(ontology, edit.text, AxiomLookup(change.far, ontology))
        except AxiomlensError as error:
            raise UnreadableText(str(error)) from error


def _file(change: Change, statement: m.Statement) -> Path:
    """The file of the entity that a statement is about, provided that it imports the others that it names."""
    plan, scope = change.plan, change.scope
    subject = home(statement)
    if isinstance(subject, str):
        subject = next(iter(change.near.find(f"<{subject}>")), m.Class(subject))
    if subject and subject not in scope.holder(subject).mentions:  # It goes where its first statement went.
        return next((each.path for each in plan.about(subject.iri) if each in plan.added), scope.path)
    named = ordered(signature(m.bare(statement)))
    others = [e for e in named if not is_builtin(e.iri) and not isinstance(e, m.AnnotationProperty)]
    first = plan.file_for(subject) if subject else scope.path
    homes = (plan.home(each) for each in others)
    options = dict.fromkeys([first, *(path for path in homes if path and scope.is_editable(path))])
    if any(type(each) is m.Declaration for each in scope.ontology.root.document.statements):
        options[scope.path] = None  # A file that only imports others is no place for an axiom.

    def sees_all(path: Path) -> bool:
        seen = scope.seen_from(path)
        files = {None, *(source.path for source in seen.sources)}
        return all(plan.home(each) in files or each in seen.mentions for each in others)

    return first if len(options) == 1 else next(filter(sees_all, options), first)


def _note_names(change: Change, statement: m.Statement) -> None:
    axiom, named = m.bare(statement), change.scope.ontology
    if not isinstance(axiom, m.AnnotationAssertion):
        for entity in signature(axiom):
            if entity not in named.mentions and not is_builtin(entity.iri):
                change.new_names.note_entity(entity)
                change.minter.avoid(entity.iri)
    elif isinstance(axiom.subject, str):
        change.minter.avoid(axiom.subject)
        is_label = named.vocabulary.properties.role(axiom.property.iri) is Role.LABEL
        if is_label and isinstance(axiom.value, m.Literal) and not named.vocabulary.is_foreign(axiom.value):
            change.new_names.note_label(axiom.subject, axiom.value.lexical)


def _stating(change: Change, statement: m.Statement) -> list[Stated]:
    """A plain axiom stands for all its copies, and an annotated one for itself, in any form that a file gives it."""

    def copies(form: m.Statement) -> list[Stated]:
        return [each for each in change.plan.copies(form) if form in (each.statement, each.axiom)]

    by_syntax = {source.syntax: source.document for source in reversed(change.scope.sources.values())}
    forms = (syntaxes.as_stored(statement, document, syntax) for syntax, document in by_syntax.items())
    return copies(statement) or [*dict.fromkeys(c for each in forms for form in each for c in copies(form))]


def _is_settled(change: Change, statement: m.Statement) -> bool:
    """Whether the change has removed it already, or it is a declaration that the change would have added."""
    uses = change.plan.mentioning(statement.entity.iri) if isinstance(statement, m.Declaration) else ()
    if any(each in change.plan.added for each in uses):
        return True
    stated = change.plan.originally_about(subject_of(statement))
    return any(each in change.plan.removed and statement in (each.statement, each.axiom) for each in stated)


def _describes_whole(change: Change, statements: list[m.Statement]) -> bool:
    listed = set(map(m.bare, statements))
    return all(
        each.axiom in listed or change.plan.is_bookkeeping(each)
        for declaration in statements
        if isinstance(declaration, m.Declaration)
        for each in change.plan.about(declaration.entity.iri)
    )


def _remove_unread(change: Change, edit: Edit) -> str | None:
    """A part of a file that could not be read is removed by the text that open_ontology shows for it."""
    text = values.one_line(edit.text).rstrip(" .")
    for path, source in change.scope.sources.items():
        for part in source.document.unread:
            if values.one_line(part.text).rstrip(" .") == text:
                change.plan.removed_unread[path].append(part)
                return f"Remove the unread part {values.quoted(part.text)}"
    return None


def _not_stated(change: Change, statement: m.Statement, elsewhere: list[Stated]) -> AxiomlensError:
    axiom, shown = m.bare(statement), _shown(change, statement)
    if elsewhere:
        return AxiomlensError(
            f"{shown} is stated in {change.scope.shown(elsewhere[0].path)}. Leave out `file`."
        )
    similar = change.plan.copies(axiom)
    if isinstance(axiom, m.AnnotationAssertion) and not similar:
        similar = change.plan.annotations(str(subject_of(axiom)), [axiom.property.iri])
    advice = (
        f"It has: {'; '.join(functional(each.statement) for each in similar[:3])}."
        if similar
        else "describe_concept lists what is stated; if it is inferred, explain finds the axioms to remove."
    )
    return AxiomlensError(
        f"{change.scope.path.name} does not state {shown}, so it can't be removed. {advice}"
    )


def _shown(change: Change, statement: m.Statement) -> str:
    if isinstance(statement, m.Annotated):
        return f"`{functional(statement)}`"
    return f"`{render(statement, lambda entity: quote_name(change.near.label(entity.iri)))}`"
