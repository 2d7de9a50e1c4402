"""Training an encoder or an entity recogniser on a corpus."""
