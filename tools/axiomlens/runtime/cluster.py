"""A Dask cluster as a pool of workers.

Dask's own `ClientExecutor` never ends a future whose result was being fetched when the scheduler went away,
and waits for ever when no worker is left. So its futures are used directly.
"""

import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.runtime.store import code_version
from axiomlens.runtime.worker import WorkerDiedError, attempt, unpacked

_CONNECT_SECONDS = 10
_POLL_SECONDS = 2
_NO_WORKERS_SECONDS = 60  # Time for a nanny or a batch system to replace the last worker.
_SAME_VERSION = "Install this machine's versions of axiomlens and Dask on the scheduler and on every worker."


class Cluster:
    def __init__(self, address: str) -> None:
        with needs_extra("cluster", "AXIOMLENS_CLUSTER"):
            from distributed import Client
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AxiomlensError(
                f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, correct "
                "AXIOMLENS_CLUSTER (as in tcp://host:8786), or unset it to work on this machine."
            ) from error
        # Its advice is to let workers read the files, which they may not see.
        warnings.filterwarnings("ignore", "Sending large graph", UserWarning, "distributed")
        self._address = address
        self._threads, self._counted = 0, float("-inf")
        self._deadline = time.monotonic() + _CONNECT_SECONDS

    @property
    def size(self) -> int:
        """The number of worker threads, counted again now and then, since workers come and go."""
        if (now := time.monotonic()) - self._counted >= _POLL_SECONDS:
            with _explained():
                self._threads, self._counted = sum(self._client.nthreads().values()), now
            if self._threads:
                self._deadline = now + _NO_WORKERS_SECONDS
        return max(1, self._threads)

    def submit(self, task: Callable[[], Any]) -> "ClusterFuture":
        """Send a task as bytes, so that the scheduler imports none of its modules and walks none of its data."""
        with _explained():
            return ClusterFuture(
                self, self._client.submit(_run, code_version("."), pickle.dumps(task), pure=False)
            )

    def require_workers(self) -> None:
        if self.size and not self._threads and time.monotonic() > self._deadline:
            raise AxiomlensError(
                f"The Dask cluster has no workers. Start one with `dask worker {self._address}`, then run "
                "this again. Finished work is kept."
            )

    def close(self) -> None:
        """Leave the cluster, which then drops this client's tasks."""
        with suppress(OSError):
            self._client.close()


class ClusterFuture(NamedTuple):
    cluster: Cluster
    future: Any

    def result(self) -> Any:
        with _explained():
            while True:
                with suppress(TimeoutError):
                    self.future.exception(_POLL_SECONDS)
                    break
                self.cluster.require_workers()
            reply = pickle.loads(self.future.result())
        return unpacked(reply)


@contextmanager
def _explained() -> Iterator[None]:
    """Put the cluster's errors in plain words. A task's own errors travel in its result."""
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    try:
        yield
    except KilledWorker as error:
        raise WorkerDiedError from error
    except (CancelledError, ClosedClientError, OSError) as error:
        raise AxiomlensError(
            "The Dask scheduler went away. Restart it, then run this again. Finished work is kept."
        ) from error
    except (ImportError, AttributeError, RuntimeError) as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise AxiomlensError(f"The Dask cluster can't load the work ({cause}). {_SAME_VERSION}") from error


def _run(release: str, task: bytes) -> bytes:
    """Run a task on a worker, unless its code differs from the client's, which would cache wrong results."""
    if release != code_version("."):
        raise AxiomlensError(f"A Dask worker runs another version of axiomlens. {_SAME_VERSION}")
    return attempt(pickle.loads(task))
