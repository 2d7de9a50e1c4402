"""A real MCP client on an in-memory server. For stdio, use `connect(launch(folder))`."""

from importlib.resources import files
from pathlib import Path

from axiomlens.runtime.access import Access
from axiomlens_evals.client import connect
from axiomlens_server.mcp_server import create_server

COAST = Path(str(files("axiomlens_server") / "example" / "coast.omn"))


def served(*folders, read_only=False, **options):
    access = Access(tuple(Path(folder).resolve() for folder in folders), read_only)
    return connect(create_server(access, **options))
