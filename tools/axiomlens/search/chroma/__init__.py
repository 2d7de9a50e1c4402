"""Chroma as the approximate index of a pool: embedded, or a team's server. `AXIOMLENS_CHROMA` chooses."""

import hashlib

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.search.chroma.embedded import IndexLost, embedded_index, is_installed
from axiomlens.search.chroma.index import VectorIndex
from axiomlens.search.chroma.server import Server, SharedEncoder

__all__ = ["IndexLost", "Server", "SharedEncoder", "VectorIndex", "embedded_index"]


def setting() -> str:
    """One of `settings.LOCAL_CHROMA`, or a server's URL."""
    value = settings.current().chroma
    if value.lower() not in ("auto", "off") and not is_installed():
        raise AxiomlensError(f"AXIOMLENS_CHROMA is {value}, but chromadb is not installed. Set it to off.")
    return value if "://" in value else value.lower()


def collection_name(encoder: str, family: str) -> str:
    return f"axiomlens-1-{encoder}-{hashlib.sha256(family.encode(errors='replace')).hexdigest()[:16]}"
