"""`axiomlens chat`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from axiomlens.errors import AxiomlensError
from axiomlens_server.commands.serve import served_folders
from axiomlens_server.output import printable

if TYPE_CHECKING:
    from langchain_core.messages import AnyMessage


@click.command("chat")
@click.argument("folders", nargs=-1, type=click.Path(path_type=Path))
@click.option("--model", help="The model's name at the endpoint.  [default: AXIOMLENS_LLM_MODEL]")
@click.option("--ask", "question", help="Answer this one question, and end.")
@click.option("--read-only", is_flag=True, help="Refuse every call that would write a file.")
def command(folders: tuple[Path, ...], model: str | None, question: str | None, read_only: bool) -> None:
    """Talk to an LLM agent about the ontologies in FOLDERS (by default the working directory).

    It uses the endpoint in AXIOMLENS_LLM_URL and AXIOMLENS_LLM_KEY, and asks you before each write.
    """
    from axiomlens.search.llm import Endpoint

    folders, endpoint = served_folders(folders), Endpoint.configured(model)

    from axiomlens_server.agent import Conversation

    terminal = _Terminal()
    conversation = Conversation(endpoint, folders, None if read_only else terminal.confirm)
    if question:
        for message in conversation.ask(question):
            terminal.show(message)
        return
    click.echo(
        f"Your questions and the tools' results go to {endpoint.model}. /new starts afresh, /quit ends."
    )
    while (line := _next_line()) not in ("/quit", "/exit"):
        if line == "/new":
            conversation.messages.clear()
            continue
        try:
            for message in conversation.ask(line):
                terminal.show(message)
        except AxiomlensError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)


def _next_line() -> str:
    try:
        return str(click.prompt("you", prompt_suffix="> ")).strip()
    except click.Abort:
        return "/quit"


class _Terminal:
    def __init__(self) -> None:
        self._diffs: dict[str, str] = {}

    def show(self, message: "AnyMessage") -> None:
        if message.type == "ai":
            if message.text.strip():
                click.echo(printable(message.text.strip()))
            for call in message.tool_calls:
                click.secho(f"  {printable(_written(call['name'], call['args']))[:200]}", dim=True, err=True)
            if message.invalid_tool_calls and not message.tool_calls:
                click.echo("The model wrote a tool call that can't be read. Ask again.", err=True)
        elif message.type == "tool" and message.status == "error":
            click.secho(f"  {printable(message.text)[:300]}", dim=True, err=True)
        elif message.name == "preview_change":
            preview = json.loads(message.text)
            self._diffs[preview["change_id"]] = preview["diff"]

    def confirm(self, name: str, arguments: Mapping[str, Any]) -> bool:
        """Shows the call and the preview's own diff, whatever the model has said about them."""
        click.echo(printable(f"The model wants to write: {_written(name, arguments)}"))
        if name == "apply_change":
            click.echo(
                printable(
                    self._diffs.get(str(arguments.get("change_id")), "It was not previewed in this chat.")
                )
            )
        try:
            return click.confirm("Allow it?", default=False)
        except click.Abort:
            return False


def _written(name: str, arguments: Mapping[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}={value!r}' for key, value in arguments.items())})"
