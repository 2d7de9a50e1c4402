"""`axiomlens cache`."""

import json

import click

from axiomlens.runtime import cache
from axiomlens.runtime.folders import cache_folder
from axiomlens_server.output import json_option


@click.group("cache", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or clear the disk cache. AXIOMLENS_CACHE sets its folder, and AXIOMLENS_CACHE_GB its limit."""
    if context.invoked_subcommand is None:
        context.invoke(show)


@command.command()
@json_option
def show(as_json: bool) -> None:
    """Show where the cache is and what it holds."""
    sizes = dict.fromkeys(cache.KINDS, 0)
    for entry in cache.entries():
        sizes[entry.kind] += entry.size
    totals = {"total": sum(sizes.values()), "limit": cache.limit()}
    if as_json:
        click.echo(json.dumps({"folder": str(cache_folder()), "bytes": sizes | totals}, indent=2))
        return
    click.echo(cache_folder())
    for name, size in (sizes | totals).items():
        click.echo(f"  {name:<16}{_megabytes(size):>12}")


@command.command()
def clear() -> None:
    """Delete all that can be rebuilt. Edit history, adapted models and downloaded encoders stay."""
    click.echo(f"Freed {_megabytes(cache.trim(0))}.")
    if left := sum(entry.size for entry in cache.entries()):
        click.echo(f"{_megabytes(left)} stays, as a running process uses it.")


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
