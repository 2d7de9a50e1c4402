"""Which ontologies and classes each learnt part of the ranker is trained on."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.alignment import datasets
from axiomlens_evals.alignment.cases import shuffled


class TrainingSource(NamedTuple):
    namespace: str  # A part of its own classes' IRIs.
    field: str  # Texts from another field count as unrelated to it.
    earlier: str = ""  # The file of an earlier release, whose definitions are paraphrases of today's.


SOURCES = {
    "envo": TrainingSource("/ENVO_", "earth", "envo/envo-2021-05-14.obo.gz"),
    "doid": TrainingSource("/DOID_", "life"),
    "uberon": TrainingSource("/UBERON_", "life"),
    "cl": TrainingSource("/CL_", "life", "cl/cl-craft.obo.gz"),
    "go": TrainingSource("/GO_", "life"),
    "eco": TrainingSource("/ECO_", "life"),
    "d3fend": TrainingSource("d3fend.mitre.org", "computing"),
    "schema": TrainingSource("schema.org", "web"),
    "fibo": TrainingSource("edmcouncil.org", "web"),  # Its subject overlaps schema.org's.
    "psi-mi": TrainingSource("/MI_", "life"),
}
ENCODER_SOURCES = ("doid", "uberon", "go", "eco", "d3fend", "schema")
_FOREIGN_SOURCES = ("envo", "doid", "cl", "d3fend", "schema")
_NETWORK_SHARE = 0.25


def split_classes(ontology: Ontology) -> tuple[list[m.Class], list[m.Class]]:
    """The labelled classes that the networks learn from, and those that the encoder does, in random order.

    They are kept apart, since networks that were shown texts which the encoder has learnt would trust it too much.
    """
    classes = shuffled((cls for cls in ontology.live_classes if cls.iri in ontology.vocabulary.labels), 0)
    cut = int(len(classes) * _NETWORK_SHARE)
    return classes[:cut], classes[cut:]


def foreign_texts(data: Path, source: str) -> list[tuple[str, str]]:
    """Labels, questions and definitions from the ontologies of other fields, each with its ontology."""
    origins = [origin for origin in _FOREIGN_SOURCES if SOURCES[origin].field != SOURCES[source].field]
    return [(origin, text) for origin in origins for text in _sample(data, origin)]


@cache
def _sample(data: Path, origin: str) -> list[str]:
    ontology, random = datasets.ontology_named(data, origin), Random(origin)
    iris = random.sample(
        [cls.iri for cls in ontology.live_classes if SOURCES[origin].namespace in cls.iri], 200
    )
    labels = [ontology.vocabulary.label(iri) for iri in iris[::2]]
    asking = ("What is a", "Tell me about", "How do I find a")
    questions = [f"{random.choice(asking)} {label}?" for label in labels[::3]]
    return [*labels, *questions, *filter(None, map(ontology.vocabulary.definition, iris))]
