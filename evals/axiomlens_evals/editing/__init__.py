"""How often ordinary edits to real projects are refused."""
