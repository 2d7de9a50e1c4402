"""All that the ranker keeps for one ontology."""

from typing import NamedTuple

from axiomlens.language.encoders import Encoder, get_encoder
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.search.concepts.graph import Graph
from axiomlens.search.concepts.lexicon import Lexicon
from axiomlens.search.concepts.meanings import Meanings


class Index(NamedTuple):
    graph: Graph
    lexicon: Lexicon
    meanings: Meanings | None  # None while the vectors are not wanted.


def index_of(ontology: Ontology, semantic: bool = True) -> Index:
    """Without `semantic`, this neither loads the encoder nor waits for a thread that is embedding."""
    index = _lexical_index(ontology)
    if not semantic:
        return index
    return index._replace(meanings=_meanings(ontology, get_encoder()))


@indexed(reads_vocabulary)
def _meanings(ontology: Ontology, encoder: Encoder) -> Meanings:
    return Meanings(ontology, _lexical_index(ontology).lexicon, encoder)


@indexed()
def _lexical_index(ontology: Ontology) -> Index:
    graph = Graph(ontology)
    return Index(graph, Lexicon(ontology, graph), None)
