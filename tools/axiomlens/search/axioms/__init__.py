"""The default search method. It finds the concepts that a text is about, and then their axioms."""
