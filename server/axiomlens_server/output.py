"""Results for a terminal: JSON for programs, or indented text for people."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import click
from pydantic import BaseModel

from axiomlens.operations.results import Result

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_HEADLINES = ("sentence", "summary", "term", "label", "path")

F = TypeVar("F", bound=Callable[..., Any] | click.Command)


def json_option(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON.")(command)


def show(result: BaseModel, as_json: bool = False) -> None:
    data = result.to_json() if isinstance(result, Result) else result.model_dump(mode="json")
    if as_json:
        click.echo(json.dumps(data, indent=2))
        return
    if data.get("status") == "done":
        del data["status"]
    if following := data.pop("next_offset", None):
        data["more"] = f"add --offset {following} to continue"
    for line in _fields(data):
        click.echo(printable(line))


def printable(text: str) -> str:
    """The text without control characters, so that a label can't steer the terminal."""
    return _CONTROL.sub("", text)


def _fields(data: Mapping[str, Any]) -> Iterator[str]:
    for key, value in data.items():
        if key == "entailed" and value is None:
            value = "unknown"
        if value in (None, "", [], {}):
            continue
        lines, name = list(_lines(value)), key.replace("_", " ") + ":"
        if len(lines) == 1 and not lines[0].startswith("- "):
            yield f"{name} {lines[0]}"
        else:
            yield from (name, *(f"  {line}" for line in lines))


def _lines(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from _record(value)
    elif isinstance(value, list):
        if all(isinstance(item, int | float) for item in value):
            yield "  ".join(f"{item:5.2f}" for item in value)
            return
        for item in value:
            for place, line in enumerate(_lines(item)):
                yield ("  " if place else "- ") + line
    elif isinstance(value, bool):
        yield "yes" if value else "no"
    elif isinstance(value, float):
        yield f"{round(value, 3):g}"
    else:
        yield from str(value).splitlines() or [""]


def _record(record: dict[str, Any]) -> Iterator[str]:
    rest = dict(record)
    if isinstance(rest.get("iri"), str) and "label" in rest:
        iri = rest.pop("iri")
        yield f"{rest.pop('label')}  {rest.pop('id', None) or f'<{iri}>'}"
    elif headline := next((key for key in _HEADLINES if isinstance(rest.get(key), str)), None):
        yield rest.pop(headline)
    yield from _fields(rest)
