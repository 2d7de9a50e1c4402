"""Every tool through MCP on GNO, at SNOMED CT's size, and at a tenth of that.

The first answer is timed on an empty cache. The other figures use the ordinary cache, since some tools embed every
label, which takes minutes: the first run pays for that, and later runs don't.
"""

import random
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from axiomlens_evals import snomed_shaped
from axiomlens_evals.client import Session, connect, launch
from axiomlens_evals.speed.bench import Bench, Row, Timings, timed, under
from axiomlens_evals.speed.every_tool import Case, corpus_copy, one_pass, working_copy
from axiomlens_evals.speed.search import ALL_CORES, percentile_95

CLASSES = 350_000
_WORDINGS = ("{}", "what is known about {}?", "The patient was admitted with {} and went home a week later.")


class _Tools(NamedTuple):
    """The seconds and the peak megabytes of each call."""

    seconds: dict[str, float]
    peaks: dict[str, float]


def measure(bench: Bench) -> Iterator[Row | Timings]:
    corpus, tools = corpus_copy(bench), {}
    gno, case = "large/gno.obo.gz", Case("glycan composition", "G00031MO", "G00682IE", "G00032MO")
    yield _first_answer(bench, "GNO, 199,000 classes", bench.data / gno, case.text)
    with _server(bench) as (session, samples):
        tools["GNO"] = _every_tool(session, samples, case, working_copy(bench, gno), corpus)
    yield under("GNO, peak memory over every tool", max(samples), 4000, "MB")
    for classes in (CLASSES // 10, CLASSES):
        tools[f"{classes:,} classes"] = yield from _generated(bench, classes, corpus)
    for call in tools["GNO"].seconds:
        seconds = {name: each.seconds[call] for name, each in tools.items()}
        yield Timings(call, seconds, max(each.peaks[call] for each in tools.values()))


def _generated(bench: Bench, classes: int, corpus: Path) -> Generator[Row, None, _Tools]:
    path, name = bench.scratch / str(classes) / "clinical.ofn", f"{classes:,} classes"
    path.parent.mkdir()
    terms = snomed_shaped.write(path, classes)
    chosen = random.Random(0).sample(terms, 120)
    texts = [_WORDINGS[place % len(_WORDINGS)].format(term) for place, term in enumerate(chosen)]
    yield _first_answer(bench, name, path, texts[0])
    with _server(bench) as (session, samples):
        tools = _every_tool(
            session, samples, Case(texts[1], terms[-1], "disorder", "procedure"), path, corpus
        )
        milliseconds = percentile_95(session, path, texts)
    yield under(f"{name}, warm search, 95th percentile", milliseconds, 250, "ms")
    yield under(f"{name}, peak memory over every tool", max(samples), 4000, "MB")
    return tools


def _every_tool(session: Session, samples: list[float], case: Case, path: Path, corpus: Path) -> _Tools:
    peaks = {}

    def call(tool: str, **arguments: Any) -> dict[str, Any]:
        start = len(samples) - 1
        answer = session.call(tool, **arguments)
        peaks[f"`{tool}`"] = max(samples[start:])
        return answer

    seconds = {f"`{tool}`": each for tool, each in one_pass(call, case, path, corpus).items()}
    start, again = len(samples) - 1, "`search_axioms` after the edits"
    seconds[again] = timed(lambda: session.call("search_axioms", ontology=path, text=case.text))
    return _Tools(seconds, peaks | {again: max(samples[start:])})


def _first_answer(bench: Bench, name: str, path: Path, text: str) -> Row:
    start = time.perf_counter()
    with _memory() as samples, connect(launch(path.parent, env=bench.cold() | ALL_CORES)) as session:
        while not (answer := session.once("search_axioms", ontology=path, text=text)).get("axioms"):
            assert answer["status"] == "working"
        seconds = time.perf_counter() - start
    what = f"{name}, launch to first full answer"
    return Row(what, seconds, target="under 45 s", met=seconds < 45, peak_mb=max(samples))


@contextmanager
def _server(bench: Bench) -> Iterator[tuple[Session, list[float]]]:
    env = {"AXIOMLENS_DATA": str(bench.scratch / "history")} | ALL_CORES
    with _memory() as samples, connect(launch(bench.scratch, env=env)) as session:
        yield session, samples


@contextmanager
def _memory() -> Iterator[list[float]]:
    """The resident megabytes of all of this process's descendants, sampled four times a second."""
    samples, ended = [0.0], threading.Event()

    def watch() -> None:
        while not ended.wait(0.25):
            with suppress(psutil.Error):  # One has just ended.
                processes = psutil.Process().children(recursive=True)
                samples.append(sum(each.memory_info().rss for each in processes) / 2**20)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        ended.set()
