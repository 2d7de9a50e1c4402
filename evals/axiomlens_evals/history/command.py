"""`axiomlens eval history`."""

import shutil
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from axiomlens.errors import AxiomlensError
from axiomlens.owl.loading import load
from axiomlens.owl.ontology import Ontology
from axiomlens_evals.history.replay import SMALL, Replayed, replay


@click.command("history")
@click.argument("names", nargs=-1)
@click.option(
    "--data", default="../shared/data", show_default=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--steps", multiple=True, help="Replay only the step to this version, such as 07. (repeatable)")
@click.option("--failures", is_flag=True, help="Also print how each step fell short.")
def command(names: tuple[str, ...], data: Path, steps: tuple[str, ...], failures: bool) -> None:
    """Replay real commits: compare each pair of versions, apply the edits to the earlier one, and compare again.

    A history is a folder or a .tar.xz file in DATA/history, with one file's versions in the order of their names.
    """
    histories = {path.name.removesuffix(".tar.xz"): path for path in sorted((data / "history").iterdir())}
    if unknown := sorted(set(names) - histories.keys()):
        raise click.UsageError(f"There is no history {unknown[0]}. Choose from {', '.join(histories)}.")
    click.echo(
        f"| History | Steps | Nothing left to diff | Of at most {SMALL} lines | The curator's own lines | "
        "Edits | Raw | Statements in raw edits |"
    )
    click.echo("|---" * 8 + "|")
    everything: list[Replayed] = []
    for name in names or histories:
        done = []
        for version, step in _replayed(histories[name], steps):
            done.append(step)
            if failures and (step.failure or (step.changed_lines <= SMALL and not step.has_curators_lines)):
                _show(f"{name} {version}", step)
        click.echo(_row(name, done))
        everything += done
    click.echo(_row("All", everything))


def _replayed(history: Path, steps: Sequence[str]) -> Iterator[tuple[str, Replayed]]:
    """Each version is alone in a folder, so that the others are no part of its project."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        if history.is_dir():
            shutil.copytree(history, folder / "all", copy_function=shutil.copyfile)
        else:
            with tarfile.open(history) as archive:
                archive.extractall(folder / "all", filter="data")
        versions = sorted(
            path for path in (folder / "all").rglob("*") if path.is_file() and path.suffix != ".tsv"
        )
        before: Ontology | None = None
        for version, following in zip(versions, [*versions[1:], versions[-1]], strict=True):
            is_wanted = not steps or version.stem in steps
            after = _alone(version, folder) if is_wanted or following.stem in steps else None
            if before and after and is_wanted:
                yield version.stem, replay(before, after)
            before = after


def _alone(version: Path, folder: Path) -> Ontology | None:
    (folder / version.stem).mkdir()
    try:
        return load(version.rename(folder / version.stem / f"ontology{version.suffix}"))
    except AxiomlensError:
        return None


def _show(name: str, step: Replayed) -> None:
    click.echo(f"{name}: {step.failure[:600]}", err=True)
    for sign, lines in (("curator", step.missing_lines), ("replay ", step.extra_lines)):
        for line in lines[:4]:
            click.echo(f"  {sign} ({len(lines)}) {line[:200]}", err=True)


def _row(name: str, steps: Sequence[Replayed]) -> str:
    small = [step for step in steps if step.changed_lines <= SMALL]
    is_raw = [edit.action in ("add", "remove") for step in steps for edit in step.edits]
    sizes = [size for step in steps for size in step.sizes]
    cells = [
        len(steps),
        _share([not step.failure for step in steps]),
        len(small),
        _share([step.has_curators_lines for step in small]),
        f"{len(is_raw):,}",
        _share(is_raw),
        _share([raw for raw, size in zip(is_raw, sizes, strict=True) for _ in range(size)]),
    ]
    return f"| {name} | {' | '.join(map(str, cells))} |"


def _share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes):,} ({sum(outcomes) / len(outcomes):.1%})" if outcomes else "0"
