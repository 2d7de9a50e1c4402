"""Finding a model's files: in a folder, in the Hugging Face cache or, failing both, on the Hub."""

import hashlib
import re
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from axiomlens.errors import AxiomlensError
from axiomlens.runtime.progress import report

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# Pinned, because the ranker's weights were fitted to these very vectors.
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_IDENTITY = "c2f13a1bd0862a1f"  # Of that revision's encoder.
_DEFAULT_SETTINGS = "256 False"  # Its window and pooling, as they go into that identity.
_DEFAULT_FILES = ["onnx/model_quantized.onnx", "tokenizer.json"]

GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
# Never `.bin` or `.py`: loading those can run code.
_DOWNLOADED = ["*.json", "*.txt", "*.model", "*.safetensors"]
_CONNECT_SECONDS = 5
_RETRY_SECONDS = 60  # After a download has timed out. Until then, calls go on at once without the model.
_unreachable: dict[str, tuple[float, str]] = {}  # When each model's download failed, and the message.
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


def locate(name: str) -> Path:
    """The folder that holds the model. The network is used only if the model is not on this machine."""
    if folder := on_disk(name):
        return folder
    if not _HUB_NAME.fullmatch(name):
        raise AxiomlensError(f"The encoder {name} is neither a folder nor the name of a Hugging Face model.")
    return download(name)


def on_disk(name: str) -> Path | None:
    """The model's folder, if the name is that of a folder or of a model in the Hugging Face cache."""
    if name != DEFAULT_MODEL and (folder := Path(name).expanduser()).is_dir():
        return folder.resolve()
    return _cached(name) if _HUB_NAME.fullmatch(name) else None


def files(folder: Path) -> list[Path]:
    """The files that decide what vectors the model gives."""
    found = (path for pattern in (*_DOWNLOADED, "*.onnx") for path in folder.glob(f"*/{pattern}"))
    own = (path for pattern in (*_DOWNLOADED, "*.onnx") for path in folder.glob(pattern))
    return sorted(path for path in (*own, *found) if path.is_file())


def stamp(folder: Path) -> tuple[tuple[int, int], ...]:
    """A value that changes when one of the model's files does."""
    return tuple((status.st_size, status.st_mtime_ns) for status in map(Path.stat, files(folder)))


def identity(paths: Iterable[Path], settings: str) -> str:
    combined = hashlib.sha256(settings.encode())
    for path in paths:
        with path.open("rb") as stream:
            combined.update(hashlib.file_digest(stream, "sha256").digest())
    return combined.hexdigest()[:16]


def is_intact_default(folder: Path) -> bool:
    """Whether the folder holds the default model's files as published."""
    return identity((folder / file for file in _DEFAULT_FILES), _DEFAULT_SETTINGS) == DEFAULT_IDENTITY


def _cached(name: str) -> Path | None:
    """Reads the cache's documented layout, since importing the Hub's client takes longer than the model."""
    from huggingface_hub import constants

    repository = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    if name == DEFAULT_MODEL:
        folder = repository / "snapshots" / _DEFAULT_REVISION
        return folder if all((folder / file).is_file() for file in _DEFAULT_FILES) else None
    if not (main := repository / "refs" / "main").is_file():
        return None
    folder = repository / "snapshots" / main.read_text().strip()
    has_tokenizer = any((folder / file).is_file() for file in ("tokenizer.json", "vocab.txt", "vocab.json"))
    return folder if has_tokenizer and _has_weights(folder) else None


def _has_weights(folder: Path) -> bool:
    return any(folder.glob("*.safetensors")) or any((folder / graph).is_file() for graph in GRAPHS)


def download(name: str, anew: bool = False) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, snapshot_download

    start = time.monotonic()
    if name in _unreachable and start - _unreachable[name][0] < _RETRY_SECONDS:
        raise AxiomlensError(_unreachable[name][1])
    report(f"downloading {name}")
    try:
        if name == DEFAULT_MODEL:
            # The model is public, so the user's token stays at home.
            if not anew:  # One quick try first, since without a network a download retries for 24 s.
                url = hf_hub_url(name, _DEFAULT_FILES[-1], revision=_DEFAULT_REVISION)
                get_hf_file_metadata(url, token=False, timeout=_CONNECT_SECONDS)
            fetch = partial(hf_hub_download, revision=_DEFAULT_REVISION, token=False, force_download=anew)
            return Path([fetch(name, file) for file in _DEFAULT_FILES][-1]).parent
        folder = Path(snapshot_download(name, allow_patterns=_DOWNLOADED))
        for graph in GRAPHS:
            if not _has_weights(folder):
                snapshot_download(name, allow_patterns=graph)
    except Exception as error:  # The Hub's client passes on its HTTP library's errors.
        wanted = (
            " ".join([name, *_DEFAULT_FILES, "--revision", _DEFAULT_REVISION])
            if name == DEFAULT_MODEL
            else name
        )
        message = (
            f"The encoder {name} could not be downloaded from Hugging Face ({type(error).__name__}). Check "
            f"the name and the connection. To work offline, run `hf download {wanted} --local-dir FOLDER` "
            "on a connected machine, copy the folder here and set AXIOMLENS_ENCODER to it. "
            'Searching with method="keyword" needs no encoder.'
        )
        if time.monotonic() - start >= _CONNECT_SECONDS:
            _unreachable[name] = time.monotonic(), message
        raise AxiomlensError(message) from error
    return folder
