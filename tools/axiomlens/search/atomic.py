"""Following the atomic graph from some axioms, and Algorithm 1 of Chen et al. (ECAI 2024) on top of that."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from axiomlens.logic.graph import Neighbour, neighbours
from axiomlens.owl import model as m
from axiomlens.owl.canonical import axiom_id
from axiomlens.owl.layout import home_iri
from axiomlens.owl.ontology import Ontology
from axiomlens.search import embedding
from axiomlens.search.hits import Hit, quoted

WEAK = embedding.WEAK
prepare = embedding.prepare

ModuleKind = Literal["bottom", "star"]
Compare = Callable[[Sequence[m.LogicalAxiom]], list[Hit]]

_MOST_FOLLOWED = 50  # Edges from each axiom, in a search.
_MOST_LISTED = 300
_RELATIONS = {"same_atom": "always goes with", "depends_on": "is needed by", "needed_by": "depends on"}


class Step(NamedTuple):
    source: m.LogicalAxiom
    neighbour: Neighbour


def search(ontology: Ontology, text: str, k: int) -> list[Hit]:
    ranked = embedding.search(ontology, text, k)
    return enhance(ontology, ranked, lambda axioms: embedding.compare(ontology, text, axioms), k)


def enhance(
    ontology: Ontology, ranked: Sequence[Hit], compare: Compare, k: int, kind: ModuleKind = "bottom"
) -> list[Hit]:
    """Algorithm 1: the top half of `ranked`, grown along the graph to `k` axioms and sorted by `compare`.

    The paper's loop never ends where the graph reaches too few. Here the rest then comes from `ranked`.
    """
    known = {hit.axiom: hit for hit in ranked}
    chosen = {hit.axiom: hit for hit in ranked[: math.ceil(k / 2)]}
    frontier = list(chosen)
    while frontier and len(chosen) < k:
        steps = _steps_from(ontology, frontier, chosen, kind, _MOST_FOLLOWED)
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
    for _ in range(depth):
        steps = _steps_from(ontology, frontier, strength, "bottom", _MOST_LISTED + 1)
        scores = {axiom: strength[step.source] * step.neighbour.weight for axiom, step in steps.items()}
        frontier = sorted(steps, key=lambda axiom: -scores[axiom])[: _MOST_LISTED - len(reached)]
        is_whole &= len(frontier) == len(steps) and len(steps) < _MOST_LISTED
        strength |= {axiom: scores[axiom] for axiom in frontier}
        reached |= {axiom: steps[axiom] for axiom in frontier}
    scores = strength
    if text and reached:
        scores = {hit.axiom: hit.score for hit in embedding.compare(ontology, text, list(reached))}
    hits = [(Hit(axiom, scores[axiom], _reason(ontology, step)), step) for axiom, step in reached.items()]
    return sorted(hits, key=lambda pair: -pair[0].score), is_whole


def _steps_from(
    ontology: Ontology,
    sources: Iterable[m.LogicalAxiom],
    known: Collection[m.LogicalAxiom],
    kind: ModuleKind,
    limit: int,
) -> dict[m.LogicalAxiom, Step]:
    """The live axioms one edge away that are not `known`, each by its strongest edge."""
    obsolete = ontology.vocabulary.obsolete
    steps: dict[m.LogicalAxiom, Step] = {}
    for source in sources:
        for neighbour in neighbours(ontology, source, kind, limit):
            axiom = neighbour.axiom
            is_stronger = axiom not in steps or neighbour.weight > steps[axiom].neighbour.weight
            if is_stronger and axiom not in known and home_iri(axiom) not in obsolete:
                steps[axiom] = Step(source, neighbour)
    return steps


def _reason(ontology: Ontology, step: Step) -> str:
    shared = quoted(ontology.vocabulary.label(step.neighbour.via.iri))
    return f"{_RELATIONS[step.neighbour.edge]} axiom {axiom_id(step.source)}, through {shared}"
