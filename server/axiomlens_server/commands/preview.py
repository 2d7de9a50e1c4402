"""`axiomlens preview`, which also takes its edits from a JSON file or a table of new terms."""

from typing import Any

import click

from axiomlens.edit.schema import Edit
from axiomlens.operations.catalog import OPERATIONS
from axiomlens_server.output import show
from axiomlens_server.subcommands import call, subcommand

_OPERATION = OPERATIONS["preview_change"]


def _run(as_json: bool, edits: tuple[str, ...], **given: Any) -> None:
    found, notes = [], []
    for each in edits:
        listed, remarks = _read(each)
        found += listed
        notes += remarks
    result = call(_OPERATION, {**given, "edits": found}, is_cut=not as_json)
    result.notes = [*notes, *result.notes]
    show(result, as_json)


def _read(given: str) -> tuple[list[Edit], list[str]]:
    from axiomlens.edit.edit_files import MAX_BYTES, read_edits

    if given.lstrip().startswith(("[", "{")):
        return read_edits("--edits", given.encode(errors="replace"))
    with click.File("rb").convert(given, None, None) as stream:
        return read_edits(given, stream.read(MAX_BYTES + 1))


_EDITS = click.Option(
    ["--edits", "--table", "edits"],
    multiple=True,
    metavar="FILE",
    help="A JSON list of edits, or a CSV or TSV table of new terms with the columns label, parent, definition, "
    "synonyms and references. JSON may be given in place, and - reads the standard input (repeatable).",
)
command = subcommand(_OPERATION, own=[_EDITS], run=_run)
