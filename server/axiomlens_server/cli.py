"""The `axiomlens` command."""

import gc
import io
import pkgutil
import sys
from importlib import import_module

import click

from axiomlens.errors import AxiomlensError
from axiomlens_server import commands

# Each module of `commands` holds a `command`. One that is named as an operation's command takes its place.
_MODULES = {
    **{each.name: f"{commands.__name__}.{each.name}" for each in pkgutil.iter_modules(commands.__path__)},
    "eval": "axiomlens_evals.cli",
}


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from axiomlens.operations.catalog import OPERATIONS

        return list(dict.fromkeys([*(operation.command for operation in OPERATIONS.values()), *_MODULES]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            command: click.Command = import_module(_MODULES[cmd_name]).command
            return command

        from axiomlens.operations.catalog import OPERATIONS
        from axiomlens_server.subcommands import subcommand

        for operation in OPERATIONS.values():
            if cmd_name.replace("-", "_") in (operation.command, operation.name):
                has_own = operation.command in _MODULES
                return self.get_command(ctx, operation.command) if has_own else subcommand(operation)
        return None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except (AxiomlensError, OSError) as error:
            from axiomlens_server.output import printable

            raise click.ClickException(printable(str(error))) from error


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="axiomlens")
def cli() -> None:
    """Find, map, edit and review OWL and OBO ontologies. Start with `axiomlens demo`."""


def main() -> None:
    gc.set_threshold(100_000, 20, 100)  # Ontologies are millions of long-lived objects.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a pipe in a legacy code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        cli(windows_expand_args=False)  # Or Click would expand ~, %VAR% and * inside a search text.
    finally:
        gc.freeze()  # Or Python would free them one by one before it exits.
