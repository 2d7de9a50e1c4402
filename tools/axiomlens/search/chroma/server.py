"""A Chroma server that a team shares: each text is embedded once for everyone."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from axiomlens.errors import AxiomlensError
from axiomlens.language.encoders import Encoder, Vectors
from axiomlens.runtime.jobs import Job
from axiomlens.search.chroma.collection import Collection
from axiomlens.search.vectors import keys_of

T = TypeVar("T")

TIMEOUT_SECONDS = 30.0
_PASSWORD = re.compile(r"//\S*@")


class Server:
    def __init__(self, url: str, name: str) -> None:
        self._url = url
        self._collection = self._attempt(lambda: Collection(url, name))

    def call(self, method: Callable[..., T], *arguments: Any) -> T:
        return self._attempt(lambda: method(self._collection, *arguments))

    def _attempt(self, work: Callable[[], T]) -> T:
        """Call the server on a thread of its own, since Chroma's client sets no time limit."""
        job = Job(work, "waiting for the Chroma server")
        try:
            return job.future.result(TIMEOUT_SECONDS)
        except Exception as error:  # Chroma raises its own errors, httpx's and plain ones.
            cause = "no answer in time" if isinstance(error, TimeoutError) else str(error)
            url, cause = (_PASSWORD.sub("//", text) for text in (self._url, cause))
            raise AxiomlensError(
                f"The Chroma server at {url} can't be used ({cause[:150].rstrip('.')}). Start it with "
                "`chroma run`, or unset AXIOMLENS_CHROMA to search on this machine alone."
            ) from None


class SharedEncoder:
    """An encoder that first asks the server for the vectors that a colleague has computed."""

    def __init__(self, encoder: Encoder, server: Server) -> None:
        self.name, self.identity, self.dimensions = encoder.name, encoder.identity, encoder.dimensions
        self._encoder = encoder
        self._server = server

    def encode(self, texts: Sequence[str]) -> Vectors:
        keys = keys_of(texts)
        known = self._server.call(Collection.fetch, np.unique(keys))
        if new := {key: text for key, text in zip(keys.tolist(), texts, strict=True) if key not in known}:
            known.update(zip(new, self._encoder.encode(list(new.values())), strict=True))
        return np.array([known[key] for key in keys.tolist()])
