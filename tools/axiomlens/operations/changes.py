"""The `preview_change`, `apply_change` and `undo_change` operations."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator, Field

from axiomlens.edit.schema import MAX_EDITS, Edit
from axiomlens.operations import workspace
from axiomlens.operations.arguments import MAX_ITEMS, AxiomSyntax, Offset, OntologyPath, Text, Texts
from axiomlens.operations.change_results import Previewed, WrittenChange, shortened
from axiomlens.operations.inputs import is_axiom_id, parse_statement
from axiomlens.operations.locating import ontology_file
from axiomlens.operations.operation import operation
from axiomlens.owl.model.canonical import functional
from axiomlens.runtime import access

if TYPE_CHECKING:
    from axiomlens.edit.stored_change import WriteOutcome

_ACTIONS = (
    "Made in order; later ones may use new labels. "
    "create(concept=label, target=parent, text?=definition, xrefs?, id?, kind?=if not the parent's); "
    "rename(concept, text); define(concept, text?, xrefs?=all its references; left out, they stay); "
    "synonym(concept, text?, old?, scope?, xrefs?, type?) and annotate(concept?=else the ontology, "
    'property=comment|subset|xref (as ID or ID "title")|a name, text?, old?) '
    "add `text`, remove `old`, or change `old` as given; "
    "move(concept, target, old?=parent to replace); obsolete(concept, target?=replacement, text?=reason); "
    "merge(concept, target); delete(concept); change_id(concept, id); import(text?, old?); "
    "start(id=ontology IRI); add(text), remove(text): any axiom, as 'a b' SubClassOf 'part of' some c. "
    "Seldom needed: language, file, stamps"
)


def _within_limits(edits: list[Edit]) -> list[Edit]:
    """A table of as many new terms as are allowed also has their synonyms, which don't count."""
    new = [each.concept for each in edits if each.action == "create"]
    labels = set(new)
    if max(len(new), sum(each.concept not in labels for each in edits)) > MAX_ITEMS:
        raise ValueError(f"one change takes at most {MAX_ITEMS} new terms, and as many edits of others")
    if max(Counter(each.concept for each in edits).values(), default=0) > MAX_ITEMS:
        raise ValueError(f"one change takes at most {MAX_ITEMS} edits of one term")
    return edits


Edits = Annotated[
    list[Edit], Field(max_length=MAX_EDITS, description=_ACTIONS), AfterValidator(_within_limits)
]
ChangeId = Annotated[Text, Field(description="From preview_change")]
Force = Annotated[bool, Field(description="Go ahead despite a refusal; only with the user's consent")]


@operation("preview")
def preview_change(
    ontology: OntologyPath,
    add: Annotated[
        Texts, Field(description="Axioms: ids, Manchester with labels, or functional syntax")
    ] = [],  # noqa: B006 (validation copies it)
    remove: Annotated[Texts, Field(description="As `add`")] = [],  # noqa: B006
    syntax: AxiomSyntax = "manchester",
    full_diff: Annotated[bool, Field(description="Never shorten the diff")] = False,
    offset: Offset = 0,
    edits: Edits = [],  # noqa: B006
    editor: Annotated[Text | None, Field(description="Who edits: owner of the id range")] = None,
) -> Previewed:
    """Try `edits` to any file of a project without writing: what each does, the diff, entailments gained and lost,
    and any refusals. It mints ids and follows the ontology's conventions.

    Show the user the preview and get their consent, then call apply_change with the `change_id`.
    """
    from axiomlens.edit.compiling import compile_edits
    from axiomlens.operations.preview_result import previewed

    is_new = bool(edits) and edits[0].action == "start" and not edits[0].file
    path = access.current().locate(ontology) if is_new else ontology_file(ontology)
    listed = [
        *(Edit(action="remove", text=text) for text in remove if text.strip()),
        *(Edit(action="add", text=text) for text in add if text.strip()),
    ]
    written_out = [_written_out(path, edit) for edit in [*edits, *listed]]
    return previewed(compile_edits(path, written_out, workspace.get, editor), syntax, full_diff)


@operation("apply", read_only=False, destructive=True)
def apply_change(ontology: OntologyPath, change_id: ChangeId, force: Force = False) -> WrittenChange:
    """Write a previewed change, to all its files or none, once the user has agreed to it. It is refused if they have
    changed since: preview again. Safe to repeat; undo_change reverses it.
    """
    from axiomlens.edit.applying import apply

    return _written(apply(access.writable(ontology), change_id, force, workspace.get))


@operation("undo", read_only=False, destructive=True)
def undo_change(ontology: OntologyPath, change_id: ChangeId, force: Force = False) -> WrittenChange:
    """Take back an applied change, keeping any edits made since. Safe to repeat. open_ontology lists recent
    changes with their ids.
    """
    from axiomlens.edit.undoing import undo

    return _written(undo(access.writable(ontology), change_id, force, workspace.get))


def _written_out(path: Path, edit: Edit) -> Edit:
    """An edit that gives an axiom by its id gets the axiom's text instead."""
    if edit.action in ("add", "remove") and edit.text and is_axiom_id(edit.text):
        return edit.model_copy(update={"text": functional(parse_statement(workspace.get(path), edit.text))})
    return edit


def _written(outcome: "WriteOutcome") -> WrittenChange:
    record, diff = outcome.record, outcome.diff
    for snapshot in outcome.snapshots:
        workspace.put(snapshot)
    reload = ["If a file is open in Protégé, reload it there before the next save."] if diff else []
    return WrittenChange(
        change_id=record.change_id,
        path=record.path,
        files=list(map(str, outcome.files)),
        state=record.state,
        written=diff is not None,
        summary=f"take back: {record.summary}" if record.state == "undone" else record.summary,
        added=outcome.added,
        removed=outcome.removed,
        diff=shortened(diff or ""),
        notes=[*outcome.notes, *reload],
    )
