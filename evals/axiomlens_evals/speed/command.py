"""`axiomlens eval speed`."""

import json
import os
import platform
import tempfile
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import click

from axiomlens_evals.speed.bench import Bench, Row, Timings

TOPICS = (
    "starting",
    "loading",
    "logic",
    "search",
    "mapping",
    "editing",
    "diff",
    "rules",
    "query",
    "corpus",
    "families",
    "interfaces",
    "team",
    "scale",
)


@click.command("speed")
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
@click.option(
    "--data", default="../shared/data", show_default=True, type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--json", "json_file", type=click.Path(path_type=Path), help="Also write the figures to this file."
)
def command(topics: tuple[str, ...], data: Path, json_file: Path | None) -> None:
    """Time axiomlens and its peers in one run, and print Markdown tables. Keep the machine quiet."""
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    click.echo(machine)
    figures: dict[str, object] = {"machine": machine}
    for topic in topics or TOPICS:
        click.echo(f"\n### {topic.capitalize()}\n")
        rows: list[dict[str, object]] = []
        columns: list[str] = []
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(data.resolve(), Path(scratch).resolve())
            for row in import_module(f"axiomlens_evals.speed.{topic}").measure(bench):
                cells = _cells(row)
                if list(cells) != columns:
                    columns = list(cells)
                    click.echo("\n" * bool(rows) + f"| {' | '.join(cells)} |\n{'|---' * len(cells)}|")
                click.echo(f"| {' | '.join(cells.values())} |")
                rows.append(asdict(row))
        figures[topic] = rows
        if json_file:
            json_file.write_text(json.dumps(figures, indent=2), encoding="utf-8")


def _cells(row: Row | Timings) -> dict[str, str]:
    peak = f"{row.peak_mb:,.0f} MB" if row.peak_mb else ""
    if isinstance(row, Timings):
        return {
            "": row.what,
            **{name: f"{seconds:.2f}" for name, seconds in row.seconds.items()},
            "Peak": peak,
        }
    return {
        "": row.what,
        "axiomlens": _amount(row.ours, row.unit),
        "Peak": peak,
        "Peer": row.peer if row.theirs is None else f"{row.peer}: {_amount(row.theirs, row.unit)}",
        "Ratio": f"{row.theirs / row.ours:.1f}x" if row.theirs and row.ours else "",
        "Target": row.target + {True: ", met", False: ", **missed**", None: ""}[row.met],
    }


def _amount(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}".strip() if value >= 100 else f"{value:.3g} {unit}".strip()
