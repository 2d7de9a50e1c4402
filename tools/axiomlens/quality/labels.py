"""The classes whose names can be compared, and the vectors of those names."""

from typing import NamedTuple

from axiomlens.language.encoders import Encoder, Vectors, get_encoder
from axiomlens.owl import model as m
from axiomlens.owl.iris import is_builtin
from axiomlens.owl.ontology import Ontology, while_worded_alike
from axiomlens.owl.words import is_opaque
from axiomlens.search.vectors import embed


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


def labelled(ontology: Ontology, encoder: Encoder | None = None) -> Labelled:
    chosen = encoder or get_encoder()

    def build() -> Labelled:
        classes = [cls for cls in ontology.classes if is_comparable(ontology, cls)]
        vectors = embed([ontology.vocabulary.label(cls.iri) for cls in classes], chosen, "embedding labels")
        return Labelled(classes, {cls: row for row, cls in enumerate(classes)}, vectors)

    return ontology.lasting((labelled, chosen.identity), build, while_worded_alike)
