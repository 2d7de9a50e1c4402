"""A reader, a writer and an editor for each syntax."""
