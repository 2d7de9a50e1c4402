"""The datatypes of OWL 2, as far as building a model needs them."""
