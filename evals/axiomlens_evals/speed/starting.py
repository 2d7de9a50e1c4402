"""From the launch of a server to its list of tools."""

import time
from collections.abc import Iterator
from statistics import median

from axiomlens_evals.client import connect, launch
from axiomlens_evals.speed.bench import Bench, Row, under


def measure(bench: Bench) -> Iterator[Row]:
    yield under("Launch to tool list, median of 5", median(_once(bench) for _ in range(5)), 2)


def _once(bench: Bench) -> float:
    start = time.perf_counter()
    with connect(launch(bench.scratch)) as session:
        session.portal.call(session.client.list_tools)
        return time.perf_counter() - start
