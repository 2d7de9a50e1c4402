"""Benchmarks of aligning text to axioms, after Chen et al. (ECAI 2024), and the training of `best`."""
