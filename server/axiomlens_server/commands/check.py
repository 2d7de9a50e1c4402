"""`axiomlens check`."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from axiomlens.runtime.bar import progress_bar
from axiomlens_server.output import json_option, printable, show

if TYPE_CHECKING:
    from axiomlens.operations.check import CheckedProblem, CheckReport

_MOST_AXIOMS = 5


@click.command("check")
@click.argument("files", nargs=-1)
@click.option(
    "--fail-on",
    "--level",
    type=click.Choice(["error", "warn", "warning", "info", "none"], case_sensitive=False),
    help="The lowest level that fails the check.  [default: the project's `fail_on`, or error]",
)
@click.option("--since", metavar="REVISION", help="Only the problems that this git revision does not have.")
@click.option("--questions", multiple=True, metavar="PATH", help="More competency questions (repeatable).")
@click.option("--all-entities", is_flag=True, help="Check the terms of other ontologies too, as ROBOT does.")
@click.option(
    "--most", default=10, show_default=True, type=click.IntRange(0), help="Problems to print for each rule."
)
@click.option(
    "--rules", "lists_rules", is_flag=True, help="List the rules and their levels, and check nothing."
)
@json_option
def command(
    files: tuple[str, ...],
    fail_on: str | None,
    since: str | None,
    questions: tuple[str, ...],
    all_entities: bool,
    most: int,
    lists_rules: bool,
    as_json: bool,
) -> None:
    """Check FILES, or the ontologies of this folder, for CI: contradictions, the rules of `robot report`, the
    OWL 2 DL profile and competency questions. Exits with 1 if the check fails. It needs no model.
    """
    from axiomlens.operations.check import CheckOptions, as_result, check, known_rules

    if lists_rules:
        for name, level in sorted(known_rules().items()):
            click.echo(f"{level:8}{name}")
        return
    if since is not None and (all_entities or not since.strip()):
        raise click.UsageError("--since takes a git revision, and does not go with --all-entities.")
    with progress_bar():
        report = check(files or ["."], CheckOptions(fail_on, since, questions, all_entities))
    if as_json:
        show(as_result(report), as_json)
    else:
        for line in _lines(report, most, since):
            click.echo(printable(" ".join(line.splitlines())))
    if not report.passed:
        raise click.exceptions.Exit(1)


def _lines(report: "CheckReport", most: int, since: str | None) -> Iterator[str]:
    from axiomlens.operations.check import lines_of

    yield from (f"error: {error}" for error in report.errors)
    groups = [
        list(group) for _, group in groupby(report.problems, lambda e: (e.problem.level, e.problem.rule))
    ]
    lines = iter(lines_of(each for problems in groups for each in problems[:most]))
    for problems in groups:
        for each in problems[:most]:
            yield from _problem(each, next(lines))
        if len(problems) > most:
            yield f"… and {len(problems) - most} more of {problems[0].problem.rule} (--most or --json shows them)"
    yield from (f"note: {note}" for note in report.notes)
    levels = Counter(each.problem.level for each in report.problems)
    counts = f"{levels['error'] + len(report.errors)} error(s), {levels['warning']} warning(s), {levels['info']} info"
    checked = _relative(report.roots[0]) if len(report.roots) == 1 else f"{len(report.roots)} ontologies"
    asked = f", with {report.questions} question(s)" * bool(report.questions)
    new = f" new since {since}" if since else ""
    yield f"{'Passed' if report.passed else 'Failed'}: {counts}{new} in {checked}{asked}."


def _problem(checked: "CheckedProblem", line: int | None) -> Iterator[str]:
    from axiomlens.operations.views import Views
    from axiomlens.owl.ontology import LOGICAL_TYPES
    from axiomlens.quality.problem import with_id
    from axiomlens.runtime.messages import clipped

    ontology, problem, file, _ = checked
    subject = with_id(ontology, problem.concept) if problem.concept else problem.term
    about = f" {subject}:" if subject else ""
    place = f"{_relative(file)}:{line}" if line else _relative(file)
    yield f"{place}: {problem.level} [{problem.rule}]{about} {clipped(problem.evidence, 600)}"
    logical = [axiom for axiom in problem.axioms if type(axiom) in LOGICAL_TYPES]
    yield from (
        f"    {clipped(Views(ontology, 'manchester').owl(axiom), 200)}" for axiom in logical[:_MOST_AXIOMS]
    )
    if len(logical) > _MOST_AXIOMS:
        yield f"    … and {len(logical) - _MOST_AXIOMS} more axiom(s)"


def _relative(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
