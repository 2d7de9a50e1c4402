"""`axiomlens map ONTOLOGY [TEXTS]...`, with further ontologies as `--also`."""

from typing import Any

import click

from axiomlens.operations.catalog import OPERATIONS
from axiomlens_server.output import show
from axiomlens_server.subcommands import call, subcommand


def _run(as_json: bool, ontology: str, also: tuple[str, ...], **values: Any) -> None:
    values["ontology"] = [ontology, *also]
    show(call(OPERATIONS["find_concepts"], values, not as_json), as_json)


command = subcommand(
    OPERATIONS["find_concepts"],
    own=[
        click.Argument(["ontology"]),
        click.Option(["--also"], multiple=True, help="A further ontology to map to (repeatable)"),
    ],
    run=_run,
    trailing="texts",
)
