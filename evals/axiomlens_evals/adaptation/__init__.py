"""Whether adapting a model to a corpus helps, on the held-out articles of CRAFT."""
