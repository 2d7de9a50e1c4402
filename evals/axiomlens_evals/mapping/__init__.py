"""From people's words to concepts: phrases, descriptions and mentions, scored against human labels."""
