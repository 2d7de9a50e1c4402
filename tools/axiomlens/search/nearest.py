"""The texts of a pool that lie nearest to a query: by exact search, or through a Chroma index."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from axiomlens import settings
from axiomlens.language.encoders import Encoder, Vectors, get_encoder
from axiomlens.owl.ontology import Ontology
from axiomlens.ranking.top import largest
from axiomlens.runtime.jobs import Job, patience
from axiomlens.search import chroma
from axiomlens.search.vectors import Rows, embed, keys_of

LARGE = 100_000  # Texts. Below this, exact search is as fast as a call to Chroma.
_RECALL = 0.98
_TRIAL_QUERIES = 20
_SCORES_AT_ONCE = 1 << 24


def family_of(ontology: Ontology, kind: str) -> str:
    """Names a pool across edits and across machines, so that its index is updated rather than built anew."""
    return f"{ontology.root.document.iri or ontology.path.name} {kind}"


class Pool:
    """Texts with their vectors. Chroma only proposes rows, which are scored here, so no answer is stale."""

    def __init__(
        self, texts: Sequence[str], encoder: Encoder | None = None, stage: str = "embedding", family: str = ""
    ) -> None:
        encoder = encoder or get_encoder()
        self._name = chroma.collection_name(encoder.identity, family or stage)
        self._texts = texts
        self._asked: deque[Vectors] = deque(maxlen=_TRIAL_QUERIES)
        self._index: chroma.VectorIndex | None = None
        self.building: Job[None] | None = None
        self._setting = chroma.setting() if len(texts) else "off"
        if self._setting in settings.LOCAL_CHROMA:
            self.vectors = embed(texts, encoder, stage)
            if self._setting == "embedded":
                self._index = chroma.embedded_index(self._name, keys_of(texts), self.vectors)
        else:
            server = chroma.Server(self._setting, self._name)
            self.vectors = embed(texts, chroma.SharedEncoder(encoder, server), stage)
            self._index = chroma.VectorIndex(server, keys_of(texts), self.vectors)

    @property
    def is_indexed(self) -> bool:
        return self._index is not None

    def top(self, queries: Vectors, n: int) -> tuple[Rows, Vectors]:
        """For each query, the rows of its `n` nearest texts (or all, if fewer) and their cosines, best first."""
        n = min(n, len(self.vectors))
        if (index := self._index) and n:
            try:
                return self._through(index, queries, n)
            except chroma.IndexLost:
                self._index = None
        elif self._setting == "auto" and len(self.vectors) >= LARGE and patience() is not None:
            self._asked.extend(queries[:2].copy())  # Only a server lives long enough to earn an index back.
            if len(self._asked) == _TRIAL_QUERIES and not self.building:
                self.building = Job(self._build)
        return self.exact(queries, n)

    def exact(self, queries: Vectors, n: int) -> tuple[Rows, Vectors]:
        n = min(n, len(self.vectors))
        rows, cosines = np.empty((len(queries), n), np.intp), np.empty((len(queries), n), np.float32)
        step = max(1, _SCORES_AT_ONCE // max(1, len(self.vectors)))
        for start in range(0, len(queries) if n else 0, step):
            for place, scores in enumerate(queries[start : start + step] @ self.vectors.T, start):
                rows[place] = largest(scores, n)
                cosines[place] = scores[rows[place]]
        return rows, cosines

    def _through(self, index: chroma.VectorIndex, queries: Vectors, n: int) -> tuple[Rows, Vectors]:
        rows, cosines = np.empty((len(queries), n), np.intp), np.empty((len(queries), n), np.float32)
        for place, proposed in enumerate(index.near(queries, n)):
            if len(proposed) < n:  # The index holds too many texts of other versions of the ontology.
                (rows[place],), (cosines[place],) = self.exact(queries[place : place + 1], n)
            else:
                scores = self.vectors[proposed] @ queries[place]
                best = largest(scores, n)
                rows[place], cosines[place] = proposed[best], scores[best]
        return rows, cosines

    def _build(self) -> None:
        """Build a Chroma index, and use it only if it does well on the queries that this pool has had."""
        if index := chroma.embedded_index(self._name, keys_of(self._texts), self.vectors):
            queries = np.array(self._asked)
            if recall(self._through(index, queries, 10)[1], self.exact(queries, 10)[1]) >= _RECALL:
                self._index = index


def recall(found: Vectors, exact: Vectors) -> float:
    """The share of exact search's results that another search kept, told by cosine since texts can tie."""
    return float(np.mean(found >= exact[:, -1:] - 1e-5))
