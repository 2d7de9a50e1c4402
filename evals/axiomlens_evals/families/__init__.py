"""Does a concept belong to a family? Real and fake pairs, the Spearman table, and training."""
