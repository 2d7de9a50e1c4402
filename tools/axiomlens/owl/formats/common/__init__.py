"""What the syntaxes share."""
