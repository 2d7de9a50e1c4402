"""The default ranker. It finds the concepts that a text is about, and then their axioms."""

from axiomlens.search.concepts.ranking import WEAK, ConceptHit, prepare, rank_concepts, search

__all__ = ["WEAK", "ConceptHit", "prepare", "rank_concepts", "search"]
