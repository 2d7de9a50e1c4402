"""Reasoning beyond EL, in a child process: reasoners prove, and finite models refute."""
