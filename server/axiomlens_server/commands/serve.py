"""`axiomlens serve`."""

import asyncio
import os
import sys
from pathlib import Path

import click

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.runtime.access import Access, real_path

_SHORTEST_TOKEN = 16


@click.command("serve")
@click.argument("folders", nargs=-1, type=click.Path(path_type=Path))
@click.option("--read-only", is_flag=True, help="Refuse every call that would write a file.")
@click.option("--http", is_flag=True, help="Serve Streamable HTTP at /mcp. Set AXIOMLENS_TOKEN first.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on, with --http.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--allow-host", multiple=True, help="A name by which clients reach this server. Repeatable.")
@click.option("--allow-origin", multiple=True, help="A web origin that may call this server. Repeatable.")
def command(
    folders: tuple[Path, ...],
    read_only: bool,
    http: bool,
    host: str,
    port: int,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
) -> None:
    """Serve MCP on stdio. Only FOLDERS (by default the working directory) are read and written."""
    access = Access(served_folders(folders), read_only)
    token = _token() if http else ""
    # Each time that NumPy lets go of the interpreter, a search waits this long behind a thread that is parsing.
    sys.setswitchinterval(0.001)

    from axiomlens_server.mcp_server import create_server, serve_stdio

    if not http:
        asyncio.run(serve_stdio(create_server(access)))
        return

    from axiomlens_server.http import http_app, serve_http

    name = f"[{host}]" if ":" in host else host
    if host in ("0.0.0.0", "::") and not allow_host:
        raise AxiomlensError(f"With --host {host}, give the name that clients will use: --allow-host NAME.")
    click.echo(f"Serving {', '.join(map(str, access.folders))} at http://{name}:{port}/mcp", err=True)
    serve_http(http_app(create_server(access), token, [name, *allow_host], allow_origin), host, port)


def served_folders(folders: tuple[Path, ...]) -> tuple[Path, ...]:
    if not folders:
        here = real_path(Path.cwd())
        if here == here.parent or here == real_path(Path.home()):
            raise AxiomlensError(
                f"Not serving all of {here}. Name a folder: axiomlens serve /path/to/ontologies"
            )
        return (here,)
    resolved = tuple(dict.fromkeys(real_path(folder.expanduser()) for folder in folders))
    for folder in resolved:
        if not folder.is_dir():
            raise AxiomlensError(f"{folder} is not a folder. Name the folder that holds your ontologies.")
    return resolved


def _token() -> str:
    token = settings.current().token
    os.environ.pop(settings.variable("token"), None)  # Child processes have no use for it.
    if len(token) < _SHORTEST_TOKEN:
        raise AxiomlensError(
            f"--http needs a bearer token of at least {_SHORTEST_TOKEN} characters in AXIOMLENS_TOKEN. "
            'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"'
        )
    return token
