"""The arrays and learned models that every ranker is built from."""
