"""Axioms and concepts for a text, best first."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl import model as m
from axiomlens.owl.names.lookup import Kinds
from axiomlens.owl.ontology import Ontology
from axiomlens.search.concepts.arrangement import arrange
from axiomlens.search.concepts.claims import Pair, Proof, claimed_pairs, is_plain_claim, prove
from axiomlens.search.concepts.evidence import CANDIDATES
from axiomlens.search.concepts.index import Index, index_of
from axiomlens.search.concepts.network import Model, shipped_model
from axiomlens.search.concepts.reading import Reading, read
from axiomlens.search.concepts.reasons import reason
from axiomlens.search.hits import Hit, quoted

WEAK = 0.25  # A top score under this means that nothing matches well.
_CONFIDENT = 0.85
_OTHER_PROOF = 0.9
_AFTER_PROOF = 0.8


class ConceptHit(NamedTuple):
    entity: m.Entity
    score: float  # The chance that the text describes or names it.
    why: str
    matched: str  # The name of the concept that is most like the text.


class Match(NamedTuple):
    concepts: list[ConceptHit]  # The likeliest first.
    confident: bool


def prepare(ontology: Ontology) -> None:
    """Build all that a first search needs."""
    index_of(ontology)


def search(
    ontology: Ontology, text: str, k: int, semantic: bool = True, model: Model | None = None
) -> tuple[list[Hit], list[str]]:
    """The best `k` axioms, and notes for the user. Without `semantic` it goes by words alone, with no encoder."""
    index = index_of(ontology, semantic)
    reading = read(index, text, model or shipped_model(), max(CANDIDATES, k))
    pairs = claimed_pairs(index, reading)
    proof = prove(ontology, index, reading.whole, pairs) if reading.whole else None
    hits = {hit.axiom: hit for hit in _proof_hits(ontology, proof)} if proof else {}
    ceiling = _AFTER_PROOF if proof else reading.on_topic
    why = cache(lambda concept: reason(index, reading, concept))
    for place, worth, concepts in arrange(index, reading, k):
        axiom = index.graph.axioms[place]
        hits.setdefault(axiom, Hit(axiom, ceiling * min(worth, 1) ** 0.25, "; ".join(map(why, concepts[:3]))))
    return list(hits.values())[:k], list(_notes(ontology, index, reading, pairs, proof))


def _notes(
    ontology: Ontology, index: Index, reading: Reading, pairs: list[Pair], proof: Proof | None
) -> Iterator[str]:
    labels, query = index.lexicon.labels, reading.whole
    if proof:
        verb = "states" if ontology.holds(proof.statement) else "entails"
        yield f"The ontology {verb}: {verbalizer(ontology).sentence(proof.statement)}"
    elif pairs and query and is_plain_claim(query, pairs[0]):
        one, other = (labels[mention.concept] for mention in pairs[0])
        yield (
            f"A quick check found no proof that either of '{one}' and '{other}' is a kind or a part of the "
            "other. explain decides a statement with the full reasoner."
        )
    for concept, focus in reading.described.items():
        if focus.chance * reading.on_topic > 0.5 and not len(index.graph.occurrences.row(concept)):
            yield f"The text matches '{labels[concept]}', which no logical axiom mentions. describe_concept shows it."


def _proof_hits(ontology: Ontology, proof: Proof) -> Iterator[Hit]:
    claim = quoted(verbalizer(ontology).sentence(proof.statement).rstrip("."), 160)
    for step, axiom in enumerate(proof.shortest, 1):
        steps = len(proof.shortest)
        yield Hit(
            axiom, 1.0, f"step {step} of {steps} in the proof of {claim}" if steps > 1 else f"proves {claim}"
        )
    for axiom in proof.others:
        yield Hit(axiom, _OTHER_PROOF, f"part of another proof of {claim}")


def rank_concepts(
    ontology: Ontology,
    text: str,
    k: int = 10,
    kinds: Kinds = m.Class,
    semantic: bool = True,
    model: Model | None = None,
) -> list[ConceptHit]:
    """The live entities that a name, a definition or a passage is about."""
    index = index_of(ontology, semantic)
    reading = read(index, text, model or shipped_model(), max(CANDIDATES, 2 * k))
    chances = {concept: focus.chance for concept, focus in reading.described.items()}
    for concept, focus in reading.mentioned.items():
        chances[concept] = max(chances.get(concept, 0), focus.chance)
    entities = index.graph.entities
    best = sorted((c for c in chances if isinstance(entities[c], kinds)), key=lambda c: -chances[c])[:k]
    return [
        ConceptHit(
            entities[c], chances[c] * reading.on_topic, reason(index, reading, c), index.lexicon.labels[c]
        )
        for c in best
    ]


def match_phrases(
    ontology: Ontology,
    texts: Sequence[str],
    k: int = 5,
    kinds: Kinds = m.Class,
    among: Collection[m.Entity] | None = None,
    without: Sequence[m.Entity | None] | None = None,
) -> list[Match]:
    """The live entities that each text may mean. `without` holds an entity to leave out for each text."""
    matches = []
    for text, unwanted in zip(texts, without or [None] * len(texts), strict=True):
        hits = rank_concepts(ontology, text, CANDIDATES // 2, kinds)
        hits = [hit for hit in hits if hit.entity != unwanted and (among is None or hit.entity in among)]
        matches.append(Match(hits[:k], bool(hits) and hits[0].score > _CONFIDENT))
    return matches
