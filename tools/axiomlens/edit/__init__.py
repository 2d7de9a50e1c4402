"""Repair suggestions, checked changes and their history."""
