"""What a benchmark is made of."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal, NamedTuple, TypeVar

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology

E = TypeVar("E", bound=m.Entity)


class Case(NamedTuple):
    text: str
    gold: frozenset[m.Node]  # Axioms or, for a passage, the concepts that they should reach.


class Benchmark(NamedTuple):
    name: str
    kind: Literal["axioms", "concepts"]  # What the gold holds.
    ontology: Ontology
    cases: list[Case]


def shuffled(entities: Iterable[E], seed: int) -> list[E]:
    """In an order that depends on each IRI alone, so that an edit to the ontology changes a sample little."""
    return sorted(entities, key=lambda e: blake2b(f"{seed} {e.iri}".encode(), digest_size=8).digest())
