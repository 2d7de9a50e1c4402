"""Replaying curators' commits: each is compared, and its edits are applied to the version before it."""
