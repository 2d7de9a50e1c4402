"""Term extraction: its scores on ACTER and CoastTerm, and the training of its data files."""
