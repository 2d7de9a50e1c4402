"""`axiomlens report`."""

from pathlib import Path

import click

from axiomlens.errors import AxiomlensError
from axiomlens.operations import workspace
from axiomlens.operations.views import caveats
from axiomlens.runtime.bar import progress_bar
from axiomlens.runtime.files import write_atomically


@click.command("report")
@click.argument("ontologies", nargs=-1, required=True)
@click.option("--corpus", help="A folder, zip or file of the domain's documents.")
@click.option("--terms", help="Instead, a file of the domain's terms.")
@click.option("--min-documents", type=click.IntRange(1), help="Documents a term must be in.")
@click.option(
    "-o",
    "--output",
    default="report.html",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
)
@click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
@click.option(
    "--families", default=8, show_default=True, type=click.IntRange(0), help="Heat maps per ontology."
)
@click.option(
    "--missing", default=25, show_default=True, type=click.IntRange(0), help="Missing terms per ontology."
)
def command(
    ontologies: tuple[str, ...],
    corpus: str | None,
    terms: str | None,
    min_documents: int | None,
    output: Path,
    overwrite: bool,
    families: int,
    missing: int,
) -> None:
    """Write one HTML page that compares ONTOLOGIES: a verdict, faults, coverage and the worst families."""
    from axiomlens.corpus.domain import domain_of
    from axiomlens.quality.report import page, section

    if output.suffix.lower() not in (".html", ".htm"):
        raise AxiomlensError(f"The report is a web page, so end {output} in .html.")
    if output.exists() and not overwrite:
        raise AxiomlensError(f"{output} exists. Name a new file with --output, or pass --overwrite.")
    output.parent.mkdir(parents=True, exist_ok=True)
    source = corpus or terms
    names = [Path(given).name for given in ontologies]
    with progress_bar():
        loaded = [workspace.get(given) for given in ontologies]
        domain = domain_of(corpus, terms, min_documents) if source else None
        sections = [
            section(name if names.count(name) == 1 else given, each, caveats(each), domain, families, missing)
            for name, given, each in zip(names, ontologies, loaded, strict=True)
        ]
        html = page(sections, domain, source and Path(source).resolve().name)
    write_atomically(output, html.encode(errors="replace"))
    click.echo(f"Wrote {output}")
