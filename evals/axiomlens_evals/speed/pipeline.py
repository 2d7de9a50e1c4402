"""The pipeline of Chen et al. at its best: sentence-transformers, batched, then exact search.

It is handed the sentences ready made, so it pays nothing for reading or verbalizing the ontology.
Run as: python pipeline.py SENTENCES VECTORS TEXT STRIDE. It prints the seconds and sentences of its embedding.
"""

import sys
import time
from pathlib import Path

import numpy as np

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 64


def answer(sentences_file: Path, vectors_file: Path, text: str, stride: int) -> list[str]:
    """With a `stride` above 1, only every so many of the batches are embedded."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MODEL, device="cpu", local_files_only=True)
    sentences = sorted(sentences_file.read_text(encoding="utf-8").splitlines(), key=len)
    if vectors_file.exists():
        vectors = np.load(vectors_file)
    else:
        rows = [row for row in range(len(sentences)) if row // _BATCH % stride == stride // 2]
        start = time.perf_counter()
        encoded = model.encode([sentences[row] for row in rows], batch_size=_BATCH, normalize_embeddings=True)
        print(time.perf_counter() - start, len(rows))
        vectors = np.zeros((len(sentences), encoded.shape[1]), np.float32)
        vectors[rows] = encoded
        np.save(vectors_file, vectors)
    cosines = vectors @ model.encode(text, normalize_embeddings=True)
    return [sentences[row] for row in np.argsort(-cosines)[:10]]


if __name__ == "__main__":
    answer(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], int(sys.argv[4]))
