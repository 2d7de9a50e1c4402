"""The release checks on large ontologies, once they are loaded."""

from collections.abc import Iterator
from functools import partial

from axiomlens.owl.loading import load
from axiomlens.quality.rules import findings
from axiomlens_evals.speed.bench import Bench, Row, timed, under


def measure(bench: Bench) -> Iterator[Row]:
    """The time includes every index that the rules need."""
    yield under("All rules, GO", timed(partial(findings, load(bench.data / "large/go.obo.gz"))), 3)
    yield Row("All rules, DOID", timed(partial(findings, load(bench.data / "doid/doid.owl.gz"))))
    yield Row("All rules, GNO", timed(partial(findings, load(bench.data / "large/gno.obo.gz"))))
