"""`axiomlens diff`, which can also write a review for a pull request."""

from typing import Any

import click

from axiomlens.operations.catalog import OPERATIONS
from axiomlens.operations.compare import compare
from axiomlens_server.diff_markdown import markdown_lines
from axiomlens_server.output import show
from axiomlens_server.subcommands import call, subcommand

_OPERATION = OPERATIONS["compare_ontologies"]


def _run(as_json: bool, markdown: bool, **given: Any) -> None:
    if markdown and as_json:
        raise click.UsageError("Give --markdown or --json, not both.")
    if markdown:
        click.echo(
            "\n".join(markdown_lines(compare(given["ontology"], given["other"], given["revision"] or "HEAD")))
        )
        return
    result = call(_OPERATION, given, is_cut=not as_json)
    show(result if as_json else result.model_copy(update={"edits": []}), as_json)


command = subcommand(
    _OPERATION,
    own=[click.Option(["--markdown"], is_flag=True, help="Print a review to post on a pull request.")],
    run=_run,
)
