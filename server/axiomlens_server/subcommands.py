"""A subcommand from an operation: required arguments are positional, the others are options."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import click

from axiomlens.operations.operation import Operation
from axiomlens.operations.results import Result
from axiomlens.owl import stored
from axiomlens.runtime.bar import progress_bar
from axiomlens_server.output import json_option, show
from axiomlens_server.schemas import json_schema

_TYPES = {"integer": int, "number": float}


def subcommand(
    operation: Operation,
    own: Sequence[click.Parameter] = (),
    run: Callable[..., None] | None = None,
    trailing: str | None = None,
) -> click.Command:
    """`own` adds parameters, or replaces the generated ones of the same names. `run` then takes all the values.

    `trailing` names an option whose value may also be given bare, after the arguments.
    """
    schema = json_schema(operation.arguments)
    required = schema.get("required", [])
    lists = [name for name in required if schema["properties"][name].get("type") == "array"]
    positional = [name for name in required if name not in lists or len(lists) == 1]

    def run_and_show(as_json: bool, **given: Any) -> None:
        show(call(operation, given, is_cut=not as_json), as_json)

    parameters: dict[str | None, click.Parameter] = {
        name: _parameter(name, field, name in positional) for name, field in schema["properties"].items()
    }
    parameters.update((each.name, each) for each in own)
    callback = run or run_and_show
    if trailing:
        many = parameters[trailing].multiple
        shown = f"[{trailing.upper()}]{'...' * many}"
        parameters["bare"] = click.Argument(["bare"], required=False, nargs=-1 if many else 1, metavar=shown)
        callback = partial(_with_bare, callback, trailing)
    listed = list(parameters.values())
    return json_option(
        click.Command(operation.command, callback=callback, params=listed, help=operation.description)
    )


def _with_bare(run: Callable[..., None], name: str, bare: tuple[str, ...] | str | None, **given: Any) -> None:
    if isinstance(bare, tuple):
        given[name] = (*bare, *given[name])
    elif bare is not None:
        if given[name] is not None:
            raise click.UsageError(f"Give the {name} once: as an argument or with --{name}.")
        given[name] = bare
    run(**given)


def call(operation: Operation, given: Mapping[str, Any], is_cut: bool) -> Result:
    """Run an operation on the values of a command line. With `is_cut`, long lists are cut to a screenful."""
    fields = operation.arguments.model_fields
    arguments = {
        name: value for name, value in given.items() if value not in (None, ()) or fields[name].is_required()
    }
    for name in ("text", "sparql"):
        if arguments.get(name) == "-":
            arguments[name] = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    with progress_bar():
        result = operation.run(arguments, for_model=is_cut, keep_parsed=False)
    click.get_current_context().call_on_close(_keep_parsed)  # The answer is printed first.
    return result


def _keep_parsed() -> None:
    with progress_bar():
        stored.keep_parsed()


def _parameter(name: str, field: dict[str, Any], positional: bool) -> click.Parameter:
    many = field.get("type") == "array"
    item = field.get("items", {}) if many else field
    kind = click.Choice(item["enum"]) if "enum" in item else _TYPES.get(item.get("type", ""), str)
    if positional:
        return click.Argument([name], nargs=-1 if many else 1, required=True, type=kind)
    flag = "--" + name.replace("_", "-")
    text = field.get("description", "") + (" (repeatable)" if many else "")
    if field.get("type") == "boolean":
        return click.Option(
            [f"{flag}/--no-{flag[2:]}" if field.get("default") else flag],
            is_flag=True,
            default=None,
            help=text,
        )
    if field.get("default"):
        text += f"  [default: {field['default']}]"
    return click.Option([flag, *(["-k"] if name == "k" else [])], type=kind, multiple=many, help=text.strip())
