"""`rename`, `define` and `synonym`: the actions on what a term is called and means."""

from axiomlens.edit import values
from axiomlens.edit.actions.choosing import chosen_annotations, member_iri
from axiomlens.edit.annotation_properties import HAS_SYNONYM_TYPE, SYNONYM_TYPE_PROPERTY
from axiomlens.edit.change import Change
from axiomlens.edit.schema import Edit
from axiomlens.edit.statements import Stated
from axiomlens.edit.values import (
    altered,
    assertion,
    in_language,
    language_of,
    one_line,
    quoted,
    with_references,
    with_text,
)
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m


def rename(change: Change, edit: Edit) -> str:
    entity, text = change.resolve(edit.concept), one_line(edit.text)
    style, before = change.conventions(entity), change.name(entity)
    like = change.model_for(entity)
    new = style.label(entity.iri, text, like)
    properties, vocabulary = [*style.properties.labels, new.property.iri], change.scope.ontology.vocabulary
    labels = change.annotations(edit, entity.iri, properties)
    named = values.matching(labels, edit.concept or "", vocabulary)
    if not (edit.language or edit.old or values.speaking(named or labels, None, vocabulary)):
        # The user has named a translation, or the ontology is written in another language.
        prose = style.annotation(entity.iri, style.property_for("definition", like), "", like)
        language = (named[0].language if named else language_of(prose)) or language_of(new)
        if values.speaking(labels, language, vocabulary):
            edit = edit.model_copy(update={"language": language})
    found = chosen_annotations(change, edit, entity, "label", properties)
    found = [each for each in found if each in named and not edit.old] or found
    if not edit.old:  # The label that the term is shown by goes, in whatever language the ontology has it.
        is_shown = entity.iri in change.scope.holder(entity).vocabulary.labels and not edit.language
        options = found or (labels if is_shown else [])
        found = values.matching(options, change.near.label(entity.iri), vocabulary) or found
    for stated in _one_text(found, f"{before} has several labels"):
        change.plan.replace(stated, with_text(stated.statement, text))
    if not found:  # Any other labels are translations.
        is_taken = language_of(new) in (each.language for each in labels)
        tag = edit.language or (vocabulary.language if is_taken else None)
        change.plan.add(change.file_for(edit, entity), in_language(new, tag))
    is_translation = edit.language and values.speaking(labels, None, vocabulary) not in ([], found)
    change.new_names.note_label(entity.iri, text, is_shown=not is_translation)
    where = f" in the language {edit.language}" if edit.language else ""
    if found:
        return f"Rename {found[0].text!r} to {text!r}{where}"
    return f"Give {before if labels else change.id(entity.iri)} the label {text!r}{where}"


def define(change: Change, edit: Edit) -> str:
    entity = change.resolve(edit.concept)
    style, name, like = change.conventions(entity), change.name(entity), change.model_for(entity)
    properties = [assertion(each).property.iri for each in style.definitions_of(entity.iri)]
    properties = properties or [style.property_for("definition", like)]
    found = chosen_annotations(change, edit, entity, "definition", properties)
    if not (found or edit.language):  # The ontology may write all its definitions in another language.
        usual = language_of(style.annotation(entity.iri, properties[0], "", like)) or None
        in_usual = edit.model_copy(update={"language": usual})
        found = chosen_annotations(change, in_usual, entity, "definition", properties)
    found = _one_text(found, f"{name} has several definitions")
    if not found:
        if not edit.text:
            raise AxiomlensError(f"{name} has no definition yet. Give its `text` too.")
        first, *rest = style.definition(entity.iri, edit.text.strip(), edit.xrefs or (), like)
        for statement in [in_language(first, edit.language), *rest]:
            change.plan.add(change.file_for(edit, entity), statement)
        return f"Define {name} as {quoted(edit.text)}"
    if edit.text is None and edit.xrefs is None:
        for each in found:
            change.plan.remove(each)
        return f"Remove the definition of {name}"
    for each in found:
        _redefine(change, edit, entity, each)
    cited = f"the references [{', '.join(edit.xrefs)}]" if edit.xrefs is not None else ""
    if edit.text is None:
        return f"Give the definition of {name} {cited}"
    return f"Redefine {name} as {quoted(edit.text)}" + (cited and f", with {cited}")


def _redefine(change: Change, edit: Edit, entity: m.Entity, stated: Stated) -> None:
    style = change.conventions(entity)
    if not isinstance(stated.value, m.Literal):
        raise AxiomlensError(
            f"The definition of {change.name(entity)} is a node with annotations of its own. "
            "Change those with `remove` and `add`; describe_concept lists them."
        )
    new = with_text(stated.statement, edit.text.strip()) if edit.text else stated.statement
    for twin in change.annotations(edit, entity.iri, style.properties.comments):
        if edit.text and twin != stated and twin.value == stated.value:  # A comment that repeats it.
            change.plan.replace(twin, with_text(twin.statement, edit.text.strip()))
    if edit.xrefs is None or not style.source_beside or style.references_of(new):
        change.plan.replace(stated, with_references(new, edit.xrefs, style))
        return
    change.plan.replace(stated, new)
    for source in change.annotations(edit, entity.iri, [style.source_beside]):
        change.plan.remove(source)
        if edit.xrefs and source.text not in edit.xrefs:
            lost = f"{change.name(entity)} loses the source {quoted(source.text)}"
            change.notes.append(f"{lost}. To keep it, list it in `xrefs` too.")
    for xref in edit.xrefs:
        change.plan.add(stated.path, style.annotation(entity.iri, style.source_beside, xref.strip()))


def synonym(change: Change, edit: Edit) -> str:
    entity = change.resolve(edit.concept)
    style, name, like = change.conventions(entity), change.name(entity), change.model_for(entity)
    text, scope = one_line(edit.text), edit.scope or "exact"
    scoped = style.property_for(scope, like)
    scopes = style.properties.synonyms | {scoped: scope}
    if edit.old:
        found = chosen_annotations(change, edit, entity, "synonym", [*scopes])
    else:  # A synonym that it has already gets the scope, references or type that are given.
        stated = change.annotations(edit, entity.iri, scopes)
        stated = values.speaking(stated, edit.language, change.scope.ontology.vocabulary)
        found = [e for e in stated if e.text == text and change.scope.is_editable(e.path)]
    if not found:
        new = style.synonym(entity.iri, text, scope, edit.xrefs or (), like)
        new = _with_type(change, in_language(new, edit.language), edit.type)
        change.plan.add(change.file_for(edit, entity), new)
        return f"Add the {scope} synonym {quoted(text)} to {name}"
    in_scope = [each for each in found if scopes[each.prop] == edit.scope]
    found, is_rescoped = in_scope or found, bool(edit.scope and not in_scope)
    old = found[0].text
    if not (text or is_rescoped or edit.type or edit.xrefs):
        for each in found:
            change.plan.remove(each)
        return f"Remove the synonym {quoted(old)} from {name}"
    for each in found:
        new = with_text(each.statement, text or old)
        new = altered(new, property=m.AnnotationProperty(scoped)) if is_rescoped else new
        change.plan.replace(each, _with_type(change, with_references(new, edit.xrefs, style), edit.type))
    parts = [
        text not in ("", old) and f"the text {quoted(text)}",
        is_rescoped and f"the scope {scope}",
        edit.xrefs is not None and f"the references [{', '.join(edit.xrefs)}]",
        edit.type and f"the type {edit.type}",
    ]
    if given := " and ".join(part for part in parts if part):
        return f"Give the synonym {quoted(old)} of {name} {given}"
    change.notes.append(f"{name} already has the synonym {quoted(old)}.")
    return f"Keep the synonym {quoted(old)} of {name}"


def _with_type(change: Change, statement: m.Statement, name: str | None) -> m.Statement:
    kind = name and member_iri(change, SYNONYM_TYPE_PROPERTY, name)
    return values.with_annotation(statement, HAS_SYNONYM_TYPE, kind) if kind else statement


def _one_text(found: list[Stated], fault: str) -> list[Stated]:
    """One text may be stated under two properties or in two files, but an edit can't choose between texts."""
    if len({each.text for each in found}) > 1:
        raise AxiomlensError(f"{fault}: {values.listed(found)}. Give the one to change as `old`.")
    return found
