"""OBO Graphs JSON, which is read but not written."""
