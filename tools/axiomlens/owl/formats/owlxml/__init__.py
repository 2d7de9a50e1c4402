"""The OWL 2 XML serialization."""
