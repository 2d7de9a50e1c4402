"""`axiomlens imports`."""

import json
import os
from pathlib import Path

import click

from axiomlens.runtime.bar import progress_bar
from axiomlens_server.output import json_option, printable


@click.command("imports")
@click.argument("ontology")
@click.option("--fetch", is_flag=True, help="Download the missing ones, and add them to the catalog.")
@json_option
def command(ontology: str, fetch: bool, as_json: bool) -> None:
    """List an ontology's imports, with the file behind each. Exits with 1 if --fetch leaves one missing."""
    from axiomlens.operations.locating import ontology_file
    from axiomlens.owl.loading import load
    from axiomlens.owl.project.fetching import fetch_imports

    root = ontology_file(ontology)
    with progress_bar():
        load(root, imports=False)  # Nothing is fetched for a damaged file.
        fetched = {each.iri: each for each in fetch_imports(root)} if fetch else {}
        links = load(root).layout.links
    found = {iri: file for imports in links.values() for iri, file in imports.items()}
    errors = {iri: each.error for iri, each in fetched.items() if not found.get(iri)}
    if as_json:
        rows = [
            {
                "iri": iri,
                "file": file and str(file),
                "fetched": bool(file and iri in fetched),
                "error": errors.get(iri),
            }
            for iri, file in found.items()
        ]
        click.echo(json.dumps({"imports": rows}, indent=2))
    else:
        for iri, file in found.items():
            place = _shown(file, root) if file else ": ".join(filter(None, ["missing", errors.get(iri)]))
            click.echo(printable(f"{iri}\n  {'saved as ' if file and iri in fetched else ''}{place}"))
        if not found:
            click.echo(f"{root.name} imports nothing.")
        elif not fetch and not all(found.values()):
            click.echo("Add --fetch to download the missing ones.")
    if errors:
        raise click.exceptions.Exit(1)


def _shown(file: Path, root: Path) -> str:
    return os.path.relpath(file, root.parent) if file.drive == root.drive else str(file)
