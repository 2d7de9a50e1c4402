"""The `axiomlens` command."""

import gc
import io
import sys
from importlib import import_module

import click

from axiomlens.errors import AxiomlensError
from axiomlens.runtime.bar import progress_bar

_MODULES = {
    **{
        name: f"axiomlens_server.commands.{name}"
        for name in "serve demo terms report adapt chat cache".split()
    },
    "eval": "axiomlens_evals.cli",
}


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from axiomlens.operations.catalog import OPERATIONS

        return [*(operation.command for operation in OPERATIONS.values()), *_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            command: click.Command = import_module(_MODULES[cmd_name]).command
            return command

        from axiomlens.operations.catalog import OPERATIONS
        from axiomlens_server.subcommands import subcommand

        for operation in OPERATIONS.values():
            if cmd_name.replace("-", "_") in (operation.command, operation.name):
                return subcommand(operation)
        return None

    def invoke(self, ctx: click.Context) -> object:
        try:
            with progress_bar():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except (AxiomlensError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="axiomlens")
def cli() -> None:
    """Search, evaluate and repair OWL and OBO ontologies. Start with `axiomlens demo`."""


def main() -> None:
    gc.set_threshold(100_000, 20, 100)  # Ontologies are millions of long-lived objects.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli()
    finally:
        gc.freeze()  # Or Python would free them one by one before it exits.
