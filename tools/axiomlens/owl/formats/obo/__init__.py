"""OBO flat files (formats 1.2 and 1.4), mapped to OWL as the OBO specification and the OWL API do."""
