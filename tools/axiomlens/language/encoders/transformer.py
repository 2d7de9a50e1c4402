"""Any model that sentence-transformers runs, on a GPU where there is one."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from axiomlens.errors import needs_extra
from axiomlens.language.encoders import models
from axiomlens.language.encoders.protocol import Vectors


class TransformerEncoder:
    """A plain Transformers model, such as BERT, gets mean pooling."""

    def __init__(self, name: str, folder: Path) -> None:
        with needs_extra("models", f"The encoder {name}"):
            from sentence_transformers import SentenceTransformer
            from transformers.utils import logging

        logging.disable_progress_bar()
        self.name = name
        self.identity = models.identity(models.files(folder), "sentence-transformers")
        self._model = SentenceTransformer(
            str(folder),
            local_files_only=True,
            trust_remote_code=False,
            model_kwargs={"use_safetensors": True},
        )
        # Calls take turns, on a thread that Python waits for: ending a daemon thread inside PyTorch aborts.
        self._thread = ThreadPoolExecutor(1)
        self._batch = 64 if self._model.device.type == "cpu" else 512
        self.dimensions: int = self._thread.submit(self._run, ["a"]).result().shape[1]

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        for start in range(0, len(texts), self._batch):
            rows = by_length[start : start + self._batch]
            vectors[rows] = self._thread.submit(self._run, [texts[row] for row in rows]).result()
        return vectors

    def _run(self, batch: list[str]) -> Vectors:
        vectors: Vectors = self._model.encode(
            batch, batch_size=len(batch), normalize_embeddings=True, show_progress_bar=False
        )
        return vectors
