"""Encoders turn texts into unit vectors whose dot product says how close their meanings are."""

from pathlib import Path

from axiomlens import settings
from axiomlens.errors import AxiomlensError
from axiomlens.language.adapted_model import check_usable
from axiomlens.language.encoders import models
from axiomlens.language.encoders.protocol import Encoder, Vectors, unit
from axiomlens.runtime.lazy import Memo

__all__ = ["DEFAULT_ENCODER", "Encoder", "Vectors", "get_encoder", "is_at_hand", "unit"]

DEFAULT_ENCODER = models.DEFAULT_MODEL

_loaded = Memo()


def get_encoder(name: str | None = None) -> Encoder:
    """A Hugging Face model or a local folder: `name`, else `AXIOMLENS_ENCODER`, else int8 all-MiniLM-L6-v2.

    The same object comes back until the model's files change.
    """
    name = (name or settings.current().encoder).strip() or DEFAULT_ENCODER
    folder = models.locate(name)
    if name == DEFAULT_ENCODER:  # Its revision is pinned, so its files do not change.
        return _loaded.get((name, folder), lambda: _default(folder))
    check_usable(folder)
    return _loaded.get((name, folder, models.stamp(folder)), lambda: _load(name, folder))


def is_at_hand() -> bool:
    """Whether the configured encoder can be had without the network."""
    return models.on_disk(settings.current().encoder.strip() or DEFAULT_ENCODER) is not None


def _default(folder: Path) -> Encoder:
    """Files that differ from the published ones are fetched again, as they might load and give wrong vectors."""
    try:
        if (encoder := _load(DEFAULT_ENCODER, folder)).identity == models.DEFAULT_IDENTITY:
            return encoder
    except AxiomlensError as error:
        if models.is_intact_default(folder):
            raise _no_runtime(error.__cause__ or error) from error
    return _load(DEFAULT_ENCODER, models.download(DEFAULT_ENCODER, anew=True))


def _no_runtime(cause: BaseException) -> AxiomlensError:
    return AxiomlensError(
        f"ONNX Runtime or the tokenizer can't run here ({str(cause)[:300]}). Reinstall onnxruntime and tokenizers. "
        "On Windows they also need the Microsoft Visual C++ Redistributable."
    )


def _load(name: str, folder: Path) -> Encoder:
    from axiomlens.language.encoders import onnx, transformer

    try:
        if graph := onnx.runnable_graph(folder):
            return onnx.OnnxEncoder(name, folder, graph)
        if any(folder.glob("*.safetensors")):
            return transformer.TransformerEncoder(name, folder)
    except AxiomlensError:
        raise
    except ImportError as error:
        raise _no_runtime(error) from error
    except Exception as error:  # ONNX Runtime and tokenizers raise plain `Exception`s.
        raise AxiomlensError(
            f"The encoder in {folder} can't be loaded ({str(error)[:300]}). Get a fresh copy of that folder."
        ) from error
    raise AxiomlensError(
        f"{folder} holds no encoder. It needs tokenizer.json with model.onnx or onnx/model_quantized.onnx, "
        "or a Transformers model with safetensors weights."
    )
