"""One Chroma collection of vectors, keyed by their texts' hashes. It holds no text."""

from typing import Any

import numpy as np

from axiomlens.language.encoders import Vectors
from axiomlens.search.segments import Keys

_HNSW = {
    "space": "ip",
    "max_neighbors": 24,
    "ef_construction": 100,
    "ef_search": 1500,
    "sync_threshold": 20_000,
}
# Left alone, Chroma would take these, such as where to send vectors or traces, from `.env` and the environment.
_SETTINGS: dict[str, Any] = {
    "_env_file": None,
    "anonymized_telemetry": False,
    "chroma_otel_granularity": None,
    "chroma_api_impl": "chromadb.api.rust.RustBindingsAPI",
    "chroma_server_host": None,
    "chroma_server_http_port": None,
}


class Collection:
    def __init__(self, place: str, name: str) -> None:
        """`place` is a server's URL or a folder."""
        import chromadb
        from chromadb.config import Settings

        settings = Settings(**_SETTINGS)
        if place.startswith(("http://", "https://")):
            client = chromadb.HttpClient(place, settings=settings)
        else:
            client = chromadb.PersistentClient(place, settings)
        configuration: Any = {"hnsw": _HNSW}
        self._collection = client.get_or_create_collection(
            name, configuration=configuration, embedding_function=None
        )
        # On each `add`, the client would load whatever model the stored schema names, which can run code.
        self._collection.get_model().serialized_schema = None

    def count(self) -> int:
        return self._collection.count()

    def held(self, keys: Keys) -> Keys:
        return _keys(self._collection.get(_ids(keys), include=[])["ids"])

    def fetch(self, keys: Keys) -> dict[int, Vectors]:
        found = self._collection.get(_ids(keys), include=["embeddings"])
        return dict(
            zip(_keys(found["ids"]).tolist(), np.asarray(found["embeddings"], np.float32), strict=True)
        )

    def add(self, keys: Keys, vectors: Vectors) -> None:
        """Add vectors. Chroma ignores an id that it holds, so several clients may add the same one."""
        self._collection.add(_ids(keys), vectors)

    def near(self, queries: Vectors, n: int) -> list[Keys]:
        return [_keys(ids) for ids in self._collection.query(queries, n_results=n, include=[])["ids"]]


def _ids(keys: Keys) -> list[str]:
    return keys.tobytes().hex(" ", 8).split()


def _keys(ids: list[str]) -> Keys:
    return np.frombuffer(bytes.fromhex("".join(ids)), "<u8")
