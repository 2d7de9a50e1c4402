"""`axiomlens map ONTOLOGY [TEXTS]...`."""

from typing import Any

import click

from axiomlens.operations.catalog import OPERATIONS
from axiomlens_server.output import show
from axiomlens_server.subcommands import call, subcommand


def _run(as_json: bool, ontology: str, also: tuple[str, ...], **values: Any) -> None:
    show(call(OPERATIONS["find_concepts"], {"ontology": [ontology, *also], **values}, not as_json), as_json)


command = subcommand(
    OPERATIONS["find_concepts"],
    own=[
        click.Argument(["ontology"]),
        click.Argument(["texts"], nargs=-1),
        click.Option(["--also"], multiple=True, help="A further ontology to map to (repeatable)"),
    ],
    run=_run,
)
