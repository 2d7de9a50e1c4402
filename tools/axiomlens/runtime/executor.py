"""Spreading work over this machine's cores or, when `AXIOMLENS_CLUSTER` names a scheduler, a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from axiomlens.errors import AxiomlensError, needs_extra
from axiomlens.runtime.processes import ProcessPool, WorkerDiedError

T = TypeVar("T")
R = TypeVar("R")

_CONNECT_SECONDS = 10
_QUEUED_PER_WORKER = 4


class _Workers(NamedTuple):
    executor: Executor
    size: int
    death: type[Exception]  # Raised for a task that has killed several workers in turn.


def cluster_address() -> str | None:
    return os.environ.get("AXIOMLENS_CLUSTER", "").strip() or None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    function: Callable[[T], R],
    items: Iterable[T],
    *,
    light: bool = False,
    if_fatal: Callable[[T], R] | None = None,
) -> Iterator[R]:
    """`map(function, items)` on workers, which must be able to import `function`. Items are taken as needed.

    `light` work is not worth starting processes for, and runs here unless there is a cluster. The task of a
    worker that dies is run again. If it keeps killing its workers, `if_fatal` gives its result.
    """
    if light and not cluster_address():
        yield from map(function, items)
        return
    with _workers() as workers:

        def outcome(item: T, future: Future[R]) -> R:
            try:
                return future.result()
            except workers.death as error:
                if if_fatal:
                    return if_fatal(item)
                raise AxiomlensError(
                    "Several workers in turn died on one task. They may have run out of memory: "
                    "free some, then run this again. Finished work is kept."
                ) from error
            except CancelledError as error:
                raise AxiomlensError(
                    "The Dask scheduler went away. Restart it, then run this again. Finished work is kept."
                ) from error

        running: deque[tuple[T, Future[R]]] = deque()
        try:
            for item in items:
                running.append((item, workers.executor.submit(function, item)))
                if len(running) > _QUEUED_PER_WORKER * workers.size:
                    yield outcome(*running.popleft())
            while running:
                yield outcome(*running.popleft())
        finally:
            for _, future in running:
                future.cancel()


@contextmanager
def _workers() -> Iterator[_Workers]:
    address = cluster_address()
    if address is None:
        with ProcessPool(cores()) as pool:
            yield _Workers(pool, cores(), WorkerDiedError)
        return
    with needs_extra("cluster", "AXIOMLENS_CLUSTER"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AxiomlensError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, correct "
            "AXIOMLENS_CLUSTER (as in tcp://host:8786), or unset it to work on this machine."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError as error:
            raise AxiomlensError(
                f"The Dask cluster has no workers. Start one: dask worker {address}"
            ) from error
        yield _Workers(client.get_executor(pure=False), sum(client.nthreads().values()), KilledWorker)
