"""Reasoning in OWL 2 EL, in this process: sound for any axioms, and complete unless it lists some as outside."""
