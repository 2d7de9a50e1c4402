"""The `expand_atomic_neighbours` operation."""

from typing import Annotated, Literal, cast

from pydantic import Field

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.arguments import Axioms, AxiomSyntax, K, Offset, OntologyPath, Text
from axiomlens.operations.inputs import parse_axiom
from axiomlens.operations.operation import operation
from axiomlens.operations.results import Concept, Result
from axiomlens.operations.search import FoundAxiom
from axiomlens.operations.views import Views, caveats
from axiomlens.owl import model as m
from axiomlens.owl.ontology import LOGICAL_TYPES, Ontology


class NeighbourView(FoundAxiom):
    source: str  # The id of the axiom that led here.
    edge: Literal["same_atom", "depends_on", "needed_by"]
    via: Concept


class Expanded(Result):
    paged = ("axioms",)

    axioms: list[NeighbourView] = []


@operation("expand")
def expand_atomic_neighbours(
    ontology: OntologyPath,
    axioms: Axioms,
    text: Annotated[Text | None, Field(description="Sort by relevance to this")] = None,
    k: K = 20,
    depth: Annotated[int, Field(ge=1, le=5, description="How many edges to follow")] = 1,
    syntax: AxiomSyntax = "manchester",
    offset: Offset = 0,
) -> Expanded:
    """From a few good axioms to those that they logically hang on, or that hang on them. Use it after
    search_axioms, with the ids of the 3 to 5 best and the same text.

    Each result names its `source` axiom, and an `edge` that reads from there: the source depends_on it, is
    needed_by it, or is in the same_atom (they always occur together). Next: rank them by your own reading.
    """
    from axiomlens.search import atomic

    loaded = workspace.get(ontology)
    loaded.refuse_thesaurus("expand_atomic_neighbours")
    sources = [_logical(loaded, given) for given in axioms]
    if not sources:
        raise AxiomlensError("Give at least one axiom, such as an id from search_axioms.")
    reached, is_whole = atomic.expand(loaded, sources, (text or "").strip(), depth)
    views = Views(loaded, syntax)
    result = Expanded(notes=caveats(loaded), total=len(reached))
    if absent := sum(not loaded.holds(source) for source in sources):
        result.notes.append(f"{absent} of the given axioms are not stated in the ontology.")
    if not is_whole:
        result.notes.append(
            "Some axioms have very many neighbours. Only their most specific ones are listed."
        )
    if not reached:
        result.notes.append("These axioms have no neighbours. describe_concept lists every use of a concept.")
    result.axioms = [
        NeighbourView(
            **FoundAxiom.shown(loaded, views, hit),
            source=views.axiom(step.source).id,
            edge=step.neighbour.edge,
            via=views.concept(step.neighbour.via),
        )
        for hit, step in reached[: offset + k]
    ]
    return result


def _logical(ontology: Ontology, given: str) -> m.LogicalAxiom:
    axiom = parse_axiom(ontology, given)
    if type(axiom) not in LOGICAL_TYPES:
        raise AxiomlensError(f"{given[:200]!r} is not a logical axiom, so it has no neighbours.")
    return cast(m.LogicalAxiom, axiom)
