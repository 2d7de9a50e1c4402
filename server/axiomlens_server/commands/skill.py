"""`axiomlens skill`."""

from pathlib import Path

import click

from axiomlens_prompts import skill


@click.command("skill")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace a skill of this name that differs.")
def command(folder: Path, overwrite: bool) -> None:
    """Install the Agent Skill that teaches the workflows, in a skills FOLDER such as ~/.claude/skills."""
    file, text = folder.expanduser() / "axiomlens" / "SKILL.md", skill().encode()
    if file.exists() and file.read_bytes() != text and not overwrite:
        raise click.ClickException(f"{file} exists and differs. Pass --overwrite to replace it.")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text)
    click.echo(f"Wrote {file}")
