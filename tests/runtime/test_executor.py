import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from axiomlens.corpus.domain import domain_of
from axiomlens.errors import AxiomlensError
from axiomlens.runtime import executor
from axiomlens.runtime.executor import spread
from axiomlens.search.vectors import embed
from axiomlens_evals.cluster import dask_cluster
from axiomlens_evals.team import free_port
from tests.papers import pdf_of, write_papers
from tests.runtime.tasks import die_once


def test_results_come_in_order_from_other_processes():
    assert list(spread(abs, range(0, -50, -1))) == list(range(50))
    assert os.getpid() not in set(spread(partial(die_once, None), range(3)))


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(ValueError, match="mud"):
        list(spread(int, ["1", "mud"]))


def test_a_worker_that_dies_costs_only_time(tmp_path):
    assert len(list(spread(partial(die_once, tmp_path / "died"), range(9)))) == 9
    assert (tmp_path / "died").exists()


def test_a_task_that_kills_every_worker_is_told_apart():
    assert list(spread(os._exit, [3], if_fatal=str)) == ["3"]
    with pytest.raises(AxiomlensError, match="died"):
        list(spread(os._exit, [3]))


def test_a_script_needs_no_guard_and_keeps_its_standard_output(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from axiomlens.runtime.executor import spread\nprint(list(spread(print, ['noise'])))")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "[None]\n"


def test_an_absent_scheduler_is_a_clear_error(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executor, "_CONNECT_SECONDS", 0.2)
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
        workers = list(spread(partial(die_once, tmp_path / "died"), range(9), light=True))
        assert (len(workers), os.getpid() in workers, (tmp_path / "died").exists()) == (9, False, True)
        assert domain_of(papers) == domain
        assert embed(labels) == pytest.approx(vectors, abs=1e-4)
