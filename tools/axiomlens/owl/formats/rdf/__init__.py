"""OWL in RDF: RDF/XML, Turtle and JSON-LD."""
