"""Spreading work over this machine's cores or, when `AXIOMLENS_CLUSTER` names a scheduler, a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.runtime.cluster import Cluster, ClusterFuture
from axiomlens.runtime.processes import ProcessPool
from axiomlens.runtime.worker import WorkerDiedError

T = TypeVar("T")
R = TypeVar("R")
_Future: TypeAlias = Future[Any] | ClusterFuture

LIGHT_SECONDS = 0.5  # Less work than this is done before workers would have started.
# The least and the most work in a task. Handing one over costs milliseconds, and a kill loses those under way.
_TASK_SECONDS = (0.05, 1.0)
_QUEUED_PER_WORKER = 3


def cluster_address() -> str | None:
    return settings.current().cluster or None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    function: Callable[[T], R],
    items: Iterable[T],
    seconds: Sequence[float] | None = None,
    if_fatal: Callable[[T], R] | None = None,
    pool: ProcessPool | None = None,
) -> Iterator[R]:
    """`map(function, items)` on workers, which must be able to import `function`. Items are taken as needed.

    With a rough time for each item in `seconds`, small ones travel together, and light work runs here. The
    items of a worker that dies are run again. For one that keeps killing its workers, `if_fatal` gives the result.
    A `pool` takes the place of the usual workers, and is closed at the end.
    """
    if seconds is not None and sum(seconds) < LIGHT_SECONDS:
        yield from map(function, items)
        return
    address = cluster_address()
    workers = pool or (Cluster(address) if address else ProcessPool(cores()))
    running: deque[tuple[list[T], _Future]] = deque()

    def submit(batch: list[T]) -> _Future:
        return workers.submit(partial(_each, function, batch))

    def alone(item: T) -> list[R]:
        try:
            return list(submit([item]).result())
        except WorkerDiedError as error:
            if if_fatal:
                return [if_fatal(item)]
            raise AxiomlensError(
                "Several workers in turn died on one task. They may have run out of memory: "
                "free some, then run this again. Finished work is kept."
            ) from error

    def oldest() -> list[R]:
        batch, future = running.popleft()
        with suppress(WorkerDiedError):
            return list(future.result())
        for _, other in running:  # Dask blames every task that was waiting on the worker, so let all end.
            with suppress(WorkerDiedError):
                other.result()
        return [result for item in batch for result in alone(item)]

    with closing(workers):
        for batch in ([item] for item in items) if seconds is None else _batches(items, seconds, workers):
            running.append((batch, submit(batch)))
            if len(running) > _QUEUED_PER_WORKER * workers.size:
                yield from oldest()
        while running:
            yield from oldest()


def _batches(
    items: Iterable[T], seconds: Sequence[float], workers: Cluster | ProcessPool
) -> Iterator[list[T]]:
    """Group items into batches that shrink with the work left, so that all workers end together."""
    batch: list[T] = []
    held, left = 0.0, sum(seconds)
    for item, own in zip(items, seconds, strict=True):
        batch.append(item)
        held += own
        if held >= min(max(left / workers.size / 4, _TASK_SECONDS[0]), _TASK_SECONDS[1]):
            yield batch
            batch, held, left = [], 0.0, left - held
    if batch:
        yield batch


def _each(function: Callable[[T], R], batch: list[T]) -> list[R]:
    return [function(item) for item in batch]
