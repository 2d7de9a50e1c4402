"""The files that make up an ontology project, and how they find each other."""
