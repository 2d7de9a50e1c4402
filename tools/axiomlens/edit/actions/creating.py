"""`create`: a new class, property or individual."""

from functools import partial
from pathlib import Path

from axiomlens.edit.change import Change, Created
from axiomlens.edit.parents import link, parent_kind, parents
from axiomlens.edit.schema import KINDS, Edit
from axiomlens.edit.statements import statements_about
from axiomlens.edit.values import in_language, one_line
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin, local_name
from axiomlens.owl.names import peers
from axiomlens.owl.names.words import fold, split_code


def create(change: Change, edit: Edit) -> str:
    label, (kind, above) = one_line(edit.concept), _kind_and_parents(change, edit)
    parent = above[0] if above else None
    like = change.model_for(parent)
    path = change.scope.locate(edit.file) if edit.file else _file(change, parent)
    style, ontology = change.conventions(like), change.scope.holder(like)
    if edit.id:
        entity = kind(chosen_id(change, edit.id))
    else:
        entity = change.minter.mint(ontology, label, like, kind, change.scope.source(path))
    styled, code = _styled(change, entity, label, like), split_code(local_name(entity.iri))[0]
    is_uncoded = code and styled.startswith(f"{code} ") and not split_code(label)[0]
    if is_uncoded and not edit.id:  # The user could not know the code.
        change.new_names.note_label(entity.iri, label, is_shown=False)
        label = styled
    statements: list[m.Statement] = [m.Declaration(entity)]
    statements += [link(entity, each) for each in above if each != m.THING]
    if edit.stamps is False or fold(label) != fold(local_name(entity.iri)) or style.is_labelled(like):
        statements.append(in_language(style.label(entity.iri, label, like), edit.language))
    if edit.text:
        first, *rest = style.definition(entity.iri, edit.text.strip(), edit.xrefs or (), like)
        statements += [in_language(first, edit.language), *rest]
    elif edit.xrefs:  # With no definition to cite them, they are the term's own cross-references.
        prop = style.property_for("xref", like)
        statements += [style.annotation(entity.iri, prop, xref.strip(), like) for xref in edit.xrefs]
    if edit.stamps is not False:
        statements += style.stamps(entity, like, change.editor, label, path, definition=edit.text or "")
    for statement in statements:
        change.plan.add(path, statement)
    change.new_names.note_entity(entity)
    change.new_names.note_label(entity.iri, label)
    change.created[entity] = Created(entity, label, parent)
    if styled != label:
        change.notes.append(f"Labels here are written like {styled!r}. To follow that, give it as `concept`.")
    what = next(name for name, each in KINDS.items() if each is kind).replace("_", " ")
    place = f" {'of' if kind is m.NamedIndividual else 'under'} {change.name(*above)}" if above else ""
    return f"Create the {what} {label!r} ({change.id(entity.iri)}){place}"


def _styled(change: Change, entity: m.Entity, label: str, like: m.Entity | None) -> str:
    """The label with its siblings' capitals, and with the code of its id in front if its parent's has that."""
    has_code = like and split_code(change.near.label(like.iri))[0]
    code = split_code(local_name(entity.iri))[0] if has_code else ""
    words = change.conventions(like).styled(split_code(label)[1] if code else label, like, kind=type(entity))
    return f"{code} {words}".strip()


def chosen_id(change: Change, text: str) -> str:
    """The IRI that an `id` field gives. The change is refused if the project has used it."""
    iri, scope = change.near.spelt_iri(text), change.scope
    if iri is None:
        example = next((change.id(each.iri) for each in scope.ontology.live_classes), "EX:0000001")
        raise AxiomlensError(f"The id {text!r} is neither an IRI nor a CURIE such as {example}.")
    if is_builtin(iri):
        raise AxiomlensError(
            f"{change.id(iri)} is part of OWL itself. Give an id in the project's namespace."
        )
    is_freed = change.new_names.is_freed(iri)
    if iri in change.new_names.labels and not is_freed:
        change.objections.append(f"an earlier edit of this change has used the id {change.id(iri)}")
    elif not is_freed and (path := change.minter.file_using(scope.ontology, iri)):
        change.objections.append(
            f"the id {change.id(iri)} is in use in {scope.shown(path)}. If that term is meant, change it with "
            "`move` and `define`. If not, give another id, or none for `create` to mint one"
        )
    change.minter.avoid(iri)
    return iri


def _kind_and_parents(change: Change, edit: Edit) -> tuple[type[m.Entity], list[m.Entity]]:
    """An individual has no children, so one that is the `target` lends the new one its classes."""
    kind = KINDS[edit.kind] if edit.kind else None
    if edit.target is None:
        return kind or m.Class, []
    target = change.resolve(edit.target, (kind, parent_kind(kind(""))) if kind else tuple(KINDS.values()))
    if isinstance(target, m.NamedIndividual):
        return m.NamedIndividual, parents(change.plan, target)
    return kind or type(target), [target]


def _file(change: Change, parent: m.Entity | None) -> Path:
    """The parent's file, unless more of the siblings are in the named one, or the parent is not the project's."""
    scope = change.scope
    if parent is None or scope.path in scope.started:
        return scope.path
    home = change.plan.file_for(parent)
    siblings = peers.spread(peers.children(scope.holder(parent), parent))
    is_foreign = change.plan.home(parent) != home
    options = [home, scope.path, *(filter(scope.is_own, scope.sources) if is_foreign and siblings else ())]

    def held(path: Path) -> int:
        about = partial(statements_about, scope.source(path).document)
        return sum(link(sibling, parent) in map(m.bare, about(sibling.iri)) for sibling in siblings)

    return max(dict.fromkeys(options), key=held) if len(set(options)) > 1 else home
