"""Mapping 10,000 phrases to GO, and annotating CRAFT's articles with Uberon, each from launch on an empty cache.

`AXIOMLENS_SPEED_PEERS` names a Python that has text2term, to time that on the same phrases.
"""

import os
import random
from collections.abc import Iterator
from pathlib import Path

from axiomlens.operations.tables import write_table
from axiomlens_evals.alignment import datasets
from axiomlens_evals.client import AXIOMLENS
from axiomlens_evals.mapping.baselines import peer
from axiomlens_evals.speed.bench import Bench, Row, run_process
from axiomlens_evals.speed.search import ALL_CORES, reworded

_PHRASES = 10_000
_TARGET = 4  # Milliseconds a phrase.


def measure(bench: Bench) -> Iterator[Row]:
    ontology, table = datasets.ontology_named(bench.data, "go"), bench.scratch / "phrases.tsv"
    names = sorted(
        {name.text for cls in ontology.live_classes for name in ontology.vocabulary.names(cls.iri)}
    )
    chosen = random.Random(0).sample(names, _PHRASES)
    for kind, texts in {"names and synonyms": chosen, "reworded names": list(map(reworded, chosen))}.items():
        write_table(table, ["phrase"], ([text] for text in texts))
        output = ["--output", str(bench.scratch / "mapped.tsv"), "--overwrite"]
        command = [
            *AXIOMLENS,
            "map",
            str(ontology.path),
            "--table",
            str(table),
            "--column",
            "phrase",
            *output,
        ]
        usage = run_process(command, bench.cold() | ALL_CORES)
        ours, python = 1000 * usage.seconds / _PHRASES, os.environ.get("AXIOMLENS_SPEED_PEERS")
        theirs = 1000 * peer("text2term", Path(python), ontology, texts)[1] / _PHRASES if python else None
        label = "text2term, handed the terms" if python else ""
        what, target = f"{_PHRASES:,} {kind} to GO, each", f"under {_TARGET} ms"
        yield Row(what, ours, "ms", label, theirs, target, ours < _TARGET, usage.peak_mb)

    corpus, uberon = (
        str(datasets.locate(bench.data, place)) for place in (f"{datasets.CRAFT}/texts", "uberon")
    )
    command = [
        *AXIOMLENS,
        "annotate",
        uberon,
        "--corpus",
        corpus,
        "--output",
        str(bench.scratch / "mentions.tsv"),
    ]
    usage = run_process(command, bench.cold() | ALL_CORES)
    yield Row("CRAFT's 620,000 words annotated with Uberon", usage.seconds, peak_mb=usage.peak_mb)
