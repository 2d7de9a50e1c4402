"""Training the networks of the `best` ranker."""
