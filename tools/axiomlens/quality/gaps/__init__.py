"""Which of the terms that name no class are really absent, and which of those are likeliest to be worth adding."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from axiomlens.corpus.domain import Domain, Term
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.gaps.features import features
from axiomlens.quality.gaps.rivals import rivals

VETTED = 400  # The first terms, which take the ranker a few seconds. Any others keep their order.
WEIGHTS = Path(__file__).with_name("weights.json")  # Of a logistic model, by the names of its features.


class VettedTerms(NamedTuple):
    missing: list[Term]  # The likeliest additions first.
    reworded: list[tuple[Term, m.Class]]  # Those that the ontology has in other words.


def gaps(
    ontology: Ontology, domain: Domain, unnamed: Sequence[Term], weights: dict[str, float] | None = None
) -> VettedTerms:
    """`unnamed` are the terms that are no class's label or exact synonym. It needs the encoder."""
    terms = unnamed[:VETTED]
    closest = rivals(ontology, terms)
    reworded = {
        term: rival.cls
        for term, rival in zip(terms, closest, strict=True)
        if rival.cls and rival.is_meant_by(term.term)
    }
    if domain.documents:  # A user's own list keeps its order.
        weights = weights or json.loads(WEIGHTS.read_bytes())
        odds = features(ontology, domain, terms, closest).select(list(weights)) @ list(weights.values())
        terms = [terms[at] for at in np.lexsort((-odds, [not term.is_noun for term in terms]))]
    missing = [term for term in terms if term not in reworded]
    return VettedTerms([*missing, *unnamed[VETTED:]], list(reworded.items()))
