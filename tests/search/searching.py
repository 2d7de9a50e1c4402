"""Short ways to call the default search in tests."""

from axiomlens.owl.loading import read_document
from axiomlens.owl.ontology import Ontology
from axiomlens.search.axioms import answers
from axiomlens.search.concepts import Matcher
from axiomlens.search.concepts.rewording import reword


def answer(ontology, text, k=5, semantic=True):
    return answers.search(Matcher(ontology, semantic), reword(ontology, text), k)


def ontology_of(body):
    text = f"Prefix(:=<http://example.org/>) Ontology({body})"
    return Ontology.of(read_document(text.encode()).statements)
