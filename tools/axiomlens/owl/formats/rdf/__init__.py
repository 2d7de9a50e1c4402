"""OWL in RDF: RDF/XML, Turtle, JSON-LD, TriG and N-Quads."""
