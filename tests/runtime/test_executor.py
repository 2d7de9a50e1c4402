import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from axiomlens.corpus.domain import domain_of
from axiomlens.errors import AxiomlensError
from axiomlens.runtime import cluster, executor
from axiomlens.runtime.executor import spread
from axiomlens.search.vectors import embed
from axiomlens_evals.cluster import dask_cluster
from axiomlens_evals.team import free_port
from tests.papers import pdf_of, write_papers
from tests.runtime.tasks import die_on, die_once


def test_results_come_in_order_from_other_processes():
    assert list(spread(abs, range(0, -50, -1))) == list(range(50))
    assert os.getpid() not in set(spread(partial(die_once, None), range(3)))


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(ValueError, match="mud"):
        list(spread(int, ["1", "mud"]))


def test_a_worker_that_dies_costs_only_time(tmp_path):
    assert len(list(spread(partial(die_once, tmp_path / "died"), range(9)))) == 9
    assert (tmp_path / "died").exists()


def test_an_item_that_kills_every_worker_is_told_from_those_it_travelled_with():
    assert list(spread(partial(die_on, 2), range(4), [0, 0, 0, 1], str)) == [0, 1, "2", 3]
    with pytest.raises(AxiomlensError, match="died"):
        list(spread(os._exit, [3]))


def test_light_work_runs_here():
    assert set(spread(partial(die_once, None), range(3), [0.01] * 3)) == {os.getpid()}


def test_leaving_early_waits_for_no_task():
    results = spread(time.sleep, [0, 3600, 3600])
    assert next(results) is None
    results.close()


def test_a_script_needs_no_guard_and_keeps_its_standard_output(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from axiomlens.runtime.executor import spread\nprint(list(spread(print, ['noise'])))")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "[None]\n"


def test_an_absent_scheduler_is_a_clear_error(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    monkeypatch.setenv("AXIOMLENS_CLUSTER", f"tcp://127.0.0.1:{free_port()}")
    with pytest.raises(AxiomlensError, match="No Dask scheduler answers"):
        list(spread(abs, [1]))


def test_a_real_cluster_gives_the_same_results_though_a_worker_dies(tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    papers = write_papers(tmp_path / "papers")
    (papers / "dune.pdf").write_bytes(pdf_of([["A storm surge moves the dune inland."]]))
    labels = ["salt marsh", "coral reef", "storm surge"]
    monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path / "local"))
    domain, vectors = domain_of(papers), embed(labels)
    monkeypatch.setenv("AXIOMLENS_CACHE", str(tmp_path / "cluster"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    with dask_cluster(2) as address:
        monkeypatch.setenv("AXIOMLENS_CLUSTER", address)
        workers = list(spread(partial(die_once, tmp_path / "died"), range(9)))
        assert (len(workers), os.getpid() in workers, (tmp_path / "died").exists()) == (9, False, True)
        monkeypatch.setattr(executor, "LIGHT_SECONDS", 0)
        assert domain_of(papers) == domain
        assert embed(labels) == pytest.approx(vectors, abs=1e-4)

        with pytest.raises(
            OSError, match="mud"
        ):  # The task's own error, though it is like a lost connection.
            list(spread(open, [tmp_path / "mud"]))
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "code_version", lambda _: "older")
            with pytest.raises(AxiomlensError, match="another version of axiomlens"):
                list(spread(abs, [1]))
        for name in ("_CONNECT_SECONDS", "_NO_WORKERS_SECONDS"):
            monkeypatch.setattr(cluster, name, 3)
        with pytest.raises(AxiomlensError, match="no workers"):
            list(spread(os._exit, [1]))
