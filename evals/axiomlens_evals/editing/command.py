"""`axiomlens eval editing`."""

import tempfile
import time
from pathlib import Path
from statistics import median

import click

from axiomlens.owl.loading import load
from axiomlens.owl.project.id_ranges import id_ranges
from axiomlens_evals.client import Session, ToolFailed, connect, launch
from axiomlens_evals.editing.ordinary import changes
from axiomlens_evals.editing.projects import MAIN_FILES, unpacked


@click.command("editing")
@click.argument("projects", nargs=-1, type=click.Choice(list(MAIN_FILES)))
@click.option(
    "--data", default="../shared/data", show_default=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--seed", default=0, show_default=True, help="Draws other terms.")
@click.option("--diffs", is_flag=True, help="Also print each change's words and diff.")
def command(projects: tuple[str, ...], data: Path, seed: int, diffs: bool) -> None:
    """Apply 20 ordinary changes to each project through an MCP server, undo them, and list every refusal."""
    click.echo(
        "| Project | Changes | Needed force | Failed | Median preview | Undone to the byte |\n"
        + "|---" * 6
        + "|"
    )
    remarks: list[str] = []
    for name in projects or MAIN_FILES:
        with tempfile.TemporaryDirectory() as scratch:
            folder = unpacked(data / "projects" / f"{name}.tar.xz", Path(scratch).resolve())
            with connect(launch(folder, env={"AXIOMLENS_DATA": f"{scratch}/data"})) as session:
                click.echo(_row(session, folder, seed, remarks, diffs))
    click.echo("\n" + "\n".join(remarks))


def _row(session: Session, folder: Path, seed: int, remarks: list[str], diffs: bool) -> str:
    """A refused change is listed in `remarks` and not applied."""
    path, original = folder / MAIN_FILES[folder.name], _contents(folder)
    ontology = load(path)
    editor = next((each.owner for each in id_ranges(ontology)), None)
    applied, seconds, refused, failed = [], [], 0, 0
    for edits in changes(ontology, seed):
        start, listed = time.perf_counter(), [each.model_dump() for each in edits]
        try:
            preview = session.call("preview_change", ontology=path, edits=listed, editor=editor)
            seconds.append(time.perf_counter() - start)
            said = f"{folder.name}: {' '.join(preview['changes'])}"
            remarks += [f"{said}\n{preview['diff']}"] * diffs
            if reasons := preview["refused_because"]:
                refused += 1
                remarks.append(f"- {said} Refused because {'; '.join(reasons)}.")
            else:
                applied.append(
                    session.call("apply_change", ontology=path, change_id=preview["change_id"])["change_id"]
                )
        except ToolFailed as error:
            failed += 1
            remarks.append(f"- {folder.name}: {listed} failed: {error}")
    for change_id in reversed(applied):
        session.call("undo_change", ontology=path, change_id=change_id)
    is_restored = "yes" if _contents(folder) == original else "**no**"
    total = len(applied) + refused + failed
    return (
        f"| {folder.name} | {total} | {refused} | {failed} | {median(seconds or [0]):.1f} s | {is_restored} |"
    )


def _contents(folder: Path) -> dict[Path, bytes]:
    return {
        path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts
    }
