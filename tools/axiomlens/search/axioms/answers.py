"""Axioms and concepts for a text, best first."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl.ontology import Ontology
from axiomlens.search.axioms.arrangement import arrange
from axiomlens.search.axioms.claims import Pair, Proof, claimed_pairs, is_plain_claim, prove
from axiomlens.search.axioms.reasons import reason
from axiomlens.search.axioms.topics import Topics, topics_of
from axiomlens.search.concepts.index import Index
from axiomlens.search.concepts.matching import Matcher
from axiomlens.search.concepts.rewording import Reworded
from axiomlens.search.hits import Answer, Hit, quoted

WEAK = 0.25  # A top score under this means that the text is on another subject.
_MOST_CONCEPTS = 10
_OTHER_PROOF = 0.9
_AFTER_PROOF = 0.8


def search(matcher: Matcher, text: Reworded, k: int) -> Answer:
    ontology, index = matcher.ontology, matcher.index
    topics = topics_of(matcher, text)
    pairs = claimed_pairs(index, topics)
    proof = prove(ontology, index, topics.whole, pairs) if topics.whole else None
    hits = {hit.axiom: hit for hit in _proof_hits(ontology, proof)} if proof else {}
    ceiling = _AFTER_PROOF if proof else topics.on_topic
    why = cache(lambda concept: reason(index, topics, concept))
    for place, worth, concepts in arrange(index, topics, k):
        axiom = index.graph.axioms[place]
        hits.setdefault(axiom, Hit(axiom, ceiling * min(worth, 1) ** 0.25, "; ".join(map(why, concepts[:3]))))
    chances = dict(islice(topics.chances().items(), _MOST_CONCEPTS))
    is_good = bool(proof) or topics.is_sure
    return Answer(
        hits=list(hits.values())[:k],
        concepts={
            index.graph.entities[concept]: chance * topics.on_topic for concept, chance in chances.items()
        },
        is_good=is_good,
        is_weak=not is_good and topics.on_topic * max(chances.values(), default=0) ** 0.25 < WEAK,
        notes=[*matcher.notes, *_notes(ontology, index, topics, pairs, proof)],
    )


def _notes(
    ontology: Ontology, index: Index, topics: Topics, pairs: list[Pair], proof: Proof | None
) -> Iterator[str]:
    labels, query = index.lexicon.labels, topics.whole
    if proof:
        verb = "states" if ontology.holds(proof.statement) else "entails"
        yield f"The ontology {verb}: {verbalizer(ontology).sentence(proof.statement)}"
    elif pairs and query and is_plain_claim(query, pairs[0]):
        one, other = (labels[mention.concept] for mention in pairs[0])
        yield (
            f"A quick check found no proof that either of '{one}' and '{other}' is a kind or a part of the "
            "other. explain decides a statement with the full reasoner."
        )
    for concept, each in topics.described.items():
        if each.chance * topics.on_topic > 0.5 and not len(index.graph.occurrences.row(concept)):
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
