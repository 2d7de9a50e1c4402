"""`axiomlens eval repair`."""

import gzip
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from axiomlens_evals.families.ontologies import EARLIER, ENVO_2021, SCORED, opened
from axiomlens_evals.stats import mean

_MOST_PLACED = 300


@click.command("repair")
@click.argument("ontologies", nargs=-1)
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
@click.option("--runs", default=2, show_default=True, type=click.IntRange(1), help="Each moves 50 leaves.")
@click.option("--seed", default=0, show_default=True)
def command(ontologies: tuple[str, ...], data: Path, runs: int, seed: int) -> None:
    """Move leaves to wrong parents, then find and mend them.

    Also place the classes that ENVO and DOID gained since 2021, and replay the paper's climate repair.
    ONTOLOGIES are files, or any of ENVO, DOID and Uberon, which are the default.
    """
    from axiomlens_evals.repair import gained, moves

    names = ontologies or ("ENVO", "DOID", "Uberon")
    click.echo("| Ontology | Wrong parents | Found in 50 | Defined | First | First five | First five, all |")
    click.echo("|---" * 7 + "|")
    for name, ontology in opened(data, names):
        for kind in ("random", "cousins"):
            with tempfile.TemporaryDirectory() as scratch:
                file = Path(scratch, "moved.ofn")
                outcomes = [
                    each for run in range(runs) for each in moves.measure(ontology, kind, seed + run, file)
                ]
            if outcomes:
                found, every = (
                    mean([each.found for each in outcomes]),
                    mean([bool(each.rank) for each in outcomes]),
                )
                ranks = _ranks([each.rank for each in outcomes if each.defined])
                click.echo(f"| {name} | {kind} | {found:.2f} | {ranks} | {every.value:.2f} |")
    click.echo(
        "\n| Ontology | Given | Classes | First | First five | Baseline | Scored 0.7 | Of those, right |"
    )
    click.echo("|---" * 8 + "|")
    for name in (name for name in names if name in EARLIER):
        for given, placed in gained.measure(
            data / EARLIER[name], data / SCORED[name], _MOST_PLACED, seed
        ).items():
            sure = [each.rank == 1 for each in placed if each.score >= gained.CONFIDENT]
            baseline = mean([each.baseline for each in placed]).value
            ranks = _ranks([each.rank for each in placed])
            click.echo(f"| {name} | {given} | {ranks} | {baseline:.2f} | {len(sure)} | {mean(sure):.2f} |")
    if "ENVO" in names:
        _replay_climate_case(data)


def _replay_climate_case(data: Path) -> None:
    from axiomlens_evals.client import connect, launch
    from axiomlens_evals.repair.climate import PARENT, replay

    with tempfile.TemporaryDirectory() as scratch:
        envo = Path(scratch, "envo.obo")
        envo.write_bytes(gzip.decompress((data / ENVO_2021).read_bytes()))
        with connect(launch(scratch, env={"AXIOMLENS_DATA": str(Path(scratch, "history"))})) as session:
            done = replay(session, envo)
    click.echo(f"\nUnder '{PARENT}' in ENVO 2021 (CSS {done.css_before:.3f}), over MCP:")
    click.echo(f"- grouped {', '.join(done.members)} (CSS {done.css_of_group:.3f})")
    click.echo(f"- names by PDA: {', '.join(f'{name} {pda:.3f}' for name, pda in done.names.items())}")
    click.echo(
        f"- after undo, CSS {done.css_after_undo:.3f} and {'the same' if done.restored else 'OTHER'} bytes"
    )


def _ranks(ranks: Sequence[int | None]) -> str:
    if not ranks:
        return "0 | | "
    return f"{len(ranks)} | {ranks.count(1) / len(ranks):.2f} | {mean([bool(rank) for rank in ranks]):.2f}"
