"""Loading large ontologies, against the OWL API. Neither side's start-up or imports are timed."""

import sys
from collections.abc import Iterator
from pathlib import Path

from axiomlens.owl.document import Syntax
from axiomlens.owl.files import read_bytes
from axiomlens.owl.formats import syntaxes
from axiomlens.owl.loading import load
from axiomlens_evals import owlapi
from axiomlens_evals.speed.bench import Bench, Row, run_process, under, versus

_OURS = """
import sys, time
import axiomlens.owl.formats.obo.reader, axiomlens.owl.formats.rdf.reader
import axiomlens.owl.formats.manchester.reader, axiomlens.owl.formats.owlxml.reader
from axiomlens.owl.loading import load
start = time.perf_counter()
count = len(load(sys.argv[1], imports=False).logical_axioms)
print(time.perf_counter() - start, count)
"""
_REWRITTEN = {"functional": Syntax.FUNCTIONAL, "OWL/XML": Syntax.OWLXML, "Manchester": Syntax.MANCHESTER}
_THEIRS = Path(owlapi.__file__).with_name("Load.java")


def measure(bench: Bench) -> Iterator[Row]:
    for name, source in (("DOID (RDF/XML)", "doid/doid.owl.gz"), ("GO (OBO)", "large/go.obo.gz")):
        path = _unpacked(bench, source)
        seconds, peak = _timed(bench, [sys.executable, "-c", _OURS, str(path)])
        their_seconds, their_peak = _timed(bench, owlapi.command(_THEIRS, path))
        yield versus(f"Load {name}", seconds, "OWL API", their_seconds, 3, peak)
        yield Row(f"Peak memory, {name}", peak, "MB", "OWL API", their_peak, "under 600 MB", peak < 600)
        differing = len(set(load(path, imports=False).logical_axioms) ^ owlapi.logical_axioms(path))
        yield Row(
            f"Logical axioms unlike the OWL API's, {name}", differing, "", target="0", met=not differing
        )
    document = load(bench.data / "doid/doid.owl.gz", imports=False).root.document
    for name, syntax in _REWRITTEN.items():
        path = bench.scratch / f"doid-{syntax}.owl"
        path.write_text(syntaxes.write(document, syntax).text, encoding="utf-8")
        seconds, peak = _timed(bench, [sys.executable, "-c", _OURS, str(path)])
        yield versus(
            f"Load DOID ({name})",
            seconds,
            "OWL API",
            _timed(bench, owlapi.command(_THEIRS, path))[0],
            1,
            peak,
        )
    seconds, peak = _timed(bench, [sys.executable, "-c", _OURS, str(bench.data / "large/gno.obo.gz")])
    yield under("Load GNO (OBO, 170 MB, gzipped)", seconds, 25)
    yield under("Peak memory, GNO", peak, 2000, "MB")


def _unpacked(bench: Bench, source: str) -> Path:
    path = bench.scratch / Path(source).stem
    path.write_bytes(read_bytes(bench.data / source))
    return path


def _timed(bench: Bench, command: list[str]) -> tuple[float, float]:
    """The seconds that the program reports, and its peak memory, with nothing cached."""
    usage = run_process(command, bench.cold())
    return float(usage.output.split()[0]), usage.peak_mb
