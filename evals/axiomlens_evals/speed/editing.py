"""One move in DOID's 28 MB of RDF/XML with its imports, over stdio, against the OWL API with ELK."""

import shutil
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median

from axiomlens.errors import AxiomlensError
from axiomlens.owl.files import read_bytes
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OBO
from axiomlens_evals import owlapi
from axiomlens_evals.client import Session, connect, launch
from axiomlens_evals.speed.bench import Bench, Row, run_process, under, versus

# A class, its parent and a new one: asthma, gout and malaria.
MOVES = [
    (f"{OBO}DOID_2841", f"{OBO}DOID_1176", f"{OBO}DOID_850"),
    (f"{OBO}DOID_13189", f"{OBO}DOID_848", f"{OBO}DOID_0014667"),
    (f"{OBO}DOID_12365", f"{OBO}DOID_2789", f"{OBO}DOID_1398"),
]


def measure(bench: Bench) -> Iterator[Row]:
    folder = shutil.copytree(bench.data / "doid", bench.scratch / "doid", copy_function=shutil.copyfile)
    for each in (folder, folder / "imports"):
        each.chmod(0o755)
    path = folder / "doid.owl"
    path.write_bytes(read_bytes(folder / "doid.owl.gz"))
    theirs = _owl_api(path, bench.scratch / "saved.owl")
    history = {"AXIOMLENS_DATA": str(bench.scratch / "history")}
    with connect(launch(folder, env=history)) as session:
        session.call("open_ontology", ontology=path)
        session.call("search_axioms", ontology=path, text="diseases of the lung")
        runs = [_move(session, path, *move) for move in MOVES]
    for step, seconds in zip(("Preview", "Apply", "Next search"), zip(*runs, strict=True), strict=True):
        yield Row(f"{step}, median of {len(runs)} moves", median(seconds))
    slowest = max(map(sum, runs))
    yield under("Preview, apply and next search, slowest move", slowest, 5)
    yield versus("The same", slowest, "OWL API load, ELK check and save", theirs, 3)


def _move(session: Session, path: Path, cls: str, old: str, new: str) -> list[float]:
    add, remove = (f"SubClassOf(<{cls}> <{parent}>)" for parent in (new, old))
    times = [time.perf_counter()]
    preview = session.call("preview_change", ontology=path, add=[add], remove=[remove])
    times.append(time.perf_counter())
    session.call("apply_change", ontology=path, change_id=preview["change_id"])
    times.append(time.perf_counter())
    (added,) = preview["added"]
    found = session.call("search_axioms", ontology=path, text=added["sentence"])
    times.append(time.perf_counter())
    if added["id"] not in [axiom["id"] for axiom in found["axioms"]]:
        raise AxiomlensError(f"The search after the change did not find {added['owl']}.")
    return [end - start for start, end in pairwise(times)]


def _owl_api(path: Path, output: Path) -> float:
    """Its seconds, without the start of the JVM."""
    imports = {
        iri: source.path
        for source in load(path).sources[1:]
        for iri in (source.document.iri, source.document.version_iri)
        if iri
    }
    program = Path(owlapi.__file__).with_name("Edit.java")
    command = owlapi.command(program, *owlapi.import_arguments(imports), path, output, *MOVES[0])
    return float(run_process(command).output.split()[0])
