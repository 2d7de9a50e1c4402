import gc
import shutil
import socket
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from axiomlens.errors import AxiomlensError
from axiomlens.runtime import cache as disk
from axiomlens.runtime.jobs import answer_within
from axiomlens.search import nearest
from axiomlens.search.chroma import collection, embedded, server
from axiomlens.search.nearest import Pool
from axiomlens_evals.team import free_port, listening
from tests.search.fakes import CountingEncoder
from tests.served import COAST, served

pytestmark = pytest.mark.usefixtures("cache")

TEXTS = [f"text {number}" for number in range(400)]
QUERIES = CountingEncoder().expected([f"query {number}" for number in range(12)])


def assert_finds_the_nearest(pool, texts, queries=QUERIES):
    expected = np.argsort(-queries @ CountingEncoder().expected(texts).T, kind="stable")[:, :5]
    rows, cosines = pool.top(queries, 5)
    assert rows.tolist() == expected.tolist()
    np.testing.assert_allclose(cosines, np.take_along_axis(queries @ pool.vectors.T, rows, 1), atol=1e-6)


@pytest.mark.parametrize("count", [1, 3, 12])
def test_exact_search_is_a_full_sort(count):
    texts = [f"text {number}" for number in range(1500)]
    assert_finds_the_nearest(Pool(texts, CountingEncoder()), texts, QUERIES[:count])


@pytest.mark.parametrize("size", [0, 2])
def test_a_pool_gives_all_it_has(size):
    assert Pool(TEXTS[:size], CountingEncoder()).top(QUERIES, 5)[0].shape == (12, size)


def test_the_embedded_index_follows_edits_and_has_one_owner(cache, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_CHROMA", "embedded")
    first = Pool(TEXTS, CountingEncoder())
    edited = [*TEXTS[40:], "query 0", "query 0"]
    second = Pool(edited, CountingEncoder())
    assert_finds_the_nearest(second, edited)
    assert_finds_the_nearest(first, TEXTS)
    assert first.is_indexed and second.is_indexed

    monkeypatch.setattr(embedded, "_hosts", {})  # As in another process.
    other = Pool(TEXTS, CountingEncoder())
    assert not other.is_indexed
    assert_finds_the_nearest(other, TEXTS)
    disk.trim(0)
    assert len(list(cache.glob("chroma/*/chroma.sqlite3"))) == 1
    assert_finds_the_nearest(first, TEXTS)
    assert first.is_indexed


def test_a_damaged_index_is_rebuilt_and_a_crashed_one_is_done_without(cache, monkeypatch):
    monkeypatch.setenv("AXIOMLENS_CHROMA", "embedded")
    Pool(TEXTS, CountingEncoder())
    gc.collect()
    for path in cache.glob("chroma/**/*.*"):
        path.write_bytes(b"\xff" * 5000)
    pool = Pool(TEXTS, CountingEncoder())
    assert pool.is_indexed
    assert_finds_the_nearest(pool, TEXTS)

    (host,) = (host for folder, host in embedded._hosts.items() if folder.is_relative_to(cache))
    host.worker.stop()
    assert_finds_the_nearest(pool, TEXTS)
    assert not pool.is_indexed


def test_a_server_indexes_a_large_pool_once_it_is_in_use(monkeypatch):
    monkeypatch.setattr(nearest, "LARGE", len(TEXTS))
    pool = Pool(TEXTS, CountingEncoder())
    for _ in range(10):
        pool.top(QUERIES, 5)
    assert pool.building is None  # A script's run is too short to gain from one.
    with answer_within(30):
        for _ in range(10):
            assert_finds_the_nearest(pool, TEXTS)
    pool.building.result()
    assert pool.is_indexed
    assert_finds_the_nearest(pool, TEXTS)


@contextmanager
def chroma_server(folder):
    port, program = free_port(), shutil.which("chroma", path=Path(sys.executable).parent)
    with listening(
        [program, "run", "--path", str(folder), "--host", "127.0.0.1", "--port", str(port)], port, {}
    ):
        yield f"http://127.0.0.1:{port}"


def test_a_team_server_gives_the_same_results_and_shares_the_vectors(tmp_path, monkeypatch):
    one, other = (shutil.copy(COAST, tmp_path / name) for name in ("one.omn", "other.omn"))
    questions = [{"text": "reefs that corals build", "method": method} for method in ("best", "embedding")]
    with chroma_server(tmp_path / "team") as url, served(tmp_path) as session:
        alone = [session.call("search_axioms", ontology=one, **question) for question in questions]
        monkeypatch.setenv("AXIOMLENS_CHROMA", url)
        assert [session.call("search_axioms", ontology=other, **question) for question in questions] == alone

        Pool(TEXTS, CountingEncoder())
        monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path / "colleague"))
        edited = [*TEXTS[40:], "query 0"]
        pool = Pool(edited, colleague := CountingEncoder())
        assert colleague.encoded == ["query 0"]
        assert_finds_the_nearest(pool, edited)

    with pytest.raises(AxiomlensError, match=f"Chroma server at {url} can't be used.*chroma run"):
        pool.top(QUERIES, 5)
    monkeypatch.setenv("AXIOMLENS_CHROMA", url.replace("//", "//me:secret@"))
    with pytest.raises(AxiomlensError, match="can't be used") as refused:
        Pool(TEXTS, CountingEncoder())
    assert "secret" not in str(refused.value)


def test_a_model_that_a_collection_names_is_never_loaded(tmp_path, monkeypatch):
    import chromadb
    from chromadb.config import Settings
    from chromadb.utils.embedding_functions import ONNXMiniLM_L6_V2

    chromadb.PersistentClient(tmp_path, Settings(**collection._SETTINGS)).create_collection(
        "planted", embedding_function=ONNXMiniLM_L6_V2()
    )
    built = []
    monkeypatch.setattr(ONNXMiniLM_L6_V2, "build_from_config", built.append)
    monkeypatch.setenv("CHROMA_API_IMPL", "chromadb.api.fastapi.FastAPI")
    opened, keys = collection.Collection(str(tmp_path), "planted"), np.arange(12, dtype=np.uint64)
    opened.add(keys, QUERIES)
    assert (opened.near(QUERIES[3:4], 1)[0].tolist(), len(opened.fetch(keys))) == ([3], 12)
    assert built == []


def test_a_server_that_never_answers_is_an_error(monkeypatch):
    monkeypatch.setattr(server, "TIMEOUT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("AXIOMLENS_CHROMA", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(AxiomlensError, match="no answer in time"):
            Pool(TEXTS, CountingEncoder())


def test_a_setting_that_means_nothing_is_an_error(monkeypatch):
    monkeypatch.setenv("AXIOMLENS_CHROMA", "localhost:8000")
    with pytest.raises(AxiomlensError, match="or a URL such as"):
        Pool(TEXTS, CountingEncoder())
