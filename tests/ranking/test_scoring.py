import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.ranking.features import Features
from axiomlens.ranking.network import Network
from axiomlens.ranking.top import largest


@given(st.lists(st.integers(-3, 3), max_size=400), st.integers(0, 6))
def test_the_largest_scores_are_the_start_of_a_stable_sort(scores, count):
    expected = sorted(range(len(scores)), key=lambda place: -scores[place])[:count]
    assert largest(np.array(scores, float), count).tolist() == expected


def test_a_network_finds_its_features_by_name_and_refuses_a_table_without_one():
    difference = (np.array([[[1.0], [-1.0]]]), np.zeros((1, 1, 1)))
    double = (np.array([[[2.0]]]), np.ones((1, 1, 1)))
    network = Network.named("n", Network([difference, double], ["a", "b"]).arrays("n"))
    assert network.score(Features.of([("b", [1, 5]), ("c", 9), ("a", 3)], 2)).tolist() == [5, 1]
    with pytest.raises(KeyError, match="b"):
        network.score(Features.of([("a", 3), ("bb", 1)], 2))
