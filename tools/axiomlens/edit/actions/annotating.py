"""`rename`, `define`, `synonym` and `annotate`: the actions on annotations."""

import re

from axiomlens.edit import values
from axiomlens.edit.annotation_properties import (
    HAS_SYNONYM_TYPE,
    SUBSET_PROPERTY,
    SYNONYM_TYPE_PROPERTY,
    members,
    nearest_property,
    properties_called,
)
from axiomlens.edit.change import Change
from axiomlens.edit.commands import Edit
from axiomlens.edit.header import THIS_ONTOLOGY, VERSION_IRI
from axiomlens.edit.statements import Stated
from axiomlens.edit.values import (
    altered,
    in_language,
    language_of,
    one_line,
    property_of,
    quoted,
    text_of,
    with_references,
    with_text,
)
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model.iris import OBO, OWL, RDFS, XSD, local_name
from axiomlens.owl.names.conventions import Purpose
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import fold

_LABEL = m.AnnotationProperty(RDFS + "label")
_DESCRIBED_XREF = re.compile(r'(\S+)\s+"(.*)"', re.DOTALL)
_PURPOSES: dict[str, Purpose] = {
    "comment": "comment",
    "xref": "xref",
    "subset": "subset",
    "label": "label",
    "definition": "definition",
    "def": "definition",
}


def rename(change: Change, edit: Edit) -> str:
    entity, text = change.resolve(edit.concept), one_line(edit.text)
    style, before = change.conventions(entity), change.name(entity)
    new = style.label(entity.iri, text, change.model_for(entity))
    properties, vocabulary = [*style.properties.labels, new.property.iri], change.scope.ontology.vocabulary
    found = _chosen(change, edit, entity, "label", properties)
    labels = change.within_file(edit, change.plan.annotations(entity.iri, properties))
    if not edit.old:  # The label that the term is shown by goes, in whatever language the ontology has it.
        options = found or ([] if edit.language else labels)
        found = values.matching(options, change.near.label(entity.iri), vocabulary) or found
    for stated in _one_text(found, f"{before} has several labels"):
        change.plan.replace(stated, with_text(stated.statement, text))
    if not found:  # Any other labels are translations.
        is_taken = language_of(new) in (language_of(each.statement) for each in labels)
        language = edit.language or (vocabulary.language if is_taken else None)
        change.plan.add(change.file_for(edit, entity), in_language(new, language))
    if not edit.language:
        change.new_names.note_label(entity.iri, text)
    return f"Rename {before} to {text!r}" + (f" in the language {edit.language}" if edit.language else "")


def define(change: Change, edit: Edit) -> str:
    entity = change.resolve(edit.concept)
    style, name, like = change.conventions(entity), change.name(entity), change.model_for(entity)
    properties = [*map(property_of, style.definitions_of(entity.iri))] or [
        style.property_for("definition", like)
    ]
    found = _chosen(change, edit, entity, "definition", properties)
    if not (found or edit.language):  # The ontology may write all its definitions in another language.
        usual = language_of(style.annotation(entity.iri, properties[0], "", like)) or None
        found = _chosen(change, edit.model_copy(update={"language": usual}), entity, "definition", properties)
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
    if not isinstance(values.assertion(stated.statement).value, m.Literal):
        raise AxiomlensError(
            f"The definition of {change.name(entity)} is a node with annotations of its own. "
            "Change those with `remove` and `add`; describe_concept lists them."
        )
    new = with_text(stated.statement, edit.text.strip()) if edit.text else stated.statement
    if edit.xrefs is None or not style.source_beside or style.references_of(new):
        change.plan.replace(stated, with_references(new, edit.xrefs, style))
        return
    change.plan.replace(stated, new)
    for source in change.within_file(edit, change.plan.annotations(entity.iri, [style.source_beside])):
        change.plan.remove(source)
    for xref in edit.xrefs:
        change.plan.add(stated.path, style.annotation(entity.iri, style.source_beside, xref.strip()))


def synonym(change: Change, edit: Edit) -> str:
    entity = change.resolve(edit.concept)
    style, name, like = change.conventions(entity), change.name(entity), change.model_for(entity)
    text, scope = one_line(edit.text), edit.scope or "exact"
    scoped = style.property_for(scope, like)
    scopes = style.properties.synonyms | {scoped: scope}
    if edit.old:
        found = _chosen(change, edit, entity, "synonym", [*scopes])
    else:  # A synonym that it has already gets the scope, references or type that are given.
        stated = change.within_file(edit, change.plan.annotations(entity.iri, scopes))
        stated = values.speaking(stated, edit.language, change.scope.ontology.vocabulary)
        found = [e for e in stated if text_of(e.statement) == text and change.scope.is_editable(e.path)]
    if not found:
        new = style.synonym(entity.iri, text, scope, edit.xrefs or (), like)
        change.plan.add(
            change.file_for(edit, entity), _with_type(change, in_language(new, edit.language), edit.type)
        )
        return f"Add the {scope} synonym {quoted(text)} to {name}"
    in_scope = [each for each in found if scopes[property_of(each.statement)] == edit.scope]
    found, is_rescoped = in_scope or found, bool(edit.scope and not in_scope)
    old = text_of(found[0].statement)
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
    kind = name and _member(change, SYNONYM_TYPE_PROPERTY, name)
    return values.with_annotation(statement, HAS_SYNONYM_TYPE, kind) if kind else statement


def annotate(change: Change, edit: Edit) -> str:
    entity = change.resolve(edit.concept) if edit.concept else None
    path, style = change.file_for(edit, entity), change.conventions(entity)
    subject, name = (entity.iri, change.name(entity)) if entity else (THIS_ONTOLOGY, change.scope.shown(path))
    what = (edit.property or "").strip()
    if entity is None:
        edit = _about_version(change, edit.model_copy(update={"file": str(path)}))
    properties = _properties(change, edit, entity)
    what = what if what.lower() in _PURPOSES else change.near.label(properties[0])
    description = None
    if style.properties.role(properties[0]) is Role.XREF:
        edit, description = _without_descriptions(edit)
    found = _chosen(change, edit, entity, what, properties) if edit.old else []
    if entity is None and not edit.old and properties[0] in (VERSION_IRI.iri, OWL + "versionInfo"):
        found = change.within_file(edit, change.plan.annotations(subject, properties[:1]))[:1]
    old, text = quoted(text_of(found[0].statement)) if found else "", (edit.text or "").strip()
    if not (text or edit.xrefs):
        for each in found:
            change.plan.remove(each)
        return f"Remove the {what} {old} from {name}"
    for each in found:
        new = _revalued(change, each.statement, text, entity) if text else each.statement
        change.plan.replace(each, _described(with_references(new, edit.xrefs, style), description))
    given = quoted(text) + (f", described as {quoted(description)}," if description else "")
    if found:
        return f"Change the {what} {old} of {name}" + (text and f" to {given.removesuffix(',')}")
    value = _value(change, properties[0], text, entity)
    new = in_language(
        m.AnnotationAssertion(m.AnnotationProperty(properties[0]), subject, value), edit.language
    )
    if not change.plan.add(path, _described(with_references(new, edit.xrefs, style), description)):
        change.notes.append(f"{name} already has the {what} {quoted(text)}.")
    return f"Add the {what} {given} to {name}"


def _without_descriptions(edit: Edit) -> tuple[Edit, str | None]:
    """A cross-reference may be written as in OBO, `ISBN:1 "A title"`. Returns the new one's description."""
    text, old = (_DESCRIBED_XREF.fullmatch((each or "").strip()) for each in (edit.text, edit.old))
    ids = {field: found[1] for field, found in (("text", text), ("old", old)) if found}
    return edit.model_copy(update=ids), text[2].replace('\\"', '"') if text else None


def _described(statement: m.Statement, description: str | None) -> m.Statement:
    return values.with_annotation(statement, _LABEL, m.Literal(description)) if description else statement


def _revalued(change: Change, statement: m.Statement, text: str, entity: m.Entity | None) -> m.Statement:
    """A text stays a text, and an IRI stays an IRI if the new value spells one."""
    if value := _written_value(change, text):
        return altered(statement, value=value)
    if isinstance(values.assertion(statement).value, m.Literal):
        return with_text(statement, text)
    usual = _value(change, property_of(statement), text, entity)
    return altered(statement, value=usual if isinstance(usual, str) else change.near.spelt_iri(text) or usual)


def _written_value(change: Change, text: str) -> str | m.Literal | None:
    """Angle brackets make a value an IRI, and quotes with a datatype or a language tag make it that literal."""
    if text.startswith("<") and text.endswith(">"):
        return change.near.spelt_iri(text)
    return values.written_literal(text, change.scope.ontology.vocabulary)


def _about_version(change: Change, edit: Edit) -> Edit:
    """A version is the version IRI where it is an IRI or OBO's `data-version`, and else `owl:versionInfo`."""
    name = fold(local_name(edit.property or ""))
    if name not in ("version", "dataversion", "versioniri"):
        return edit
    source = change.scope.source(change.file_for(edit, None))
    texts = {field: text.strip() for field, text in (("text", edit.text), ("old", edit.old)) if text}
    if source.syntax is Syntax.OBO:
        short = (source.document.iri or "").removeprefix(OBO).removesuffix(".owl")
        texts = {field: t if "://" in t else f"{OBO}{short}/{t}/{short}.owl" for field, t in texts.items()}
    is_iri = all(map(change.near.spelt_iri, texts.values()))
    if name == "versioniri" and not is_iri:
        raise AxiomlensError("A version IRI must be a full IRI. A number goes in the property versionInfo.")
    if not is_iri and ":" in (edit.property or ""):
        return edit
    return edit.model_copy(update={"property": VERSION_IRI.iri if is_iri else OWL + "versionInfo", **texts})


def _properties(change: Change, edit: Edit, entity: m.Entity | None) -> list[str]:
    """The IRIs that the edit's `property` may mean. A new annotation gets the first."""
    name, style, like = (edit.property or "").strip(), change.conventions(entity), change.model_for(entity)
    ontology = change.scope.holder(like)
    if purpose := _PURPOSES.get(name.lower()):
        usual = [style.property_for(purpose, like)] if entity or purpose != "comment" else []
        return [*usual, *properties_called(ontology, name), *style.properties.having(Role(purpose))]
    if iri := change.near.spelt_iri(name):
        found = [iri]
    else:
        found = [
            *(e.iri for e in change.near.find(name, m.AnnotationProperty)),
            *properties_called(ontology, name),
        ]
    logical = change.near.find(found[0] if found else name, (m.ObjectProperty, m.DataProperty))
    if logical and entity and not (found and found[0] in ontology.vocabulary.by_property):
        form = "{0} {1} VALUE" if isinstance(entity, m.NamedIndividual) else "{0} SubClassOf {1} some FILLER"
        example = form.format(change.name(entity), change.name(logical[0]))
        raise AxiomlensError(
            f"{name!r} is no annotation property. Use the action add, with the text {example}."
        )
    if not found:
        nearest = nearest_property(ontology, name)
        hint = f"Did you mean {change.id(nearest)}?" if nearest else "Give comment, xref, subset, or a CURIE."
        raise AxiomlensError(f"No annotation property is called {name!r}. {hint}")
    return found


def _value(
    change: Change, prop: str, text: str, entity: m.Entity | None
) -> str | m.AnonymousIndividual | m.Literal:
    """In the form that the property's values have here, unless the text is written in one."""
    style = change.conventions(entity)
    if written := _written_value(change, f"<{text.strip('<>')}>" if prop == VERSION_IRI.iri else text):
        return written
    if prop == OWL + "deprecated":
        return m.Literal(text.lower(), XSD + "boolean")
    if style.properties.role(prop) is Role.SUBSET and (style.is_obo or prop not in style.properties.roles):
        return _member(change, SUBSET_PROPERTY, text)
    return style.annotation("", prop, text, change.model_for(entity)).value


def _member(change: Change, group: m.AnnotationProperty, name: str) -> str:
    """The IRI of a subset or synonym type. The check refuses one that is not declared."""
    ontology = change.scope.ontology
    declared = members(ontology, group)
    named = (iri for iri in declared if fold(name) in (fold(local_name(iri)), fold(change.near.label(iri))))
    if found := change.near.spelt_iri(name) or next(named, None):
        return found
    namespace = f"{(ontology.root.document.iri or 'urn:ontology').removesuffix('.owl').rstrip('#/')}#"
    new = (each.iri for each in change.near.find(name, m.AnnotationProperty))
    return next(new, namespace + "_".join(name.split()))


def _chosen(
    change: Change, edit: Edit, entity: m.Entity | None, what: str, properties: list[str]
) -> list[Stated]:
    """The annotations that an edit changes: those with its `old` value, or else those in its language."""
    vocabulary = change.scope.ontology.vocabulary
    if entity:
        change.scope.include_importers(change.plan.file_for(entity))
    stated = change.plan.annotations(entity.iri if entity else THIS_ONTOLOGY, properties)
    if edit.old is None:
        return change.within_file(edit, values.speaking(stated, edit.language, vocabulary))
    found = change.within_file(edit, values.matching(stated, edit.old, vocabulary))
    if not found:
        owner, stated = (
            (change.name(entity), stated) if entity else ("The ontology", change.within_file(edit, stated))
        )
        has = f"It has {values.listed(stated)}." if stated else "It has none: leave out `old` to add one."
        raise AxiomlensError(f"{owner} has no {what} {quoted(edit.old)}. {has}")
    return values.speaking(found, edit.language, vocabulary) or found


def _one_text(found: list[Stated], fault: str) -> list[Stated]:
    """One text may be stated under two properties or in two files, but an edit can't choose between texts."""
    if len({text_of(each.statement) for each in found}) > 1:
        raise AxiomlensError(f"{fault}: {values.listed(found)}. Give the one to change as `old`.")
    return found
