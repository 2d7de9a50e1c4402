"""A real `mcp.Client` behind blocking calls, for benchmarks and tests."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters, types

AXIOMLENS = [sys.executable, "-m", "axiomlens_server"]


class ToolFailed(Exception):
    """Holds the text that a model would read."""


class Session:
    def __init__(self, portal: BlockingPortal, client: Client) -> None:
        self.portal = portal
        self.client = client

    def once(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """One call's structured result, which may say `working`."""
        plain = {name: str(value) if isinstance(value, Path) else value for name, value in arguments.items()}
        result = self.portal.call(self.client.call_tool, tool, plain)
        if result.is_error:
            raise ToolFailed(
                " ".join(part.text for part in result.content if isinstance(part, types.TextContent))
            )
        answer: dict[str, Any] = result.structured_content
        return answer

    def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """Repeat the call until it is done, as an assistant would."""
        while (answer := self.once(tool, **arguments))["status"] != "done":
            pass
        return answer


@contextmanager
def connect(server: Any, **options: Any) -> Iterator[Session]:
    """To anything that `mcp.Client` takes: a server object, a transport or launch parameters."""
    try:
        with (
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(Client(server, **options)) as client,
        ):
            yield Session(portal, client)
    except BaseExceptionGroup as group:  # Each of the client's task groups wraps what passes through it.
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        raise error from error.__cause__


def launch(*arguments: str | Path, env: Mapping[str, str] | None = None) -> StdioServerParameters:
    """Parameters that start `axiomlens serve ARGUMENTS` over stdio."""
    rest = [*AXIOMLENS[1:], "serve", *map(str, arguments)]
    return StdioServerParameters(command=AXIOMLENS[0], args=rest, env={**os.environ, **(env or {})})
