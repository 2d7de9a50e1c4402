"""`axiomlens annotate ONTOLOGY [TEXT]`."""

import click

from axiomlens.operations.catalog import OPERATIONS
from axiomlens_server.subcommands import subcommand

command = subcommand(OPERATIONS["annotate_text"], own=[click.Argument(["text"], required=False)])
