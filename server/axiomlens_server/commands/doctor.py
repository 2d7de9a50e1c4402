"""`axiomlens doctor`."""

import platform
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import click

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.runtime.bar import progress_bar
from axiomlens.runtime.folders import cache_folder, data_folder
from axiomlens_server.commands.serve import served_folders
from axiomlens_server.output import printable

# A note is about something optional. A fault stops axiomlens, or a part that a default install has.
Findings = Iterator[tuple[Literal["ok", "note", "fault"], str]]


@click.command("doctor")
@click.argument("folders", nargs=-1, type=click.Path(path_type=Path))
def command(folders: tuple[Path, ...]) -> None:
    """Check the settings, the model, the reasoners and FOLDERS, and say what to do. Exits with 1 on a fault.

    It downloads the model if that is missing, and contacts no other server.
    """
    click.echo(f"axiomlens {version('axiomlens')}, Python {platform.python_version()}, {platform.platform()}")
    is_sound = _report("settings", _settings)
    if is_sound:  # Every other check reads them.
        checks: list[tuple[str, Callable[[], Findings]]] = [
            ("cache", partial(_own_folder, cache_folder, "cache")),
            ("history", partial(_own_folder, data_folder, "data")),
            ("model", _model),
            ("reasoners", _reasoners),
            ("git", _git),
            *(("folder", partial(_served_folder, folder)) for folder in folders),
        ]
        is_sound = all([_report(*check) for check in checks])  # noqa: C419 (each must run)
    if not is_sound:
        raise SystemExit(1)


def _report(subject: str, check: Callable[[], Findings]) -> bool:
    """Print a check's findings. Returns whether it found no fault."""
    try:
        with progress_bar():
            findings = list(check())
    except (AxiomlensError, OSError) as error:
        findings = [("fault", str(error))]
    for level, text in findings:
        click.echo(f"{level:<6}{subject:<10}{printable(text)}")
    return all(level != "fault" for level, _ in findings)


def _settings() -> Findings:
    current, file = settings.current(), settings.user_file()
    yield "ok", f"Read from {file}." if file.exists() else f"To change them for every client, write {file}."
    known = set(map(settings.variable, ("settings", *settings.Settings.__struct_fields__)))
    for name in settings.variables_set():
        if name not in known:
            yield "note", f"{name} is not a setting, and is ignored. Check its spelling."
    if settings.openai_endpoint()[0] and not (current.llm_url or current.llm_model):
        yield "note", "OPENAI_BASE_URL alone is ignored. To rerank or chat there, set AXIOMLENS_LLM_URL."


def _own_folder(find: Callable[[], Path], setting: str) -> Findings:
    try:
        tempfile.TemporaryFile(dir=find()).close()
    except OSError as error:
        yield (
            "fault",
            f"It can't be written ({error}). Set {settings.variable(setting)} to a folder of yours.",
        )
    else:
        yield "ok", f"{find()}, with {shutil.disk_usage(find()).free / 1e9:,.1f} GB free."


def _model() -> Findings:
    from axiomlens.language.encoders import get_encoder

    encoder = get_encoder()
    encoder.encode(["coral reef"])
    yield "ok", f"{encoder.name} runs."


def _reasoners() -> Findings:
    from axiomlens.logic.dl.status import status

    for name, obstacle in status().items():
        yield ("note", f"{name}: {obstacle}") if obstacle else ("ok", f"{name} runs.")


def _git() -> Findings:
    if program := shutil.which("git"):
        yield "ok", program
    else:
        yield "note", "It is not on the PATH. Install it to compare revisions and to find a project's files."


def _served_folder(given: Path) -> Findings:
    from axiomlens import find_ontologies

    (folder,) = served_folders((given,))
    if count := len(find_ontologies(folder=str(folder)).ontologies):
        yield "ok", f"{folder} holds {count} ontology file(s)."
    else:
        yield "fault", f"{folder} holds no ontology. Name the folder that holds your OWL or OBO files."
