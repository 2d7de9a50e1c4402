"""Documents, their terms, and models adapted to them."""
