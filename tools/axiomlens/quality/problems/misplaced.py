"""Classes that do not fit the parent they are under.

A cheap score over every link picks the suspects, and the placement model judges only those.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import exp, log

import numpy as np

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.owl.project.ownership import own_classes, parent_axioms
from axiomlens.quality.placement.class_index import OPENING, ClassIndex
from axiomlens.quality.placement.context import LONGEST_NAME, Query
from axiomlens.quality.placement.placer import Placement, class_index, place
from axiomlens.quality.placement.reasons import nearest_children, reasons
from axiomlens.quality.problem import Problem
from axiomlens.runtime.progress import track

_LOOSEST, _CONTRADICTED = 900, 300
_FULL_SIZE = 100_000  # Each suspect is set against every class, so past this many fewer are judged.
_CATCH_ALL = 100  # Children.
_DOUBTFUL = -1.8  # Log-odds. The model's prior is near even, and most stated links are right.


def misplaced(ontology: Ontology) -> Iterator[Problem]:
    index, own = class_index(ontology), own_classes(ontology)
    suspects = _suspects(ontology, index)
    queries = [Query.of(index, child) for child in suspects]
    for placement in track(place(index, queries, list(suspects.values())), "checking parents", len(queries)):
        child = placement.context.query.row
        assert child is not None
        cls, parents = index.class_at(child), index.parents.row(child).tolist()
        odds, parent = min((placement.odds(each, besides=parents), each) for each in suspects[child])
        better = next((each for each, _ in placement.parents() if each != parent), None)
        stated = sum(ontology.holds(m.SubClassOf(cls, index.class_at(each))) for each in parents)
        # A further stated parent is often a loose facet, and a copied class is for its own editors to place.
        odds += (
            _benefit_of_doubt(placement, child, parent, better) + 2 * (stated > 1) + 1.5 * (cls not in own)
        )
        if odds < _DOUBTFUL:
            axioms = parent_axioms(ontology, cls, index.class_at(parent))
            evidence = _evidence(placement, parent, better, better in parents)
            related = [index.class_at(each) for each in (parent, better) if each is not None]
            severity = 0.3 + 0.5 * (1 - exp((odds - _DOUBTFUL) / 4))
            yield Problem("misplaced", severity, cls, evidence, axioms, related)


def _suspects(ontology: Ontology, index: ClassIndex) -> dict[int, list[int]]:
    """The parents to check of each child: the loosest links, and the loosest that a definition contradicts."""
    links = index.children
    to_parent, ends_in_parent, opens_with_parent, shared_words = index.link_features
    to_sibling = np.where(index.family_sizes[links.owners] > 1, index.nearest_siblings.likeness, to_parent)
    firmness = to_parent + 1.5 * to_sibling + 0.3 * (ends_in_parent + shared_words) + 0.6 * opens_with_parent
    # Facets and classes high in the hierarchy are loose by nature, and would crowd the others out.
    firmness += 0.3 * (index.parents.sizes > 1)[links.values]
    firmness += 0.1 * np.log(index.branch.sizes)[links.values]
    order = np.argsort(firmness, kind="stable")
    found: dict[int, list[int]] = defaultdict(list)
    pairs = zip(links.values[order].tolist(), links.owners[order].tolist(), strict=True)

    def movable(some: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        return (pair for pair in some if parent_axioms(ontology, *(index.class_at(each) for each in pair)))

    share = _FULL_SIZE / max(index.size, _FULL_SIZE)
    loosest = list(islice(movable(pairs), round(share * _LOOSEST)))
    contradicted = movable(pair for pair in pairs if _names_other_genus(index, pair[0]))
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


def _benefit_of_doubt(placement: Placement, child: int, parent: int, better: int | None) -> float:
    """Log-odds for what an editor would weigh besides the fit."""
    context, index = placement.context, placement.context.index
    odds = 0.7 * log(len(index.branch.row(child)))  # A link has had more eyes on it if much hangs from it.
    # It is less likely wrong the narrower the branch that holds both the parent and the class's look-alikes.
    above = index.lineage.row(parent)
    narrowness = np.log(index.size / index.branch.sizes_of(above))
    odds += 0.7 * (float((context.neighbourhood(index.lineage, 20)[above] * narrowness).max()) - 1.5)
    if not index.defined[child]:  # A bare "Evans' syndrome" resembles every syndrome, wherever it belongs.
        return odds + 0.7 + 1.8 * bool(better is not None and index.family_sizes[better] > _CATCH_ALL)
    if any(each.row == parent for each in context.in_definition):
        return odds + 1
    return odds - 1.5 * any(each.row == better and each.start < OPENING for each in context.in_definition)


def _evidence(placement: Placement, parent: int, better: int | None, is_parent_too: bool) -> str:
    context, index = placement.context, placement.context.index
    evidence = f"It fits poorly under '{index.profiles[parent].label}'"
    if siblings := nearest_children(context, parent, 1):
        evidence += f", where the sibling most like it is {siblings[0]}"
    if better is None:
        return f"{evidence}."
    verb = "It fits its other parent" if is_parent_too else "It would fit better under"
    return (
        f"{evidence}. {verb} '{index.profiles[better].label}': {', and '.join(reasons(context, better)[:2])}."
    )
