"""Indexes and rankers that find the axioms a text is about."""
