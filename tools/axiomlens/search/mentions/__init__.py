"""Finding the mentions of concepts in running text."""
