"""Axioms and concepts for a text, best first."""

from functools import cache
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.lookup import Kinds
from axiomlens.owl.ontology import Ontology
from axiomlens.search.best.arrangement import arrange
from axiomlens.search.best.evidence import CANDIDATES
from axiomlens.search.best.index import index_of
from axiomlens.search.best.network import Model, shipped_model
from axiomlens.search.best.reading import read
from axiomlens.search.best.reasons import reason
from axiomlens.search.hits import Hit

WEAK = 0.25  # A top score under this means that nothing matches well.


class ConceptHit(NamedTuple):
    entity: m.Entity
    score: float  # The chance that the text describes or names it.
    why: str


def prepare(ontology: Ontology) -> None:
    """Build all that a first search needs."""
    index_of(ontology)


def search(
    ontology: Ontology, text: str, k: int, semantic: bool = True, model: Model | None = None
) -> tuple[list[Hit], list[str]]:
    """The best `k` axioms, and notes for the user. Without `semantic` it goes by words alone, with no encoder."""
    index = index_of(ontology, semantic)
    reading = read(index, text, model or shipped_model(), max(CANDIDATES, k))
    why = cache(lambda concept: reason(index, reading, concept))
    hits = [
        Hit(
            index.graph.axioms[axiom],
            reading.on_topic * min(worth, 1) ** 0.25,
            "; ".join(map(why, concepts[:3])),
        )
        for axiom, worth, concepts in arrange(index, reading, k)
    ]
    return hits, []


def rank_concepts(
    ontology: Ontology, text: str, k: int = 10, kinds: Kinds = m.Class, semantic: bool = True
) -> list[ConceptHit]:
    """The live entities that a name, a definition or a passage is about."""
    index = index_of(ontology, semantic)
    reading = read(index, text, shipped_model(), max(CANDIDATES, 2 * k))
    chances = {concept: focus.chance for concept, focus in reading.described.items()}
    for concept, focus in reading.mentioned.items():
        chances[concept] = max(chances.get(concept, 0), focus.chance)
    entities = index.graph.entities
    best = sorted((c for c in chances if isinstance(entities[c], kinds)), key=lambda c: -chances[c])[:k]
    return [ConceptHit(entities[c], chances[c] * reading.on_topic, reason(index, reading, c)) for c in best]
