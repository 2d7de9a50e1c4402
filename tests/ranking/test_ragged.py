import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from axiomlens.ranking.ragged import Ragged

lists = st.lists(st.lists(st.integers(0, 4), max_size=5), min_size=5, max_size=5)


def ragged(rows):
    return Ragged.sized([len(row) for row in rows], [value for row in rows for value in row])


def plain(rows):
    return [rows.row(place).tolist() for place in range(len(rows.sizes))]


@given(lists, lists, st.lists(st.integers(0, 4)))
def test_it_behaves_as_nested_lists_do(rows, others, chosen):
    own = ragged(rows)
    assert plain(own.take(np.array(chosen, np.intp), 2)) == [rows[place][:2] for place in chosen]
    assert plain(own.then(ragged(others))) == [[x for value in row for x in others[value]] for row in rows]
    assert plain(own.where(own.values > 1)) == [[value for value in row if value > 1] for row in rows]
    assert plain(own.inverse(5)) == [[p for p, row in enumerate(rows) if value in row] for value in range(5)]
    assert own.sum(own.values).tolist() == [sum(row) for row in rows]
    assert own.max(own.values).tolist() == [max(row, default=0) for row in rows]
