"""Gathering similar siblings under an intermediate class, whose name is chosen by PDA."""

from collections.abc import Iterator, Sequence

from axiomlens.edit.schema import Edit
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import parent_axioms
from axiomlens.quality.families import Scores, scores
from axiomlens.quality.groups import DISTINCT, Group, groups, is_gathered
from axiomlens.quality.member import Member
from axiomlens.quality.placement.class_index import ClassIndex
from axiomlens.quality.placement.placer import class_index
from axiomlens.quality.problem import exchange, quoted
from axiomlens.search.vectors import embed
from axiomlens.suggest.edits import move
from axiomlens.suggest.naming import group_names
from axiomlens.suggest.repair import RANKS, Repair


def groupings(
    ontology: Ontology, cls: m.Class, candidates: Sequence[Member], terms: Sequence[str]
) -> Iterator[Repair]:
    """Groups of the class's children or, if it has too few, of the class with its siblings."""
    index = class_index(ontology)
    if (own := index.rows.get(cls.iri)) is None:
        return
    below = groups(index, own)
    beside = [
        g for parent in index.parents.row(own).tolist() for g in groups(index, parent) if own in g.members
    ]
    for place, group in enumerate(below or beside):
        is_asked_for = place == 0 and bool(candidates)
        if is_asked_for or (group.strength > DISTINCT and not is_gathered(index, group)):
            names = candidates or group_names(ontology, index, group, terms)
            sort = "group of siblings" if not below else "other group" if place else "first group"
            rank = RANKS["asked-for group" if candidates else sort]
            scored = [
                (measures, name)
                for name, vector in zip(names, embed([name.label for name in names]), strict=True)
                if (measures := scores(vector, index.names[group.members]))
            ]
            for measures, name in sorted(scored, key=lambda each: -each[0].pda):
                yield from _grouping(ontology, index, group, name, measures, rank)


def _grouping(
    ontology: Ontology, index: ClassIndex, group: Group, name: Member, measures: Scores, rank: float
) -> Iterator[Repair]:
    parent = index.class_at(group.parent)
    members = [cls for each in group.members if (cls := index.class_at(each)) != name.cls]
    movable = [each for each in members if parent_axioms(ontology, each, parent)]
    hierarchy, middle = ontology.hierarchy, name.cls
    if not movable or middle in (parent, *hierarchy.ancestors(parent), *hierarchy.descendants(*members)):
        return
    figures = f"PDA {measures.pda:.3f}, PSS {measures.pss:.3f}, CSS {measures.css:.3f}"
    evidence = f"{group.evidence} Under this name: {figures}."
    edits = [] if middle else [Edit(action="create", concept=name.label, target=parent.iri)]
    if middle and parent not in hierarchy.ancestors(middle):
        edits += exchange(add=[m.SubClassOf(middle, parent)])
        evidence += (
            f" It is elsewhere in the ontology, and would gain {quoted(ontology, [parent])} as a parent."
        )
    edits += [move(member, parent, middle.iri if middle else name.label) for member in movable]
    kind = "the existing class" if middle else "a new class"
    summary = f"Group {quoted(ontology, movable, 8)} under {kind} '{name.label}', below {quoted(ontology, [parent])}"
    yield Repair(
        "group", rank, summary, evidence, edits, middle, None if middle else name.label, measures.pda
    )
