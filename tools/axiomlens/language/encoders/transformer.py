"""Any model that sentence-transformers runs, on a GPU where there is one."""

import threading
from collections.abc import Sequence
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

        self.name = name
        self.identity = models.identity(models.files(folder), "sentence-transformers")
        self._model = SentenceTransformer(
            str(folder),
            local_files_only=True,
            trust_remote_code=False,
            model_kwargs={"use_safetensors": True},
        )
        self._lock = threading.Lock()  # The tokenizer's settings are changed in each call.
        self.dimensions: int = self._encode(["a"]).shape[1]

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._encode(texts) if len(texts) else np.empty((0, self.dimensions), np.float32)

    def _encode(self, texts: Sequence[str]) -> Vectors:
        size = 64 if self._model.device.type == "cpu" else 256
        with self._lock:
            vectors = self._model.encode(
                list(texts), batch_size=size, normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(vectors, np.float32)
