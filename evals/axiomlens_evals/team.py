"""A real `axiomlens serve --http` on loopback, and clients for it."""

import os
import secrets
import socket
import subprocess
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx2
from mcp.client.streamable_http import streamable_http_client

from axiomlens.errors import AxiomlensError
from axiomlens_evals.client import AXIOMLENS, Session, connect


class TeamServer(NamedTuple):
    url: str
    token: str

    def connect(self, **options: Any) -> AbstractContextManager[Session]:
        return connect(self._transport(), **options)

    @asynccontextmanager
    async def _transport(self) -> AsyncIterator[Any]:
        headers = {"Authorization": f"Bearer {self.token}"}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
            streamable_http_client(self.url, http_client=http) as streams,
        ):
            yield streams


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def listening(command: list[str], port: int, env: Mapping[str, str]) -> Iterator[None]:
    """Run a server until the block ends, which starts once its loopback port accepts."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env={**os.environ, **env}, stdin=quiet, stdout=quiet) as process:
        try:
            deadline = time.monotonic() + 120
            while not _accepts(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise AxiomlensError(f"{command[0]} did not start listening on port {port}.")
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def team_server(*arguments: str | Path, env: Mapping[str, str] | None = None) -> Iterator[TeamServer]:
    port, token = free_port(), secrets.token_urlsafe()
    command = [*AXIOMLENS, "serve", "--http", "--port", str(port), *map(str, arguments)]
    with listening(command, port, {**(env or {}), "AXIOMLENS_TOKEN": token}):
        yield TeamServer(f"http://127.0.0.1:{port}/mcp", token)
