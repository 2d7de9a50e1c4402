"""Search against the paper's pipeline, on files with their definitions: a first answer and a restart; and warm search.

The pipeline needs minutes for these ontologies. So it embeds an even sample of its batches, and its time for
the rest is in proportion, unless `AXIOMLENS_SPEED_FULL=1`.
"""

import gzip
import json
import os
import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import quantiles

from axiomlens.language.encoders import get_encoder, models
from axiomlens.language.verbalizer import verbalizer
from axiomlens.owl.loading import load
from axiomlens.runtime.executor import cores
from axiomlens_evals.client import AXIOMLENS, Session, connect, launch
from axiomlens_evals.speed import pipeline
from axiomlens_evals.speed.bench import Bench, Row, Usage, run_process, timed, under, versus

_CASES = {
    "ENVO": ("envo/envo-2025-10-20.obo.gz", "ground that stays frozen for years"),
    "DOID": ("doid/doid.obo.gz", "an inherited disease that destroys the motor neurons"),
    "GO": ("large/go.obo.gz", "how a cell mends breaks in both strands of its DNA"),
}
_PEER = "The paper's pipeline"
_SAMPLE = 1500  # Sentences.
# Each side may use every core, whatever this shell has set.
ALL_CORES = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(cores()))


def measure(bench: Bench) -> Iterator[Row]:
    get_encoder()
    models.locate(pipeline.MODEL)  # Neither download is timed.
    is_full = os.environ.get("AXIOMLENS_SPEED_FULL") == "1"
    for name, (file, text) in _CASES.items():
        yield from _against_the_pipeline(bench, name, bench.data / file, text, is_full)
    yield _warm(bench.data / _CASES["GO"][0])


def percentile_95(session: Session, path: Path, texts: Sequence[str]) -> float:
    """Of the time of a search, in milliseconds."""
    seconds = [timed(partial(session.call, "search_axioms", ontology=path, text=text)) for text in texts]
    return 1000 * quantiles(seconds, n=20)[-1]


def reworded(name: str) -> str:
    """The name with its first word last, and without its second if it is long, so that no lookup finds it."""
    first, *others = name.split()
    return " ".join([*others[len(others) > 2 :], first])


def _against_the_pipeline(bench: Bench, name: str, source: Path, text: str, is_full: bool) -> Iterator[Row]:
    path, sentences_file = bench.scratch / f"{name}.obo", bench.scratch / f"{name}.txt"
    path.write_bytes(gzip.decompress(source.read_bytes()))
    ontology = load(path)
    sentences = {" ".join(verbalizer(ontology).sentence(axiom).split()) for axiom in ontology.logical_axioms}
    sentences_file.write_text("\n".join(sorted(sentences)), encoding="utf-8")

    stride = 1 if is_full else max(1, len(sentences) // _SAMPLE)
    peer = [sys.executable, "-P", pipeline.__file__, str(sentences_file), f"{path}.npy", text, str(stride)]
    theirs = run_process(peer, ALL_CORES)
    embedding, embedded = map(float, theirs.output.split())
    seconds = theirs.seconds + embedding * (len(sentences) / embedded - 1)
    label = _PEER if stride == 1 else f"{_PEER}, projected from 1 batch in {stride}"
    env = bench.cold()
    first = _search(path, text, env)
    yield versus(f"{name}, start to first full answer", first.seconds, label, seconds, 20, first.peak_mb)

    again, theirs = _search(path, text, env), run_process(peer, ALL_CORES)
    yield versus(f"{name}, after a restart", again.seconds, _PEER, theirs.seconds, 2, again.peak_mb)


def _search(path: Path, text: str, env: Mapping[str, str]) -> Usage:
    usage = run_process([*AXIOMLENS, "search", path, text, "--json"], {**env, **ALL_CORES})
    answer = json.loads(usage.output)
    assert answer["status"] == "done" and answer["axioms"]
    return usage


def _warm(path: Path) -> Row:
    """Half the texts are the openings of definitions, and half are labels less a word. None is asked twice."""
    vocabulary = load(path).vocabulary
    chosen = random.Random(0).sample(sorted(vocabulary.definitions.keys() - vocabulary.obsolete), 200)
    texts = [
        " ".join(vocabulary.definitions[iri].split()[:15]) if place % 2 else reworded(vocabulary.label(iri))
        for place, iri in enumerate(chosen)
    ]
    with connect(launch(path.parent, env=ALL_CORES)) as session:
        session.call("search_axioms", ontology=path, text="a first search")
        return under(
            "GO, warm search through MCP, 95th percentile", percentile_95(session, path, texts), 250, "ms"
        )
