"""Training and scoring the order of missing terms."""
