"""The placement model: how likely each class is to be a parent of a concept."""
