"""Gathering similar siblings under an intermediate class, whose name is chosen by PDA."""

from collections.abc import Iterator, Sequence

from axiomlens.edit.minting import mint
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import parent_axioms
from axiomlens.quality.families import Scores, scores
from axiomlens.quality.groups import DISTINCT, Group, groups, is_gathered
from axiomlens.quality.member import Member
from axiomlens.quality.placement.class_index import ClassIndex
from axiomlens.quality.placement.placer import class_index
from axiomlens.quality.problem import quoted
from axiomlens.search.vectors import embed
from axiomlens.suggest.links import unlink
from axiomlens.suggest.naming import group_names
from axiomlens.suggest.repair import Repair
from axiomlens.suggest.wording import introduction


def groupings(
    ontology: Ontology, cls: m.Class, candidates: Sequence[Member], terms: Sequence[str]
) -> Iterator[Repair]:
    """Of the class's children or, if it has too few, of the class with its siblings."""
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
            rank = 0.78 if candidates else 0.2 if not below else 0.45 if place else 0.72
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
    add: list[m.Axiom] = []
    about_id = ""
    if name.cls is None:
        middle, about_id = mint(ontology, name.label, parent)
        add += introduction(ontology, middle, parent, name.label)
    elif (middle := name.cls) in (
        parent,
        *ontology.hierarchy.ancestors(parent),
        *ontology.hierarchy.descendants(*members),
    ):
        return
    elif parent not in ontology.hierarchy.ancestors(middle):
        add.append(m.SubClassOf(middle, parent))
        about_id = (
            f"It is elsewhere in the ontology, and would gain {quoted(ontology, [parent])} as a parent."
        )
    remove: list[m.Axiom] = []
    for member in members:
        kept, cut = unlink(ontology, member, parent)
        add += [m.SubClassOf(member, middle), *kept]
        remove += cut
    if not any(parent_axioms(ontology, member, parent) for member in members):
        return
    kind = "the existing class" if name.cls else "a new class"
    summary = f"Group {quoted(ontology, members, 8)} under {kind} '{name.label}', below {quoted(ontology, [parent])}"
    evidence = (
        f"{group.evidence} Under this name: PDA {measures.pda:.3f}, PSS {measures.pss:.3f}, "
        f"CSS {measures.css:.3f}. {about_id}"
    )
    yield Repair("group", rank, summary, evidence.strip(), add, remove, middle, name.label, measures.pda)
