"""Changing a project: edits compile to a plan of statements, which is checked, patched into files and recorded."""
