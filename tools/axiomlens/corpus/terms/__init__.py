"""Finding the terms of a domain in its texts."""
