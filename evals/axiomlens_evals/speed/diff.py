"""Comparing two releases of ENVO, against the OWL API. Neither side's start-up is timed."""

import sys
from collections.abc import Iterator
from pathlib import Path

from axiomlens.owl.files import read_bytes
from axiomlens_evals import history, owlapi
from axiomlens_evals.speed.bench import Bench, Row, run_process, versus

_OURS = """
import sys, time
from axiomlens import compare_ontologies
from axiomlens.edit.diff.edits import edits_between
from axiomlens.edit.diff.statements import differences
from axiomlens.operations import workspace
start = time.perf_counter()
before, after = map(workspace.get, sys.argv[1:3])
if sys.argv[3] == "all":
    compare_ontologies(after.path, before.path)
else:
    files = differences(before, after)
    if sys.argv[3] == "edits":
        edits_between(before, after, files)
print(time.perf_counter() - start)
"""
_THEIRS = Path(history.__file__).with_name("Diff.java")
_PARTS = {
    "statements": "the statements added and removed, as the OWL API gives them",
    "edits": "those, explained as edits",
    "all": "the edits, what they entail, and the new problems",
}


def measure(bench: Bench) -> Iterator[Row]:
    paths = []
    for release in sorted((bench.data / "envo").glob("*.obo.gz")):
        paths.append(bench.scratch / release.name.partition(".")[0] / "envo.obo")
        paths[-1].parent.mkdir()
        paths[-1].write_bytes(read_bytes(release))
    theirs = float(run_process(owlapi.command(_THEIRS, *paths)).output.split()[0])
    for part, what in _PARTS.items():
        usage = run_process([sys.executable, "-c", _OURS, *paths, part], bench.cold())
        yield versus(
            f"Compare ENVO 2021 and 2025: {what}", float(usage.output), "OWL API", theirs, 3, usage.peak_mb
        )
