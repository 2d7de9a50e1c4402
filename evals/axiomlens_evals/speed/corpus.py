"""Term extraction against spaCy, at ten times the size, and on a Dask cluster.

The peer is `en_core_web_sm`: installed, or in the folder that `AXIOMLENS_PEER_PIPELINE` names.
"""

import os
import re
import sys
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from axiomlens.corpus.terms.pipelines import named_pipeline
from axiomlens.runtime.executor import cores
from axiomlens_evals.cluster import dask_cluster
from axiomlens_evals.speed.bench import Bench, Row, Usage, run_process, under, versus

_SPACY = """
import collections, pathlib, sys, spacy
if __name__ == "__main__":
    pipeline = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer"])
    files = pathlib.Path(sys.argv[2]).iterdir()
    lines = (line for file in files for line in file.read_text("utf-8").splitlines() if line)
    parsed = pipeline.pipe(lines, batch_size=32, n_process=int(sys.argv[3]))
    print(len(collections.Counter(chunk.text.lower() for line in parsed for chunk in line.noun_chunks)))
"""
_LONG_WORD = re.compile(r"\b[a-z]{7,}")
_CLUSTER_COPIES = 5
_CLUSTER_ROUNDS = 5  # Single runs vary by a third on a shared machine.


def measure(bench: Bench) -> Iterator[Row]:
    craft = bench.data / "corpora" / "craft" / "texts"
    peer = named_pipeline(os.environ.get("AXIOMLENS_PEER_PIPELINE", "en_core_web_sm"))
    cache = bench.cold()
    ours = _terms(craft, cache)
    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    theirs = run_process([sys.executable, "-c", _SPACY, peer.source, craft, str(cores())], one_thread)
    yield versus(
        "Terms of CRAFT", ours.seconds, "spaCy's tagger and noun chunks", theirs.seconds, 5, ours.peak_mb
    )
    yield Row("The same again, cached", _terms(craft, cache).seconds)

    large = _terms(enlarged(craft, bench.scratch / "large", 10), bench.cold())
    yield Row("Terms of ten times CRAFT", large.seconds, peak_mb=large.peak_mb)
    yield under("Its time, against CRAFT's", large.seconds / ours.seconds, 12, "times")
    yield under("Its largest process", large.peak_mb, 2000, "MB")

    corpus = enlarged(craft, bench.scratch / "cluster", _CLUSTER_COPIES)
    rounds = [[_on_cluster(bench, corpus, workers) for workers in (1, 2)] for _ in range(_CLUSTER_ROUNDS)]
    one, two = map(median, zip(*rounds, strict=True))
    what = f"Terms of {_CLUSTER_COPIES} times CRAFT, two Dask workers, median of {_CLUSTER_ROUNDS}"
    yield versus(what, two, "one worker", one, 1.6)


def _on_cluster(bench: Bench, corpus: Path, workers: int) -> float:
    with dask_cluster(workers) as address:
        return _terms(corpus, bench.cold() | {"AXIOMLENS_CLUSTER": address}).seconds


def enlarged(corpus: Path, folder: Path, copies: int) -> Path:
    """Each copy respells another tenth of the long words, so that the vocabulary grows as a real one does."""
    folder.mkdir()
    for file in corpus.iterdir():
        text = file.read_text("utf-8")
        for copy in range(copies):
            (folder / f"{copy}-{file.name}").write_text(
                _LONG_WORD.sub(partial(_respelt, copy), text), "utf-8"
            )
    return folder


def _respelt(copy: int, word: re.Match[str]) -> str:
    return chr(ord("a") + copy) + "o" + word[0] if zlib.crc32(word[0].encode()) % 10 == copy else word[0]


def _terms(corpus: Path, env: dict[str, str]) -> Usage:
    return run_process([sys.executable, "-m", "axiomlens_server", "terms", corpus], env)
