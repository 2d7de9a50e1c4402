"""The OWL 2 axiom model, names and imports, with a reader, a writer and an editor for each syntax."""
