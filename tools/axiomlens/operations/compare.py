"""The `compare_ontologies` operation."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from axiomlens.edit.schema import Edit
from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import FilePath, Offset, OntologyPath, Text
from axiomlens.operations.locating import ontology_file
from axiomlens.operations.operation import operation
from axiomlens.operations.paging import Deferred
from axiomlens.operations.problems import ProblemView, problem_view
from axiomlens.operations.results import AxiomView, Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats, shown_path
from axiomlens.owl.loading import load_from
from axiomlens.owl.ontology import Ontology, indexed
from axiomlens.owl.project.tree import Tree
from axiomlens.runtime import context
from axiomlens.runtime.messages import clipped, first_of_many

if TYPE_CHECKING:
    from axiomlens.edit.diff.edits import DiffEdit
    from axiomlens.edit.diff.statements import FileDifference

_LONGEST_TEXT = 70  # In `in_words`. The edit has all of it.


class Compared(Result):
    """`in_words` has a line for each of `edits`. `added` and `removed` count statements."""

    paged = ("edits", "in_words", "gained", "lost", "newly_unsatisfiable", "problems")

    added: int = 0
    removed: int = 0
    consistent: Sometimes[bool] = None
    newly_unsatisfiable: Sequence[Concept] = []
    problems: Sequence[ProblemView] = []
    in_words: Sequence[str] = []
    edits: list[Edit] = []
    gained: Sequence[AxiomView] = []
    lost: Sequence[AxiomView] = []


class Review(NamedTuple):
    before: Ontology
    after: Ontology
    steps: "list[DiffEdit]"
    result: Compared


@operation("diff")
def compare_ontologies(
    ontology: OntologyPath,
    other: Annotated[FilePath | None, Field(description="The earlier version")] = None,
    revision: Annotated[
        Text, Field(description="The git revision to compare with, without `other`")
    ] = "HEAD",
    offset: Offset = 0,
) -> Compared:
    """Review a change: the edits that turn an earlier version into `ontology`, the subsumptions gained and lost,
    and the new problems. The syntaxes may differ.
    """
    return compare(ontology, other, revision, is_paging=offset > 0).result


def compare(ontology: str, other: str | None, revision: str, is_paging: bool = False) -> Review:
    if other and revision.strip() not in ("", "HEAD"):
        raise AxiomlensError("Give `other` or `revision`, not both.")
    after = workspace.get(ontology)
    before = _earlier_version(after, other, revision.strip() or "HEAD")
    if not is_paging:
        return _review(before, after)
    key, kept = (before.path, before.fingerprint, repr(before.layout)), _paged_review(after)
    review = kept.get(key) or _review(before, after)
    kept.clear()
    kept[key] = review
    return review


@indexed()
def _paged_review(after: Ontology) -> dict[Hashable, Review]:
    """The comparison that a client is paging through. No other is kept, since it holds a second ontology."""
    return {}


def _earlier_version(after: Ontology, other: str | None, revision: str) -> Ontology:
    """It takes over the parsed text and the indexes that it shares with `after`, and stays out of the workspace."""
    from axiomlens.logic.extractor import extractor
    from axiomlens.owl.project.revisions import load_revision

    _ = after.vocabulary, after.hierarchy, extractor(after)  # Only what is built can be taken over.
    if not other:
        return load_revision(after.path, revision, after)
    before = load_from(Tree(), ontology_file(other), after)
    context.depends_on(*before.watches)
    return before


def _review(before: Ontology, after: Ontology) -> Review:
    from axiomlens.edit.diff.edits import edits_between
    from axiomlens.edit.diff.statements import differences
    from axiomlens.edit.diff.wording import EditWording

    files = differences(before, after)
    steps = edits_between(before, after, files)
    result = Compared(
        added=sum(len(file.added) for file in files),
        removed=sum(len(file.removed) for file in files),
        notes=_notes(before, after, files),
    )
    wording = EditWording(before, after, lambda text: repr(clipped(text, _LONGEST_TEXT)))
    result.edits = [step.edit for step in steps]
    result.in_words = Deferred(
        steps, lambda s: ": ".join(filter(None, [wording.subject(s), wording.predicate(s)]))
    )
    if before.fingerprint != after.fingerprint:
        _add_entailments(result, before, after)
        _add_problems(result, before, after)
    return Review(before, after, steps, result)


def _add_entailments(result: Compared, before: Ontology, after: Ontology) -> None:
    from axiomlens.logic.change import LogicalChange
    from axiomlens.logic.classification import SECONDS, classify_among
    from axiomlens.logic.deadline import Deadline
    from axiomlens.logic.differences import differences
    from axiomlens.quality.regressions import classes_at_risk

    change, views = LogicalChange.between(before, after), Views(after)
    if not (change.added or change.removed):
        return
    if not after.is_thesaurus:
        among = classes_at_risk(change)
        now = classify_among(after, among)
        result.consistent = None if now.consistent and after.missing_imports else now.consistent
        known = set(classify_among(before, among).unsatisfiable if now.unsatisfiable else ())
        result.newly_unsatisfiable = Deferred([c for c in now.unsatisfiable if c not in known], views.concept)
        if not now.complete:
            result.notes.append(f"More classes may be unsatisfiable: {now.reason}.")
        if now.consistent is False:
            result.notes.append("The ontology is inconsistent, so no entailments are compared.")
            return
    try:
        found = differences(change, Deadline(SECONDS))
    except TimeoutError:
        result.notes.append("There was no time to list the entailments that are gained and lost.")
        return
    result.gained = Deferred(found.gained, views.axiom)
    result.lost = Deferred(found.lost, Views(before).axiom)
    if found.gained_total > len(found.gained) or found.lost_total > len(found.lost):
        result.notes.append(
            f"In all, {found.gained_total:,} subsumptions are gained and {found.lost_total:,} lost."
        )
    if found.only_in_el:
        result.notes.append(
            f"For {found.only_in_el:,} classes, those gained and lost leave out "
            f"{len(found.outside)} axiom(s) beyond OWL 2 EL."
        )


def _add_problems(result: Compared, before: Ontology, after: Ontology) -> None:
    from axiomlens.quality.problems.ranking import ranked
    from axiomlens.quality.regressions import new_problems

    problems = ranked(after, new_problems(before, after))
    result.problems = Deferred(problems, lambda problem: problem_view(after, problem))


def _notes(before: Ontology, after: Ontology, files: "list[FileDifference]") -> list[str]:
    """What differs, but is not among the edits."""
    compared, known = {file.after.path for file in files}, {source.digest for source in before.sources}
    notes = caveats(after)
    if others := [s.path for s in after.sources if s.path not in compared and s.digest not in known]:
        listed = first_of_many((shown_path(after, path) for path in others), 5)
        notes.append(
            f"Imported files that are new, or are copies or generated, differ too: {listed}. "
            "What follows from that is included, but compare such a file by itself for its edits."
        )
    for file in files:
        then, now = ({part.text for part in each.document.unread} for each in (file.before, file.after))
        if then != now:
            notes.append(
                f"Parts of {file.after.path.name} that can't be read differ too; open_ontology lists them."
            )
    return notes
