"""Encoders that ONNX Runtime runs on the CPU, with no PyTorch."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from axiomlens.language.encoders import models
from axiomlens.language.encoders.protocol import Vectors
from axiomlens.runtime.executor import cores

_WINDOW = 256  # Tokens, unless the model's folder says otherwise.
_BATCH_TOKENS = 384  # Larger batches are no faster, and make a query wait longer behind an index build.
THREADS = min(cores(), 16)

# With a batch to each core, no thread waits for another. Python also waits for these threads when it exits,
# whereas ending a daemon thread inside ONNX Runtime aborts the process.
pool = ThreadPoolExecutor(THREADS, thread_name_prefix="encoder")


def runnable_graph(folder: Path) -> Path | None:
    """The ONNX file to run, unless the model also has steps after pooling, which the graph leaves out."""
    steps = {module["type"].rpartition(".")[2] for module in _settings(folder / "modules.json", [])}
    if steps - {"Transformer", "Pooling", "Normalize"} or not (folder / "tokenizer.json").is_file():
        return None
    return next((folder / graph for graph in models.GRAPHS if (folder / graph).is_file()), None)


class OnnxEncoder:
    """Runs texts in batches. An int8 graph scales its activations by batch, so a vector varies slightly."""

    def __init__(self, name: str, folder: Path, graph: Path) -> None:
        from tokenizers import Tokenizer

        window = _settings(folder / "sentence_bert_config.json", {}).get("max_seq_length") or _WINDOW
        pooling = _settings(folder / "1_Pooling" / "config.json", {})
        self._first_token = bool(
            pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls"
        )
        session = pool.submit(start_session, str(graph))
        self.name, self.graph = name, graph
        self.identity = models.identity([graph, folder / "tokenizer.json"], f"{window} {self._first_token}")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(window)
        self._session = session.result()
        self.dimensions: int = (
            pool.submit(run_graph, self._session, [self.tokenizer.encode("a").ids]).result().shape[-1]
        )

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        for rows, states in self._run_all(texts):
            vectors[rows] = states[:, 0] if self._first_token else states.sum(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _run_all(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Vectors]]:
        """Each batch's rows and token vectors. Few are queued at a time, so other callers get their turn."""
        valid = [text.encode(errors="replace").decode() for text in texts]  # A lone surrogate is refused.
        tokens = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(valid)]
        running: deque[tuple[list[int], Future[Vectors]]] = deque()
        for rows in _batches(tokens):
            running.append((rows, pool.submit(run_graph, self._session, [tokens[row] for row in rows])))
            if len(running) > 2 * THREADS:
                rows, states = running.popleft()
                yield rows, states.result()
        yield from ((rows, states.result()) for rows, states in running)


def run_graph(session: Any, batch: list[list[int]]) -> Vectors:
    """A vector for each token of each row of token ids."""
    ids: NDArray[np.int64] = np.array(batch, np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    states: Vectors = session.run(None, {each.name: feed[each.name] for each in session.get_inputs()})[0]
    return states


def _batches(tokens: list[list[int]]) -> Iterator[list[int]]:
    """Rows of one length at a time, so that no work goes into padding."""
    by_length = sorted(range(len(tokens)), key=lambda row: len(tokens[row]))
    for length, group in groupby(by_length, key=lambda row: len(tokens[row])):
        rows, size = list(group), max(1, _BATCH_TOKENS // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def start_session(graph: str | bytes) -> Any:
    """`graph` is a file's path or its content."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _settings(path: Path, default: Any) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else default
