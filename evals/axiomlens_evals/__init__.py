"""Benchmark builders, baselines, metrics and speed runs."""
