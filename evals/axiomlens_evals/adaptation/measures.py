"""Scores of an encoder and of an entity recogniser against CRAFT's annotators."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from axiomlens.corpus.terms.variants import variant_key
from axiomlens.language.encoders import Encoder
from axiomlens.owl import model as m
from axiomlens.owl.ontology import Ontology
from axiomlens.search.vectors import embed
from axiomlens_evals.alignment.passages import Passage

Queries = list[tuple[str, list[int]]]  # Each text, with the rows of the labels that are right for it.


def linking_tasks(
    ontology: Ontology, passages: Sequence[Passage]
) -> Iterator[tuple[str, list[str], Queries]]:
    """Among the labels of the marked classes and their parents: find a mention's class, and a class's parent."""
    vocabulary = ontology.vocabulary
    marked = {cls for passage in passages for cls in passage.concepts(ontology) if isinstance(cls, m.Class)}
    parents = {cls: ontology.hierarchy.parents(cls) for cls in sorted(marked, key=lambda cls: cls.iri)}
    labels = sorted({vocabulary.label(cls.iri) for cls in marked.union(*parents.values())})
    rows = {label: row for row, label in enumerate(labels)}
    mentions = {
        (passage.text[start:end].lower(), vocabulary.label(iri))
        for passage in passages
        for start, end, class_id in passage.marks
        if m.Class(iri := vocabulary.expand_curie(class_id) or "") in marked
    }
    reworded = [
        (text, [rows[label]]) for text, label in sorted(mentions) if variant_key(text) != variant_key(label)
    ]
    yield "a reworded mention finds its class", labels, reworded
    above = [
        (vocabulary.label(c.iri), [rows[vocabulary.label(p.iri)] for p in own])
        for c, own in parents.items()
        if own
    ]
    yield "a class finds its parent", labels, above


def reciprocal_ranks(encoder: Encoder, labels: list[str], queries: Queries) -> NDArray[np.float64]:
    cosines = embed([text for text, _ in queries], encoder) @ embed(labels, encoder).T
    others = np.array([[label != text for label in labels] for text, _ in queries])
    best = np.array([row[right].max() for row, (_, right) in zip(cosines, queries, strict=True)])
    ranks: NDArray[np.float64] = 1 / (1 + ((cosines > best[:, None]) & others).sum(axis=1))
    return ranks


def span_scores(find: Callable[[str], Iterable[tuple[int, int]]], passages: Sequence[Passage]) -> list[float]:
    """Precision, recall and F1 of exact spans."""
    found = {(number, *span) for number, passage in enumerate(passages) for span in find(passage.text)}
    wanted = {(number, *mark[:2]) for number, passage in enumerate(passages) for mark in passage.marks}
    hits = len(found & wanted)
    return [hits / (len(found) or 1), hits / len(wanted), 2 * hits / (len(found) + len(wanted))]
