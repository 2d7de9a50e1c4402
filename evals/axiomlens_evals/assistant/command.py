"""`axiomlens eval assistant`."""

import json
import tempfile
from pathlib import Path
from typing import Any

import click

_TOKENIZER = "openai-community/gpt2"


@click.command("assistant")
@click.option(
    "--data", default="../shared/data", show_default=True, type=click.Path(exists=True, path_type=Path)
)
def command(data: Path) -> None:
    """Count the calls and tokens of everyday tasks, through a real MCP client over stdio."""
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    from axiomlens_evals.assistant.tasks import copy_files, tasks
    from axiomlens_evals.client import connect, launch

    tokenizer = Tokenizer.from_file(hf_hub_download(_TOKENIZER, "tokenizer.json", token=False))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()

        def tokens(value: object) -> str:
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace(str(folder), "/files")
            return f"{len(tokenizer.encode(text).ids):,}"

        copy_files(data, folder)
        with connect(launch(folder, env={"AXIOMLENS_DATA": str(folder / ".history")})) as session:
            sent: list[tuple[str, dict[str, Any]]] = []
            returned: list[dict[str, Any]] = []

            def call(tool: str, /, **arguments: Any) -> dict[str, Any]:
                sent.append((tool, arguments))
                returned.append(session.call(tool, **arguments))
                return returned[-1]

            tools = session.portal.call(session.client.list_tools).tools
            definitions = [tool.model_dump(include={"name", "description", "input_schema"}) for tool in tools]
            click.echo("| Task | Calls | Tokens written | Tokens read |\n|---|---|---|---|")
            click.echo(f"| The {len(tools)} tool definitions | | | {tokens(definitions)} |")
            click.echo(f"| The server's instructions | | | {tokens(session.client.instructions)} |")
            for task in tasks(call, folder):
                names = ", ".join(f"`{tool}`" for tool, _ in sent)
                click.echo(f"| {task} | {len(sent)}: {names} | {tokens(sent)} | {tokens(returned)} |")
                sent.clear()
                returned.clear()
