"""The `preview_change`, `apply_change` and `undo_change` operations."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import BaseModel, Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import AxiomSyntax, Offset, OntologyPath, Text, Texts
from axiomlens.operations.definition import operation
from axiomlens.operations.inputs import parse_statement
from axiomlens.operations.paging import deferred
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.model.canonical import functional, ordered
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime import access

if TYPE_CHECKING:
    from axiomlens.edit.applying import Outcome
    from axiomlens.edit.change import Change
    from axiomlens.logic.impact import Impact
    from axiomlens.quality.families import Scores

DIFF_CHARACTERS = 4000
CONTEXT_CHARACTERS = 120
_MOST_OUTSIDE, _MOST_CAUSES = 3, 20

_FORMS = "Ids, Manchester syntax with labels, or functional syntax (also for declarations and annotations)"
ChangeId = Annotated[Text, Field(description="From preview_change")]
Force = Annotated[bool, Field(description="Go ahead despite a refusal; only with the user's consent")]


class StatementView(AxiomView):
    annotations: Sometimes[list[str]] = None


class FamilyScores(BaseModel):
    css: float
    pss: float
    pda: float


class RescoredFamily(BaseModel):
    """A side is null where the family has fewer than two children."""

    parent: Concept
    before: FamilyScores | None
    after: FamilyScores | None


class Previewed(Result):
    paged = (
        "gained",
        "lost",
        "added",
        "removed",
        "newly_unsatisfiable",
        "newly_satisfiable",
    )

    budget: ClassVar[int] = 7000  # The first few entailments tell the story.

    change_id: str | None = None
    refused_because: list[str] = []
    contradiction: Sometimes[list[AxiomView]] = None
    added: list[StatementView] = []
    removed: list[StatementView] = []
    diff: str = ""
    consistent: bool | None = None
    newly_unsatisfiable: list[Concept] = []
    newly_satisfiable: list[Concept] = []
    gained: list[AxiomView] = []
    lost: list[AxiomView] = []
    outside_logic: list[AxiomView] = []
    scores: list[RescoredFamily] = []


class Written(Result):
    change_id: str | None = None
    path: str | None = None
    state: str | None = None
    written: bool = False
    summary: str = ""
    added: int = 0
    removed: int = 0
    diff: str = ""


@operation("preview")
def preview_change(
    ontology: OntologyPath,
    add: Annotated[Texts, Field(description=_FORMS)] = [],  # noqa: B006 (validation copies it)
    remove: Annotated[Texts, Field(description="As `add`")] = [],  # noqa: B006
    syntax: AxiomSyntax = "manchester",
    full_diff: Annotated[bool, Field(description="Never shorten the diff")] = False,
    offset: Offset = 0,
) -> Previewed:
    """Try an edit without writing it: the file diff, entailments gained and lost, newly unsatisfiable classes,
    and family scores before and after. To move a class, remove its SubClassOf axiom and add the new one. A new
    class needs an IRI and a label: AnnotationAssertion(rdfs:label <IRI> "name").

    Show the user the preview and get their consent, then call apply_change with the `change_id`.
    """
    from axiomlens.edit import checks
    from axiomlens.edit.change import resolve
    from axiomlens.edit.preview import preview
    from axiomlens.operations.rescoring import rescored

    before = workspace.get(ontology)
    before.refuse_thesaurus("editing")
    old_views = Views(before, syntax)
    removals = [parse_statement(before, text) for text in remove]
    change, notes = resolve(before, _additions(before, add), removals, lambda each: _short(old_views, each))
    record, after, diff, impact = preview(before, change, lambda edited: _summary(before, edited, change))
    views = Views(after, syntax)
    result = Previewed(
        change_id=record.change_id,
        refused_because=[*checks.generated_file(before.path), *record.objections],
        diff=diff if full_diff else _shortened(diff),
        consistent=impact.consistent_after,
        notes=[*notes, *_unnamed(after, change, record.new_iris), *caveats(before)],
    )
    result.contradiction = [
        views.axiom(axiom) for axiom in checks.cause(impact, after)[:_MOST_CAUSES]
    ] or None
    result.added = deferred(change.add, lambda each: _statement(views, each))
    result.removed = deferred(change.remove, lambda each: _statement(old_views, each))
    result.newly_unsatisfiable = deferred(impact.newly_unsatisfiable, views.concept)
    result.newly_satisfiable = deferred(impact.newly_satisfiable, views.concept)
    gained = _worth_listing(after, impact.gained, record.new_iris)
    result.gained = deferred(gained, views.axiom)
    result.lost = deferred(impact.lost, old_views.axiom)
    result.outside_logic = [views.axiom(axiom) for axiom in _nearest(impact.outside, change)]
    result.notes += [
        f"It makes {views.owl(one)} and {views.owl(other)} equivalent."
        for one, other in impact.newly_equivalent[:3]
    ]
    result.notes += _limits(impact, len(gained))
    try:
        result.scores = [
            RescoredFamily(parent=views.concept(parent), before=_scores(old), after=_scores(new))
            for parent, old, new in rescored(before, after, [*change.remove, *change.add])
        ]
    except AxiomlensError as error:  # Editing does not depend on the encoder.
        result.notes.append(f"No family scores: {error}")
    if access.current().read_only:
        result.notes.append("This server is read-only, so it will not apply the change.")
    return result


@operation("apply", read_only=False, destructive=True)
def apply_change(ontology: OntologyPath, change_id: ChangeId, force: Force = False) -> Written:
    """Write a previewed change to the file, once the user has agreed to it. Only the lines in the diff change.
    It is refused if the file has changed since the preview: preview again. Safe to repeat; undo_change reverses it.
    """
    from axiomlens.edit.applying import apply

    return _written(apply(access.writable(access.readable(ontology)), change_id, force, workspace.get))


@operation("undo", read_only=False, destructive=True)
def undo_change(ontology: OntologyPath, change_id: ChangeId, force: Force = False) -> Written:
    """Take back an applied change, keeping any edits made since. Safe to repeat. open_ontology lists recent
    changes with their ids. To make the change again, preview it again.
    """
    from axiomlens.edit.applying import undo

    return _written(undo(access.writable(access.readable(ontology)), change_id, force, workspace.get))


def _additions(ontology: Ontology, texts: Sequence[str]) -> list[m.Statement]:
    """An axiom may name a class by a label that the same change gives it."""
    parsed: dict[str, m.Statement] = {}
    errors = []
    for text in texts:
        try:
            parsed[text] = parse_statement(ontology, text)
        except AxiomlensError as error:
            errors.append(error)
    if errors and not parsed:
        raise errors[0]
    if errors:
        classes = [m.Declaration(m.Class(iri)) for iri in _strangers(ontology, parsed.values())]
        ontology = ontology.changed([*parsed.values(), *classes])
    return [parsed.get(text) or parse_statement(ontology, text) for text in texts]


def _strangers(ontology: Ontology, statements: Collection[m.Statement]) -> list[str]:
    """The IRIs that these statements annotate, and that name no entity."""
    axioms = [axiom for axiom in map(m.bare, statements) if isinstance(axiom, m.AnnotationAssertion)]
    subjects = {axiom.subject for axiom in axioms if isinstance(axiom.subject, str)}
    subjects.difference_update(entity.iri for each in statements for entity in signature(each))
    kinds = m.Entity.__subclasses__()
    return sorted(iri for iri in subjects if not any(kind(iri) in ontology.mentions for kind in kinds))


def _short(views: Views, statement: m.Statement) -> str:
    return f"`{functional(statement) if isinstance(statement, m.Annotated) else views.owl(statement)}`"


def _statement(views: Views, statement: m.Statement) -> StatementView:
    annotations = m.annotations_of(statement)
    return StatementView(
        **views.fields(statement), annotations=[views.owl(each) for each in ordered(annotations)] or None
    )


def _summary(before: Ontology, after: Ontology, change: "Change") -> str:
    parts = []
    for verb, ontology, statements in (("add", after, change.add), ("remove", before, change.remove)):
        axioms = sorted(
            dict.fromkeys(map(m.bare, statements)), key=lambda a: not isinstance(a, m.LogicalAxiom)
        )
        if axioms:
            more = f" and {len(axioms) - 1} more" if len(axioms) > 1 else ""
            parts.append(f"{verb} {Views(ontology).owl(axioms[0])[:150]}{more}")
    return "; ".join(parts)


def _unnamed(after: Ontology, change: "Change", new_iris: Sequence[str]) -> list[str]:
    """A mistyped IRI would otherwise pass as a new entity, or as the subject of an annotation."""
    notes = [f"<{iri}> is new and has no label." for iri in new_iris if iri not in after.vocabulary.labels]
    notes += [f"<{iri}> is annotated, but names no entity." for iri in _strangers(after, change.add)]
    return notes[:10]


def _worth_listing(
    after: Ontology, gained: list[m.SubClassOf], new_iris: Sequence[str]
) -> list[m.SubClassOf]:
    """That a new class is below its parent's stated ancestors goes without saying."""
    hierarchy = after.hierarchy
    plain = {
        m.SubClassOf(cls, above)
        for cls in map(m.Class, new_iris)
        for above in hierarchy.ancestors(*hierarchy.parents(cls))
    }
    return [axiom for axiom in gained if axiom not in plain]


def _nearest(axioms: Sequence[m.LogicalAxiom], change: "Change") -> list[m.LogicalAxiom]:
    named = set[m.Entity]().union(*map(signature, [*change.add, *change.remove]))
    return sorted(axioms, key=lambda axiom: -len(named & signature(axiom)))[:_MOST_OUTSIDE]


def _limits(impact: "Impact", gained_listed: int) -> Iterator[str]:
    if impact.failure:
        yield f"Entailments may be missing from this preview: {impact.failure}."
    if impact.outside:
        how = (
            f"they were checked only in part, as {impact.shortfall}"
            if impact.shortfall
            else "a second reasoner checked them, but may miss something"
        )
        count = len(impact.outside)
        yield f"{count} axiom(s) that bear on this change lie outside OWL EL (see `outside_logic`): {how}."
    if impact.gained_total > gained_listed or impact.lost_total > len(impact.lost):
        yield f"In all, {impact.gained_total} entailments are gained and {impact.lost_total} lost."
    if impact.consistent_before is False and impact.consistent_after is False:
        yield "The ontology is inconsistent both before and after, so no entailments are compared."


def _scores(scores: "Scores | None") -> FamilyScores | None:
    return (
        FamilyScores(**{name: round(value, 4) for name, value in scores._asdict().items()})
        if scores
        else None
    )


def _shortened(diff: str) -> str:
    """Long unchanged lines are cut first, then the diff itself."""
    if len(diff) <= DIFF_CHARACTERS // 2:
        return diff
    text = "\n".join(
        line[:CONTEXT_CHARACTERS] + "…" if line.startswith(" ") and len(line) > CONTEXT_CHARACTERS else line
        for line in diff.split("\n")
    )
    if len(text) <= DIFF_CHARACTERS:
        return text
    left = text.count("\n", DIFF_CHARACTERS)
    return (
        f"{text[:DIFF_CHARACTERS]}…\n[{left} more lines; preview_change with full_diff=true gives them all]\n"
    )


def _written(outcome: "Outcome") -> Written:
    record, change, diff, snapshot, note = outcome
    if snapshot:
        workspace.put(snapshot)
    reload = ["If the file is open in Protégé, reload it there before the next save."] if diff else []
    return Written(
        change_id=record.change_id,
        path=record.path,
        state=record.state,
        written=diff is not None,
        summary=f"take back: {record.summary}" if record.state == "undone" else record.summary,
        added=len(change.add),
        removed=len(change.remove),
        diff=_shortened(diff or ""),
        notes=[note, *reload] if note else reload,
    )
