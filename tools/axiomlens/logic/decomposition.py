"""The whole atomic decomposition, and the whole syntax and atomic graphs, for networkx.

The modules of all axioms are extracted at once: each entity and each axiom carries an integer whose bit i says
that it lies in the module of axiom i. Two axioms share an atom when they lie in the same modules.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import TYPE_CHECKING

from axiomlens.errors import AxiomlensError
from axiomlens.logic.conditions import AllOf, Condition, mentioned
from axiomlens.logic.graph import syntax_edges
from axiomlens.logic.locality import BOTTOM, TOP, Locality
from axiomlens.logic.modules import Kind
from axiomlens.owl import model as m
from axiomlens.owl.model.signature import signature
from axiomlens.owl.ontology import Ontology
from axiomlens.runtime.iterables import group_by
from axiomlens.runtime.lazy import lazy

if TYPE_CHECKING:
    import networkx as nx

MAX_AXIOMS = 100_000  # Memory grows with the square of the number of axioms.

Atom = frozenset[m.LogicalAxiom]


class Decomposition:
    """The atomic decomposition of an ontology. Tautologies lie in no module, and so in no atom."""

    def __init__(self, ontology: Ontology, kind: Kind = "bottom") -> None:
        self._ontology = ontology
        axioms = ontology.logical_axioms
        if len(axioms) > MAX_AXIOMS:
            raise AxiomlensError(
                f"The whole decomposition is limited to {MAX_AXIOMS:,} axioms, and this ontology has "
                f"{len(axioms):,}. Decompose a module, or ask for an axiom's neighbours."
            )
        self._position = {axiom: position for position, axiom in enumerate(axioms)}
        self._in_modules = dict(zip(axioms, _memberships(axioms, kind), strict=True))
        groups = group_by((axiom for axiom in axioms if self.depends(axiom, axiom)), self._in_modules.get)
        self.atoms: list[Atom] = [frozenset(group) for group in groups.values()]

    def depends(self, axiom: m.LogicalAxiom, other: m.LogicalAxiom) -> bool:
        """Whether the atom of `axiom` is, or depends on, the atom of `other`."""
        return bool(self._in_modules[other] >> self._position[axiom] & 1)

    @lazy
    def dependencies(self) -> "nx.DiGraph[Atom]":
        """An edge from each atom to those that it depends on directly."""
        import networkx as nx
        import numpy as np

        graph: nx.DiGraph[Atom] = nx.DiGraph()
        graph.add_nodes_from(self.atoms)
        atoms = sorted(self.atoms, key=lambda atom: self._in_modules[min(atom, key=hash)].bit_count())
        members = [min(atom, key=hash) for atom in atoms]
        columns = np.array([self._position[member] for member in members], dtype=np.intp)
        size = len(self._position) // 8 + 1
        dependants: list[int] = []  # Bit i is now atom i, and an atom comes after all that depend on it.
        for atom, member in zip(atoms, members, strict=True):
            row = np.frombuffer(self._in_modules[member].to_bytes(size, "little"), np.uint8)
            bits = np.unpackbits(row, bitorder="little")[columns[: len(dependants) + 1]]
            dependants.append(int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little"))
            left = dependants[-1] ^ (1 << len(dependants) - 1)
            while left:
                nearest = left.bit_length() - 1
                graph.add_edge(atoms[nearest], atom)
                left &= ~dependants[nearest]
        return graph

    def atomic_graph(self) -> "nx.DiGraph[m.LogicalAxiom]":
        graph = syntax_graph(self._ontology)
        graph.remove_edges_from([edge for edge in graph.edges if not self.depends(*edge)])
        return graph


def syntax_graph(ontology: Ontology) -> "nx.DiGraph[m.LogicalAxiom]":
    import networkx as nx

    graph: nx.DiGraph[m.LogicalAxiom] = nx.DiGraph()
    graph.add_nodes_from(ontology.logical_axioms)
    graph.add_edges_from((a, b) for a in ontology.logical_axioms for b in syntax_edges(ontology, a))
    return graph


def _memberships(axioms: Sequence[m.LogicalAxiom], kind: Kind) -> list[int]:
    """For each axiom, the axioms in whose modules it lies."""
    signatures = [signature(axiom) for axiom in axioms]
    locality = TOP if kind == "top" else BOTTOM
    in_modules = _extract(axioms, signatures, locality, [(1 << len(axioms)) - 1] * len(axioms))
    while kind == "star":
        locality = BOTTOM if locality.top else TOP
        if (fewer := _extract(axioms, signatures, locality, in_modules)) == in_modules:
            break
        in_modules = fewer
    return in_modules


def _extract(
    axioms: Sequence[m.LogicalAxiom], signatures: list[set[m.Entity]], locality: Locality, allowed: list[int]
) -> list[int]:
    conditions = [locality.condition(axiom) for axiom in axioms]
    reached: dict[m.Entity, int] = defaultdict(int)
    watchers: dict[m.Entity, list[int]] = defaultdict(list)
    for position, entities in enumerate(signatures):
        for entity in entities:
            reached[entity] |= 1 << position
        for entity in mentioned(conditions[position]):
            watchers[entity].append(position)
    in_modules = [0] * len(axioms)
    stale = set(range(len(axioms)))
    while stale:
        grown = set()
        for position in stale:
            bits = _evaluate(conditions[position], reached) & allowed[position]
            if bits != in_modules[position]:
                in_modules[position] = bits
                for entity in signatures[position]:
                    if (more := reached[entity] | bits) != reached[entity]:
                        reached[entity] = more
                        grown.add(entity)
        stale = {position for entity in grown for position in watchers.get(entity, ())}
    return in_modules


def _evaluate(condition: Condition, reached: Mapping[m.Entity, int]) -> int:
    if isinstance(condition, m.Entity):
        return reached[condition]
    parts = (_evaluate(part, reached) for part in condition)
    return reduce(and_, parts, -1) if type(condition) is AllOf else reduce(or_, parts, 0)
