"""OWL 2 functional syntax."""
