"""One function for each action of an edit. It adds to the change's plan, and returns what it did in words."""
