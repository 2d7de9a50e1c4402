"""Moves in DOID's 28 MB of RDF/XML against the OWL API with ELK, previews in large projects, and many new terms."""

import json
import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from axiomlens.owl.files import read_bytes
from axiomlens.owl.loading import load
from axiomlens.owl.model.iris import OBO
from axiomlens_evals import owlapi
from axiomlens_evals.client import AXIOMLENS, Session, connect, launch
from axiomlens_evals.editing.ordinary import changes
from axiomlens_evals.editing.projects import unpacked
from axiomlens_evals.speed.bench import Bench, Row, run_process, timed, under

Move = tuple[str, str, str]  # A class, its parent and a new one.

# Asthma, gout, malaria and cholera. The first move warms both sides up.
MOVES: list[Move] = [
    (f"{OBO}DOID_2841", f"{OBO}DOID_1176", f"{OBO}DOID_850"),
    (f"{OBO}DOID_13189", f"{OBO}DOID_848", f"{OBO}DOID_0014667"),
    (f"{OBO}DOID_12365", f"{OBO}DOID_2789", f"{OBO}DOID_1398"),
    (f"{OBO}DOID_1498", f"{OBO}DOID_0050338", f"{OBO}DOID_104"),
]
# A module that most of its project imports.
MODULES = {"fibo": "FND/Agreements/Contracts.rdf", "emmo": "perspectives/semiotics.ttl"}


def measure(bench: Bench) -> Iterator[Row]:
    yield from _moves(bench)
    for name, module in MODULES.items():
        yield from _previews(bench, name, module)
    yield from _new_terms(bench)


def _moves(bench: Bench) -> Iterator[Row]:
    """Each side once from nothing, and once with the ontology loaded and a move already made."""
    folder = shutil.copytree(bench.data / "doid", bench.scratch / "doid", copy_function=shutil.copyfile)
    for each in (folder, folder / "imports"):
        each.chmod(0o755)
    path = folder / "doid.owl"
    path.write_bytes(read_bytes(folder / "doid.owl.gz"))
    (folder / "doid.owl.gz").unlink()
    their_cold = run_process(_owl_api(path, bench.scratch, MOVES[:1])).seconds
    lines = run_process(_owl_api(path, bench.scratch, MOVES)).output.splitlines()
    their_warm = median(float(line.split()[0]) for line in lines[1 : len(MOVES)])
    with connect(launch(folder, env=bench.cold())) as session:
        runs = [_move(session, path, move) for move in MOVES]
    yield Row("DOID, a move when loaded: preview", median(preview for preview, _ in runs[1:]))
    yield Row(
        "The same: preview and apply",
        median(map(sum, runs[1:])),
        "s",
        "OWL API and ELK: check and save",
        their_warm,
    )
    path.write_bytes(read_bytes(bench.data / "doid/doid.owl.gz"))
    env, edit = bench.cold(), json.dumps(_edit(MOVES[0]))
    preview = run_process([*AXIOMLENS, "preview", path, "--edits", edit, "--json"], env)
    apply = run_process([*AXIOMLENS, "apply", path, json.loads(preview.output)["change_id"]], env)
    what = "DOID, a move from the command line with no cache"
    yield Row(
        what, preview.seconds + apply.seconds, "s", "OWL API and ELK: start, load, check and save", their_cold
    )


def _edit(move: Move) -> dict[str, str]:
    return {"action": "move", **dict(zip(("concept", "old", "target"), move, strict=True))}


def _move(session: Session, path: Path, move: Move) -> tuple[float, float]:
    found: dict[str, str] = {}
    preview = timed(lambda: found.update(session.call("preview_change", ontology=path, edits=[_edit(move)])))
    return preview, timed(lambda: session.call("apply_change", ontology=path, change_id=found["change_id"]))


def _owl_api(path: Path, scratch: Path, moves: Sequence[Move]) -> Sequence[str | Path]:
    imports = {
        iri: source.path
        for source in load(path).sources[1:]
        for iri in (source.document.iri, source.document.version_iri)
        if iri
    }
    program, iris = Path(owlapi.__file__).with_name("Edit.java"), (iri for move in moves for iri in move)
    return owlapi.command(program, *owlapi.import_arguments(imports), path, scratch / "saved.owl", *iris)


def _previews(bench: Bench, name: str, module: str) -> Iterator[Row]:
    """The ordinary changes of `eval editing`, to classes of the module and of those that it imports."""
    folder = unpacked(bench.data / "projects" / f"{name}.tar.xz", bench.scratch)
    listed = [[edit.model_dump() for edit in edits] for edits in changes(load(folder / module), seed=1)]
    with connect(launch(folder, env=bench.cold())) as session:
        preview = partial(session.call, "preview_change", ontology=folder / module)
        first = timed(partial(preview, edits=listed.pop()))
        seconds = [timed(partial(preview, edits=edits)) for edits in listed]
    yield Row(f"{name.upper()}, the first preview, importers included", first)
    yield under(f"{name.upper()}, median of {len(seconds)} later ones", median(seconds), 3)
    yield under(f"{name.upper()}, the slowest of them", max(seconds), 3)


def _new_terms(bench: Bench) -> Iterator[Row]:
    folder = unpacked(bench.data / "projects/eco.tar.xz", bench.scratch)
    path, table, env = folder / "src/ontology/eco-edit.owl", bench.scratch / "terms.tsv", bench.cold()
    ontology = load(path)
    parents = [each.iri for each in ontology.live_classes if "ECO_" in each.iri]
    for count in (1, 100, 1000):
        rows = (
            f"ECO:{9_000_000 + n}\ttrial {n}\t{parents[n]}\tA trial.\ttest {n}\tPMID:{n}"
            for n in range(count)
        )
        table.write_text(
            "\n".join(["id\tlabel\tparent\tdefinition\tsynonyms\treferences", *rows]), encoding="utf-8"
        )
        usage = run_process([*AXIOMLENS, "preview", path, "--edits", table], env)
        if count > 1:  # The first run fills the cache.
            yield Row(
                f"ECO, a table of {count:,} new terms from the command line",
                usage.seconds,
                peak_mb=usage.peak_mb,
            )
