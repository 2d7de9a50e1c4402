"""Chroma as the approximate index of a pool: embedded, or a team's server. `AXIOMLENS_CHROMA` chooses."""

import hashlib
import os

from axiomlens.errors import AxiomlensError
from axiomlens.search.chroma.embedded import IndexLost, embedded_index
from axiomlens.search.chroma.index import Index
from axiomlens.search.chroma.server import Server, SharedEncoder

__all__ = ["Index", "IndexLost", "Server", "SharedEncoder", "embedded_index"]

LOCAL_SETTINGS = ("auto", "embedded", "off")


def setting() -> str:
    """One of `LOCAL_SETTINGS`, or a server's URL."""
    value = os.environ.get("AXIOMLENS_CHROMA", "").strip() or "auto"
    if value.lower() in LOCAL_SETTINGS:
        return value.lower()
    if not value.startswith(("http://", "https://")):
        raise AxiomlensError(
            f"AXIOMLENS_CHROMA must be {', '.join(LOCAL_SETTINGS)} or a URL such as http://localhost:8000."
        )
    return value


def collection_name(encoder: str, family: str) -> str:
    return f"axiomlens-1-{encoder}-{hashlib.sha256(family.encode(errors='replace')).hexdigest()[:16]}"
