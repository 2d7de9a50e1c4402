"""The classes whose names can be compared, and the vectors of those names."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import NamedTuple, TypeVar

from axiomlens.language.encoders import Vectors, get_encoder
from axiomlens.owl import model as m
from axiomlens.owl.model.iris import is_builtin
from axiomlens.owl.names.words import is_opaque
from axiomlens.owl.ontology import Ontology, Reads, indexed, reads_everything, reads_vocabulary
from axiomlens.search.vectors import embed

T = TypeVar("T")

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


def per_encoder(
    reads: Reads = reads_everything,
) -> Callable[[Callable[[Ontology], T]], Callable[[Ontology], T]]:
    """As `indexed`, for an index that must be built again if the configured encoder changes."""

    def decorate(build: Callable[[Ontology], T]) -> Callable[[Ontology], T]:
        kept = indexed(reads)(lambda ontology, _: build(ontology))
        return wraps(build)(lambda ontology: kept(ontology, get_encoder()))

    return decorate


def label_vectors(ontology: Ontology, classes: Iterable[m.Class]) -> Vectors:
    return embed([ontology.vocabulary.label(cls.iri) for cls in classes], stage="embedding labels")


@per_encoder(reads_vocabulary)
def labelled(ontology: Ontology) -> Labelled:
    classes = [cls for cls in ontology.classes if is_comparable(ontology, cls)]
    return Labelled(classes, {cls: row for row, cls in enumerate(classes)}, label_vectors(ontology, classes))
