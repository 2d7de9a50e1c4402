"""Whether the check of an edit lets a breaking change through, and whether it refuses harmless ones."""
