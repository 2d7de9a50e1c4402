"""SPARQL over an ontology and its imports, on pyoxigraph in a process of its own."""
