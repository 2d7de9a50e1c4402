"""Following the atomic graph from some axioms, and Algorithm 1 of Chen et al. (ECAI 2024) on top of that."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from axiomlens.logic.graph import Neighbour, neighbours
from axiomlens.owl import model as m
from axiomlens.owl.formats.common.layout import home_iri
from axiomlens.owl.model.canonical import axiom_id
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.progress import track
from axiomlens.search import embedding
from axiomlens.search.hits import Hit, quoted

WEAK = embedding.WEAK
prepare = embedding.prepare

Compare = Callable[[Sequence[m.LogicalAxiom]], list[Hit]]

# Testing an edge can cost a module, so the sources of one step share a number of edges in each direction.
_EDGES, _FEWEST_EDGES = 200, 10
_MOST_SOURCES = 15  # The axioms that are followed further, at each step after the first.
_MOST_LISTED = 300
_RELATIONS = {"same_atom": "always goes with", "depends_on": "is needed by", "needed_by": "depends on"}


class Step(NamedTuple):
    source: m.LogicalAxiom
    neighbour: Neighbour


def search(ontology: Ontology, text: str, k: int) -> list[Hit]:
    ranked = embedding.search(ontology, text, k)
    return enhance(ontology, ranked, lambda axioms: embedding.compare(ontology, text, axioms), k)


def enhance(ontology: Ontology, ranked: Sequence[Hit], compare: Compare, k: int) -> list[Hit]:
    """Algorithm 1: the top half of `ranked`, grown along the graph to `k` axioms and sorted by `compare`.

    The paper's loop never ends where the graph reaches too few. Here the rest then comes from `ranked`.
    """
    known = {hit.axiom: hit for hit in ranked}
    chosen = {hit.axiom: hit for hit in ranked[: math.ceil(k / 2)]}
    frontier = list(chosen)
    while frontier and len(chosen) < k:
        steps, _ = _steps_from(ontology, frontier, chosen)
        known |= {hit.axiom: hit for hit in compare([axiom for axiom in steps if axiom not in known])}
        chosen |= {axiom: known[axiom]._replace(why=_reason(ontology, step)) for axiom, step in steps.items()}
        frontier = list(steps)
    rest = [hit for hit in ranked if hit.axiom not in chosen][: max(0, k - len(chosen))]
    return sorted([*chosen.values(), *rest], key=lambda hit: -hit.score)[:k]


def expand(
    ontology: Ontology, sources: Sequence[m.LogicalAxiom], text: str, depth: int
) -> tuple[list[tuple[Hit, Step]], bool]:
    """The axioms within `depth` edges, best first, and whether those are all.

    With no text, a score is the product of the weights of the edges that led there.
    """
    strength = dict.fromkeys(sources, 1.0)
    reached: dict[m.LogicalAxiom, Step] = {}
    frontier, is_whole = list(strength), True
    for hop in range(depth):
        followed = frontier[:_MOST_SOURCES] if hop else frontier
        steps, has_all = _steps_from(ontology, followed, strength)
        scores = {axiom: strength[step.source] * step.neighbour.weight for axiom, step in steps.items()}
        is_whole &= has_all and followed == frontier and len(reached) + len(steps) <= _MOST_LISTED
        frontier = sorted(steps, key=scores.__getitem__, reverse=True)[: _MOST_LISTED - len(reached)]
        strength |= {axiom: scores[axiom] for axiom in frontier}
        reached |= {axiom: steps[axiom] for axiom in frontier}
    scores = strength
    if text and reached:
        scores = {hit.axiom: hit.score for hit in embedding.compare(ontology, text, list(reached))}
    hits = [(Hit(axiom, scores[axiom], _reason(ontology, step)), step) for axiom, step in reached.items()]
    return sorted(hits, key=lambda pair: -pair[0].score), is_whole


def _steps_from(
    ontology: Ontology, sources: Sequence[m.LogicalAxiom], known: Collection[m.LogicalAxiom]
) -> tuple[dict[m.LogicalAxiom, Step], bool]:
    """The live axioms one edge away that are not `known`, each by its strongest edge, and whether that is all."""
    obsolete = ontology.vocabulary.obsolete
    limit = max(_FEWEST_EDGES, _EDGES // max(1, len(sources)))
    steps: dict[m.LogicalAxiom, Step] = {}
    has_all = True
    for source in track(sources, "following the atomic graph"):
        found = neighbours(ontology, source, "bottom", limit)
        has_all &= limit not in Counter(neighbour.direction for neighbour in found).values()
        for neighbour in found:
            axiom = neighbour.axiom
            is_stronger = axiom not in steps or neighbour.weight > steps[axiom].neighbour.weight
            if is_stronger and axiom not in known and home_iri(axiom) not in obsolete:
                steps[axiom] = Step(source, neighbour)
    return steps, has_all


def _reason(ontology: Ontology, step: Step) -> str:
    shared = quoted(ontology.vocabulary.label(step.neighbour.via.iri))
    return f"{_RELATIONS[step.neighbour.edge]} axiom {axiom_id(step.source)}, through {shared}"
