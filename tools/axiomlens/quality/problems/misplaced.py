"""Classes that do not fit the parent they are under.

A cheap score over every link picks the suspects, and the placement model judges only those.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import log

import numpy as np

from axiomlens.logic.deadline import Deadline
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes, parent_axioms
from axiomlens.quality.placement.class_index import LINK_FEATURES, OPENING, ClassIndex
from axiomlens.quality.placement.context import LONGEST_NAME, PlacementQuery
from axiomlens.quality.placement.placer import ParentRanking, class_index, place
from axiomlens.quality.placement.reasons import nearest_children, opens_with, reasons
from axiomlens.quality.problem import WORTHWHILE, Problem
from axiomlens.quality.problems.structure import REASONER_SECONDS, follows
from axiomlens.ranking.network import sigmoid
from axiomlens.runtime.progress import track

_LOOSEST, _CONTRADICTED = 900, 300  # Suspects of each sort, which take the model about five seconds.
_FULL_SIZE = 100_000  # Each suspect is set against every class, so past this many classes fewer are judged.
# The weights of the cheap score of a link. Facets and classes high in the hierarchy are loose by nature, and
# would crowd the others out.
_FIRMNESS = {
    "cosine": 1, "label_ends_in_parent": 0.3, "definition_opens_with_parent": 0.6, "shared_words": 0.3,
    "nearest_sibling": 1.5, "has_other_parents": 0.3, "log_descendants": 0.1,
}  # fmt: skip
# Log-odds in favour of a stated link, for what an editor weighs besides the fit.
_ALLOWANCES = {
    "log_descendants": 0.7,  # A link has had more eyes on it if much hangs from it.
    "shared_branch": 0.7,  # How narrow a branch holds both the parent and the class's look-alikes.
    "has_other_parents": 2,  # A further stated parent is often a loose facet.
    "undefined": 0.7,
    "drawn_to_catch_all": 1.8,  # A bare "Evans' syndrome" resembles every syndrome, wherever it belongs.
    "definition_names_parent": 1,
    "definition_names_better": -1.5,
}
_USUAL_BRANCH = 1.5  # The `shared_branch` of a link that is neither better nor worse for it.
_CATCH_ALL = 100  # Children.
_SHARPNESS = 20  # Of the neighbourhood: it is mostly the few nearest classes.
_DOUBTFUL = -1.8  # The log-odds below which a link is reported.
# A doubted link is as often right as wrong at these log-odds, by the number of classes: the more links there are,
# the worse the oddest sound one looks. They lie just past the worst sound links of a dozen ontologies.
_EVEN = {40: -3.4, 150: -5, 500: -7.5, 5000: -8}
_SLOPE = 0.25  # How far the model's log-odds can be trusted beyond that.


def misplaced(ontology: Ontology) -> Iterator[Problem]:
    """A parent that the ontology entails anyway is never reported."""
    doubted = sorted(_doubted(ontology), key=lambda each: -each.severity)
    deadline = Deadline(REASONER_SECONDS)
    for problem in doubted:
        assert problem.concept
        if not follows(ontology, m.Class(problem.concept.iri), m.Class(problem.related[0].iri), deadline):
            yield problem


def _doubted(ontology: Ontology) -> Iterator[Problem]:
    index = class_index(ontology)
    suspects = _suspects(ontology, index)
    even = np.interp(log(index.size or 1), np.log([*_EVEN]), [*_EVEN.values()])
    placements = place(
        index, [PlacementQuery.of(index, child) for child in suspects], list(suspects.values())
    )
    for child, placement in zip(suspects, track(placements, "checking parents", len(suspects)), strict=True):
        cls, parents = index.class_at(child), index.parents.row(child).tolist()
        odds, parent = min((placement.odds(each, besides=parents), each) for each in suspects[child])
        better = next((each for each, _ in placement.parents() if each != parent), None)
        stated = sum(ontology.holds(m.SubClassOf(cls, index.class_at(each))) for each in parents)
        odds += _allowance(placement, child, parent, better, stated > 1)
        if odds < _DOUBTFUL:
            axioms = parent_axioms(ontology, cls, index.class_at(parent))
            evidence = _evidence(placement, parent, better, better in parents)
            related = [index.class_at(each) for each in (parent, better) if each is not None]
            severity = float(sigmoid(np.array(_SLOPE * (even - odds))))
            # Likeness alone misleads, so the default list takes only a class that its own definition puts elsewhere.
            is_defined_so = better is not None and opens_with(placement.context, better)
            if severity < WORTHWHILE or not is_defined_so:
                severity *= WORTHWHILE
            yield Problem("misplaced", severity, cls, evidence, axioms, related)


def _suspects(ontology: Ontology, index: ClassIndex) -> dict[int, list[int]]:
    """The parents to check of each child: the loosest links, and the loosest that a definition contradicts."""
    parents, children, own = index.children.owners, index.children.values, own_classes(ontology)
    links = dict(zip(LINK_FEATURES, index.link_features, strict=True))
    has_siblings = index.family_sizes[parents] > 1
    links["nearest_sibling"] = np.where(has_siblings, index.nearest_siblings.likeness, links["cosine"])
    links["has_other_parents"] = index.parents.sizes_of(children) > 1
    links["log_descendants"] = np.log(index.branch.sizes_of(children))
    order = np.argsort(sum(weight * links[name] for name, weight in _FIRMNESS.items()), kind="stable")
    pairs = zip(children[order].tolist(), parents[order].tolist(), strict=True)

    def movable(some: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        for child, parent in some:
            cls = index.class_at(child)
            if cls in own and parent_axioms(ontology, cls, index.class_at(parent)):
                yield child, parent

    share = _FULL_SIZE / max(index.size, _FULL_SIZE)
    loosest = list(islice(movable(pairs), round(share * _LOOSEST)))
    contradicted = movable(pair for pair in pairs if _names_other_genus(index, pair[0]))
    found: dict[int, list[int]] = defaultdict(list)
    for child, parent in (*loosest, *islice(contradicted, round(share * _CONTRADICTED))):
        if parent not in index.branch.row(child):  # A loop is reported as such.
            found[child].append(parent)
    return found


def _names_other_genus(index: ClassIndex, child: int) -> bool:
    """Whether the definition opens with, or else the label ends in, a class that is not above this one."""
    label, _, definition = index.wordings[child]
    openings = [definition[:end] for end in range(min(len(definition), LONGEST_NAME), 0, -1)]
    for name in (*openings, *(label[start:] for start in range(1, len(label)))):
        if named := index.called.get(name):
            return set(index.lineage.row(child).tolist()).isdisjoint(named)
    return False


def _allowance(
    placement: ParentRanking, child: int, parent: int, better: int | None, has_others: bool
) -> float:
    context, index = placement.context, placement.context.index
    above = index.lineage.row(parent)
    narrowness = np.log(index.size / index.branch.sizes_of(above))
    undefined, names_parent = not index.defined[child], any(e.row == parent for e in context.in_definition)
    names_better = any(each.row == better and each.start < OPENING for each in context.in_definition)
    found = {
        "log_descendants": log(len(index.branch.row(child))),
        "shared_branch": (context.neighbourhood(index.lineage, _SHARPNESS)[above] * narrowness).max()
        - _USUAL_BRANCH,
        "has_other_parents": has_others,
        "undefined": undefined,
        "drawn_to_catch_all": undefined and better is not None and index.family_sizes[better] > _CATCH_ALL,
        "definition_names_parent": names_parent,
        "definition_names_better": names_better and not names_parent,
    }
    return float(sum(weight * found[name] for name, weight in _ALLOWANCES.items()))


def _evidence(placement: ParentRanking, parent: int, better: int | None, is_parent_too: bool) -> str:
    context, index = placement.context, placement.context.index
    evidence = f"It seems to fit poorly under '{index.profiles[parent].label}'"
    if siblings := nearest_children(context, parent, 1):
        evidence += f", where the sibling with the closest label is {siblings[0]}"
    if better is None:
        return f"{evidence}."
    verb = "It fits its other parent" if is_parent_too else "It may fit better under"
    return (
        f"{evidence}. {verb} '{index.profiles[better].label}': {', and '.join(reasons(context, better)[:2])}."
    )
