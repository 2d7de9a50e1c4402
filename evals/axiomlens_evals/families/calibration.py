"""Fitting the score of a place to how often that place is right for a concept that the ontology lacks."""

import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from axiomlens.errors import needs_extra
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens.quality.placement.class_index import ClassIndex
from axiomlens.quality.placement.context import PlacementQuery
from axiomlens.quality.placement.placer import class_index, new_queries, place
from axiomlens.quality.placement.profiles import Profile, words
from axiomlens.ranking.network import Network
from axiomlens_evals.repair.gained import gained_classes

with needs_extra("evals", "Calibrating the placement model"):
    from sklearn.linear_model import LogisticRegression

FEATURES = (
    "belief_odds", "judge_odds", "concept_is_defined", "nearest_class.name", "likeness.head_word",
    "nearest_child.head_word", "is_modifier",
)  # fmt: skip
HISTORIES = ("to", "psi-mi", "eco", "d3fend")
# No process of GO is a kind of cell, though many name one, as a corpus's terms name classes that are no parents.
_STRANGERS, _HOST = "large/go.obo.gz", "cl/cl-craft.obo.gz"
_EACH = 150  # Concepts of each sort, from each ontology.
_STRANGE = 500  # About half as many as the other bare names: many terms of a corpus have no parent at hand.

_Case = tuple[PlacementQuery, set[int]]  # A concept, with the rows of its parents.


def calibrate(data: Path, seed: int) -> Network:
    """A logistic regression on the classes that curators added, on classes taken out, and on strangers."""
    random, inputs, right = Random(seed), [], []
    for index, cases in _cases(data, random):
        for (_, parents), placement in zip(
            cases, place(index, [q for q, _ in cases], [()] * len(cases)), strict=True
        ):
            rows, table = placement.candidates()
            inputs.append(table.select(FEATURES))
            right += [row in parents for row in rows]
    fitted = LogisticRegression(C=10, max_iter=1000).fit(np.concatenate(inputs), right)
    weight, bias = (each.astype(np.float32) for each in (fitted.coef_.T[None], fitted.intercept_[None, None]))
    return Network([(weight, bias)], FEATURES)


def _cases(data: Path, random: Random) -> Iterator[tuple[ClassIndex, list[_Case]]]:
    for name in HISTORIES:
        with (
            tempfile.TemporaryDirectory() as folder,
            tarfile.open(data / f"history/{name}.tar.xz") as archive,
        ):
            archive.extractall(folder, filter="data")
            first, *_, last = sorted(Path(folder, name).glob("[0-9]*"))
            old, new = load(first), load(last)
            yield class_index(old), [*_added(old, new, random), *_taken_out(class_index(old), random)]
    index, other = class_index(load(data / _HOST)), load(data / _STRANGERS)
    labels = (other.vocabulary.label(cls.iri) for cls in other.live_classes)
    naming = [
        label for label in labels if words(label)[:-1] in index.called and words(label) not in index.called
    ]
    yield (
        index,
        [
            (query, set())
            for query in new_queries(list(map(Profile, random.sample(naming, min(_STRANGE, len(naming))))))
        ],
    )


def _added(old: Ontology, new: Ontology, random: Random) -> Iterator[_Case]:
    index, vocabulary, added = class_index(old), new.vocabulary, list(gained_classes(old, new).items())
    for cls, parents in random.sample(added, min(_EACH, len(added))):
        label, rows = vocabulary.label(cls.iri), {index.rows[p.iri] for p in parents if p.iri in index.rows}
        for query in new_queries([Profile(label), Profile(label, vocabulary.definition(cls.iri))]):
            yield query, rows


def _taken_out(index: ClassIndex, random: Random) -> Iterator[_Case]:
    """Classes with short names, as a corpus's terms are, by that name alone."""
    rows = [
        row
        for row in range(index.size)
        if len(index.wordings[row].label) <= 2 and len(index.parents.row(row))
    ]
    for row in random.sample(rows, min(_EACH, len(rows))):
        query = PlacementQuery(Profile(index.profiles[row].label), index.names[row], index.names[row], row)
        yield query, set(index.parents.row(row).tolist())
