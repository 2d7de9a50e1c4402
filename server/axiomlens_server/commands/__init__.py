"""Subcommands that are not operations."""
