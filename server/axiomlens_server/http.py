"""MCP over Streamable HTTP, behind a bearer token and Host and Origin checks."""

import secrets
from collections.abc import Sequence
from typing import Any

import uvicorn
from mcp.server.lowlevel import Server
from mcp.server.transport_security import TransportSecuritySettings
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def http_app(
    server: Server[Any], token: str, hosts: Sequence[str] = (), origins: Sequence[str] = ()
) -> ASGIApp:
    """`hosts` and `origins` are allowed besides the loopback names."""
    security = TransportSecuritySettings(
        allowed_hosts=[name for host in (*_LOOPBACK, *hosts) for name in (host, f"{host}:*")],
        allowed_origins=[*(f"http://{host}:*" for host in _LOOPBACK), *origins],
    )
    app = server.streamable_http_app(stateless_http=True, transport_security=security)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _carries(scope, token):
            await app(scope, receive, send)
        else:
            body = {"error": "Send the server's token in the header `Authorization: Bearer <token>`."}
            await JSONResponse(body, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    return guarded


def _carries(scope: Scope, token: str) -> bool:
    scheme, _, given = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
    return scheme.lower() == b"bearer" and secrets.compare_digest(given.strip(), token.encode())


def serve_http(app: ASGIApp, host: str, port: int) -> None:
    uvicorn.run(app, host=host, port=port, ws="none", log_level="warning", timeout_graceful_shutdown=5)
