"""`axiomlens annotate ONTOLOGY [PASSAGE]`, where the passage stands for `--text`."""

from typing import Any

import click

from axiomlens.operations.catalog import OPERATIONS
from axiomlens_server.output import show
from axiomlens_server.subcommands import call, subcommand


def _run(as_json: bool, passage: str | None, text: str | None, **values: Any) -> None:
    if passage is not None and text is not None:
        raise click.UsageError("Give the text once: as an argument or with --text.")
    values["text"] = text if passage is None else passage
    show(call(OPERATIONS["annotate_text"], values, not as_json), as_json)


command = subcommand(OPERATIONS["annotate_text"], own=[click.Argument(["passage"], required=False)], run=_run)
