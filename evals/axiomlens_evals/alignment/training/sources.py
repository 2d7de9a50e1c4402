"""Which ontologies and classes each learnt part of the ranker is trained on."""

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.alignment.cases import shuffled

ENCODER_SOURCES = ("doid", "uberon", "go", "eco", "d3fend", "schema")
_NETWORK_SHARE = 0.25


def split_classes(ontology: Ontology) -> tuple[list[m.Class], list[m.Class]]:
    """The labelled classes that the networks learn from, and those that the encoder does, in random order.

    They are kept apart, since networks that were shown texts which the encoder has learnt would trust it too much.
    """
    classes = shuffled((cls for cls in ontology.live_classes if cls.iri in ontology.vocabulary.labels), 0)
    cut = int(len(classes) * _NETWORK_SHARE)
    return classes[:cut], classes[cut:]
