"""A Dask cluster on loopback, started as a team would start one."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from axiomlens.errors import needs_extra
from axiomlens_evals.team import free_port, listening

_DASK = (sys.executable, "-m", "dask")
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
_QUIET = {"DASK_LOGGING__DISTRIBUTED": "error"}
_START_SECONDS = 180


@contextmanager
def dask_cluster(workers: int) -> Iterator[str]:
    """Gives the scheduler's address. Each worker is one process with one thread, and none is restarted."""
    with needs_extra("cluster", "A Dask cluster"):
        from distributed import Client

    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    with (
        listening([*_DASK, "scheduler", "--port", str(port), *_LOOPBACK], port, _QUIET),
        ExitStack() as stack,
    ):
        for _ in range(workers):
            worker = subprocess.Popen(
                [*_DASK, "worker", address, "--nthreads", "1", "--no-nanny", *_LOOPBACK],
                env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(worker)
            stack.callback(worker.kill)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=_START_SECONDS)
        yield address
