"""Drafted names for groups of siblings, against the names that ontologists gave."""
