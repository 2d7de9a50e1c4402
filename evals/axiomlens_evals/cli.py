"""`axiomlens eval`: each benchmark package has a module `command` that holds its click command."""

from importlib import import_module
from pathlib import Path

import click


class _Benchmarks(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.parent.name for module in Path(__file__).parent.glob("*/command.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        found: click.Command = import_module(f"axiomlens_evals.{cmd_name}.command").command
        return found


@click.group("eval", cls=_Benchmarks)
def command() -> None:
    """Replay the papers' benchmarks, and measure accuracy and speed."""
