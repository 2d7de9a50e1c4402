"""What things are called: labels, synonyms, definitions, and the way from a name to an entity."""
