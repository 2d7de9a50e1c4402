"""`axiomlens eval conformance`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import click

from axiomlens.runtime.bar import progress_bar
from axiomlens.runtime.progress import track
from axiomlens_evals.conformance.outcomes import Outcome

PARTS = ("w3c", "elk", "modules")
_ONTOLOGIES = {  # With whether its atoms are compared too.
    "pizza": ("small/pizza/pizza.owl", False),
    "GeoFault": ("geofault/GeoFaultOntology.owl", True),
    "ENVO": ("envo/envo-2025-10-20.obo.gz", True),
    "DOID": ("doid/doid.owl.gz", False),
}


@click.command("conformance")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--data", default="../shared/data", show_default=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--seconds", default=20.0, show_default=True, help="Time limit for one question.")
@click.option("--signatures", default=100, show_default=True, help="Random signatures for each ontology.")
@click.option(
    "--reasoner", default="rustdl", type=click.Choice(["rustdl", "hermit"]), help="For the W3C cases."
)
@click.option("--verbose", is_flag=True, help="List what was not answered, too.")
def command(
    parts: tuple[str, ...],
    data: Path,
    seconds: float,
    signatures: int,
    reasoner: Literal["rustdl", "hermit"],
    verbose: bool,
) -> None:
    """Check reasoning on the W3C's and ELK's cases, and modules against the OWL API. Fails on a wrong answer."""
    from axiomlens.owl.loading import load
    from axiomlens_evals.conformance import elk, modules, w3c

    def run(part: str) -> Iterator[Outcome]:
        if part == "w3c":
            for case in track(w3c.applicable(data), "W3C cases"):
                yield from w3c.outcomes(case, seconds, reasoner)
        elif part == "elk":
            for path in track(elk.expectations(data), "ELK cases"):
                yield from elk.outcomes(path, seconds)
        else:
            for name, (file, atoms) in _ONTOLOGIES.items():
                yield from modules.outcomes(name, load(data / file), signatures, atoms=atoms)

    groups: dict[str, list[Outcome]] = defaultdict(list)
    with progress_bar():
        for outcome in (outcome for part in parts or PARTS for outcome in run(part)):
            groups[outcome.group].append(outcome)
    click.echo("| Cases | Questions | Answered | Wrong |\n|---|---|---|---|")
    for group, found in groups.items():
        answered, wrong = sum(each.answer is not None for each in found), sum(each.is_wrong for each in found)
        click.echo(f"| {group} | {len(found):,} | {answered:,} ({answered / len(found):.1%}) | {wrong} |")
    outcomes = [outcome for found in groups.values() for outcome in found]
    for outcome in outcomes:
        if outcome.is_wrong or (verbose and outcome.answer is None):
            click.echo(f"{'Wrong' if outcome.is_wrong else 'Not answered'}: {outcome.group}, {outcome.name}")
    if any(outcome.is_wrong for outcome in outcomes):
        raise click.ClickException("Some answers are wrong.")
