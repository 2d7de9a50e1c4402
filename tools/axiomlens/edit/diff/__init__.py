"""Comparing two versions of an ontology, as the edits that turn the one into the other."""
