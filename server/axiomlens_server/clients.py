"""How each MCP client is told to start the server, on each platform."""

import json
import shlex
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Client(NamedTuple):
    write: Callable[[Sequence[str], bool], str]  # From the command line, and whether this is Windows.
    place: str  # Where that text goes.
    place_on: dict[str, str] = {}  # noqa: RUF012 (never changed) The place on a platform where it differs.


def _shell_command(command: Sequence[str], is_windows: bool) -> str:
    words = ["--", *command]
    if is_windows:  # PowerShell expands nothing inside single quotes, and would swallow a bare `--`.
        quoted = " ".join("'" + "".join(c * 2 if c in "'‘’‚‛" else c for c in word) + "'" for word in words)
    else:
        quoted = shlex.join(words)
    return f"claude mcp add axiomlens {quoted}"


def _json(key: str, **fields: str) -> Callable[[Sequence[str], bool], str]:
    def write(command: Sequence[str], _: bool) -> str:
        server = {**fields, "command": command[0], "args": command[1:]}
        return json.dumps({key: {"axiomlens": server}}, indent=2)

    return write


def _toml(command: Sequence[str], _: bool) -> str:
    """A JSON string that escapes only what it must is a TOML string too."""
    program, arguments = (json.dumps(each, ensure_ascii=False) for each in (command[0], command[1:]))
    return f"[mcp_servers.axiomlens]\ncommand = {program}\nargs = {arguments}"


CLIENTS = {
    "claude-code": Client(_shell_command, "Run this in a terminal", {"win32": "Run this in PowerShell"}),
    "claude-desktop": Client(
        _json("mcpServers"),
        "Add this to ~/.config/Claude/claude_desktop_config.json",
        {
            "darwin": "Add this to ~/Library/Application Support/Claude/claude_desktop_config.json",
            "win32": r"Add this to %APPDATA%\Claude\claude_desktop_config.json",
        },
    ),
    "cursor": Client(_json("mcpServers"), "Add this to .cursor/mcp.json, in your project or home folder"),
    "vscode": Client(_json("servers", type="stdio"), "Add this to .vscode/mcp.json in your workspace"),
    "codex": Client(_toml, "Add this to .codex/config.toml in your home folder"),
    "gemini": Client(_json("mcpServers"), "Add this to .gemini/settings.json in your home folder"),
}
