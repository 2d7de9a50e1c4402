"""`axiomlens eval gaps`."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from axiomlens.runtime.bar import progress_bar

if TYPE_CHECKING:
    from axiomlens_evals.gaps.lists import TermList

_TOP = 40
_COLUMNS = ("List", "Order", "Marked by annotators", "Marked and absent", "To add", "Held", "Not judged")


@click.command("gaps")
@click.option("--data", default="../shared/data", show_default=True, type=click.Path(path_type=Path))
@click.option(
    "--train", is_flag=True, help="Refit the weights, and score each field with the others' instead."
)
@click.option("--show", is_flag=True, help="List the terms too, with their verdicts.")
def command(data: Path, train: bool, show: bool) -> None:
    """Count the real and absent concepts among the first 40 missing terms of CoastTerm, beside two plain orders."""
    from axiomlens_evals.gaps.lists import coastterm_lists

    click.echo(f"| {' | '.join(_COLUMNS)} |\n" + "|---" * len(_COLUMNS) + "|")
    with progress_bar():
        if train:
            _train(data, show)
        else:
            for listed in coastterm_lists(data):
                _score(listed, None, show)


def _train(data: Path, show: bool) -> None:
    from axiomlens.quality.gaps import WEIGHTS
    from axiomlens_evals.gaps.lists import training_lists
    from axiomlens_evals.gaps.training import Examples, fit

    lists = [(listed, Examples.of(listed)) for listed in training_lists(data)]
    for listed, _ in lists:
        _score(listed, fit([examples for other, examples in lists if other.field != listed.field]), show)
    WEIGHTS.write_text(json.dumps(fit([examples for _, examples in lists]), indent=2) + "\n")
    click.echo(f"Wrote {WEIGHTS}.")


def _score(listed: "TermList", weights: dict[str, float] | None, show: bool) -> None:
    from axiomlens.quality.gaps import gaps

    unnamed = listed.unnamed()
    orders = {
        "axiomlens": gaps(listed.ontology, listed.domain, unnamed, weights).missing,
        "by importance": unnamed,
        "phrases by importance": [term for term in unnamed if " " in term.term],
    }
    for order, terms in orders.items():
        verdicts = {term: listed.verdicts.get(term.term.lower(), "?") for term in terms[:_TOP]}
        counts = Counter(verdicts.values())
        marked = [verdict for term, verdict in verdicts.items() if listed.is_marked(term)]
        by_annotators = f"{len(marked)} | {len(marked) - marked.count('held')}" if listed.marked else " | "
        click.echo(
            f"| {listed.name} | {order} | {by_annotators} | {counts['add']} | {counts['held']} | {counts['?']} |"
        )
        if show:
            click.echo(", ".join(f"{term.term} ({verdict})" for term, verdict in verdicts.items()))
