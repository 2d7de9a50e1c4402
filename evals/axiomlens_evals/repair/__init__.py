"""Finding and mending misplaced classes, and placing new ones."""
