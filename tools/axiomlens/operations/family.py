"""The `score_concept_family` operation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import K, Offset, OntologyPath, Text, Texts
from axiomlens.operations.inputs import resolve_class
from axiomlens.operations.names import Named, member, named
from axiomlens.operations.operation import operation
from axiomlens.operations.paging import Deferred
from axiomlens.operations.results import Concept, Result, Sometimes
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.member import Member

if TYPE_CHECKING:
    from axiomlens.quality.families import ChildCosines, Scores, Survey


class Measures(BaseModel):
    css: float
    pss: float
    pda: float


class ChildFit(Named):
    fit: float
    to_parent: float
    to_siblings: float | None


class Candidate(Named):
    score: float
    belongs: bool
    eq7_change: float | None
    eq7_belongs: bool | None
    better_parent: Sometimes[Concept] = None


class WeakFamily(BaseModel):
    parent: Concept
    children: int
    css: float
    pss: float
    pda: float
    percentile: float


class FamilyScores(Result):
    paged = ("candidates", "children", "worst")

    parent: Sometimes[Named] = None
    css: float | None = None
    pss: float | None = None
    pda: float | None = None
    eq7: float | None = None
    percentiles: Sometimes[Measures] = None
    encoder: str | None = None
    families: Sometimes[int] = None
    candidates: Sometimes[list[Candidate]] = None
    children: Sometimes[Sequence[ChildFit]] = None
    matrix_labels: Sometimes[list[str]] = None
    matrix: Sometimes[list[list[float]]] = None
    worst: Sometimes[list[WeakFamily]] = None


@operation("family")
def score_concept_family(
    ontology: OntologyPath,
    parent: Annotated[
        Text | None, Field(description="A class, or a new name if `children` are given")
    ] = None,
    children: Annotated[
        Texts | None, Field(description="Proposed children in place of the parent's own")
    ] = None,
    candidates: Annotated[Texts | None, Field(description="Names, old or new, to test as children")] = None,
    matrix_size: Annotated[int, Field(ge=0, le=500, description="Most children in the matrix")] = 10,
    k: Annotated[K, Field(description="How many of the worst families")] = 15,
    offset: Offset = 0,
) -> FamilyScores:
    """Measure how well a parent and its children hang together, by cosines of their labels: `css` among
    siblings, `pss` to the parent, `pda` how evenly. Judge by `percentiles` within the ontology. Children
    come worst fit first. A candidate's `score` is the chance that it is a direct child. With no `parent`:
    the ontology's means and worst families. Next: suggest_repairs on a poor fit or its parent.
    """
    from axiomlens.language.encoders import get_encoder
    from axiomlens.quality.families import survey

    if parent is None and (children or candidates):
        raise AxiomlensError("`children` and `candidates` need a `parent`: a class, or a name for a new one.")
    loaded = workspace.get(ontology)
    if parent is None:
        result = _overview(loaded, survey(loaded), offset + k)
    else:
        result = _family(loaded, parent, children or None, candidates or [], matrix_size)
    result.encoder = get_encoder().name
    result.notes += caveats(loaded)
    return result


def _overview(ontology: Ontology, survey: "Survey", count: int) -> FamilyScores:
    result = _scored(survey.means)
    result.families = result.total = len(survey.families)
    result.worst = [
        WeakFamily(
            parent=Views(ontology).concept(parent),
            children=survey.sizes[parent],
            percentile=round(survey.percentiles(survey.families[parent]).css, 1),
            **_rounded(survey.families[parent]),
        )
        for parent in survey.worst()[:count]
    ]
    if not survey.families:
        result.notes.append("No class has two or more named children, so there is no family to score.")
    return result


def _family(
    ontology: Ontology,
    parent: str,
    children: Sequence[str] | None,
    candidates: Sequence[str],
    matrix_size: int,
) -> FamilyScores:
    from axiomlens.quality.families import extremes, fits, peers, scores
    from axiomlens.quality.labels import live_children
    from axiomlens.quality.placement.placer import calibration_notes
    from axiomlens.search.vectors import embed

    if children is None:
        cls = resolve_class(ontology, parent)
        head = Member.of(ontology, cls)
        members = [Member.of(ontology, child) for child in live_children(ontology, cls)]
    else:
        head = member(ontology, parent)
        members = list(dict.fromkeys(member(ontology, name) for name in children))
    vectors = embed([each.label for each in (head, *members)])
    own = scores(vectors[0], vectors[1:])
    result = _scored(own)
    result.parent = named(head, ontology)
    if own is None:
        result.notes.append(f"'{head.label}' has {len(members)} named child(ren); the scores need two.")
    elif (others := peers(ontology)).families:
        result.families = len(others.families)
        result.percentiles = Measures(**_rounded(others.percentiles(own), 1))
        if others.is_sample:
            result.notes.append(f"The percentiles are among {result.families} families drawn at random.")

    ranked = fits(vectors[0], vectors[1:])
    result.children = Deferred(
        ranked, lambda fit: ChildFit(**dict(named(members[fit.child], ontology)), **_rounded(fit, 3))
    )
    shown = extremes(ranked, matrix_size)
    result.matrix_labels = [members[index].label for index in shown]
    result.matrix = (vectors[1:][shown] @ vectors[1:][shown].T).astype(float).round(3).tolist()
    if 0 < len(shown) < len(members):
        result.notes.append(f"The matrix shows the worst and best {len(shown)} of {len(members)} children.")
    if candidates:
        result.candidates = _candidates(ontology, head, members, children is not None, candidates)
        result.notes += calibration_notes()
    if new := [each.label for each in (head, *members) if each.cls is None]:
        result.notes.append(f"Not in the ontology, so taken as new names: {', '.join(new[:10])}.")
    return result


def _candidates(
    ontology: Ontology, head: Member, members: Sequence[Member], is_proposed: bool, names: Sequence[str]
) -> list[Candidate]:
    from axiomlens.quality.membership import verdicts

    asked = [_candidate(ontology, name) for name in names]
    found = verdicts(ontology, head, members, is_proposed, asked)
    return [
        Candidate(
            **dict(named(each._replace(label=name), ontology)),
            score=round(verdict.chance, 3),
            belongs=verdict.belongs,
            eq7_change=verdict.combined_change and round(verdict.combined_change, 4),
            eq7_belongs=None if verdict.combined_change is None else verdict.combined_change > 0,
            better_parent=Views(ontology).concept(verdict.better_parent) if verdict.better_parent else None,
        )
        for name, each, verdict in zip(names, asked, found, strict=True)
    ]


def _candidate(ontology: Ontology, name: str) -> Member:
    """A name that several classes share is scored as a name: one such must not fail a long list."""
    return Member(name) if len(ontology.vocabulary.find(name, m.Class)) > 1 else member(ontology, name)


def _scored(scores: "Scores | None") -> FamilyScores:
    return FamilyScores(**_rounded(scores), eq7=round(scores.combined, 4)) if scores else FamilyScores()


def _rounded(values: "Scores | ChildCosines", digits: int = 4) -> dict[str, Any]:
    return {name: value and round(value, digits) for name, value in values._asdict().items()}
