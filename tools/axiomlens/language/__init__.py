"""Axioms as English sentences, lemmas and text encoders."""
