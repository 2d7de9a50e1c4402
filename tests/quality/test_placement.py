import numpy as np
import pytest

from axiomlens.owl import model as m
from axiomlens.owl.loading import load
from axiomlens.quality.placement.class_index import MOST_LEVELS, ClassIndex
from axiomlens.quality.placement.context import PlacementQuery, contexts
from axiomlens.quality.placement.features import features
from axiomlens.quality.placement.networks import networks
from axiomlens.quality.placement.placer import class_index, place
from axiomlens.quality.placement.profiles import Profile
from tests.quality.examples import NS
from tests.served import COAST


def rebuilt(index, edges):
    return ClassIndex(index.iris, index.profiles, edges, index.names, index.texts)


@pytest.mark.parametrize("name", ["FringingReef", "SaltMarsh", "WindDeposition"])
def test_a_class_is_placed_with_no_sight_of_where_it_is(name):
    index = class_index(load(COAST))
    own, animal = index.rows[NS + name], index.rows[NS + "Animal"]
    edges = [(c, p) for c in range(index.size) for p in index.parents.row(c).tolist() if c != own]
    others = np.delete(np.arange(index.size), own)
    tables = [
        features(next(contexts(each, [PlacementQuery.of(each, own)])), others).values
        for each in (index, rebuilt(index, [*edges, (own, animal)]))
    ]
    np.testing.assert_allclose(*tables, atol=1e-5)


def test_most_leaves_of_the_example_go_back_under_their_parents():
    ontology = load(COAST)
    index = class_index(ontology)
    leaves = [c for c in range(index.size) if not index.family_sizes[c] and len(index.parents.row(c))]
    placements = place(index, [PlacementQuery.of(index, leaf) for leaf in leaves], [()] * len(leaves))
    right = [
        any(
            m.Class(index.iris[p]) in ontology.hierarchy.parents(m.Class(index.iris[leaf]))
            for p, _ in each.parents()[:5]
        )
        for leaf, each in zip(leaves, placements, strict=True)
    ]
    assert np.mean(right) >= 0.8


def test_a_long_loop_is_indexed_and_scored():
    size = 3000
    vectors = np.random.default_rng(0).normal(size=(size, 8)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    profiles = [Profile(f"level {n}") for n in range(size)]
    index = ClassIndex(
        list(map(str, range(size))), profiles, [(n, (n + 1) % size) for n in range(size)], vectors, vectors
    )
    (placement,) = place(index, [PlacementQuery.of(index, 5)], [[6]])
    assert len(index.lineage.row(5)) == MOST_LEVELS + 1 and np.isfinite(placement.odds(6))


def test_the_shipped_networks_name_each_feature_once():
    index = class_index(load(COAST))
    names = features(next(contexts(index, [PlacementQuery.of(index, 0)])), np.arange(3)).names
    assert networks().ranker.features == names and len(set(names)) == len(names)
    assert networks().judge.features[: len(names)] == names
