"""The classes whose names can be compared, and the vectors of those names."""

from collections.abc import Iterable
from typing import NamedTuple

from axiomlens.language.encoders import Encoder, Vectors, get_encoder
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology, indexed, reads_vocabulary
from axiomlens.search.vectors import embed

LARGE = 50_000  # Classes. Embedding more labels than this takes over half a minute of a core.


class Labelled(NamedTuple):
    classes: list[m.Class]
    rows: dict[m.Class, int]
    vectors: Vectors


def is_comparable(ontology: Ontology, cls: m.Class) -> bool:
    """Live and named in words. A bare id, such as a missing import leaves, says nothing of its meaning."""
    vocabulary = ontology.vocabulary
    has_words = cls.iri in vocabulary.labels or not is_opaque(cls.iri)
    return has_words and cls.iri not in vocabulary.obsolete and not is_builtin(cls.iri)


def live_children(ontology: Ontology, parent: m.Class) -> list[m.Class]:
    return [child for child in ontology.hierarchy.children(parent) if is_comparable(ontology, child)]


def label_vectors(ontology: Ontology, classes: Iterable[m.Class], encoder: Encoder | None = None) -> Vectors:
    return embed([ontology.vocabulary.label(cls.iri) for cls in classes], encoder, "embedding labels")


def labelled(ontology: Ontology, encoder: Encoder | None = None) -> Labelled:
    return _labelled(ontology, encoder or get_encoder())


@indexed(reads_vocabulary)
def _labelled(ontology: Ontology, encoder: Encoder) -> Labelled:
    classes = [cls for cls in ontology.classes if is_comparable(ontology, cls)]
    vectors = label_vectors(ontology, classes, encoder)
    return Labelled(classes, {cls: row for row, cls in enumerate(classes)}, vectors)
