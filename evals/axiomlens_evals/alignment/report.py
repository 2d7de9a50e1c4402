"""Results as figures with intervals, beside the paper's own."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np

from axiomlens_evals import stats
from axiomlens_evals.alignment.scoring import Result
from axiomlens_evals.alignment.systems import BASELINE

_METRICS = ("mHits@1", "mHits@5", "mHits@10", "MRR")
_PUBLISHED_SETS = {
    "geofault paper": "GeoFault",
    "doid definitions": "Disease",
    "uberon claims, the paper's": "Anatomy",
}


class Summary(msgspec.Struct):
    benchmark: str
    system: str
    model: str
    queries: int
    unanswered: int
    figures: dict[str, stats.Estimate]  # Each is a value with the ends of its 95% interval.


def summarise(results: Sequence[Result], seed: int = 0) -> list[Summary]:
    baselines = {result.benchmark: result for result in results if result.system == BASELINE}
    return [
        Summary(
            result.benchmark,
            result.system,
            result.model,
            len(next(iter(result.scores.values()))),
            result.unanswered,
            dict(_figures(result, baselines.get(result.benchmark), seed)),
        )
        for result in results
    ]


def _figures(result: Result, baseline: Result | None, seed: int) -> Iterator[tuple[str, stats.Estimate]]:
    scores = {metric: np.array(values) for metric, values in result.scores.items()}
    theirs = baseline.scores if baseline and baseline is not result else None
    if "reached" in scores:
        yield "concepts reached", stats.mean(scores["reached"], seed)
        yield "share of marked", stats.ratio(scores["reached"], scores["marked"], seed)
        if theirs:
            yield "times SBERT", stats.ratio(scores["reached"], theirs["reached"], seed)
        return
    yield from ((metric, stats.mean(values, seed)) for metric, values in scores.items())
    yield "MRR / ceiling", stats.ratio(scores["MRR"], scores["ceiling"], seed)
    if theirs:
        yield (
            "gap closed",
            stats.ratio(scores["MRR"] - theirs["MRR"], scores["ceiling"] - theirs["MRR"], seed),
        )


def markdown(summaries: Sequence[Summary]) -> str:
    """A table for each benchmark. Intervals are shown for the figures that the targets are set in."""
    lines = []
    for benchmark in dict.fromkeys(summary.benchmark for summary in summaries):
        rows = [summary for summary in summaries if summary.benchmark == benchmark]
        columns = list(dict.fromkeys(name for row in rows for name in row.figures))
        lines += [f"## {benchmark} ({rows[0].queries} queries)", ""]
        lines += table(
            ["system", *columns], [[_title(row), *(_cell(row, c) for c in columns)] for row in rows]
        )
        if name := next(
            (name for start, name in _PUBLISHED_SETS.items() if benchmark.startswith(start)), None
        ):
            where = "" if name == "GeoFault" else ", which is of this kind but made from SNOMED CT"
            lines += [f"Published by Chen et al. for their {name} set{where}:", ""]
            lines += table(["system", *_METRICS], _published(name))
    closed = [
        summary.figures["gap closed"].value
        for summary in summaries
        if summary.system == "best"
        and summary.benchmark.endswith("definitions")
        and "gap closed" in summary.figures
    ]
    if len(closed) > 1:
        lines.append(
            f"On {len(closed)} definition benchmarks, `best` closes {np.mean(closed):.1%} of the gap on average."
        )
    return "\n".join(lines).rstrip() + "\n"


def _title(row: Summary) -> str:
    remarks = [row.model] * bool(row.model) + [f"{row.unanswered} prompts unanswered"] * bool(row.unanswered)
    return f"{row.system} ({'; '.join(remarks)})" if remarks else row.system


def _cell(row: Summary, column: str) -> str:
    if column not in row.figures:
        return ""
    figure = row.figures[column]
    return (
        f"{figure:.3f}"
        if column in ("mHits@1", "MRR", "gap closed", "times SBERT")
        else f"{figure.value:.3f}"
    )


def table(header: list[str], rows: list[list[str]]) -> list[str]:
    return [*(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows)), ""]


def _published(name: str) -> list[list[str]]:
    """From Table 2 of "Ontology Text Alignment", ECAI 2024."""
    with Path(__file__).with_name("published.csv").open(encoding="utf-8", newline="") as stream:
        return [
            [row["system"], *(row[f"{name} {metric}"] for metric in _METRICS)]
            for row in csv.DictReader(stream)
        ]
