"""Search at SNOMED CT's size, and at a tenth of it.

The first answer is timed on an empty cache. The warm figures use the ordinary cache, since embedding and
indexing 350,000 labels takes minutes: the first run pays for that, and later runs don't.
"""

import os
import random
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from axiomlens_evals import snomed_shaped
from axiomlens_evals.client import connect, launch
from axiomlens_evals.speed.bench import Bench, Row, under
from axiomlens_evals.speed.search import ALL_CORES, percentile_95

CLASSES = 350_000
_WORDINGS = ("{}", "what is known about {}?", "The patient was admitted with {} and went home a week later.")


class _Warm(NamedTuple):
    milliseconds: float
    peak_mb: float
    top_tens: list[set[str]]


def measure(bench: Bench) -> Iterator[Row]:
    yield _first_answer(
        bench, "GNO, 199,000 classes", bench.data / "large" / "gno.obo.gz", "glycan composition"
    )
    for classes in (CLASSES // 10, CLASSES):
        yield from measure_generated(bench, classes)


def measure_generated(bench: Bench, classes: int) -> Iterator[Row]:
    path, name = bench.scratch / "clinical.ofn", f"{classes:,} classes"
    chosen = random.Random(0).sample(snomed_shaped.write(path, classes), 120)
    texts = [_WORDINGS[place % len(_WORDINGS)].format(term) for place, term in enumerate(chosen)]
    yield _first_answer(bench, name, path, texts[0])
    exact = _warm(path, texts, "off")
    yield under(f"{name}, warm exact search, 95th percentile", exact.milliseconds, 300, "ms")
    yield under(f"{name}, peak memory", exact.peak_mb, 4000, "MB")
    if classes == CLASSES:
        indexed = _warm(path, texts, "embedded")
        yield under(f"{name}, warm search through Chroma, 95th percentile", indexed.milliseconds, 300, "ms")
        yield under(f"{name}, peak memory with Chroma's process", indexed.peak_mb, 4000, "MB")
        pairs = zip(exact.top_tens, indexed.top_tens, strict=True)
        kept = 100 * mean(len(right & found) / len(right) for right, found in pairs)
        yield Row(f"{name}, exact top 10 kept through Chroma", kept, "%", target="98 %", met=kept >= 98)


def _first_answer(bench: Bench, name: str, path: Path, text: str) -> Row:
    """From names and keywords, while the embeddings are being built."""
    start = time.perf_counter()
    with _memory() as samples, connect(launch(path.parent, env=bench.cold() | ALL_CORES)) as session:
        while not (answer := session.once("search_axioms", ontology=path, text=text)).get("axioms"):
            assert answer["status"] == "working"
        seconds = time.perf_counter() - start
    what = f"{name}, launch to first keyword answer"
    return Row(what, seconds, target="under 45 s", met=seconds < 45, peak_mb=max(samples))


def _warm(path: Path, texts: list[str], chroma: str) -> _Warm:
    started = launch(path.parent, env={"AXIOMLENS_CHROMA": chroma} | ALL_CORES)
    with _memory() as samples, connect(started) as session:
        session.call("open_ontology", ontology=path)
        milliseconds = percentile_95(session, path, texts)
        answers = [session.call("search_axioms", ontology=path, text=text) for text in texts]
    return _Warm(milliseconds, max(samples), [{axiom["id"] for axiom in each["axioms"]} for each in answers])


@contextmanager
def _memory() -> Iterator[list[float]]:
    """The megabytes that this process's children and theirs hold together, sampled twice a second."""
    samples, ended = [0.0], threading.Event()

    def watch() -> None:
        while not ended.wait(0.5):
            listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
            table = [tuple(map(int, line.split())) for line in listing.splitlines()]
            ours = {os.getpid(), *(pid for pid, parent, _ in table if parent == os.getpid())}
            samples.append(sum(kilobytes for _, parent, kilobytes in table if parent in ours) / 1024)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        ended.set()
