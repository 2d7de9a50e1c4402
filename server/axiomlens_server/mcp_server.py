"""The MCP server: a tool for each operation, and the prompts."""

import json
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from axiomlens.operations.catalog import OPERATIONS
from axiomlens.operations.operation import Operation
from axiomlens.runtime.access import Access
from axiomlens_prompts import INSTRUCTIONS, PROMPTS, Prompt
from axiomlens_server.calls import Calls, failure_text
from axiomlens_server.schemas import json_schema, tool_schema

Context = ServerRequestContext[Any]


def create_server(access: Access, call_seconds: float | None = None) -> Server[Any]:
    calls = Calls(access, call_seconds)
    tools: dict[str, types.Tool] = {}

    def tool(name: str) -> types.Tool:
        return tools.get(name) or tools.setdefault(name, _tool(OPERATIONS[name]))

    async def list_tools(context: Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[tool(name) for name in OPERATIONS])

    async def call_tool(context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        async def report(seconds: float, stage: str) -> None:
            await context.session.report_progress(seconds, message=stage)

        if params.name not in OPERATIONS:
            raise MCPError(
                types.INVALID_PARAMS, f"No tool {params.name!r}. There are: {', '.join(OPERATIONS)}."
            )
        operation = OPERATIONS[params.name]
        try:
            text = (await calls.answer(operation, params.arguments or {}, report)).to_text()
        except Exception as error:
            text = failure_text(operation, error)
            return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)
        return types.CallToolResult(
            content=[types.TextContent(text=text)], structured_content=json.loads(text)
        )

    return Server(
        "axiomlens",
        version=version("axiomlens"),
        instructions=INSTRUCTIONS,
        get_tool_input_schema=lambda name: tool(name).input_schema if name in OPERATIONS else None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=_list_prompts,
        on_get_prompt=_get_prompt,
    )


async def serve_stdio(server: Server[Any]) -> None:
    """While it serves, the SDK points descriptors 0 and 1 away from the wire, for child processes too."""
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def _tool(operation: Operation) -> types.Tool:
    return types.Tool(
        name=operation.name,
        description=operation.description,
        input_schema=tool_schema(operation),
        output_schema=json_schema(operation.result, "serialization"),
        annotations=types.ToolAnnotations(
            read_only_hint=operation.read_only,
            destructive_hint=operation.destructive,
            idempotent_hint=True,
            open_world_hint=False,
        ),
    )


async def _list_prompts(context: Context, params: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(prompts=[_prompt(prompt) for prompt in PROMPTS.values()])


def _prompt(prompt: Prompt) -> types.Prompt:
    arguments = [types.PromptArgument(**argument._asdict()) for argument in prompt.arguments]
    return types.Prompt(
        name=prompt.name, title=prompt.title, description=prompt.description, arguments=arguments
    )


async def _get_prompt(context: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    if params.name not in PROMPTS:
        raise MCPError(types.INVALID_PARAMS, f"No prompt {params.name!r}. There are: {', '.join(PROMPTS)}.")
    try:
        text = PROMPTS[params.name].render(params.arguments or {})
    except ValueError as error:
        raise MCPError(types.INVALID_PARAMS, str(error)) from error
    return types.GetPromptResult(
        messages=[types.PromptMessage(role="user", content=types.TextContent(text=text))]
    )
