"""Encoders turn texts into unit vectors whose dot product says how close their meanings are."""

import os
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.language.adapted import check_usable
from axiomlens.language.encoders import models
from axiomlens.language.encoders.protocol import Encoder, Vectors
from axiomlens.runtime.lazy import Memo

__all__ = ["DEFAULT_ENCODER", "Encoder", "Vectors", "get_encoder"]

DEFAULT_ENCODER = models.DEFAULT_MODEL

_loaded = Memo()


def get_encoder(name: str | None = None) -> Encoder:
    """A Hugging Face model or a local folder: `name`, else `AXIOMLENS_ENCODER`, else int8 all-MiniLM-L6-v2.

    The same object comes back until the model's files change.
    """
    name = (name or os.environ.get("AXIOMLENS_ENCODER") or "").strip() or DEFAULT_ENCODER
    folder = models.locate(name)
    check_usable(folder)
    return _loaded.get((name, folder, models.stamp(folder)), lambda: _load(name, folder))


def _load(name: str, folder: Path) -> Encoder:
    from axiomlens.language.encoders import onnx, transformer

    try:
        if graph := onnx.runnable_graph(folder):
            return onnx.OnnxEncoder(name, folder, graph)
        if any(folder.glob("*.safetensors")):
            return transformer.TransformerEncoder(name, folder)
    except AxiomlensError:
        raise
    except Exception as error:  # ONNX Runtime and tokenizers raise plain `Exception`s.
        raise AxiomlensError(
            f"The encoder in {folder} can't be loaded ({str(error)[:300]}). Get a fresh copy of that folder."
        ) from error
    raise AxiomlensError(
        f"{folder} holds no encoder. It needs tokenizer.json with model.onnx or onnx/model_quantized.onnx, "
        "or a Transformers model with safetensors weights."
    )
