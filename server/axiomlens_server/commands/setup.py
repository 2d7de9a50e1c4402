"""`axiomlens setup`."""

import sys
import sysconfig
from pathlib import Path

import click

from axiomlens import settings
from axiomlens_server.clients import CLIENTS
from axiomlens_server.commands.serve import served_folders


@click.command("setup")
@click.argument("client", type=click.Choice(list(CLIENTS), case_sensitive=False), metavar="CLIENT")
@click.argument("folders", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--read-only", is_flag=True, help="Have the server refuse every call that would write a file.")
def command(client: str, folders: tuple[Path, ...], read_only: bool) -> None:
    """Print the configuration that lets CLIENT work on the ontologies in FOLDERS. Nothing is written.

    CLIENT is claude-code, claude-desktop, cursor, vscode, codex or gemini.
    """
    chosen = CLIENTS[client]
    serve = [*_program(), "serve", *["--read-only"] * read_only, *map(str, served_folders(folders))]
    click.echo(f"{chosen.place_on.get(sys.platform, chosen.place)}, then restart the client:\n", err=True)
    click.echo(chosen.write(serve, sys.platform == "win32"))
    if names := settings.variables_set():
        click.echo(
            f"\nA client may not pass on {', '.join(names)}. Put those settings in {settings.user_file()}.",
            err=True,
        )


def _program() -> list[str]:
    """Full paths, since a desktop client starts the server with another PATH."""
    script = Path(sysconfig.get_path("scripts"), "axiomlens.exe" if sys.platform == "win32" else "axiomlens")
    return [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "axiomlens_server"]
