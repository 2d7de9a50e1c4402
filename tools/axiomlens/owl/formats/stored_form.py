"""Temporary: callers move to `syntaxes.as_stored`."""

from axiomlens.owl.formats.syntaxes import as_stored as as_held

__all__ = ["as_held"]
