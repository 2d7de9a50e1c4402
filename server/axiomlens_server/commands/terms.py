"""`axiomlens terms`."""

import click

from axiomlens.corpus.domain import domain_of
from axiomlens.operations.terms import corpus_terms
from axiomlens.runtime.bar import progress_bar
from axiomlens_server.output import json_option, printable, show


@click.command("terms")
@click.argument("corpus")
@click.option(
    "--min-documents",
    type=click.IntRange(1),
    help="Documents a term must be in.  [default: the fourth root of their number]",
)
@click.option("--pipeline", help="A spaCy pipeline to find the terms with: its name or its folder.")
@click.option(
    "-k", default=50, show_default=True, type=click.IntRange(1), help="Rows to print. --json has all."
)
@json_option
def command(corpus: str, min_documents: int | None, pipeline: str | None, k: int, as_json: bool) -> None:
    """List the domain terms of CORPUS: a folder, zip or file of texts, papers or abstracts."""
    if as_json:
        show(corpus_terms(corpus, min_documents, pipeline), as_json)
        return
    with progress_bar():
        result = domain_of(corpus, None, min_documents, pipeline)
    click.echo("score  documents  term")
    for term in result.terms[:k]:
        also = f"  ({', '.join(term.abbreviations[:3])})" if term.abbreviations else ""
        click.echo(printable(f"{term.score:5.1f}  {term.documents:9}  {term.term}{also}"))
    shown, total = min(k, len(result.terms)), len(result.terms)
    summary = f"{shown} of {total} terms that are in {result.min_documents} or more of {result.documents} documents."
    for note in (summary, *result.notes):
        click.echo(printable(note), err=True)
