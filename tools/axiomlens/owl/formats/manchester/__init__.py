"""Manchester syntax: whole documents, and single axioms as people type them."""
