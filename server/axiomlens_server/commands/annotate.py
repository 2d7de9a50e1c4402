"""`axiomlens annotate ONTOLOGY [TEXT]`."""

from axiomlens.operations.catalog import OPERATIONS
from axiomlens_server.subcommands import subcommand

command = subcommand(OPERATIONS["annotate_text"], trailing="text")
