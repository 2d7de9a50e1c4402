"""Reasoning and modules against the W3C's cases, ELK's cases and the OWL API."""
