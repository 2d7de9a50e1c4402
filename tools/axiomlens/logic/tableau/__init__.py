"""A tableau reasoner for OWL 2 with keys and rules. It runs in this process, and builds finite models."""
