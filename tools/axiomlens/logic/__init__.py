"""Locality modules, the atomic graph, reasoning and justifications."""
