"""From a list of edits to one change: the exact statements that each file gains and loses."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from axiomlens import settings
from axiomlens.edit.actions import annotating, axioms, creating, files, moving, naming, retiring
from axiomlens.edit.annotation_properties import annotation_properties
from axiomlens.edit.anonymous import restate_unlabelled
from axiomlens.edit.change import Change, Listed
from axiomlens.edit.header import is_of_header
from axiomlens.edit.id_patterns import own_namespaces
from axiomlens.edit.minting import Minter
from axiomlens.edit.schema import Action, Edit
from axiomlens.edit.scope import Load, Scope
from axiomlens.edit.thesaurus import update_top_concepts
from axiomlens.edit.typed_ids import foreign_ids, mistyped_ids
from axiomlens.errors import AxiomlensError
from axiomlens.owl import model as m
from axiomlens.owl.document import Syntax
from axiomlens.owl.model.canonical import ordered
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.model.signature import signature
from axiomlens.owl.names.words import namespace_of
from axiomlens.runtime.progress import report

ACTIONS: dict[Action, Callable[[Change, Edit], str | Listed]] = {
    "create": creating.create,
    "rename": naming.rename,
    "define": naming.define,
    "synonym": naming.synonym,
    "annotate": annotating.annotate,
    "move": moving.move,
    "obsolete": retiring.obsolete,
    "merge": retiring.merge,
    "delete": retiring.delete,
    "change_id": retiring.change_id,
    "import": files.import_,
    "start": files.start,
    "add": axioms.add,
    "remove": axioms.remove,
}


def compile_edits(path: Path, edits: Sequence[Edit], load: Load, editor: str | None = None) -> Change:
    """Nothing is checked or written, but the ids that it mints are reserved."""
    scope = Scope(path, load)
    with Minter(scope.project.folder, editor) as minter:
        change = Change(scope, minter, editor or scope.project.config.editor or settings.current().editor)
        for _, run in groupby(enumerate(edits), key=lambda pair: pair[1].action == "add"):
            postponed = [at for at, _ in run if not _run(change, edits, at, may_wait=True)]
            for at in postponed:
                _run(change, edits, at, may_wait=False)
    change.notes += minter.notes
    change.objections += [*mistyped_ids(change), *foreign_ids(change, editor)]
    finish(change)
    restate_unlabelled(change.plan)
    return change


def finish(change: Change) -> None:
    """Add what follows from the edits as a whole."""
    axioms.carry_annotations(change)
    if change.scope.ontology.is_thesaurus:
        update_top_concepts(change.plan)
    _declare(change)


def _run(change: Change, edits: Sequence[Edit], at: int, may_wait: bool) -> bool:
    """Compile one edit. False for an `add` that must wait, since a later one may give the label that it uses."""
    edit = edits[at]
    report("compiling the edits", at, len(edits))
    try:
        change.steps.append(ACTIONS[edit.action](change, edit))
    except AxiomlensError as error:
        if may_wait and edit.action == "add" and isinstance(error, axioms.UnreadableText):
            return False
        if all(each.action in ("add", "remove") for each in edits) or len(edits) == 1:
            raise
        about = f" {edit.concept[:60]!r}" if edit.concept else ""
        raise AxiomlensError(f"Edit {at + 1} ({edit.action}{about}): {error}") from error
    return True


def _declare(change: Change) -> None:
    """OWL 2 DL wants each entity declared, and RDF can't tell a property's kind otherwise."""
    plan, scope = change.plan, change.scope
    for path, (added, removed) in plan.changes().items():
        seen = scope.seen_from(path)
        files = {source.path for source in seen.sources}
        named, known = (
            {entity for statement in side if not is_of_header(statement) for entity in signature(statement)}
            for side in (added, removed)
        )
        for entity in ordered(named - known - change.left_undeclared):
            declared = [each.path for each in plan.copies(m.Declaration(entity))]
            if not files.isdisjoint(declared) or is_builtin(entity.iri) or entity in seen.mentions:
                continue
            is_described = any(each.path == path for each in plan.annotations(entity.iri))
            is_obo_class = scope.is_obo(path) and isinstance(entity, m.Class)
            is_empty_stanza = declared and is_obo_class and not is_described  # For another file's term.
            if not is_empty_stanza and _needs_declaring(change, path, entity):
                plan.add(path, m.Declaration(entity))
            if declared and not (is_described or isinstance(entity, m.AnnotationProperty)):
                change.notes.append(
                    f"{scope.shown(path)} now names {change.name(entity)} without importing "
                    f"{scope.shown(declared[0])}. The action import would make it do so."
                )


def _needs_declaring(change: Change, path: Path, entity: m.Entity) -> bool:
    seen, syntax = change.scope.seen_from(path), change.scope.source(path).syntax
    if isinstance(entity, m.AnnotationProperty):
        if syntax is Syntax.OBO or seen.is_thesaurus:  # OBO's tags declare themselves, and SKOS needs none.
            return False
        using = {each.path for each in change.plan.originally_mentioning(entity.iri)}
        if entity.iri in annotation_properties(seen) or any(each.path in using for each in seen.sources):
            return False
    if syntax.is_rdf and isinstance(entity, m.ObjectProperty | m.DataProperty):
        return True
    # An outside entity is likely declared in the import that is missing, and needs no empty stanza in OBO.
    is_excused = seen.missing_imports or (syntax is Syntax.OBO and isinstance(entity, m.Class))
    is_described = bool(change.plan.annotations(entity.iri))
    return not is_excused or is_described or namespace_of(entity.iri) in own_namespaces(seen)
