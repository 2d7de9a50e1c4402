"""The operations as LangChain tools."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from axiomlens.errors import needs_extra
from axiomlens.operations.catalog import OPERATIONS
from axiomlens.operations.operation import Operation
from axiomlens.runtime.access import Access, confined, real_path
from axiomlens_server.calls import failure_text
from axiomlens_server.schemas import tool_schema

with needs_extra("llm", "LangChain"):
    from langchain_core.tools import BaseTool, StructuredTool, ToolException

Confirm = Callable[[str, Mapping[str, Any]], bool]

_asking = threading.Lock()  # An agent runs the calls of one turn side by side.


def tools(folder: str | Path, /, *more: str | Path, confirm: Confirm | None = None) -> list[BaseTool]:
    """A tool for each operation, confined to these folders. Each waits for its whole result.

    Before a call writes a file, `confirm` gets the tool's name and arguments and must return true. Without
    it, nothing is written.
    """
    folders = tuple(real_path(Path(each).expanduser()) for each in (folder, *more))
    return [_tool(operation, Access(folders), confirm) for operation in OPERATIONS.values()]


def _tool(operation: Operation, access: Access, confirm: Confirm | None) -> BaseTool:
    def run(**arguments: Any) -> str:
        if _writes(operation, arguments):
            with _asking:
                if not (confirm and confirm(operation.name, arguments)):
                    raise ToolException("The user did not allow this call, and nothing was written.")
        try:
            with confined(access):
                return operation.run(arguments, for_model=True).to_text()
        except Exception as error:
            raise ToolException(failure_text(operation, error)) from error

    # Given a model rather than a schema, LangChain would fill in defaults, and `k` would count as asked for.
    return StructuredTool(
        name=operation.name,
        description=operation.description,
        args_schema=tool_schema(operation),
        func=run,
        handle_tool_error=True,
    )


def _writes(operation: Operation, arguments: Mapping[str, Any]) -> bool:
    only_on_request = "output" in operation.arguments.model_fields
    return not operation.read_only and not (only_on_request and arguments.get("output") in (None, ""))
