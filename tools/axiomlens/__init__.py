"""Search, evaluate and repair OWL and OBO ontologies."""
