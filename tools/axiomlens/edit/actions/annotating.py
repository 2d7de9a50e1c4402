"""`annotate`: any annotation of a term, or of the ontology itself."""

import re
from pathlib import Path

from axiomlens.edit import values
from axiomlens.edit.actions.choosing import chosen_annotations, member_iri
from axiomlens.edit.annotation_properties import SUBSET_PROPERTY, nearest_property, properties_called
from axiomlens.edit.change import Change
from axiomlens.edit.header import IMPORTS, THIS_ONTOLOGY, VERSION_IRI
from axiomlens.edit.schema import Edit, tidied_xref
from axiomlens.edit.statements import Stated
from axiomlens.edit.values import altered, in_language, quoted, with_references, with_text
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model import well_known
from axiomlens.owl.model.iris import OBO, OWL, XSD, local_name
from axiomlens.owl.names.conventions import Purpose
from axiomlens.owl.names.roles import Role
from axiomlens.owl.names.words import fold

_LABEL = m.AnnotationProperty(well_known.LABEL)
_DESCRIBED_XREF = re.compile(r'(\S+)\s+"(.*)"', re.DOTALL)
_USUAL: tuple[Purpose, ...] = ("comment", "xref", "subset", "label", "definition")
_PURPOSES: dict[str, Purpose] = {"def": "definition", **{name: name for name in _USUAL}}


def annotate(change: Change, edit: Edit) -> str:
    entity = change.resolve(edit.concept) if edit.concept else None
    path, style = change.file_for(edit, entity), change.conventions(entity)
    subject, name = (entity.iri, change.name(entity)) if entity else (THIS_ONTOLOGY, change.scope.shown(path))
    if entity is None:
        edit = _about_version(change, edit.model_copy(update={"file": str(path)}))
    properties = _properties(change, edit, entity)
    prop, called, description = properties[0], (edit.property or "").strip(), None
    what = called if called.lower() in _PURPOSES else change.near.label(prop)
    if style.properties.role(prop) is Role.XREF:
        edit, description = _without_descriptions(edit)
    found = chosen_annotations(change, edit, entity, what, properties) if edit.old else []
    if entity is None and not edit.old and prop in (VERSION_IRI.iri, OWL + "versionInfo"):
        found = change.annotations(edit, subject, [prop])[:1]
    old, text = quoted(found[0].text) if found else "", (edit.text or "").strip()
    if not (text or edit.xrefs):
        for each in found:
            change.plan.remove(each)
        return f"Remove the {what} {old} from {name}"
    for each in found:
        new = _revalued(change, each, text, entity) if text else each.statement
        change.plan.replace(each, _described(with_references(new, edit.xrefs, style), description))
    if found and prop == VERSION_IRI.iri:
        _follow_version(change, path, found[0].text)
    given = quoted(text) + (f", described as {quoted(description)}," if description else "")
    if found:
        return f"Change the {what} {old} of {name}" + (text and f" to {given.removesuffix(',')}")
    value = _value(change, prop, text, entity)
    new = in_language(m.AnnotationAssertion(m.AnnotationProperty(prop), subject, value), edit.language)
    if not change.plan.add(path, _described(with_references(new, edit.xrefs, style), description)):
        change.notes.append(f"{name} already has the {what} {quoted(text)}.")
    return f"Add the {what} {given} to {name}"


def _follow_version(change: Change, path: Path, old: str) -> None:
    """Files that import an ontology by its version IRI get the new one."""
    change.scope.include_importers(path)
    for stated in change.plan.annotations(THIS_ONTOLOGY, [IMPORTS.iri]):
        if stated.text == old and change.scope.is_editable(stated.path):
            change.plan.replace(stated, altered(stated.statement, value=change.plan.header(path).version_iri))


def _without_descriptions(edit: Edit) -> tuple[Edit, str | None]:
    """A cross-reference may be written as in OBO, `ISBN:1 "A title"`. Returns the new one's description."""
    text, old = (_DESCRIBED_XREF.fullmatch((each or "").strip()) for each in (edit.text, edit.old))
    ids = {field: found[1] for field, found in (("text", text), ("old", old)) if found}
    ids.setdefault("text", edit.text and tidied_xref(edit.text))
    return edit.model_copy(update=ids), text[2].replace('\\"', '"') if text else None


def _described(statement: m.Statement, description: str | None) -> m.Statement:
    return values.with_annotation(statement, _LABEL, m.Literal(description)) if description else statement


def _revalued(change: Change, stated: Stated, text: str, entity: m.Entity | None) -> m.Statement:
    """A text stays a text, and an IRI stays an IRI if the new value spells one."""
    if value := _written_value(change, text):
        return altered(stated.statement, value=value)
    if isinstance(stated.value, m.Literal):
        return with_text(stated.statement, text)
    usual = _value(change, stated.prop, text, entity)
    iri = usual if isinstance(usual, str) else change.near.spelt_iri(text)
    return altered(stated.statement, value=iri or usual)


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
        found = [each.iri for each in change.near.find(name, m.AnnotationProperty)]
        found += properties_called(ontology, name)
    if found and found[0] in ontology.vocabulary.by_property:
        return found
    logical = change.near.find(found[0] if found else name, (m.ObjectProperty, m.DataProperty))
    if logical and entity:
        form = "{0} {1} VALUE" if isinstance(entity, m.NamedIndividual) else "{0} SubClassOf {1} some FILLER"
        example = form.format(change.name(entity), change.name(logical[0]))
        raise AxiomlensError(
            f"{name!r} is no annotation property. Use the action add, with the text {example}."
        )
    if not found:
        nearest = nearest_property(ontology, name)
        hint = f"Did you mean {change.id(nearest)}?" if nearest else "Give comment, xref, subset, or a CURIE."
        raise AxiomlensError(f"No annotation property is called {name[:200]!r}. {hint}")
    return found


def _value(
    change: Change, prop: str, text: str, entity: m.Entity | None
) -> str | m.AnonymousIndividual | m.Literal:
    """In the form that the property's values have here, unless the text is written in one."""
    style = change.conventions(entity)
    if written := _written_value(change, f"<{text.strip('<>')}>" if prop == VERSION_IRI.iri else text):
        return written
    if style.properties.role(prop) in (Role.REPLACEMENT, Role.CONSIDER) and not change.near.spelt_iri(text):
        text = change.id(change.resolve(text).iri)  # A label stands for its id.
    if prop == well_known.DEPRECATED:
        return m.Literal(text.lower(), XSD + "boolean")
    if style.properties.role(prop) is Role.SUBSET and (style.is_obo or prop not in style.properties.roles):
        return member_iri(change, SUBSET_PROPERTY, text)
    return style.annotation("", prop, text, change.model_for(entity)).value
