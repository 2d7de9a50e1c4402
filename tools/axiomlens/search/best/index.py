"""All that the ranker keeps for one ontology."""

from typing import NamedTuple

from axiomlens.language.encoders import get_encoder
from axiomlens.owl.ontology import Ontology, per_ontology, while_worded_alike
from axiomlens.search.best.graph import Graph
from axiomlens.search.best.lexicon import Lexicon
from axiomlens.search.best.meanings import Meanings


class Index(NamedTuple):
    graph: Graph
    lexicon: Lexicon
    meanings: Meanings | None  # None while the vectors are not wanted.


def index_of(ontology: Ontology, semantic: bool = True) -> Index:
    """Without `semantic`, this neither loads the encoder nor waits for a thread that is embedding."""
    index = _lexical_index(ontology)
    if not semantic:
        return index
    encoder = get_encoder()
    meanings = ontology.lasting(
        (Meanings, encoder.identity), lambda: Meanings(ontology, index.lexicon, encoder), while_worded_alike
    )
    return index._replace(meanings=meanings)


@per_ontology
def _lexical_index(ontology: Ontology) -> Index:
    graph = Graph(ontology)
    return Index(graph, Lexicon(ontology, graph), None)
