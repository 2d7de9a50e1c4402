"""`axiomlens query`, which prints its rows as a table."""

from typing import Any

import click

from axiomlens.operations.catalog import OPERATIONS
from axiomlens.operations.query import QueryAnswer
from axiomlens.operations.tables import cell_text
from axiomlens_server.output import printable, show
from axiomlens_server.subcommands import call, subcommand

_OPERATION = OPERATIONS["query_ontology"]


def _run(as_json: bool, **given: Any) -> None:
    """The rows go to standard output with tabs between their cells, and the remarks to standard error."""
    result = call(_OPERATION, given, is_cut=False)
    assert isinstance(result, QueryAnswer)
    if as_json:
        show(result, as_json)
    elif result.rows is None or result.output:
        show(result.model_copy(update={"rows": None}))
    else:
        rows = ([" ".join(cell_text(cell).split()) for cell in row] for row in result.rows)
        click.echo(printable("\n".join(map("\t".join, (result.columns or [], *rows)))))
        for note in result.notes:
            click.echo(printable(f"note: {note}"), err=True)


command = subcommand(_OPERATION, run=_run)
