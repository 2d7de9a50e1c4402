"""`axiomlens demo`."""

from pathlib import Path

import click

import axiomlens

EXAMPLE = Path(__file__).parents[1] / "example" / "coast.omn"
_TEXTS = (
    "a ring of coral around a shallow lagoon",
    "Which habitats are flooded by the tide?",
    "Is an atoll a kind of coral reef?",
)


@click.command("demo")
@click.argument("text", required=False)
def command(text: str | None) -> None:
    """Search a small example ontology of coasts, for TEXT or for three sample texts."""
    click.echo(f"Ontology: {EXAMPLE}")
    for each in [text] if text else _TEXTS:
        result = axiomlens.search_axioms(str(EXAMPLE), each, k=4)
        click.secho(f"\n{each}", bold=True)
        for axiom in result.axioms:
            click.echo(f"  {axiom.score:.2f}  {axiom.sentence}")
        for note in result.notes:
            click.echo(f"  {note}")
    click.echo(
        '\nOn your own file:  axiomlens search ONTOLOGY "TEXT"\nFor an assistant:  axiomlens serve FOLDER'
    )
