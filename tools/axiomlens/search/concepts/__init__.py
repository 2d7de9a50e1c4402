"""The ranker that finds the concepts which a phrase or a description means."""

from axiomlens.search.concepts.matching import ConceptHit, Match, Matcher, match_phrases

__all__ = ["ConceptHit", "Match", "Matcher", "match_phrases"]
