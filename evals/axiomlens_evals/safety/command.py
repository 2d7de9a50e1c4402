"""`axiomlens eval safety`."""

import os
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from unittest.mock import patch

import click

from axiomlens import settings
from axiomlens.runtime.bar import progress_bar
from axiomlens.runtime.progress import report, track

PARTS = ("random", "ordinary")
_UNDECIDED = "can't tell"


@click.command("safety")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
@click.option(
    "--breaking", default=1000, show_default=True, help="Random changes that HermiT must call breaking."
)
@click.option("--edits", default=20, show_default=True, help="Ordinary edits in each project.")
@click.option("--project", "projects", multiple=True, help="Only this project, such as FIBO.")
@click.option("--seed", default=0, show_default=True)
def command(
    parts: tuple[str, ...], data: Path, breaking: int, edits: int, projects: tuple[str, ...], seed: int
) -> None:
    """Try breaking and ordinary changes, with the default reasoners. Fails if a breaking one is written."""
    with tempfile.TemporaryDirectory() as scratch, progress_bar():
        isolated = {
            settings.variable("hermit"): "false",
            settings.variable("data"): str(Path(scratch, "history")),
        }
        with patch.dict(os.environ, isolated):
            if "ordinary" in (parts or PARTS):
                click.echo("\n".join(_ordinary(data, Path(scratch), edits, projects, seed)))
            if "random" in (parts or PARTS):
                _random(Path(scratch), breaking, seed)


def _random(scratch: Path, wanted: int, seed: int) -> None:
    from axiomlens_evals.safety.judge import running_judge
    from axiomlens_evals.safety.random_changes import Trial, trials

    breaking: list[Trial] = []
    harmless: list[Trial] = []
    with running_judge() as judge:
        for trial in trials(judge, scratch, seed):
            (breaking if trial.is_breaking else harmless).append(trial)
            report(f"{len(breaking)} of {wanted} breaking changes tried")
            if len(breaking) == wanted:
                break
    click.echo(
        "| HermiT says | Changes | Not refused | Refused as contradictory | as undecided | otherwise |"
    )
    click.echo("|---|---|---|---|---|---|")
    for name, group in (("Breaking", breaking), ("Harmless", harmless)):
        kinds = [_kind(trial.refusals) for trial in group]
        counts = (f"{kinds.count(kind):,}" for kind in ("", "contradictory", "undecided", "other"))
        click.echo(f"| {name} | {len(group):,} | {' | '.join(counts)} |")
    for trial in harmless:
        if _kind(trial.refusals) == "contradictory":
            click.echo(f"Against HermiT: seed {trial.seed}, {trial.change}: {trial.refusals[0]}")
    if written := [f"seed {trial.seed}, {trial.change}" for trial in breaking if trial.is_written]:
        raise click.ClickException("Written without force:\n" + "\n".join(written))


def _kind(refusals: list[str]) -> str:
    if any(
        each.startswith("it makes ") and ("unsatisfiable" in each or "inconsistent" in each)
        for each in refusals
    ):
        return "contradictory"
    return "undecided" if any(_UNDECIDED in each for each in refusals) else "other" if refusals else ""


def _ordinary(data: Path, scratch: Path, count: int, projects: tuple[str, ...], seed: int) -> Iterator[str]:
    from axiomlens_evals.safety.ordinary_edits import ROOTS, previews

    yield "| Project | Edits | Need `force` | Of those, proved contradictory | Median preview | Slowest warm |"
    yield "|---|---|---|---|---|---|"
    refused = []
    for name in track(projects or list(ROOTS), "previewing ordinary edits"):
        with tarfile.open(data / "projects" / f"{Path(ROOTS[name]).parts[0]}.tar.xz") as archive:
            archive.extractall(scratch, filter="data")
        found = list(previews(scratch / ROOTS[name], count, seed))
        forced, seconds = [each for each in found if each.refusals], [each.seconds for each in found]
        proved = sum(each.is_contradictory for each in forced)
        times = f"{median(seconds):.2f} s | {max(seconds[1:] or seconds):.2f} s"
        yield f"| {name} | {len(found)} | {len(forced)} | {proved} | {times} |"
        refused += [
            f"{name}: {each.edits[0].model_dump_json()}: {'; '.join(each.refusals)}" for each in forced
        ]
    yield from refused
