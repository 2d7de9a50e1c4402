"""Temporary: callers move to `syntaxes.side_effects`."""

from axiomlens.owl.formats.obo.implied import is_bookkeeping, merged_ids

__all__ = ["is_bookkeeping", "merged_ids"]
