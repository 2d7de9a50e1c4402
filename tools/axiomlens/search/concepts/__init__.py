"""The default ranker. It finds the concepts that a text is about, and then their axioms."""

from axiomlens.search.concepts.ranking import (
    WEAK,
    ConceptHit,
    Match,
    match_phrases,
    prepare,
    rank_concepts,
    search,
)

__all__ = ["WEAK", "ConceptHit", "Match", "match_phrases", "prepare", "rank_concepts", "search"]
