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
@click.option(
    "--save", type=click.Path(path_type=Path), help="Copy the example to this new file, to try things on."
)
def command(text: str | None, save: Path | None) -> None:
    """Search a small example ontology of coasts, for TEXT or for three sample texts."""
    if save:
        with save.open("xb") as copy:
            copy.write(EXAMPLE.read_bytes())
        return
    for each in [text] if text else _TEXTS:
        result = axiomlens.search_axioms(str(EXAMPLE), each, k=4)
        click.secho(f"\n{each}", bold=True)
        for axiom in result.axioms:
            click.echo(f"  {axiom.score:.2f}  {axiom.sentence}")
        for note in result.notes:
            click.echo(f"  {note}")
    click.echo(
        "\nA copy of this example:  axiomlens demo --save coast.omn"
        '\nSearch any file:         axiomlens search coast.omn "TEXT"'
        "\nServe an assistant:      axiomlens serve FOLDER"
    )
