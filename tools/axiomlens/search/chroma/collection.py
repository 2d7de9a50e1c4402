"""One Chroma collection of vectors, keyed by their texts' hashes. It holds no text.

Arguments and results are plain bytes and numbers, so that they can cross to another process.
"""

from typing import Any

import numpy as np

_HNSW = {
    "space": "ip",
    "max_neighbors": 24,
    "ef_construction": 100,
    "ef_search": 300,
    "sync_threshold": 20_000,
}


class Collection:
    def __init__(self, place: str, name: str) -> None:
        """`place` is a server's URL or a folder."""
        import chromadb

        # Left alone, Chroma would take settings, such as where to send traces, from a `.env` file.
        settings = chromadb.Settings(_env_file=None, anonymized_telemetry=False, chroma_otel_granularity=None)
        if place.startswith(("http://", "https://")):
            client = chromadb.HttpClient(place, settings=settings)
        else:
            client = chromadb.PersistentClient(place, settings)
        configuration: Any = {"hnsw": _HNSW}
        self._collection = client.get_or_create_collection(
            name, configuration=configuration, embedding_function=None
        )

    def count(self) -> int:
        return self._collection.count()

    def held(self, keys: bytes) -> bytes:
        return _keys(self._collection.get(_ids(keys), include=[])["ids"])

    def fetch(self, keys: bytes) -> tuple[bytes, bytes]:
        found = self._collection.get(_ids(keys), include=["embeddings"])
        return _keys(found["ids"]), np.asarray(found["embeddings"], np.float32).tobytes()

    def add(self, keys: bytes, vectors: bytes) -> None:
        """Chroma ignores an id that it holds, so several clients may add the same one."""
        ids = _ids(keys)
        self._collection.add(ids, np.frombuffer(vectors, np.float32).reshape(len(ids), -1))

    def near(self, queries: list[bytes], n: int) -> list[bytes]:
        vectors = np.array([np.frombuffer(query, np.float32) for query in queries])
        return [_keys(ids) for ids in self._collection.query(vectors, n_results=n, include=[])["ids"]]


def _ids(keys: bytes) -> list[str]:
    return keys.hex(" ", 8).split()


def _keys(ids: list[str]) -> bytes:
    return bytes.fromhex("".join(ids))
