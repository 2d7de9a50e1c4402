import pytest

from axiomlens.runtime.folders import cache_folder
from axiomlens.search.concepts import stemming
from axiomlens.search.concepts.tokens import Stems

NAMES, DEFINITIONS = ("coral reefs", "Lagune é"), ("A reef of corals.", "")


@pytest.fixture
def after_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path))
    monkeypatch.setattr(stemming, "FEWEST_CACHED", 1)

    def stemmed(names=NAMES):
        stems, count, *lists = stemming.stemmed.__wrapped__(tmp_path / "x.obo", names, DEFINITIONS)
        return list(stems.items()), stems.spellings, count, [a.tolist() for each in lists for a in each]

    return stemmed


def test_the_cached_stems_are_the_same_and_cost_no_stemming(after_a_restart, monkeypatch):
    first = after_a_restart()
    monkeypatch.delattr(Stems, "number")
    assert after_a_restart() == first


def test_other_texts_or_a_damaged_copy_are_stemmed_anew(after_a_restart):
    first = after_a_restart()
    (copy,) = cache_folder("parsed").glob("*.stems")
    copy.write_bytes(copy.read_bytes()[:-3] + b"xyz")
    assert after_a_restart() == first
    assert after_a_restart(("atoll", "cay"))[1][:2] == ["atoll", "cay"]
